import { pbkdf2Sync } from 'node:crypto';
import { expect, test } from 'vitest';
import { AWAITS_PROGRAM, BEATS, TIMER_PAUSES } from '../../src/engine/host.js';
import { DIAL, newDials, TICK_MS, Watchdog } from '../../src/host/watchdog.js';

/** A call may take a second, or five while slow calls are allowed. Time is only what the test says has passed. */
function watching(share: number, slowCallsAllowed = 0) {
  const [dials, pulse] = [newDials(), new Int32Array(4)];
  dials.set([1000, slowCallsAllowed, 0, 1]);
  let used = 0;
  const watchdog = new Watchdog(dials, pulse, () => used);
  /** The whole seconds that a new call runs before it is a hang, if it is one within `most`. */
  const call = (most = 60) => {
    pulse[BEATS]++;
    for (let ms = 0; ms < most * 1000; ms += TICK_MS) {
      used += share * TICK_MS;
      if (watchdog.tick()) return Math.round(ms / 1000);
    }
    return undefined;
  };
  return { dials, pulse, call };
}

test.each([
  ['has a whole CPU', 1, 1],
  ['gets a tenth of one on a busy machine', 0.1, 10],
  ['is blocked', 0, 1],
])('a call that %s', (_, share, seconds) => {
  expect(watching(share).call()).toBe(seconds);
});

test('each call starts the clock anew, and one slow call is forgiven once', () => {
  const { call } = watching(1, 1);
  expect([call(0.9), call(0.9), call(3), call(3)]).toEqual([undefined, undefined, undefined, 1]);
  expect(watching(1, 1).call()).toBe(5);
});

test.each([
  ['our own work', ({ dials }) => (dials[DIAL.depth] = 0)],
  ['work off the clock', ({ pulse }) => (pulse[TIMER_PAUSES] = 1)],
  ['work with no limit', ({ dials }) => (dials[DIAL.limit] = 0)],
])('%s is never a hang', (_, set) => {
  const watch = watching(1);
  set(watch);
  expect(watch.call()).toBeUndefined();
});

test("the CPU that goes on waiting for a program is not the engine's", () => {
  const pulse = new Int32Array(4);
  const { usedMs } = new Watchdog(newDials(), pulse);
  const isCharged = () => {
    const before = usedMs();
    pbkdf2Sync('work', 'salt', 50_000, 32, 'sha256');
    return usedMs() > before;
  };
  expect(isCharged()).toBe(true);
  pulse[AWAITS_PROGRAM] = 1;
  expect(isCharged()).toBe(false);
});
