import type { Profiler } from 'node:inspector/promises';
import { basename } from 'node:path';
import { mayBeEngine, takeRanges } from './counter.js';

/** A `data:` URL holds all of its code. */
const MAX_KEY = 200;
export const PASSED_BY = 'passed by';

/** V8's counts for one function: the whole of it first, and then each block that ran more or less often than its own. */
type Counted = readonly Profiler.CoverageRange[];

/** What one game ran, by function. */
export type Run = ReadonlyMap<string, Counted>;

/** Says which branches of an engine a game takes. V8 names a block only once its count is odd, so they are learnt as games go by. */
export class Branches {
  readonly #functions = new Map<string, { name: string; blocks: Map<string, Profiler.CoverageRange> }>();

  constructor(
    private readonly builtIn: string | undefined,
    private readonly takeCounts = takeRanges,
  ) {}

  /** What has run since the last take. */
  async take(): Promise<Run> {
    const run = new Map<string, Counted>();
    for (const { url, functions } of await this.takeCounts()) {
      if (!mayBeEngine(url, this.builtIn)) continue;
      const file = url.startsWith('data:') ? 'the engine' : basename(url).replace(/\?.*/, '');
      for (const { functionName, ranges } of functions) {
        const { count, startOffset, endOffset } = ranges[0]!;
        if (count === 0) continue;
        // A file starts where its first function does, and a class's fields may span just what its constructor does.
        const key = `${url.slice(-MAX_KEY)}#${functionName}@${endOffset} ${startOffset}`;
        const known = this.#functions.get(key) ?? {
          name: `${file}: ${functionName || 'a callback'}`,
          blocks: new Map(),
        };
        for (const block of ranges) known.blocks.set(`${block.startOffset}-${block.endOffset}`, block);
        this.#functions.set(key, known);
        run.set(key, ranges);
      }
    }
    return run;
  }

  /** Each known block that a run went into, and each that it passed by. A line break parts its name from what tells it apart. */
  takenIn(run: Run): string[] {
    return [...run].flatMap(([key, ranges]) => {
      const { name, blocks } = this.#functions.get(key)!;
      return [...blocks].flatMap(([span, { startOffset, endOffset }]) => {
        const around = ranges.filter(
          (range) => range.startOffset <= startOffset && range.endOffset >= endOffset,
        );
        const inner = around.at(-1)!;
        const isPassedBy =
          inner.startOffset === startOffset &&
          inner.endOffset === endOffset &&
          inner.count < (around.at(-2)?.count ?? 0);
        const id = `code in ${name}\n${key} ${span}`;
        return [...(inner.count > 0 ? [id] : []), ...(isPassedBy ? [`${id} ${PASSED_BY}`] : [])];
      });
    });
  }
}
