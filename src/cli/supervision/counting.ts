import type { FileCoverageData } from 'istanbul-lib-coverage';
import { HOST } from '../../adapters/process/host.js';
import type { ExploreBatch } from '../../check/explore.js';
import type { JobOrder } from '../../check/jobs.js';
import { CHECK } from '../../check/workers.js';
import type { Ask, Task, Watch, Worker } from '../../core/pool.js';
import { HangOrExit, Interruption } from '../../core/supervisor.js';
import { type Counts, takeCounts } from '../../coverage/counter.js';
import { mayBeEngine } from '../../coverage/scope.js';
import { now } from '../../support/clock.js';

/** The jobs that put an engine to the test. All others work on a failure that has been found. */
const COUNTED: readonly JobOrder['job'][] = [
  'outline',
  'prepare',
  'recheck',
  'survey',
  'explore',
  'auditGame',
  'advise',
];
/** V8's counters have 32 bits, and are lost with their process. But each take costs the optimised code. */
const TAKE_EVERY_MS = 20_000;
const UNTIMED: Watch = { seconds: undefined, slowCallsAllowed: 0, keepsJournal: false };
const noAnswer: Ask = () => Promise.resolve(undefined);

/** `files` are those that other programs have measured. */
export type Taken = Counts & { readonly files: readonly FileCoverageData[] };

export const TAKE_COUNTS: Task<string | undefined, Taken> = {
  name: 'take counts',
  run: async (_, builtIn) => ({
    ...(await takeCounts((url) => mayBeEngine(url, builtIn))),
    files: HOST.coverages!.flatMap((take) => take() as FileCoverageData[]),
  }),
};

/** Games of one batch share the replay of their parent. Batches are cut by the clock, and the counts must not be. */
function unshared(order: JobOrder, deadline?: number): JobOrder {
  const batch = order.input as ExploreBatch;
  const parents = batch.parents.map((parent) => parent && { ...parent });
  return { ...order, input: { ...batch, parents, deadline: deadline ?? batch.deadline } };
}

function ignoreLoss(error: unknown): void {
  if (!(error instanceof HangOrExit || error instanceof Interruption)) throw error;
}

/** A worker whose child counts all that it runs. This keeps the counts of testing, and drops the rest. */
export class CountingWorker implements Worker {
  /** Whether what the child has counted since the last take is wanted. */
  #isCounting: boolean;
  #isPrepared = false;
  #takenAt = now();
  /** The batches whose counts are still in the child, and those whose counts died with one. */
  #untaken: JobOrder[] = [];
  readonly #lost: JobOrder[] = [];
  #isInterrupted = false;
  #idle: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly worker: Worker,
    private readonly builtIn: string | undefined,
    private readonly keep: (counts: Taken) => void,
    isFirst: boolean,
  ) {
    // Every child loads the engine and learns its deal, but that is to count only once.
    this.#isCounting = isFirst;
  }

  attempt<Input, Output>(task: Task<Input, Output>, input: Input, watch: Watch, ask: Ask): Promise<Output> {
    const output = this.#attempt(task, input, watch, ask);
    this.#idle = output.catch(() => {});
    return output;
  }

  interrupt(): void {
    this.#isInterrupted = true;
    this.worker.interrupt();
  }

  /** Hands over all that has been counted. Games whose counts were lost are played again first. */
  async flush(seconds: number | undefined): Promise<void> {
    await this.#idle;
    const watch = { seconds, slowCallsAllowed: Infinity, keepsJournal: false };
    for (const batch of this.#lost.splice(0)) {
      await this.#attempt(CHECK, unshared(batch, Infinity), watch, noAnswer).catch(ignoreLoss);
    }
    if (this.#isCounting) await this.#take();
  }

  async #attempt<Input, Output>(
    task: Task<Input, Output>,
    input: Input,
    watch: Watch,
    ask: Ask,
  ): Promise<Output> {
    this.#isInterrupted = false;
    const order = input as JobOrder;
    const counts = COUNTED.includes(order.job);
    if (counts && !this.#isPrepared) {
      this.#isPrepared = true;
      await this.worker.attempt(CHECK, { ...order, job: 'learnDeal' }, watch, noAnswer).catch(ignoreLoss);
    }
    if (counts !== this.#isCounting || (counts && now() - this.#takenAt > TAKE_EVERY_MS)) await this.#take();
    this.#isCounting = counts;
    if (this.#isInterrupted) throw new Interruption();
    try {
      const isExploring = order.job === 'explore';
      const output = await this.worker.attempt(
        task,
        isExploring ? (unshared(order) as Input) : input,
        watch,
        ask,
      );
      if (isExploring) this.#untaken.push(order);
      return output;
    } catch (error) {
      if (error instanceof HangOrExit) this.#lost.push(...this.#untaken.splice(0));
      throw error;
    }
  }

  async #take(): Promise<void> {
    const counts = await this.worker.attempt(TAKE_COUNTS, this.builtIn, UNTIMED, noAnswer);
    if (this.#isCounting) this.keep(counts);
    this.#untaken = [];
    this.#takenAt = now();
  }
}
