import type { Engine } from './engine.js';
import { asHangOrExit, HangOrExit, Interruption } from './supervisor.js';

/** Work for a worker. Its input and output are plain data, and doing it twice does no harm. */
export interface Task<Input, Output> {
  /** How a worker in another process finds it. */
  readonly name: string;
  run(engine: Engine, input: Input, ask: Ask): Promise<Output>;
}

/** A question from a task to whoever set it. */
export type Ask = (question: unknown) => Promise<unknown>;

/** How closely one try at a task is watched. */
export interface Watch {
  /** A call that takes this long is stopped. Undefined lets it run. */
  readonly seconds: number | undefined;
  /** So many slow calls may first take up to `patienceFor(seconds)`. */
  readonly slowCallsAllowed: number;
  readonly keepsJournal: boolean;
}

/** How to try a task. */
export interface Try {
  readonly ask?: Ask;
  /** Given, even as undefined, the task gets one try with this limit on a call, and a hang is not made sure of. */
  readonly seconds?: number;
  /** In that one try no call may be slow, and a journal says where it hung. */
  readonly isHasty?: boolean;
}

/** Where an engine runs. After a `HangOrExit` it can be used again. */
export interface Worker {
  attempt<Input, Output>(task: Task<Input, Output>, input: Input, watch: Watch, ask: Ask): Promise<Output>;
  /** Has the task in hand, if any, throw an `Interruption`. */
  interrupt(): void;
}

/** An engine may build a table or two on first use. More slow calls than that are its habit. */
const SLOW_CALLS_ALLOWED = 2;
const PATIENCE_FACTOR = 5;
const MAX_EXTRA_SECONDS = 6;

export function patienceFor(seconds: number): number {
  return Math.min(seconds * PATIENCE_FACTOR, seconds + MAX_EXTRA_SECONDS);
}

const noAnswer: Ask = () => Promise.resolve(undefined);

/** Hands tasks to workers, and believes that one halts only if it does so again. */
export class Pool {
  readonly size: number;
  readonly warnings = new Set<string>();
  readonly #idle: Worker[];
  readonly #busy = new Set<Worker>();
  readonly #waiting: ((worker: Worker) => void)[] = [];
  #interruptions = 0;

  constructor(
    workers: readonly Worker[],
    readonly hangSeconds: number | undefined,
  ) {
    this.size = workers.length;
    this.#idle = workers.toReversed();
  }

  /** Throws a `HangOrExit` that says where the task stood. */
  run<Input, Output>(task: Task<Input, Output>, input: Input, how: Try = {}): Promise<Output> {
    const { ask = noAnswer, isHasty = false } = how;
    const seconds = 'seconds' in how ? how.seconds : this.hangSeconds;
    const interruptions = this.#interruptions;
    return this.#withWorker(async (worker) => {
      const attempt = (slowCallsAllowed: number, keepsJournal: boolean): Promise<Output> =>
        interruptions === this.#interruptions
          ? worker.attempt(task, input, { seconds, slowCallsAllowed, keepsJournal }, ask)
          : Promise.reject(new Interruption());
      if ('seconds' in how) return attempt(isHasty ? 0 : SLOW_CALLS_ALLOWED, isHasty);
      const first = await attempt(0, false).catch(asHangOrExit);
      if (!(first instanceof HangOrExit)) return first;
      // A call that is slow just once must be let finish, or it would be slow for ever.
      const patient = await attempt(SLOW_CALLS_ALLOWED, true);
      const output = first.death ? patient : await attempt(0, true);
      this.noteRestart(first);
      return output;
    });
  }

  /** Keeps a warning of a halt that is reported in no other way. */
  noteRestart({ death, message }: HangOrExit): void {
    const hint = death ? '; look for something that builds up from game to game' : '';
    this.warnings.add(
      `the engine was restarted, though no one game was found to be the cause${hint} (${message})`,
    );
  }

  /** Cuts short every task that has been set so far. Later ones run as usual. */
  interrupt(): void {
    this.#interruptions++;
    for (const worker of this.#busy) worker.interrupt();
  }

  /** Has `signal` interrupt the pool for as long as the work lasts. */
  async heeding<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    const interrupt = (): void => this.interrupt();
    signal?.addEventListener('abort', interrupt);
    try {
      return await work();
    } finally {
      signal?.removeEventListener('abort', interrupt);
    }
  }

  async #withWorker<T>(use: (worker: Worker) => Promise<T>): Promise<T> {
    const interruptions = this.#interruptions;
    const worker = this.#idle.pop() ?? (await new Promise<Worker>((take) => this.#waiting.push(take)));
    this.#busy.add(worker);
    try {
      if (interruptions !== this.#interruptions) throw new Interruption();
      return await use(worker);
    } finally {
      this.#busy.delete(worker);
      const next = this.#waiting.shift();
      if (next) next(worker);
      else this.#idle.push(worker);
    }
  }
}

/** What the work gives, or undefined if it was interrupted. */
export async function unlessInterrupted<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Interruption) return undefined;
    throw error;
  }
}
