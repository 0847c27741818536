import { offTheClock } from '../core/supervisor.js';
import { clearTimeout, now, setTimeout } from '../support/clock.js';
import { unanswered } from '../core/ambient.js';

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
