import {
  answering,
  type Answers,
  CONSOLE,
  LOG_METHODS,
  PROCESS_EVENTS,
  REAL_PROCESS,
  TIME,
  unanswered,
} from '../engine/ambient.js';
import { offTheClock } from '../engine/host.js';
import { type Chance, pick, stream } from '../support/chance.js';
import { clearTimeout, nextTurn, now, setTimeout } from '../support/clock.js';
import { show, UsageError } from '../support/errors.js';
import { LIMITS } from '../support/limits.js';
import { isPromise } from '../support/promises.js';
import { type Stop, Timeline } from './timeline.js';

/** More questions than this, all unanswered, come from a loop that does not wait for its answers. */
const MAX_OPEN_ASKS = 1000;
/** A loop that neither asks nor ends while so many timers fire has stopped, but for its heartbeat. */
const MAX_TIMERS = 10_000;

const ABANDONED = 'cardcheck has abandoned this game';
const NOT_AWAITED = 'the engine does not wait for ask(); make its loop async, and await each player';

interface OpenAsk {
  readonly seat: number;
  readonly moves: readonly unknown[];
  readonly resolve: (move: unknown) => void;
  readonly reject: (error: Error) => void;
}

/** One game of an engine that has its own loop, held still at the questions that it asks. */
export class RunningLoop {
  /** The open question whose moves are on offer. */
  offer: OpenAsk | undefined;
  isOver = false;
  isAbandoned = false;
  readonly #timeline = new Timeline();
  readonly #answers: Answers = {
    ...this.#timeline.answers,
    // The questions of an abandoned game are rejected, and an engine has no duty to handle that.
    emit: (args: [string], real: (...args: unknown[]) => boolean) =>
      (this.isAbandoned && args[0] === 'unhandledRejection') || real.apply(REAL_PROCESS, args),
    // Nor should its user be shown what it logs of that.
    ...Object.fromEntries(
      LOG_METHODS.map((name) => [
        name,
        (args: unknown[], real: (...args: unknown[]) => void) => this.isAbandoned || real(...args),
      ]),
    ),
  };
  readonly #releaseTime = TIME.hold();
  #asks: OpenAsk[] = [];
  #failure: { readonly error: unknown } | undefined;
  #chance: Chance;

  constructor(
    chance: Chance,
    private readonly patience: Patience,
  ) {
    this.#chance = chance;
  }

  /** The engine keeps this. It is cut off from the game's chance when the game is abandoned. */
  readonly chance: Chance = {
    int: (bound) => this.#chance.int(bound),
    float: () => this.#chance.float(),
    shuffle: (items) => this.#chance.shuffle(items),
  };

  readonly ask = (seat: number, moves: readonly unknown[]): Promise<unknown> => {
    const misuse = this.#misuse(seat, moves);
    if (misuse) {
      // Noted as well as thrown, because an engine may catch whatever its players throw.
      this.#fail(new UsageError(misuse));
      throw new UsageError(misuse);
    }
    return new Promise((resolve, reject) => {
      // An engine that asks again after its game was abandoned waits for good, and is collected.
      if (!this.isAbandoned) this.#asks.push({ seat, moves: [...moves], resolve, reject });
      this.#timeline.wake();
    });
  };

  /** Makes a call on this game's time. */
  enter<T>(call: () => T): T {
    this.#timeline.beginCall();
    return TIME.during(() => answering(this.#answers, call));
  }

  /** Waits for the engine to be built. */
  async create<State>(create: () => State | Promise<State>): Promise<State> {
    const created = this.enter(create);
    if (!isPromise(created)) return created;
    let isCreated = false;
    this.#follow(created, () => (isCreated = true));
    if (await this.#runUntil(() => isCreated)) return created as Promise<State>;
    if (this.#asks.length > 0) throw new UsageError(`'create' waits for a player; leave all asking to 'run'`);
    throw new Error(`the promise of 'create' never settled`);
  }

  /** Starts the loop, and runs it to its first question. */
  async start(run: () => unknown): Promise<void> {
    const running = this.enter(run);
    if (!isPromise(running)) {
      throw new UsageError(
        `'run' must give a promise of the game's end, not ${show(running)}; make the loop async, and await each player`,
      );
    }
    this.#follow(running, () => (this.isOver ||= !this.isAbandoned));
    await this.#runOn();
    if (this.isOver && this.#asks.length > 0)
      throw new UsageError(`'run' ended before any answer: ${NOT_AWAITED}`);
  }

  /** Answers the question on offer, and runs the loop to the next. */
  answer(move: unknown, chance: Chance): Promise<void> {
    const { offer } = this;
    if (!offer) throw new Error(`${show(move)} was played, but the loop is asking nobody`);
    this.#chance = chance;
    this.#asks = this.#asks.filter((ask) => ask !== offer);
    this.#timeline.beginCall();
    offer.resolve(move);
    return this.#runOn();
  }

  /** Rejects the open questions, so that the engine's `finally` blocks run, and then makes the last call. */
  async abandon(close: () => unknown): Promise<void> {
    if (this.isAbandoned) return;
    this.isAbandoned = true;
    this.#chance = stream(0, 0, 0);
    try {
      if (this.#asks.length > 0) await PROCESS_EVENTS.during(() => CONSOLE.during(() => this.#rejectAsks()));
      const closing = this.enter(close);
      if (!isPromise(closing)) return;
      let isClosed = false;
      this.#failure = undefined;
      this.#follow(closing, () => (isClosed = true));
      if (!(await this.#runUntil(() => isClosed))) throw new Error(`the promise of 'close' never settled`);
    } finally {
      this.#releaseTime();
    }
  }

  #rejectAsks(): Promise<void> {
    // With no frames, for an engine that has a logger of its own.
    const error = Object.assign(new Error(ABANDONED), { stack: `Error: ${ABANDONED}` });
    for (const { reject } of this.#asks.splice(0)) reject(error);
    return unanswered(nextTurn);
  }

  /** Chance picks among several open questions, so that every order of their answers gets explored. */
  async #runOn(): Promise<void> {
    if (!(await this.#runUntil(() => this.isOver || this.#asks.length > 0))) {
      throw new Error('the loop stopped without ending or asking: it awaits something that never comes');
    }
    const answerable = this.isOver ? [] : this.#asks.filter(({ moves }) => moves.length > 0);
    this.offer = answerable.length > 1 ? pick(this.#chance, answerable) : (answerable[0] ?? this.#asks[0]);
  }

  /** Whether it came about. It throws what the engine has thrown. */
  async #runUntil(isDone: () => boolean): Promise<boolean> {
    const hasNews = (): boolean => this.#failure !== undefined || isDone();
    const pass = (): Promise<Stop> =>
      answering(this.#answers, () => this.#timeline.pass(hasNews, MAX_TIMERS));
    let stop = await pass();
    while (stop === 'idle' && (await this.patience.waitFor(this.#timeline.rest()))) stop = await pass();
    if (this.#failure) throw this.#failure.error;
    return isDone();
  }

  #follow(promise: Promise<unknown>, onEnd: () => void): void {
    void promise.then(onEnd, (error: unknown) => this.#fail(error)).finally(() => this.#timeline.wake());
  }

  #fail(error: unknown): void {
    this.#failure ??= { error };
    this.#timeline.wake();
  }

  #misuse(seat: number, moves: readonly unknown[]): string | undefined {
    if (!Number.isInteger(seat) || seat < 0 || seat >= LIMITS.seats) {
      return `ask(seat, moves) takes the seat's number, counting from 0, not ${show(seat)}`;
    }
    if (!Array.isArray(moves))
      return `ask(seat, moves) takes an array of the legal moves, not ${show(moves)}`;
    return this.#asks.length >= MAX_OPEN_ASKS ? NOT_AWAITED : undefined;
  }
}

/** How long a loop with no timer left is given, since it may be waiting for something real, such as a file. */
const FULL_WAIT_MS = 2000;
/** For an engine that has stopped before and has never waited for anything real. Shrinking stops it often. */
const SHORT_WAIT_MS = 2;
/** An engine that does wait for real things is given this many times its longest wait. */
const MARGIN = 10;

/** Learns, over the games of one definition, how long to wait before saying that a loop has stopped. */
export class Patience {
  #longestWait: number | undefined;
  #hasStopped = false;

  /** Whether the sign of life came in time. */
  async waitFor(sign: Promise<void>): Promise<boolean> {
    const started = unanswered(now);
    const hasCome = await offTheClock(() => unanswered(() => comesWithin(sign, this.#allowedMs())));
    if (hasCome) this.#longestWait = Math.max(this.#longestWait ?? 0, unanswered(now) - started);
    else this.#hasStopped = true;
    return hasCome;
  }

  #allowedMs(): number {
    if (this.#longestWait !== undefined) return Math.max(FULL_WAIT_MS, this.#longestWait * MARGIN);
    return this.#hasStopped ? SHORT_WAIT_MS : FULL_WAIT_MS;
  }
}

function comesWithin(sign: Promise<void>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(false), ms);
    void sign.then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
