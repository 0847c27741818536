import { type Answers, unanswered } from '../engine/ambient.js';
import { now, setImmediate } from '../support/clock.js';
import { type Callback, EventLoop, Immediate, MIN_DELAY_MS, Timeout, Timer } from './event-loop.js';

/** Every game begins at this moment. It is not 0, which code often takes for "never". */
const START = Date.UTC(2025, 0, 1, 12);
/** A call that reads one time this often is waiting for it to change, so from then on each reading does. */
const READINGS_OF_AN_INSTANT = 10_000;
/** Prompt timers may go on for ever, as a polling loop's do. */
const MAX_PROMPT_TIMERS = 100;
/** Node's names for the work on files that it has begun and not finished. */
const FILE_REQUESTS = new Set(['FSReqCallback', 'FSReqPromise', 'CloseReq']);

type Real = (...args: unknown[]) => unknown;
type Abortable = { signal?: AbortSignal } | undefined;

/** Why time stopped passing: what was awaited came, no timer is left, or too many have fired. */
export type Stop = 'done' | 'idle' | 'endless';

/** One game's clock and timers. Time stands still unless `pass` is called, so no timer outlives the game. */
export class Timeline {
  readonly #loop = new EventLoop(() => this.wake());
  #skew = 0;
  #readings = 0;
  #wake: (() => void) | undefined;

  // Where the arguments are bad, the real function is called, which refuses them in Node's words.
  readonly answers: Answers = {
    'Date.now': () => START + this.#read(),
    Date: () => new Date(START + this.#read()).toString(),
    'performance.now': () => this.#read(),
    uptime: () => this.#read() / 1000,
    'hrtime.bigint': () => BigInt(this.#read()) * 1_000_000n,
    hrtime: ([[seconds, nanoseconds] = [0, 0]]: [[number, number]?]) => {
      const ms = this.#read() - seconds * 1000 - nanoseconds / 1e6;
      return [Math.floor(ms / 1000), (ms % 1000) * 1e6];
    },
    setTimeout: ([callback, ms, ...args]: unknown[], real: Real) =>
      isCallback(callback) ? new Timeout(this.#loop, callback, ms, args) : real(callback),
    setInterval: ([callback, ms, ...args]: unknown[], real: Real) =>
      isCallback(callback) ? new Timeout(this.#loop, callback, ms, args, true) : real(callback),
    setImmediate: ([callback, ...args]: unknown[], real: Real) =>
      isCallback(callback) ? new Immediate(this.#loop, callback, args) : real(callback),
    clearTimeout: ([timer]: [unknown], real: Real) => this.#clearTimeout(timer, real),
    clearInterval: ([timer]: [unknown], real: Real) => this.#clearTimeout(timer, real),
    clearImmediate: ([timer]: [unknown], real: Real) =>
      timer instanceof Timer ? timer.clearIn(this.#loop) : real(timer),
    'promises.setTimeout': ([ms, value, options]: [number, unknown, Abortable]) =>
      promiseOf((done) => new Timeout(this.#loop, done, ms, [value]), options),
    'promises.setImmediate': ([value, options]: [unknown, Abortable]) =>
      promiseOf((done) => new Immediate(this.#loop, done, [value]), options),
    'promises.setInterval': ([ms, value, options]: [number, unknown, Abortable]) =>
      this.#ticks(ms, value, options),
    'scheduler.wait': ([ms, options]: [number, Abortable]) =>
      promiseOf((done) => new Timeout(this.#loop, done, ms), options),
    'scheduler.yield': () => promiseOf((done) => new Immediate(this.#loop, done)),
    'AbortSignal.timeout': ([ms]: [number], real: Real) =>
      Number.isInteger(ms) && ms >= 0 && ms < 2 ** 32 ? this.#abortAfter(ms) : real(ms),
  };

  /** Milliseconds since the game began. Setting it moves the clock, and no timer. */
  get elapsed(): number {
    return this.#loop.now + this.#skew;
  }

  set elapsed(ms: number) {
    this.#skew += ms - this.elapsed;
  }

  /** A timer that is due within Node's shortest delay is a way of saying "next", and no real wait. */
  get hasPromptTimer(): boolean {
    return this.#loop.wait <= MIN_DELAY_MS;
  }

  /** A call to the engine begins. */
  beginCall(): void {
    this.#readings = 0;
    this.#loop.beginCall();
  }

  /** Fires timers in their order, letting promises settle after each, until `isDone`. It throws what they throw. */
  async pass(isDone: () => boolean, maxTimers: number): Promise<Stop> {
    let prompt = 0;
    let fired = 0;
    let firedAt = unanswered(now);
    const step = (): Stop | undefined => {
      if (isDone() && (!this.hasPromptTimer || prompt++ >= MAX_PROMPT_TIMERS)) return 'done';
      if (this.#loop.wait === Infinity) return 'idle';
      // To skip ahead while a file is being read would make any time limit on the reading run out.
      if (now() - firedAt < this.#loop.wait && !this.hasPromptTimer && isWorkingOnFiles()) return undefined;
      this.#loop.runNext();
      fired++;
      firedAt = now();
      return undefined;
    };
    while (fired < maxTimers) {
      const stop = await inATurnOfItsOwn(step);
      if (stop) return stop;
    }
    return 'endless';
  }

  /** Waits in real time, until a timer is set or `wake` is called. */
  rest(): Promise<void> {
    if (this.#loop.wait < Infinity) return Promise.resolve();
    return new Promise((resolve) => (this.#wake = resolve));
  }

  wake(): void {
    this.#wake?.();
  }

  #read(): number {
    if (++this.#readings > READINGS_OF_AN_INSTANT) this.#skew++;
    return this.elapsed;
  }

  /** An engine may also clear a real timer that it set as it loaded. */
  #clearTimeout(given: unknown, real: Real): void {
    const isId = typeof given === 'number' || typeof given === 'string';
    const timer = isId ? this.#loop.timeoutWithId(Number(given)) : given;
    if (timer instanceof Timeout) timer.clearIn(this.#loop);
    else real(given);
  }

  #abortAfter(ms: number): AbortSignal {
    const controller = new AbortController();
    const abort = (): void =>
      controller.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError'));
    new Timeout(this.#loop, abort, ms).unref();
    return controller.signal;
  }

  /** The interval keeps its beat while its reader is busy, and the ticks that were missed come at once. */
  async *#ticks(ms: number, value: unknown, { signal }: Abortable = {}): AsyncGenerator {
    let unread = 0;
    let onTick: (() => void) | undefined;
    const tick = (): void => {
      if (!signal?.aborted) unread++;
      onTick?.();
    };
    const interval = new Timeout(this.#loop, tick, ms, [], true);
    signal?.addEventListener('abort', tick);
    try {
      while (!signal?.aborted) {
        if (unread === 0) await new Promise<void>((resolve) => (onTick = resolve));
        for (; unread > 0; unread--) yield value;
      }
      throw abortError(signal);
    } finally {
      interval.close();
      signal?.removeEventListener('abort', tick);
    }
  }
}

function isCallback(value: unknown): value is Callback {
  return typeof value === 'function';
}

function isWorkingOnFiles(): boolean {
  return process.getActiveResourcesInfo().some((name) => FILE_REQUESTS.has(name));
}

/** What the timer gives to its callback, unless the signal comes first. */
function promiseOf(start: (done: Callback) => Timer, { signal }: Abortable = {}): Promise<unknown> {
  if (signal?.aborted) return Promise.reject(abortError(signal));
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      timer[Symbol.dispose]();
      reject(abortError(signal!));
    };
    const timer = start((value) => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    });
    signal?.addEventListener('abort', abort, { once: true });
  });
}

function abortError({ reason }: AbortSignal): Error {
  const error = new Error('The operation was aborted', { cause: reason });
  return Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' });
}

/** Not from a promise's callback, where the promises that the call settles would overtake its `nextTick`s. */
function inATurnOfItsOwn<T>(call: () => T): Promise<T> {
  return new Promise((resolve, reject) => {
    const turn = (): void => {
      try {
        resolve(call());
      } catch (error) {
        reject(error as Error);
      }
    };
    unanswered(() => setImmediate(turn));
  });
}
