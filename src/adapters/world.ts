import { createHook } from 'node:async_hooks';
import { answering, type Answers, whileRouted } from '../engine/ambient.js';
import { type Chance, DELAY, type Rewindable } from '../support/chance.js';
import { type Awaitable, isPromise } from '../support/promises.js';
import { RoutedLuck } from './luck.js';
import { Timeline } from './timeline.js';

/** A call that is still waiting after so many timers is taken to wait for ever. */
const TIMERS_OF_A_CALL = 100_000;
/** A game with a heartbeat and no move must be found at a dead end soon, since it is replayed many times. */
const TIMERS_WITHOUT_A_MOVE = 10_000;
const ID_SEEDS = 2 ** 32;

/** All that one hermetic game, or one of its bots, gets from outside itself: its luck and its time. */
export class World {
  readonly #timeline = new Timeline();
  readonly #luck: RoutedLuck;
  readonly #answers: Answers;
  /** The time at which each step so far began. */
  readonly #beginnings: number[];
  /** The time that refused moves have taken since the last step. Only the next move sees it. */
  #delay = 0;

  /** A world that is made from another goes on from where that one is, without its timers. */
  constructor(
    readonly chance: Chance,
    original?: World,
    onPool?: () => void,
  ) {
    // The ids' seed is the game's first draw, so that they differ between games and never interrupt a shuffle.
    this.#luck = new RoutedLuck(original ? original.#luck.idSeed : chance.int(ID_SEEDS), onPool);
    this.#answers = { ...this.#luck.answers, ...this.#timeline.answers };
    this.#beginnings = original ? [...original.#beginnings] : [];
    if (original) this.#timeline.elapsed = original.#timeline.elapsed;
  }

  /** Makes a call that only looks, and leaves the luck and the time as they were. */
  look<T>(call: () => T): T {
    const { elapsed } = this.#timeline;
    try {
      return this.#luck.aside(this.#beginnings.length, () => this.#enter(call));
    } finally {
      this.#timeline.elapsed = elapsed;
    }
  }

  /**
   * Makes a call that moves the game on. Time passes while its promise is pending, and then until its result
   * `isReady`. It gives a promise only if there is something to wait for.
   */
  act<T>(
    chance: Rewindable,
    call: () => Awaitable<T>,
    isReady: (result: T) => boolean = () => true,
  ): Awaitable<T> {
    const { elapsed } = this.#timeline;
    this.#luck.beginStep(this.#beginnings.length, chance);
    this.#timeline.elapsed += chance[DELAY]?.(this.#delay) ?? this.#delay;
    this.#delay = 0;
    return this.#enter(() => {
      const { result, hasQueuedWork } = watchingQueues(() => this.#unlessRefused(call, elapsed));
      const isBusy = isPromise(result) || hasQueuedWork || this.#timeline.hasPromptTimer;
      if (isBusy || !this.look(() => isReady(result))) {
        return this.#await(result, isReady, elapsed);
      }
      this.#beginnings.push(elapsed);
      return result;
    });
  }

  /** Makes a call that undoes the last step, so that the step gets the same ids and time if it is made again. */
  takeBack<T>(call: () => T): T {
    const result = this.look(call);
    this.#timeline.elapsed = this.#beginnings.pop() ?? 0;
    return result;
  }

  /** Makes the game's last call. */
  end(call: () => Awaitable<void>): Awaitable<void> {
    this.#luck.detach();
    return this.#enter(() => {
      const result = call();
      return isPromise(result) ? this.#fulfil(result) : result;
    });
  }

  #enter<T>(call: () => T): T {
    this.#timeline.beginCall();
    return whileRouted(() => answering(this.#answers, call));
  }

  async #await<T>(pending: Awaitable<T>, isReady: (result: T) => boolean, began: number): Promise<T> {
    try {
      const result = isPromise(pending) ? await this.#fulfil(pending) : pending;
      await this.#timeline.pass(() => this.look(() => isReady(result)), TIMERS_WITHOUT_A_MOVE);
      this.#beginnings.push(began);
      return result;
    } catch (error) {
      this.#putOff(began);
      throw error;
    }
  }

  #unlessRefused<T>(call: () => T, began: number): T {
    try {
      return call();
    } catch (error) {
      this.#putOff(began);
      throw error;
    }
  }

  /** A throw may be a refusal, which must leave the game looking as it did. Time cannot run back for the next move. */
  #putOff(began: number): void {
    this.#delay = this.#timeline.elapsed - began;
    this.#timeline.elapsed = began;
  }

  /** With no timer left, the promise is waiting for something real, such as a file. */
  async #fulfil<T>(promise: Promise<T>): Promise<T> {
    let isSettled = false;
    const settle = (): void => {
      isSettled = true;
      this.#timeline.wake();
    };
    promise.then(settle, settle);
    while (!isSettled) {
      const stop = await this.#timeline.pass(() => isSettled, TIMERS_OF_A_CALL);
      if (stop === 'endless')
        throw new Error(`a call was still waiting after ${TIMERS_OF_A_CALL} timers had fired`);
      if (stop === 'idle' && !isSettled) await this.#timeline.rest();
    }
    return promise;
  }
}

/** Node's names for the work of `process.nextTick`, `queueMicrotask` and promises. */
const QUEUED = new Set(['TickObject', 'Microtask', 'PROMISE']);
let timesQueued = 0;
const queueWatcher = createHook({
  init: (_id, type) => QUEUED.has(type) && timesQueued++,
  promiseResolve: () => timesQueued++,
});

/** Makes a call, and says whether it left work that Node would do before any other event, such as a move. */
function watchingQueues<T>(call: () => T): { result: T; hasQueuedWork: boolean } {
  const before = timesQueued;
  queueWatcher.enable();
  try {
    const result = call();
    return { result, hasQueuedWork: timesQueued > before };
  } finally {
    queueWatcher.disable();
  }
}
