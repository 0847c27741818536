import FakeTimers from '@sinonjs/fake-timers';
import { type Answers, unanswered } from '../core/ambient.js';
import { nextTurn, setTimeout } from '../support/clock.js';

/** Every game begins at this moment. It is not 0, which code often takes for "never". */
const START = Date.UTC(2025, 0, 1, 12);
/** A call that reads one time this often is waiting for it to change, so from then on each reading does. */
const READINGS_OF_AN_INSTANT = 10_000;
/** Node's shortest delay. A timer that is due so soon is a way of saying "next", and no real wait. */
const PROMPT_MS = 1;
/** Node takes a longer one for its shortest. */
const MAX_DELAY_MS = 2 ** 31 - 1;
/** Prompt timers may go on for ever, as a polling loop's do. */
const MAX_PROMPT_TIMERS = 100;

type Callback = (...args: unknown[]) => void;
type Clock = ReturnType<typeof FakeTimers.createClock>;
type Abortable = { signal?: AbortSignal } | undefined;

/** Why time stopped passing: what was awaited came, no timer is left, or too many have fired. */
export type Stop = 'done' | 'idle' | 'endless';

/** One game's clock and timers. Time stands still unless `pass` is called, so no timer outlives the game. */
export class Timeline {
  /** Made when the first timer is set, since it costs more than a short game does. */
  #clock: Clock | undefined;
  #skew = 0;
  #readings = 0;
  #wake: (() => void) | undefined;

  readonly answers: Answers = {
    'Date.now': () => START + this.#read(),
    Date: () => new Date(START + this.#read()).toString(),
    'performance.now': () => this.#read(),
    'hrtime.bigint': () => BigInt(this.#read()) * 1_000_000n,
    hrtime: ([[seconds, nanoseconds] = [0, 0]]: [[number, number]?]) => {
      const ms = this.#read() - seconds * 1000 - nanoseconds / 1e6;
      return [Math.floor(ms / 1000), (ms % 1000) * 1e6];
    },
    setTimeout: ([callback, ms, ...args]: [Callback, number]) => this.#set('setTimeout', callback, ms, args),
    setInterval: ([callback, ms, ...args]: [Callback, number]) =>
      this.#set('setInterval', callback, ms, args),
    setImmediate: ([callback, ...args]: [Callback]) => this.#set('setTimeout', callback, 0, args),
    clearTimeout: ([timer]: [unknown], real: Callback) => this.#clear(timer, real),
    clearInterval: ([timer]: [unknown], real: Callback) => this.#clear(timer, real),
    clearImmediate: ([timer]: [unknown], real: Callback) => this.#clear(timer, real),
    sleep: ([ms, value, options]: [number, unknown, Abortable]) => this.#sleep(ms, value, options),
    yield: ([value, options]: [unknown, Abortable]) => this.#sleep(0, value, options),
    wait: ([ms, options]: [number, Abortable]) => this.#sleep(ms, undefined, options),
    ticks: ([ms, value, options]: [number, unknown, Abortable]) => this.#ticks(ms, value, options),
  };

  /** Milliseconds since the game began. Setting it moves the clock, and no timer. */
  get elapsed(): number {
    return (this.#clock?.now ?? 0) + this.#skew;
  }

  set elapsed(ms: number) {
    this.#skew += ms - this.elapsed;
  }

  get hasPromptTimer(): boolean {
    const next = this.#clock?.timerHeap?.peek();
    return next !== undefined && next.callAt! <= this.#clock!.now + PROMPT_MS;
  }

  /** A call to the engine begins. */
  beginCall(): void {
    this.#readings = 0;
  }

  /** Fires timers in their order, letting promises settle after each, until `isDone`. It throws what they throw. */
  async pass(isDone: () => boolean, maxTimers: number): Promise<Stop> {
    let prompt = 0;
    for (let fired = 0; fired < maxTimers; fired++) {
      await unanswered(nextTurn);
      if (isDone() && (!this.hasPromptTimer || prompt++ >= MAX_PROMPT_TIMERS)) return 'done';
      if (!this.#clock?.countTimers()) return 'idle';
      this.#clock.next();
    }
    return 'endless';
  }

  /** Waits in real time, until a timer is set or `wake` is called. */
  rest(): Promise<void> {
    if (this.#clock?.countTimers()) return Promise.resolve();
    return new Promise((resolve) => (this.#wake = resolve));
  }

  wake(): void {
    this.#wake?.();
  }

  #read(): number {
    if (++this.#readings > READINGS_OF_AN_INSTANT) this.#skew++;
    return this.elapsed;
  }

  #set(kind: 'setTimeout' | 'setInterval', callback: Callback, ms: number, args: unknown[]): unknown {
    // Node's own refuses it, in Node's words.
    if (typeof callback !== 'function') return setTimeout(callback);
    const clock = (this.#clock ??= FakeTimers.createClock(0));
    const delay = ms >= PROMPT_MS && ms <= MAX_DELAY_MS ? Math.trunc(ms) : PROMPT_MS;
    const timer: object = clock[kind](() => callback.apply(timer, args), delay) as object;
    const close = (): object => (this.#clear(timer, () => {}), timer);
    this.wake();
    return Object.assign(timer, { close, [Symbol.dispose]: close });
  }

  /** An engine may also clear a real timer that it set as it loaded. */
  #clear(timer: unknown, real: Callback): void {
    const id = Number(timer);
    if (this.#clock?.timers?.has(id)) this.#clock.clearTimeout(id);
    else if (!isFake(timer)) real(timer);
  }

  #sleep(ms: number, value: unknown, { signal }: Abortable = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const abort = (): void => {
        this.#clear(timer, () => {});
        const error = new Error('The operation was aborted', { cause: signal?.reason });
        reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
      };
      const finish = (): void => {
        signal?.removeEventListener('abort', abort);
        resolve(value);
      };
      const timer = this.#set('setTimeout', finish, ms, []);
      if (signal?.aborted) abort();
      else signal?.addEventListener('abort', abort, { once: true });
    });
  }

  async *#ticks(ms: number, value: unknown, options: Abortable): AsyncGenerator {
    for (;;) yield await this.#sleep(ms, value, options);
  }
}

/** Node's `clearImmediate` miscounts its own if it is handed one of these. */
function isFake(timer: unknown): boolean {
  return typeof timer === 'object' && timer !== null && 'refed' in timer;
}
