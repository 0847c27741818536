import type { Engine } from '../engine/engine.js';
import { asHangOrExit, HangOrExit, Interruption } from '../engine/host.js';
import type { Routine } from '../engine/routine.js';

/** A message from a job to whoever set it, which may be answered. */
export type Ask<Question = unknown> = (question: Question) => Promise<unknown>;

/** What a worker does. Its input and output are plain data, and doing it twice does no harm. */
export type Work<Input, Output> = (engine: Engine, input: Input, ask: Ask) => Routine<Output>;

export interface Job<Input, Output> {
  /** How a worker in another process finds it. */
  readonly name: string;
  /** Only a process that runs an engine loads the code. */
  load(): Promise<Work<Input, Output>>;
}

export function defineJob<Input, Output>(name: string, work: Work<Input, Output>): Job<Input, Output> {
  return { name, load: () => Promise.resolve(work) };
}

/** How closely one attempt at a job is watched. */
export interface Watch {
  /** A call that takes this long is stopped. Undefined lets it run. */
  readonly timeoutSeconds: number | undefined;
  /** So many calls may first take somewhat longer. */
  readonly slowCallsAllowed: number;
  readonly keepsJournal: boolean;
  /** The job is interrupted at this time. */
  readonly deadline: number;
}

/** Where an engine runs. After a `HangOrExit` it can be used again. */
export interface Worker {
  attempt<Input, Output>(job: Job<Input, Output>, input: Input, watch: Watch, ask: Ask): Promise<Output>;
  /** Has the job in hand, if any, meet an `Interruption`. */
  interrupt(): void;
}

export interface JobOptions extends Partial<Watch> {
  readonly ask?: Ask | undefined;
  /** If false, the job gets one attempt, and a hang is not made sure of. */
  readonly retry?: boolean;
}

/** An engine may build a table or two on first use. More slow calls than that are its habit. */
const SLOW_CALLS_ALLOWED = 2;

export const noAnswer: Ask = () => Promise.resolve(undefined);

/** Hands jobs to workers, and believes that one hangs or ends its process only if it does so again. */
export class Pool {
  readonly size: number;
  /** The hangs and exits that are reported in no other way. */
  readonly restarts: HangOrExit[] = [];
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

  /** Throws a `HangOrExit` that says where the job stood. */
  async run<Input, Output>(job: Job<Input, Output>, input: Input, options: JobOptions = {}): Promise<Output> {
    const { ask = noAnswer, retry = true, ...given } = options;
    const interruptions = this.#interruptions;
    const worker = this.#idle.pop() ?? (await new Promise<Worker>((take) => this.#waiting.push(take)));
    const attempt = async (slowCallsAllowed: number, keepsJournal: boolean): Promise<Output> => {
      if (interruptions !== this.#interruptions) throw new Interruption();
      const usual = { timeoutSeconds: this.hangSeconds, deadline: Infinity, slowCallsAllowed, keepsJournal };
      return worker.attempt(job, input, { ...usual, ...given }, ask);
    };
    this.#busy.add(worker);
    try {
      if (!retry) return await attempt(SLOW_CALLS_ALLOWED, false);
      const first = await attempt(0, false).catch(asHangOrExit);
      if (!(first instanceof HangOrExit)) return first;
      // A call that is slow just once must be let finish, or it would be slow for ever.
      const patient = await attempt(SLOW_CALLS_ALLOWED, true);
      const output = first.death ? patient : await attempt(0, true);
      // An attempt that was cut short may not have got as far.
      if (interruptions === this.#interruptions) this.restarts.push(first);
      return output;
    } finally {
      this.#release(worker);
    }
  }

  get warnings(): string[] {
    const warnings = this.restarts.map(({ death, message }) => {
      const hint = death ? '; look for something that builds up from game to game' : '';
      return `the engine was restarted, though no one game was found to be the cause${hint} (${message})`;
    });
    return [...new Set(warnings)];
  }

  /** Cuts short every job that has been set so far. Later ones run as usual. */
  interrupt(): void {
    this.#interruptions++;
    for (const worker of this.#busy) worker.interrupt();
  }

  /** Has `signal` interrupt the pool for as long as the work lasts. */
  async withAbortSignal<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    const interrupt = (): void => this.interrupt();
    signal?.addEventListener('abort', interrupt);
    try {
      return await work();
    } finally {
      signal?.removeEventListener('abort', interrupt);
    }
  }

  #release(worker: Worker): void {
    this.#busy.delete(worker);
    const next = this.#waiting.shift();
    if (next) next(worker);
    else this.#idle.push(worker);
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
