import { offTheClock } from '../../core/supervisor.js';
import { now, setTimeout } from '../../support/clock.js';

/** Of all that keeps a process alive, the kinds that end by themselves: timers, and requests for I/O. */
const PASSING = /Timeout|Immediate|Req/;
/** Long enough for a save or a short delay. A turn's timer is far longer, and is not worth waiting for. */
const MAX_WAIT_MS = 500;
/** An engine that has left so many long timers will go on leaving them. */
const MAX_WAITS_IN_VAIN = 4;

/** The work that an engine has started and not awaited. What it throws belongs to the game that started it. */
export class Leftovers {
  /** All the waits so far. */
  waitedMs = 0;
  /** So many outlasted the last wait. */
  #lasting = 0;
  #waitsInVain = 0;

  /** Gives them a moment to finish, and says how many milliseconds that took. */
  async wait(): Promise<number> {
    const started = now();
    let waited = 0;
    const mayWait = this.#waitsInVain < MAX_WAITS_IN_VAIN;
    while (mayWait && waited < MAX_WAIT_MS && countPassing() > this.#lasting) {
      await offTheClock(aMoment);
      waited = now() - started;
    }
    if (waited >= MAX_WAIT_MS) this.#waitsInVain++;
    this.#lasting = countPassing();
    this.waitedMs += waited;
    return waited;
  }
}

function countPassing(): number {
  return process.getActiveResourcesInfo().filter((kind) => PASSING.test(kind)).length;
}

/** The timer is not counted itself, since it keeps no process alive. */
function aMoment(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 1).unref());
}
