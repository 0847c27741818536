// The host in a child process. A thread beside it stops a hang, and it traces late errors to the game that caused them.
import { AsyncLocalStorage } from 'node:async_hooks';
import { Worker as Thread } from 'node:worker_threads';
import { offTheClock, PULSE, RerunError, type UncaughtError } from '../engine/host.js';
import { type Routine, runRoutine } from '../engine/routine.js';
import { idleMs, nextTurn, now, setTimeout } from '../support/clock.js';
import { JournalWriter } from './journal.js';
import type { MonitorData } from './monitor.js';
import type { Watch } from './pool.js';
import { Supervisor } from './supervisor.js';
import { DIAL, TICK_MS } from './watchdog.js';

/** Until an engine has thrown outside a call, waiting for it to may take so long, and this share of the run. */
const LINGERING = { ms: 300, share: 0.05 };
/** Waiting counts as work, or shrinking would sit through a timer in each of many thousand games. */
const WORK_OF_A_MILLISECOND = 4000;

export class ChildSupervisor extends Supervisor {
  readonly #leftovers = new Leftovers();
  /** Once an engine has thrown outside a call, the event loop turns after each of its steps. */
  #isCareful = false;
  #uncaught: UncaughtError | undefined;
  #uncaughtCount = 0;
  /** While it is careful, all that a game starts carries the game's number. */
  readonly #startedBy = new AsyncLocalStorage<number>();
  #game = 0;

  constructor() {
    super();
    const workerData: MonitorData = { dials: this.dials, pulse: PULSE, parent: process.ppid };
    new Thread(new URL('monitor.js', import.meta.url), { workerData, execArgv: [] }).unref();
    setInterval(() => (this.dials[DIAL.idleMs] = idleMs()), TICK_MS).unref();
  }

  /** Makes one attempt at a job. `begin` may be called again, to locate an error. */
  attempt<T>(watch: Watch, begin: () => Routine<T>): Promise<T> {
    this.journal = watch.keepsJournal ? new JournalWriter() : undefined;
    const around = <Step>(stretch: () => Step): Step =>
      this.#isCareful ? this.#startedBy.run(this.#game, stretch) : stretch();
    return this.watching(watch, () => this.#locatingUncaught(() => runRoutine(begin(), around)));
  }

  /** Takes what the engine threw where no call of ours could catch it. No game is blamed for an earlier one's throw. */
  catch(uncaught: UncaughtError): void {
    if (this.#isCareful && this.#startedBy.getStore() !== this.#game) return;
    this.#uncaught ??= uncaught;
    this.#uncaughtCount++;
    // What threw may have been all that could settle the promise.
    void nextTurn().then(() => this.#uncaught && this.abandon?.(this.#takeUncaught()));
  }

  override isDue(): boolean {
    return super.isDue() || this.#isCareful;
  }

  override async pause(): Promise<void> {
    await super.pause();
    if (this.#uncaught) throw this.#takeUncaught();
  }

  override settle(meter: { work: number }): Promise<void> | undefined {
    return this.#isCareful ? this.#waitForLeftovers(meter) : undefined;
  }

  /** They are the engine's, so they are timed. */
  protected override async letTimersRun(): Promise<void> {
    this.enter();
    await super.letTimersRun();
    this.leave();
  }

  async #waitForLeftovers(meter: { work: number }): Promise<void> {
    const waitedMs = await this.#leftovers.wait();
    meter.work += Math.round(waitedMs * WORK_OF_A_MILLISECOND);
    await this.pause().finally(() => this.#game++);
  }

  /** Unless it is careful, the error came at some step since the last pause, and only another run can tell which. */
  #takeUncaught(): Error {
    if (!this.#isCareful) return new RerunError();
    const uncaught = this.#uncaught!;
    if (!uncaught.isUntraced) this.#uncaught = undefined;
    return uncaught;
  }

  async #lingerForUncaught(): Promise<void> {
    const leftovers = this.#leftovers;
    if (leftovers.waitedMs < LINGERING.ms + LINGERING.share * process.uptime() * 1000) await leftovers.wait();
    await this.letTimersRun();
  }

  async #locatingUncaught<T>(work: () => Promise<T>): Promise<T> {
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

/** Of all that keeps a process alive, the kinds that end by themselves: timers, and requests for I/O. */
const PASSING = /Timeout|Immediate|Req/;
/** Long enough for a save or a short delay. A turn's timer is far longer, and is not worth waiting for. */
const MAX_WAIT_MS = 500;
/** An engine that has left so many long timers will go on leaving them. */
const MAX_WAITS_IN_VAIN = 4;

/** The work that an engine has started and not awaited. What it throws belongs to the game that started it. */
class Leftovers {
  /** All the waits so far. */
  waitedMs = 0;
  /** So many outlasted the last wait. */
  #lasting = 0;
  #waitsInVain = 0;

  /** Gives them a moment to finish, and says how many milliseconds that took. */
  async wait(): Promise<number> {
    const started = now();
    let waited = 0;
    const mayWait = this.#waitsInVain < MAX_WAITS_IN_VAIN;
    while (mayWait && waited < MAX_WAIT_MS && countPassing() > this.#lasting) {
      await offTheClock(aMoment);
      waited = now() - started;
    }
    if (waited >= MAX_WAIT_MS) this.#waitsInVain++;
    this.#lasting = countPassing();
    this.waitedMs += waited;
    return waited;
  }
}

function countPassing(): number {
  return process.getActiveResourcesInfo().filter((kind) => PASSING.test(kind)).length;
}

/** The timer is not counted itself, since it keeps no process alive. */
function aMoment(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 1).unref());
}
