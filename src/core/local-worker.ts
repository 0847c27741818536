import { createContext, Script } from 'node:vm';
import { clearTimeout, cpuMs, idleMs, nextTurn, now, setTimeout } from '../support/clock.js';
import { isRecord } from '../support/json.js';
import { unanswered } from './ambient.js';
import { chargedMs, programCpuMs } from './call-time.js';
import type { Definition } from './definition.js';
import { type Engine, engineOf } from './engine.js';
import { type Ask, patienceFor, type Task, type Watch, type Worker } from './pool.js';
import {
  BEATS,
  HangOrExit,
  Interruption,
  type Journal,
  PROGRAM,
  PULSE,
  type Supervisor,
  TIMER_PAUSES,
  type Whereabouts,
} from './supervisor.js';

/** How long to work before letting timers and signals have a turn. */
const SLICE_MS = 50;

/** A wait is looked at so many times within its limit, since a busy machine may put that limit off. */
const LOOKS_AT_A_WAIT = 8;

// A script's timeout stops whatever the script calls, which is the one way to end a loop on this thread.
const CALL = new Script('call()');
const sandbox = createContext({});

/** The timeout ended a stretch whose last call had not had its full time. */
class CutEarly extends Interruption {}

/**
 * Runs the engine in this process, beside its user's mocks. It gives up on a call or a promise that takes too
 * long, but it cannot stop a loop that follows an `await`.
 */
export class LocalWorker implements Worker, Supervisor {
  readonly journal: Journal = {
    mark: (unit) => void (this.#where.unit = unit),
    step: (game) => void (this.#where.trace = game),
  };
  readonly #engine: Engine;
  #where: Whereabouts = {};
  #seconds: number | undefined;
  #slowCallsAllowed = 0;
  /** Grows if several slow calls in one step outlast the timeout between them. */
  #leeway = 1;
  /** Undefined while the time is our own. */
  #beatAt: number | undefined;
  #pauseAt = 0;
  #isInterrupted = false;

  constructor(game: Definition) {
    this.#engine = engineOf(game, this);
  }

  async attempt<Input, Output>(
    task: Task<Input, Output>,
    input: Input,
    watch: Watch,
    ask: Ask,
  ): Promise<Output> {
    this.#where = {};
    this.#seconds = watch.seconds;
    this.#slowCallsAllowed = watch.slowCallsAllowed;
    this.#isInterrupted = false;
    await this.pause();
    try {
      return await task.run(this.#engine, input, ask);
    } catch (error) {
      // An engine in another process can say how it ended, but not where.
      if (error instanceof HangOrExit && error.death) throw this.#halt(error);
      if (!(error instanceof CutEarly)) throw error;
      this.#leeway *= 2;
      return this.attempt(task, input, watch, ask);
    }
  }

  interrupt(): void {
    this.#isInterrupted = true;
  }

  beat(bot?: string): void {
    this.#where.bot = bot;
    if (this.#seconds !== undefined) this.#beatAt = now();
  }

  rest(): void {
    this.#beatAt = undefined;
  }

  run<T>(stretch: () => T): T {
    if (this.#seconds === undefined) return stretch();
    const [allowed, charged] = [this.#allowedMs(), startCharging()];
    const random = Reflect.get(Math, 'random');
    try {
      sandbox.call = stretch;
      return CALL.runInContext(sandbox, { timeout: Math.ceil((allowed + 2 * SLICE_MS) * this.#leeway) }) as T;
    } catch (error) {
      if (!isRecord(error) || error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      // Stopping a script skips its `finally` blocks, and those would have put these back.
      const wasPaused = PULSE[TIMER_PAUSES]! > 0;
      Math.random = random;
      PULSE[TIMER_PAUSES] = 0;
      const isShort = this.#beatAt === undefined || Math.min(now() - this.#beatAt, charged()) < allowed;
      throw wasPaused || isShort ? new CutEarly() : this.#halt();
    } finally {
      this.#spend(charged);
    }
  }

  wait(promise: Promise<unknown>): Promise<unknown> {
    if (this.#seconds === undefined) return promise;
    return new Promise((resolve, reject) => {
      let charged = startCharging();
      let beats = PULSE[BEATS];
      const timer = setTimeout(() => {
        if (PULSE[TIMER_PAUSES] !== 0 || PULSE[BEATS] !== beats)
          [beats, charged] = [PULSE[BEATS], startCharging()];
        else if (charged() >= this.#allowedMs()) return reject(this.#halt());
        timer.refresh();
      }, this.#allowedMs() / LOOKS_AT_A_WAIT);
      const end = (): void => {
        clearTimeout(timer);
        this.#spend(charged);
      };
      promise.then(end, end);
      promise.then(resolve, reject);
    });
  }

  isDue(): boolean {
    return this.#isLate();
  }

  async pause(): Promise<void> {
    await nextTurn();
    if (this.#isInterrupted) throw new Interruption();
    this.#pauseAt = now() + SLICE_MS;
  }

  #isLate(): boolean {
    if (now() >= this.#pauseAt) this.#pauseAt = 0;
    return this.#pauseAt === 0;
  }

  #allowedMs(): number {
    return (this.#slowCallsAllowed > 0 ? patienceFor(this.#seconds!) : this.#seconds!) * 1000;
  }

  #spend(charged: () => number): void {
    if (this.#slowCallsAllowed > 0 && charged() > this.#seconds! * 1000) this.#slowCallsAllowed--;
  }

  #halt(cause?: HangOrExit): HangOrExit {
    const { unit, trace, bot } = { ...this.#where, ...cause?.where };
    const copy = trace && { options: trace.options, deal: trace.deal, steps: [...trace.steps] };
    return new HangOrExit(cause?.death, this.#seconds ?? 0, { unit, bot, trace: copy });
  }
}

/** Gives a way to ask how much of the time from now on counts against the engine. */
function startCharging(): () => number {
  // Node reads the clock to tell how long it was idle, and no game is to answer that.
  const usedMs = (): number => cpuMs() + unanswered(idleMs) + programCpuMs(PULSE[PROGRAM] ?? 0);
  const [started, used] = [now(), usedMs()];
  return () => chargedMs(now() - started, usedMs() - used);
}
