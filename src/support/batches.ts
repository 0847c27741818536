import { now } from './clock.js';

/** Games `from` up to, but not including, `to`. */
export interface Batch {
  readonly from: number;
  readonly to: number;
}

/** Part `shard` of `shards`, counting from 1. */
export interface Part {
  readonly shard: number;
  readonly shards: number;
}

export function batchOf({ shard, shards }: Part, games: number): Batch {
  return { from: Math.floor(((shard - 1) * games) / shards), to: Math.floor((shard * games) / shards) };
}

/** More than the fastest engine plays in the time of a piece, since each piece costs two messages. */
const MAX_PIECE = 32_768;
/** So many pieces wait for each worker, so that none idles while a slower one holds up the merge. */
const PIECES_A_WORKER = 3;

/**
 * Plays batches in pieces, and yields the results in game order however the workers finish them.
 * The size of the pieces follows the clock, so no result may depend on where they are cut.
 */
export class Batcher {
  #size = 1;

  /** A piece should take about `pieceMs`. It is cut only between groups of games, counted from the first of the run. */
  constructor(
    private readonly workers: number,
    private readonly pieceMs = 40,
    private readonly groups = { size: 1, from: 0 },
  ) {}

  async *inOrder<Result>(whole: Batch, play: (piece: Batch) => Promise<Result>): AsyncGenerator<Result> {
    const ahead = this.workers === 1 ? 1 : this.workers * PIECES_A_WORKER;
    const share = Math.ceil((whole.to - whole.from) / ahead);
    const running: Promise<Result>[] = [];
    for (let from = whole.from; from < whole.to;) {
      const [size, started] = [Math.min(this.#size, share), now()];
      const { size: group, from: first } = this.groups;
      const to = Math.min(first + Math.ceil((from + size - first) / group) * group, whole.to);
      const result = play({ from, to });
      const resize = (): void => {
        const isQuick = now() - started < (this.pieceMs * ahead) / this.workers;
        this.#size = isQuick ? Math.min(size * 2, MAX_PIECE) : Math.ceil(size * 0.75);
      };
      // A piece may fail before its turn, or after the reader has stopped: that is no unhandled rejection.
      result.then(resize, () => {});
      running.push(result);
      from = to;
      if (running.length >= ahead) yield await running.shift()!;
    }
    for (const result of running) yield await result;
  }
}
