import { setMaxListeners } from 'node:events';
import type { Findings } from '../check/explore.js';
import type { Plan } from '../check/run.js';
import type { Crew } from '../support/batches.js';
import type { Job, Played } from '../simulate/job.js';
import type { Source } from './load.js';
import { type Reply, resultOf, type Task } from './tasks.js';

// The built file, whether this one runs from src or from dist: a worker cannot load TypeScript unaided.
const WORKER = new URL('../../dist/cli/worker.js', import.meta.url).href;

type ResultOf<Work> = Work extends Job ? Played : Findings;

/** Lends `use` a crew of worker threads, or none if one thread will do. */
export async function withCrew<Work extends Plan | Job, T>(
  source: Source,
  size: number,
  use: (crew: Crew<Work, ResultOf<Work>> | undefined) => Promise<T>,
): Promise<T> {
  if (size === 1) return use(undefined);
  const { Tinypool } = await import('tinypool');
  const pool = new Tinypool({ filename: WORKER, minThreads: size, maxThreads: size });
  const stop = new AbortController();
  // One listener for each piece of work in hand.
  setMaxListeners(0, stop.signal);
  try {
    return await use({
      size,
      async run(job, batch) {
        const task: Task = { source, job, batch };
        return resultOf((await pool.run(task, { signal: stop.signal })) as Reply) as ResultOf<Work>;
      },
    });
  } finally {
    stop.abort();
    await pool.destroy();
  }
}
