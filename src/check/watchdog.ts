import { setImmediate } from 'node:timers/promises';
import { createContext, Script } from 'node:vm';
import type { Dealer } from '../core/dealer.js';
import { isRecord } from '../support/json.js';
import type { Breach } from './property.js';

/** Work in small steps. A step changes nothing until its end, so one that is cut short can be run again. */
export interface Task {
  /** Returns whether there is more to do. */
  step(): boolean;
  /** Called in place of a step that hung. Returns whether there is more to do. */
  hung(breach: Breach): boolean;
}

/** How long to work before letting timers and Ctrl-C have a turn. */
const SLICE_MS = 50;

// A script's timeout stops whatever the script calls, which is the one way to end a loop on this thread.
const CALL = new Script('call()');
const sandbox = createContext({});

/** Runs tasks against an engine that may never return. With no `hangSeconds` it only paces them. */
export class Watchdog {
  constructor(
    private readonly dealer: Dealer,
    private readonly hangSeconds: number | undefined,
    private readonly signal?: AbortSignal,
  ) {}

  /** For the little that must still be done after Ctrl-C. */
  uninterrupted(): Watchdog {
    return new Watchdog(this.dealer, this.hangSeconds);
  }

  /** One that waits no longer than this, if it watches at all. */
  hasty(seconds: number): Watchdog {
    return new Watchdog(this.dealer, this.hangSeconds && Math.min(this.hangSeconds, seconds), this.signal);
  }

  async run(task: Task): Promise<void> {
    const hangMs = (this.hangSeconds ?? Infinity) * 1000;
    let allowedMs = hangMs * 1.1 + SLICE_MS;
    let more = true;
    const slice = (): void => {
      const until = performance.now() + SLICE_MS;
      do more = task.step();
      while (more && performance.now() < until);
    };
    while (more && !this.signal?.aborted) {
      if (!finishesWithin(allowedMs, slice)) {
        const { current, steppedAt } = this.dealer;
        const message = `a call to the engine had not returned after ${this.hangSeconds} s`;
        const isStuck = current !== undefined && performance.now() - steppedAt >= hangMs;
        if (isStuck) more = task.hung({ property: 'no-hang', message, trace: current.trace });
        // Slow, but still moving.
        else allowedMs *= 2;
      }
      await setImmediate();
    }
  }

  /** Runs one piece of work. It gives undefined if it was interrupted. */
  async once<T>(work: () => T, ifHung: (breach: Breach) => T): Promise<T | undefined> {
    let result: T | undefined;
    const finish = (value: T): false => ((result = value), false);
    await this.run({ step: () => finish(work()), hung: (breach) => finish(ifHung(breach)) });
    return result;
  }
}

function finishesWithin(ms: number, call: () => void): boolean {
  if (ms === Infinity) return (call(), true);
  const { random } = Math;
  try {
    sandbox.call = call;
    CALL.runInContext(sandbox, { timeout: Math.ceil(ms) });
    return true;
  } catch (error) {
    if (!isRecord(error) || error.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    // Stopping a script skips its `finally` blocks, and one of those would have put this back.
    Math.random = random;
    return false;
  }
}
