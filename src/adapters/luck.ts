import type { Answers } from '../engine/ambient.js';
import { type Chance, stream } from '../support/chance.js';

/** As many bytes as one number can be read from. More than that, asked for at once, are an id or a token. */
const BYTES_OF_A_NUMBER = 6;
const UUID_BYTES = 16;
/** So many bytes at once may be a pool, from which a library cuts ids for this game and the next. */
const BYTES_OF_A_POOL = 128;

type Done = (error: null, result: unknown) => void;
type Fillable = ArrayBuffer | ArrayBufferView;

/** Where draws come from for now. Without `numbers`, they all come from the ids' stream, which is made on use. */
interface Streams {
  readonly step: number;
  readonly numbers?: Chance;
  ids?: Chance;
}

/**
 * One game's answers to `Math.random` and `crypto`. Numbers are drawn from the game's chance, where a shuffle
 * can be recognised. Ids come from a stream of their own, so that they do not lie among the shuffle's draws.
 */
export class RoutedLuck {
  #streams: Streams = { step: 0 };

  readonly answers: Answers = {
    random: () => this.#chance.float(),
    randomInt: (args: unknown[], real: (...args: unknown[]) => number) =>
      calledBack(args, (...bounds) => {
        // The real one refuses bad bounds in Node's own words.
        real(...bounds);
        const [least, bound] = (bounds[1] === undefined ? [0, bounds[0]] : bounds) as [number, number];
        return least + this.#chance.int(bound - least);
      }),
    randomBytes: (args: unknown[]) => calledBack(args, (size) => this.#fill(Buffer.alloc(size as number))),
    randomFill: (args: unknown[]) => calledBack(args, (...rest) => this.#fill(...(rest as [Fillable]))),
    randomFillSync: (args: [Fillable, number?, number?]) => this.#fill(...args),
    getRandomValues: ([array]: [Fillable]) => this.#fill(array),
    randomUUID: () => this.#uuid(),
  };

  constructor(
    readonly idSeed: number,
    private readonly onPool?: () => void,
  ) {}

  /** Each step has its own ids, so that those which a refused move took do not shift the later ones. */
  beginStep(step: number, chance: Chance): void {
    this.#streams = { step, numbers: chance };
  }

  /** Makes a call whose draws leave the game as it is, and are the same each time in one position. */
  aside<T>(position: number, call: () => T): T {
    const streams = this.#streams;
    this.#streams = { step: -1 - position };
    try {
      return call();
    } finally {
      this.#streams = streams;
    }
  }

  /** Whatever the engine draws from now on is no part of the game. */
  detach(): void {
    this.#streams = { step: this.#streams.step + 1 };
  }

  get #chance(): Chance {
    return this.#streams.numbers ?? this.#ids;
  }

  get #ids(): Chance {
    return (this.#streams.ids ??= stream(this.idSeed, this.#streams.step, 0));
  }

  #fill<T extends Fillable>(target: T, offset = 0, count?: number): T {
    const whole = ArrayBuffer.isView(target)
      ? Buffer.from(target.buffer, target.byteOffset, target.byteLength)
      : Buffer.from(target);
    const width = (target as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1;
    const bytes = whole.subarray(offset * width, count === undefined ? undefined : (offset + count) * width);
    if (width > 1 && width <= BYTES_OF_A_NUMBER) {
      for (let at = 0; at < bytes.length; at += width)
        bytes.writeUIntLE(this.#chance.int(256 ** width), at, width);
    } else if (bytes.length > BYTES_OF_A_NUMBER) this.#fillId(bytes);
    else if (bytes.length > 0) bytes.writeUIntBE(this.#number(bytes.length), 0, bytes.length);
    return target;
  }

  /** One draw has 32 bits, so any further bytes are filled as an id's are. */
  #number(size: number): number {
    const drawn = Math.min(size, 4);
    const rest = 256 ** (size - drawn);
    return this.#chance.int(256 ** drawn) * rest + this.#ids.int(rest);
  }

  #fillId(bytes: Buffer): Buffer {
    const ids = this.#ids;
    if (bytes.length >= BYTES_OF_A_POOL) this.onPool?.();
    for (let at = 0; at < bytes.length; at++) bytes[at] = ids.int(256);
    return bytes;
  }

  /** Version 4, as the real one gives. */
  #uuid(): string {
    const bytes = this.#fillId(Buffer.alloc(UUID_BYTES));
    bytes[6] = (bytes[6]! & 0x0f) | 0x40;
    bytes[8] = (bytes[8]! & 0x3f) | 0x80;
    return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }
}

/** Several of `crypto`'s functions give their result to a callback, if their last argument is one. */
function calledBack(args: unknown[], draw: (...args: unknown[]) => unknown): unknown {
  const done = args.at(-1);
  if (typeof done !== 'function') return draw(...args);
  process.nextTick(done as Done, null, draw(...args.slice(0, -1)));
  return undefined;
}
