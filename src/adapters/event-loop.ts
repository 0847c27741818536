// Node's timers and immediates, on a clock that moves only when it is told to.
import { AsyncResource } from 'node:async_hooks';

/** Node's shortest delay, which it also takes for any that is no number or is out of range. */
export const MIN_DELAY_MS = 1;
const MAX_DELAY_MS = 2 ** 31 - 1;
/** So many rounds of immediates in one call are waiting for time to pass, so from then on each takes some. */
const ROUNDS_OF_AN_INSTANT = 1000;
/** Far above the ids of Node's own timers, which an engine may clear too. */
const FIRST_ID = 1e12;

interface Queued {
  readonly timeout: Timeout;
  readonly due: number;
}

/** Runs callbacks in Node's order: every timer that is due, and then the immediates that were set until then. */
export class EventLoop {
  now = 0;
  /** In the order in which they fire. */
  readonly #timeouts: Queued[] = [];
  /** The immediates of the round that is going on, and those of the next. */
  #round = new Set<Immediate>();
  #nextRound = new Set<Immediate>();
  #rounds = 0;
  /** An interval is out of the queue while it fires, and may clear itself by its id. */
  #lastFired: Timeout | undefined;
  #lastId = FIRST_ID;

  constructor(private readonly onSet: () => void) {}

  /** How long it is until the next callback. Infinity if there is none. */
  get wait(): number {
    if (this.#round.size + this.#nextRound.size > 0) return 0;
    return Math.max(0, (this.#timeouts[0]?.due ?? Infinity) - this.now);
  }

  beginCall(): void {
    this.#rounds = 0;
  }

  /** Moves the clock on to the next callback, and runs it. */
  runNext(): void {
    this.now += this.wait;
    if (this.#round.size === 0) {
      const [first] = this.#timeouts;
      if (first && first.due <= this.now) {
        this.#timeouts.shift();
        this.#lastFired = first.timeout;
        return first.timeout.fire();
      }
      [this.#round, this.#nextRound] = [this.#nextRound, this.#round];
      if (++this.#rounds > ROUNDS_OF_AN_INSTANT) this.now++;
    }
    const [immediate] = this.#round;
    immediate!.fire();
  }

  newId(): number {
    return ++this.#lastId;
  }

  timeoutWithId(id: number): Timeout | undefined {
    if (Number(this.#lastFired) === id) return this.#lastFired;
    return this.#timeouts.find(({ timeout }) => Number(timeout) === id)?.timeout;
  }

  addTimeout(timeout: Timeout, delay: number): void {
    const due = this.now + delay;
    this.#timeouts.splice(this.#timeouts.findLastIndex((other) => other.due <= due) + 1, 0, { timeout, due });
    this.onSet();
  }

  addImmediate(immediate: Immediate): void {
    this.#nextRound.add(immediate);
    this.onSet();
  }

  removeTimeout(timeout: Timeout): void {
    const at = this.#timeouts.findIndex((queued) => queued.timeout === timeout);
    if (at >= 0) this.#timeouts.splice(at, 1);
  }

  removeImmediate(immediate: Immediate): void {
    this.#round.delete(immediate);
    this.#nextRound.delete(immediate);
  }
}

export type Callback = (...args: unknown[]) => void;

/** A timer that is unreferenced still fires, as it does in a process that has other work. */
export abstract class Timer {
  readonly #loop: EventLoop;
  readonly #call: () => void;
  #hasRef = true;

  constructor(loop: EventLoop, callback: Callback, args: readonly unknown[]) {
    // The callback sees each AsyncLocalStorage as it is now.
    const context = new AsyncResource('cardcheck.Timer');
    this.#loop = loop;
    this.#call = () => context.runInAsyncScope(callback, this, ...args);
  }

  protected get loop(): EventLoop {
    return this.#loop;
  }

  ref(): this {
    this.#hasRef = true;
    return this;
  }

  unref(): this {
    this.#hasRef = false;
    return this;
  }

  hasRef(): boolean {
    return this.#hasRef;
  }

  /** A copy of a game may hold the original's timers, and must not clear them. */
  clearIn(loop: EventLoop): void {
    if (loop === this.#loop) this[Symbol.dispose]();
  }

  fire(): void {
    this.#call();
  }

  abstract [Symbol.dispose](): void;
}

export class Immediate extends Timer {
  constructor(loop: EventLoop, callback: Callback, args: readonly unknown[] = []) {
    super(loop, callback, args);
    loop.addImmediate(this);
  }

  override fire(): void {
    this[Symbol.dispose]();
    super.fire();
  }

  [Symbol.dispose](): void {
    this.unref();
    this.loop.removeImmediate(this);
  }
}

export class Timeout extends Timer {
  readonly #id = this.loop.newId();
  readonly #delay: number;
  readonly #repeats: boolean;
  #isClosed = false;

  constructor(
    loop: EventLoop,
    callback: Callback,
    ms: unknown,
    args: readonly unknown[] = [],
    repeats = false,
  ) {
    super(loop, callback, args);
    const delay = Number(ms);
    this.#delay = delay >= MIN_DELAY_MS && delay <= MAX_DELAY_MS ? Math.trunc(delay) : MIN_DELAY_MS;
    this.#repeats = repeats;
    loop.addTimeout(this, this.#delay);
  }

  refresh(): this {
    this.loop.removeTimeout(this);
    if (!this.#isClosed) this.loop.addTimeout(this, this.#delay);
    return this;
  }

  close(): this {
    this.#isClosed = true;
    this.loop.removeTimeout(this);
    return this;
  }

  override fire(): void {
    try {
      super.fire();
    } finally {
      if (this.#repeats) this.refresh();
    }
  }

  [Symbol.dispose](): void {
    this.close();
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }
}
