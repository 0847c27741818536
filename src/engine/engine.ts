import { isRecord } from '../support/json.js';
import { mapValues } from '../support/lists.js';
import { isPromise } from '../support/promises.js';
import { LANGUAGE, languageOf } from './adapter-hooks.js';
import type { Definition } from './definition.js';
import { type Host, isFatal, UncaughtError, UNTIMED } from './host.js';
import { Ids } from './ids.js';
import { CALLED } from './members.js';
import type { Routine } from './routine.js';
import type { Stats } from './stats.js';

/** A game as it was loaded, and the other engine of it that it is to agree with, if there is one. */
export interface Loaded {
  readonly definition: Definition;
  readonly reference?: Definition | undefined;
}

/** A definition as one worker runs it. */
export interface Engine extends Loaded {
  /** The definition, with each call timed, and with what a call throws known as the engine's. */
  readonly game: Definition;
  readonly host: Host;
  readonly meter: Meter;
  readonly ids: Ids;
  /** The games that have yet to be closed, for the host to close if it has to stop one by force. */
  readonly unclosed: Set<{ close(): Routine }>;
  readonly stats: Stats | undefined;
}

/** Counts the calls to the engine, so that no budget depends on the clock. Each is weighed in cards looked at. */
export interface Meter {
  work: number;
  /** The part of that which went on learning shuffles. */
  learning: number;
}

export function engineOf({ definition, reference }: Loaded, host = UNTIMED, stats?: Stats): Engine {
  return {
    definition,
    reference,
    game: watched(definition, host, stats),
    host,
    meter: { work: 0, learning: 0 },
    ids: new Ids(definition),
    unclosed: new Set(),
    stats,
  };
}

/** The same worker, playing the reference. */
export function referenceEngine(engine: Engine): Engine | undefined {
  const { reference, host, stats } = engine;
  return reference && { ...engine, game: watched(reference, host, stats, 'reference.') };
}

type Member = (first: unknown, second: unknown, third: unknown, fourth: unknown) => unknown;

function watched(definition: Definition, host: Host, stats: Stats | undefined, prefix = ''): Definition {
  const watch = (name: string, given: Member, self: object): Member => {
    const member = stats?.counting(prefix + name, given) ?? given;
    // A rest parameter would cost an array in each call.
    return (first, second, third, fourth) => {
      host.enter();
      try {
        return member.call(self, first, second, third, fourth);
      } catch (error) {
        throw blameEngine(error);
      } finally {
        host.leave();
      }
    };
  };
  const { name, options, maxMoves, bots } = definition;
  const members: Record<string, unknown> = { name, options, maxMoves, bots };
  // A bot's calls are timed, and blamed, under its own name.
  for (const key of CALLED.filter((each) => each !== 'bots')) {
    const member = Reflect.get(definition, key) as Member | Record<string, Member> | undefined;
    if (typeof member === 'function') members[key] = watch(key, member, definition);
    else if (!isRecord(member)) members[key] = member;
    else members[key] = mapValues(member, (each, entry) => watch(`${key}.${entry}`, each, member));
  }
  // Built key by key, it is a dictionary to V8. Its copy is not, and is several times as fast to read.
  return { ...members, [LANGUAGE]: languageOf(definition) } as unknown as Definition;
}

/** What a call gave or, if that is a promise, what the promise gives. */
export function* awaited<T>({ host }: Engine, result: T | Promise<T>): Routine<T> {
  if (!isPromise(result)) return result;
  try {
    return (yield host.wait(Promise.resolve(result))) as T;
  } catch (error) {
    throw blameEngine(error);
  }
}

/** For work that a worker does once and remembers. Counted, it would make a budget depend on what that worker had done. */
export function* offTheMeter<T>({ meter }: Engine, routine: Routine<T>): Routine<T> {
  const { work, learning } = meter;
  try {
    return yield* routine;
  } finally {
    Object.assign(meter, { work, learning });
  }
}

const blamed = new WeakSet<Error>();

/** Notes that an error came from the user's code, and gives it back. */
export function blameEngine(error: unknown): unknown {
  if (error instanceof Error) blamed.add(error);
  return error;
}

/** Reads the engine's own data, which may throw through a getter or a proxy. */
export function blamingEngine<T, Data>(read: (data: Data) => T, data: Data): T {
  try {
    return read(data);
  } catch (error) {
    throw blameEngine(error);
  }
}

/** Whether this shows a fault in the game, and not one of our own. Our own code throws nothing but errors. */
export function isOfEngine(error: unknown): boolean {
  if (!(error instanceof Error)) return true;
  return !isFatal(error) && (blamed.has(error) || error instanceof UncaughtError);
}
