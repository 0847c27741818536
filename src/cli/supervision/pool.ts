import type { Writable } from 'node:stream';
import { type Ask, Pool, type Task, type Watch, type Worker } from '../../core/pool.js';
import { HangOrExit, Interruption } from '../../core/supervisor.js';
import { UsageError } from '../../support/errors.js';
import { range } from '../../support/lists.js';
import type { ReadLine } from '../keyboard.js';
import { loadGame, type Source } from '../load.js';
import type { Terminal } from '../terminal.js';
import { type Child, takeChild } from './child-process.js';
import type { Work } from './messages.js';

interface PoolOptions {
  readonly work: Work;
  readonly workers?: number;
  readonly hangSeconds?: number;
  /** Lets an engine in another process ask for typed lines, as its debugger does. */
  readonly readLine?: ReadLine;
  /** Is given each worker of a check that counts, to wrap. */
  readonly counting?: (worker: Worker) => Worker;
}

/** Lends `use` workers for a game, each in a process of its own, and ends them afterwards. */
export async function withPool<T>(
  source: Source,
  { work, workers = 1, hangSeconds, readLine, counting }: PoolOptions,
  terminal: Terminal,
  use: (pool: Pool) => Promise<T>,
): Promise<T> {
  // A debugger sees only this process, and a breakpoint is no hang.
  if (terminal.isDebugged && work !== 'count' && work !== 'record') {
    const { LocalWorker } = await import('../../core/local-worker.js');
    return use(new Pool([new LocalWorker(await loadGame(source))], undefined));
  }
  const children = range(workers).map(() => new ChildWorker(source, work, terminal.stderr, readLine));
  const pool = new Pool(counting ? children.map(counting) : children, hangSeconds);
  try {
    return await use(pool);
  } finally {
    pool.interrupt();
    await Promise.all(children.map((child) => child.close()));
  }
}

/** A worker that starts another child whenever one has died. */
class ChildWorker implements Worker {
  #child!: Child;
  #loading!: Promise<unknown>;
  #isLoaded = false;
  /** Settles when the task in hand has. */
  #idle: Promise<unknown> = Promise.resolve();
  #interrupt: (() => void) | undefined;

  constructor(
    private readonly source: Source,
    private readonly work: Work,
    private readonly log: Writable,
    private readonly readLine: ReadLine | undefined,
  ) {
    this.#start();
  }

  async attempt<Input, Output>(
    { name }: Task<Input, Output>,
    input: Input,
    watch: Watch,
    ask: Ask,
  ): Promise<Output> {
    if (!this.#child.isAlive) this.#start();
    const child = this.#child;
    await new Promise((resolve, reject) => {
      this.#interrupt = () => reject(new Interruption());
      this.#loading.then(resolve, reject);
    });
    this.#interrupt = () => child.send({ kind: 'interrupt' });
    const output = child.order({ kind: 'task', name, input, watch }, watch.seconds, ask);
    this.#idle = output.catch(() => {});
    return output as Promise<Output>;
  }

  interrupt(): void {
    this.#interrupt?.();
  }

  /** A call that is under way is let finish. */
  async close(): Promise<void> {
    await this.#idle;
    await this.#child.close(this.#isLoaded);
  }

  #start(): void {
    const { source, work } = this;
    this.#isLoaded = false;
    this.#child = takeChild(work, this.log);
    this.#child.readLine = this.readLine;
    this.#loading = this.#child
      .order({ kind: 'load', source, takesInput: this.readLine !== undefined })
      .catch((error: unknown) => {
        throw error instanceof HangOrExit
          ? new UsageError(`${source.game} does not load: it ${error.death}`)
          : error;
      });
    this.#loading.then(
      () => (this.#isLoaded = true),
      () => {},
    );
  }
}
