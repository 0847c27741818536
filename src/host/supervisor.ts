import { type Host, Interruption, type Journal } from '../engine/host.js';
import { nextTurn, now } from '../support/clock.js';
import type { Watch } from './pool.js';
import { DIAL, newDials } from './watchdog.js';

/** What the two hosts have in common. They differ in how they stop a call that has hung. */
export abstract class Supervisor implements Host {
  journal: Journal | undefined;
  protected readonly dials = newDials();
  /** Ends the wait for the promise in hand. */
  protected abandon: ((error: Error) => void) | undefined;
  #isInterrupted = false;
  #deadline = Infinity;

  enter(bot?: string): void {
    // A call from within a call, as when a shuffle has its cards labelled, is part of it.
    if (this.dials[DIAL.depth]!++ > 0) return;
    this.dials[DIAL.calls]!++;
    this.journal?.call(bot);
  }

  leave(): void {
    this.dials[DIAL.depth]!--;
  }

  async wait(promise: Promise<unknown>): Promise<unknown> {
    this.dials[DIAL.depth]!++;
    try {
      return await new Promise((resolve, reject) => {
        this.abandon = reject;
        promise.then(resolve, reject);
      });
    } finally {
      this.abandon = undefined;
      this.leave();
    }
  }

  isDue(): boolean {
    return this.dials[DIAL.isDue] !== 0;
  }

  async pause(): Promise<void> {
    await this.letTimersRun();
    this.dials[DIAL.isDue] = 0;
    if (this.#isInterrupted || now() >= this.#deadline) throw new Interruption();
  }

  settle(_meter: { work: number }): Promise<void> | undefined {
    return undefined;
  }

  interrupt(): void {
    this.#isInterrupted = true;
  }

  /** Times the calls of one attempt at a job. */
  protected async watching<T>(watch: Watch, work: () => Promise<T>): Promise<T> {
    this.#isInterrupted = false;
    this.#deadline = watch.deadline;
    this.dials[DIAL.depth] = 0;
    this.dials[DIAL.slowCallsAllowed] = watch.slowCallsAllowed;
    this.dials[DIAL.limit] = (watch.timeoutSeconds ?? 0) * 1000;
    try {
      return await work();
    } finally {
      this.dials[DIAL.limit] = 0;
    }
  }

  protected letTimersRun(): Promise<void> {
    return nextTurn();
  }
}
