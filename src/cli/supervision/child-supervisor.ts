import { AsyncLocalStorage } from 'node:async_hooks';
import { Worker as Thread } from 'node:worker_threads';
import { patienceFor, type Watch } from '../../core/pool.js';
import { BEATS, Interruption, PULSE, type Supervisor, UncaughtError } from '../../core/supervisor.js';
import { idleMs, nextTurn } from '../../support/clock.js';
import { DIALS, type MonitorData, TICK_MS } from './dials.js';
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
  /** While it is careful, all that a game starts carries the game's number. */
  readonly #startedBy = new AsyncLocalStorage<number>();
  #game = 0;
  /** Ends the wait for the promise in hand. */
  #abandon: ((error: Error) => void) | undefined;

  constructor() {
    const workerData: MonitorData = { dials: this.#dials, pulse: PULSE, parent: process.ppid };
    new Thread(new URL('monitor.js', import.meta.url), { workerData, execArgv: [] }).unref();
    setInterval(() => (this.#dials[DIALS.idleMs] = idleMs()), TICK_MS).unref();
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

  /** Takes what the engine threw where no call of ours could catch it. No game is blamed for an earlier one's throw. */
  catch(uncaught: UncaughtError): void {
    if (this.#isCareful && this.#startedBy.getStore() !== this.#game) return;
    this.#uncaught ??= uncaught;
    this.#uncaughtCount++;
    // What threw may have been all that could settle the promise.
    void nextTurn().then(() => this.#uncaught && this.#abandon?.(this.#takeUncaught()));
  }

  beat(bot?: string): void {
    PULSE[BEATS]!++;
    this.#dials[DIALS.isResting] = 0;
    this.journal?.call(bot);
  }

  rest(): void {
    this.#dials[DIALS.isResting] = 1;
  }

  run<T>(stretch: () => T): T {
    return this.#isCareful ? this.#startedBy.run(this.#game, stretch) : stretch();
  }

  wait(promise: Promise<unknown>): Promise<unknown> {
    this.#dials[DIALS.isResting] = 0;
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
    await this.#letTimersRun();
    if (this.#isInterrupted) throw new Interruption();
    if (this.#uncaught) throw this.#takeUncaught();
  }

  async settle(meter: { work: number }): Promise<void> {
    if (!this.#isCareful) return;
    const waitedMs = await this.#leftovers.wait();
    meter.work += Math.round(waitedMs * WORK_OF_A_MILLISECOND);
    await this.pause().finally(() => this.#game++);
  }

  /** They are the engine's, so they are timed. */
  async #letTimersRun(): Promise<void> {
    const isResting = this.#dials[DIALS.isResting]!;
    this.#dials[DIALS.isResting] = 0;
    await nextTurn();
    this.#dials[DIALS.isResting] = isResting;
  }

  #takeUncaught(): Error {
    if (!this.#isCareful) return new Unplaced();
    const uncaught = this.#uncaught!;
    if (!uncaught.isUntraced) this.#uncaught = undefined;
    return uncaught;
  }

  async #lingerForUncaught(): Promise<void> {
    const leftovers = this.#leftovers;
    if (leftovers.waitedMs < LINGERING.ms + LINGERING.share * process.uptime() * 1000) await leftovers.wait();
    await this.#letTimersRun();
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
    // It did not come again in time. It still happened, so every game is made to show it, until one is judged.
    this.#uncaught = Object.assign(first!, { isUntraced: true });
    return work().finally(() => (this.#uncaught = undefined));
  }
}
