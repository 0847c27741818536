/** Games `from` up to, but not including, `to`. */
export interface Batch {
  readonly from: number;
  readonly to: number;
}

/** Plays batches somewhere, `size` at a time: on this thread, or on the command line's workers. */
export interface Crew<Job, Result> {
  readonly size: number;
  run(job: Job, batch: Batch): Promise<Result>;
}

const MAX_PIECE = 4096;
/** Long enough to be worth sending to a worker, and short enough for a progress bar and Ctrl-C. */
const PIECE_MS = 40;

/**
 * Plays a batch in pieces, and yields the results in game order however the crew finishes them.
 * The size of the pieces follows the clock, so no result may depend on where they are cut.
 */
export async function* inOrder<Job, Result>(
  crew: Crew<Job, Result>,
  job: Job,
  whole: Batch,
): AsyncGenerator<Result> {
  // Workers have more waiting, so that none idles while a slower one holds up the merge.
  const ahead = crew.size === 1 ? 1 : crew.size * 3;
  const running: Promise<Result>[] = [];
  let size = 1;
  for (let from = whole.from; from < whole.to;) {
    const [games, started] = [Math.min(size, whole.to - from), performance.now()];
    const result = crew.run(job, { from, to: from + games });
    const resize = (): void => {
      const isQuick = performance.now() - started < (PIECE_MS * ahead) / crew.size;
      size = isQuick ? Math.min(games * 2, MAX_PIECE) : Math.ceil(games * 0.75);
    };
    // A piece may fail before its turn, or after the reader has stopped: that is no unhandled rejection.
    result.then(resize, () => {});
    running.push(result);
    from += games;
    if (running.length >= ahead) yield await running.shift()!;
  }
  for (const result of running) yield await result;
}
