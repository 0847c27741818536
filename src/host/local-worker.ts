import { createContext, Script } from 'node:vm';
import { unanswered } from '../engine/ambient.js';
import { type Engine, engineOf, type Loaded } from '../engine/engine.js';
import {
  AWAITS_PROGRAM,
  HangOrExit,
  PULSE,
  RerunError,
  TIMER_PAUSES,
  type Whereabouts,
} from '../engine/host.js';
import { runRoutine } from '../engine/routine.js';
import { firstMoves } from '../engine/trace.js';
import { clearTimeout, idleMs, now, setTimeout } from '../support/clock.js';
import { isRecord } from '../support/json.js';
import { type Ask, type Job, Pool, type Watch, type Worker } from './pool.js';
import { Supervisor } from './supervisor.js';
import { chargeFor, DIAL, TICK_MS, Watchdog } from './watchdog.js';

/** How long to work before letting timers and signals have a turn. */
const SLICE_MS = 50;
/** Reading the clock costs more than a fast call. While so many calls take under a millisecond, it is read once for all. */
const MOST_CALLS_A_READING = 128;

// A script's timeout stops whatever the script calls, which is the one way to end a loop on this thread.
const CALL = new Script('call()');
const sandbox = createContext({});

export function localPool(loaded: Loaded, hangSeconds: number | undefined): Pool {
  return new Pool([new LocalWorker(loaded)], hangSeconds);
}

/**
 * Runs the engine in this process, beside its user's mocks. It gives up on a call or a promise that takes too
 * long, but it cannot stop a loop that follows an `await`.
 */
class LocalWorker extends Supervisor implements Worker {
  readonly #engine: Engine;
  readonly #watchdog = new Watchdog(this.dials, PULSE);
  #where: Whereabouts = {};
  /** When the clock was last read, and how many calls there are to be between readings. */
  #readAt = 0;
  #callsAReading = 1;
  #callsToReading = 1;
  /** A hang is made sure of with the clock read at every call. */
  #isExact = false;
  #pauseAt = 0;
  /** Grows if several slow calls in one step outlast the timeout between them. */
  #leeway = 1;

  constructor(loaded: Loaded) {
    super();
    this.#engine = engineOf(loaded, this);
    this.journal = {
      mark: (unit) => void (this.#where.unit = unit),
      step: (game) => void (this.#where.trace = game),
      call: (bot) => {
        this.#where.bot = bot;
        if (--this.#callsToReading === 0) this.#readClock();
      },
    };
  }

  async attempt<Input, Output>(
    job: Job<Input, Output>,
    input: Input,
    watch: Watch,
    ask: Ask,
  ): Promise<Output> {
    this.#where = {};
    this.#isExact = watch.keepsJournal;
    try {
      return await this.watching(watch, async () => {
        const work = await job.load();
        await this.letTimersRun();
        const ticker = this.#startTicking();
        try {
          return await runRoutine(work(this.#engine, input, ask), (stretch) => this.#stoppable(stretch));
        } finally {
          await this.#closeAbandonedGames();
          clearTimeout(ticker);
        }
      });
    } catch (error) {
      if (!(error instanceof RerunError)) throw error;
      this.#leeway *= 2;
      return this.attempt(job, input, watch, ask);
    }
  }

  protected override async letTimersRun(): Promise<void> {
    await super.letTimersRun();
    this.#pauseAt = now() + SLICE_MS;
  }

  #readClock(): void {
    const time = now();
    const isFast = !this.#isExact && time - this.#readAt < 1;
    this.#callsAReading = isFast ? Math.min(this.#callsAReading * 2, MOST_CALLS_A_READING) : 1;
    this.#callsToReading = this.#callsAReading;
    this.#readAt = time;
    if (time >= this.#pauseAt) this.dials[DIAL.isDue] = 1;
  }

  /** Watches the promises that are waited for. */
  #startTicking(): NodeJS.Timeout {
    const ticker = setTimeout(() => {
      this.#noteIdleTime();
      if (this.#watchdog.tick()) this.abandon?.(this.#halt());
      ticker.refresh();
    }, TICK_MS);
    return ticker;
  }

  #noteIdleTime(): void {
    // Node reads the clock to tell this, and no game is to answer that.
    this.dials[DIAL.idleMs] = unanswered(idleMs);
  }

  #stoppable<T>(stretch: () => T): T {
    const watchdog = this.#watchdog;
    const { allowedMs } = watchdog;
    const [started, used] = [now(), watchdog.usedMs()];
    const chargedMs = (): number => chargeFor(now() - started, watchdog.usedMs() - used);
    const random = Reflect.get(Math, 'random');
    this.#readAt = started;
    try {
      if (allowedMs === 0) return stretch();
      sandbox.call = stretch;
      return CALL.runInContext(sandbox, {
        timeout: Math.ceil((allowedMs + 2 * SLICE_MS) * this.#leeway),
      }) as T;
    } catch (error) {
      // An engine in another process can say how it ended, but not where.
      if (error instanceof HangOrExit && error.death) throw this.#halt(error);
      if (!isRecord(error) || error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      const wasTimed = this.dials[DIAL.depth]! > 0 && PULSE[TIMER_PAUSES] === 0;
      const hasHung = wasTimed && Math.min(now() - this.#readAt, chargedMs()) >= allowedMs;
      // Stopping a script skips its `finally` blocks, and those would have put these back.
      Math.random = random;
      PULSE[TIMER_PAUSES] = 0;
      PULSE[AWAITS_PROGRAM] = 0;
      this.dials[DIAL.depth] = 0;
      throw hasHung ? this.#halt() : new RerunError();
    } finally {
      if (now() - started > SLICE_MS) watchdog.noteReturn(chargedMs());
    }
  }

  /** A routine that was stopped by force has not closed its games. */
  async #closeAbandonedGames(): Promise<void> {
    for (const game of this.#engine.unclosed)
      await runRoutine(game.close(), (stretch) => this.#stoppable(stretch)).catch(() => {});
  }

  #halt(cause?: HangOrExit): HangOrExit {
    const { unit, trace, bot } = { ...this.#where, ...cause?.where };
    const where = { unit, bot, trace: trace && firstMoves(trace, Infinity) };
    return new HangOrExit(cause?.death, this.dials[DIAL.limit]! / 1000, where);
  }
}
