import { Worker as Thread } from 'node:worker_threads';
import { patienceFor, type Watch } from '../../core/pool.js';
import { BEATS, Interruption, PULSE, UncaughtError, type Supervisor } from '../../core/supervisor.js';
import { nextTurn } from '../../support/clock.js';
import { DIALS, type MonitorData } from './dials.js';
import { JournalWriter } from './journal.js';
import { Leftovers } from './leftovers.js';

/** Until an engine has thrown outside a call, waiting for it to may take so long, and this share of the run. */
const LINGERING = { ms: 300, share: 0.05 };
/** Waiting counts as work, or shrinking would sit through a timer in each of many thousand games. */
const WORK_OF_A_MILLISECOND = 4000;

/** An uncaught error came at some step since the last pause, so the task must be done again to see which. */
class Unplaced extends Interruption {}

/** Supervises an engine that has a process to itself. A beat only counts: the monitor keeps the time. */
export class ChildSupervisor implements Supervisor {
  journal: JournalWriter | undefined;
  readonly #dials = new Float64Array(
    new SharedArrayBuffer(Object.keys(DIALS).length * Float64Array.BYTES_PER_ELEMENT),
  );
  readonly #leftovers = new Leftovers();
  /** Once an engine has thrown outside a call, the event loop turns after each of its steps. */
  #isCareful = false;
  #isInterrupted = false;
  #uncaught: UncaughtError | undefined;
  #uncaughtCount = 0;
  /** Ends the wait for the promise in hand. */
  #abandon: ((error: Error) => void) | undefined;

  constructor() {
    const workerData: MonitorData = { dials: this.#dials, pulse: PULSE, parent: process.ppid };
    new Thread(new URL('monitor.js', import.meta.url), { workerData, execArgv: [] }).unref();
  }

  /** Does one task. */
  async watching<T>(
    { seconds = 0, slowCallsAllowed, keepsJournal }: Watch,
    work: () => Promise<T>,
  ): Promise<T> {
    this.journal = keepsJournal ? new JournalWriter() : undefined;
    this.#isInterrupted = false;
    this.beat();
    this.#dials.set([seconds * 1000, patienceFor(seconds) * 1000, slowCallsAllowed]);
    try {
      return await this.#placingUncaught(work);
    } finally {
      this.#dials[DIALS.limit] = 0;
    }
  }

  interrupt(): void {
    this.#isInterrupted = true;
  }

  /** Takes what the engine threw where no call of ours could catch it. */
  catch(uncaught: UncaughtError): void {
    this.#uncaught ??= uncaught;
    this.#uncaughtCount++;
    // What threw may have been all that could settle the promise.
    void nextTurn().then(() => this.#uncaught && this.#abandon?.(this.#takeUncaught()));
  }

  beat(bot?: string): void {
    PULSE[BEATS]!++;
    this.journal?.call(bot);
  }

  run<T>(stretch: () => T): T {
    return stretch();
  }

  wait(promise: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#abandon = reject;
      const end = (): void => {
        if (this.#abandon === reject) this.#abandon = undefined;
      };
      promise.then(end, end);
      promise.then(resolve, reject);
    });
  }

  isDue(): boolean {
    return this.#dials[DIALS.isDue] !== 0 || this.#isCareful;
  }

  async pause(): Promise<void> {
    this.#dials[DIALS.isDue] = 0;
    await nextTurn();
    if (this.#isInterrupted) throw new Interruption();
    if (this.#uncaught) throw this.#takeUncaught();
  }

  async settle(meter: { work: number }): Promise<void> {
    if (!this.#isCareful) return;
    const waitedMs = await this.#leftovers.wait();
    meter.work += Math.round(waitedMs * WORK_OF_A_MILLISECOND);
    await this.pause();
  }

  #takeUncaught(): Error {
    if (!this.#isCareful) return new Unplaced();
    const uncaught = this.#uncaught!;
    this.#uncaught = undefined;
    return uncaught;
  }

  async #lingerForUncaught(): Promise<void> {
    const leftovers = this.#leftovers;
    if (leftovers.waitedMs < LINGERING.ms + LINGERING.share * process.uptime() * 1000) await leftovers.wait();
    await nextTurn();
  }

  async #placingUncaught<T>(work: () => Promise<T>): Promise<T> {
    if (this.#isCareful) return work();
    try {
      const output = await work().finally(() => this.#lingerForUncaught());
      if (!this.#uncaught) return output;
    } catch (error) {
      if (!this.#uncaught) throw error;
    }
    const [first, count] = [this.#uncaught, this.#uncaughtCount];
    this.#uncaught = undefined;
    this.#isCareful = true;
    const output = await work();
    if (this.#uncaughtCount > count) return output;
    // It did not come again. It still happened, so the first step is made to show it.
    this.#uncaught = first;
    return work();
  }
}
