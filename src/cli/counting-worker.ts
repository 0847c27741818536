import type { FileCoverageData } from 'istanbul-lib-coverage';
import { HOST } from '../adapters/process/host.js';
import type { Assignment } from '../check/generations.js';
import { STUDYING, TESTING } from '../check/jobs.js';
import type { Order } from '../check/options.js';
import { type Counts, mayBeEngine, takeCounts } from '../coverage/counter.js';
import { HangOrExit, Interruption } from '../engine/host.js';
import { type Routine, waitFor } from '../engine/routine.js';
import { type Ask, defineJob, type Job, noAnswer, type Watch, type Worker } from '../host/pool.js';
import { now } from '../support/clock.js';

/** V8's counters have 32 bits, and are lost with their process. But each take costs the optimised code. */
const TAKE_EVERY_MS = 20_000;
const UNWATCHED: Watch = {
  timeoutSeconds: undefined,
  slowCallsAllowed: 0,
  keepsJournal: false,
  deadline: Infinity,
};

/** `files` are those that other programs have measured. */
export type Taken = Counts & { readonly files: readonly FileCoverageData[] };

export const TAKE_COUNTS = defineJob(
  'take counts',
  function* (_engine, builtIn: string | undefined): Routine<Taken> {
    const counts = yield* waitFor(takeCounts((url) => mayBeEngine(url, builtIn)));
    return { ...counts, files: HOST.coverages!.flatMap((take) => take() as FileCoverageData[]) };
  },
);

function ignoreLoss(error: unknown): void {
  if (!(error instanceof HangOrExit || error instanceof Interruption)) throw error;
}

/** A worker whose child counts all that it runs. This keeps the counts of testing, and drops the rest. */
export class CountingWorker implements Worker {
  /** Whether what the child has counted since the last take is wanted. */
  #isCounting: boolean;
  /** How many sets of options its child has learnt the deal with. */
  #learnt = 0;
  #takenAt = now();
  /** The batches whose counts are still in the child, and those whose counts died with one. */
  #untaken: Order<Assignment>[] = [];
  readonly #lost: Order<Assignment>[] = [];
  #isInterrupted = false;
  #idle: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly worker: Worker,
    private readonly builtIn: string | undefined,
    private readonly keep: (counts: Taken) => void,
    isFirst: boolean,
  ) {
    // Every child loads the engine, but that is to count only once.
    this.#isCounting = isFirst;
  }

  attempt<Input, Output>(job: Job<Input, Output>, input: Input, watch: Watch, ask: Ask): Promise<Output> {
    const output = this.#attempt(job, input, watch, ask);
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
    const watch = { ...UNWATCHED, timeoutSeconds: seconds, slowCallsAllowed: Infinity };
    for (const batch of this.#lost.splice(0)) {
      await this.#attempt(TESTING.explore, batch, watch, noAnswer).catch(ignoreLoss);
    }
    if (this.#isCounting) await this.#take();
  }

  async #attempt<Input, Output>(
    job: Job<Input, Output>,
    input: Input,
    watch: Watch,
    ask: Ask,
  ): Promise<Output> {
    this.#isInterrupted = false;
    const counts = Object.values(TESTING).some(({ name }) => name === job.name);
    const exploring = job.name === TESTING.explore.name ? (input as Order<Assignment>) : undefined;
    if (exploring) await this.#learnFirst(exploring, watch);
    if (counts !== this.#isCounting || (counts && now() - this.#takenAt > TAKE_EVERY_MS)) await this.#take();
    this.#isCounting = counts;
    if (this.#isInterrupted) throw new Interruption();
    try {
      const output = await this.worker.attempt(job, input, watch, ask);
      if (exploring) this.#untaken.push(exploring);
      return output;
    } catch (error) {
      if (error instanceof HangOrExit) this.#lost.push(...this.#untaken.splice(0));
      throw error;
    }
  }

  /** Each child would otherwise learn the deal in the middle of some game, and the counts would depend on how many there are. */
  async #learnFirst(order: Order<Assignment>, watch: Watch): Promise<void> {
    const { ration } = order.input;
    const sets = ration ? (ration.learning.options?.length ?? 1) : 0;
    if (sets <= this.#learnt) return;
    this.#learnt = sets;
    const input = { learnt: [], sets: 0, mostSets: sets, work: Infinity };
    await this.#attempt(STUDYING.learn, { ...order, input }, watch, noAnswer).catch(ignoreLoss);
  }

  async #take(): Promise<void> {
    const counts = await this.worker.attempt(TAKE_COUNTS, this.builtIn, UNWATCHED, noAnswer);
    if (this.#isCounting) this.keep(counts);
    this.#untaken = [];
    this.#takenAt = now();
  }
}
