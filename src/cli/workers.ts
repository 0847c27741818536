import { ChildWorker, type ReadLine } from '../host/child-process.js';
import type { Purpose } from '../host/messages.js';
import { Pool, type Worker } from '../host/pool.js';
import { range } from '../support/lists.js';
import { EngineLog } from './engine-log.js';
import { loadGame, type Source } from './load.js';
import type { Terminal } from './terminal.js';

interface PoolOptions {
  readonly purpose: Purpose;
  readonly workers?: number;
  readonly hangSeconds?: number;
  /** For a command that shows one game. Its engine may ask for typed lines, as a debugger does, and all that it logs is shown. */
  readonly readLine?: ReadLine;
  /** Is given each worker of a check that counts, to wrap. */
  readonly counting?: (worker: Worker) => Worker;
}

/** Lends `use` workers for a game, each in a process of its own, and ends them afterwards. */
export async function withPool<T>(
  source: Source,
  { purpose, workers = 1, hangSeconds, readLine, counting }: PoolOptions,
  terminal: Terminal,
  use: (pool: Pool) => Promise<T>,
): Promise<T> {
  // A debugger sees only this process, and a breakpoint is no hang.
  if (terminal.isDebugged && purpose !== 'count' && purpose !== 'record') {
    const { localPool } = await import('../host/local-worker.js');
    return use(localPool(await loadGame(source), undefined));
  }
  const log = new EngineLog(terminal.stderr);
  const children = range(workers).map(
    () => new ChildWorker(source, purpose, readLine ? terminal.stderr : log, readLine),
  );
  const pool = new Pool(counting ? children.map(counting) : children, hangSeconds);
  try {
    return await use(pool);
  } finally {
    pool.interrupt();
    await Promise.all(children.map((child) => child.close()));
    log.close();
  }
}
