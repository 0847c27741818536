import { expect, test } from 'vitest';
import { STUDYING, TESTING } from '../../src/check/jobs.js';
import { CountingWorker, TAKE_COUNTS } from '../../src/cli/counting-worker.js';
import { HangOrExit, Interruption } from '../../src/engine/host.js';
import type { Worker } from '../../src/host/pool.js';

const [EXPLORE, SHRINK] = [TESTING.explore, STUDYING.shrink];
const WATCH = { timeoutSeconds: 1, deadline: Infinity, slowCallsAllowed: 0, keepsJournal: false };

/** Its child "counts" the name of each piece of work, and loses its counts when it halts. */
function counting(isFirst: boolean) {
  const kept: unknown[] = [];
  let counts: string[] = [];
  const child = {
    async attempt({ name }, { input } = {}) {
      if (name === TAKE_COUNTS.name) return counts.splice(0);
      if (name === EXPLORE.name && input!.batch === 'fatal') {
        counts = [];
        throw new HangOrExit('exited', 0, {});
      }
      counts.push(name === STUDYING.learn.name ? 'learning' : input!.batch);
      return undefined;
    },
    interrupt() {},
  };
  const worker = new CountingWorker(
    child as unknown as Worker,
    undefined,
    (taken) => kept.push(...taken),
    isFirst,
  );
  const ration = { learning: { options: [{}] } };
  const run = (job, batch: string) =>
    worker.attempt(job, { input: { batch, ration } }, WATCH, async () => {});
  return { worker, run, kept };
}

test('exploring is counted, and shrinking is not', async () => {
  const { worker, run, kept } = counting(true);
  await run(EXPLORE, 'first');
  await run(SHRINK, 'shrinking');
  await run(EXPLORE, 'second');
  await run(SHRINK, 'shrinking again');
  await worker.flush(1);
  expect(kept).toEqual(['first', 'second']);
});

test('what a later worker does to get ready is not counted', async () => {
  const { worker, run, kept } = counting(false);
  await run(EXPLORE, 'first');
  await worker.flush(1);
  expect(kept).toEqual(['first']);
});

test('games whose counts died with a child are played again, and counted once', async () => {
  const { worker, run, kept } = counting(true);
  await run(EXPLORE, 'first');
  await expect(run(EXPLORE, 'fatal')).rejects.toThrow('the engine exited');
  await worker.flush(1);
  await worker.flush(1);
  expect(kept).toEqual(['first']);
});

test('an interruption while the counts are taken stops the job that was to follow', async () => {
  const { worker, run } = counting(true);
  const shrinking = run(SHRINK, 'shrinking');
  worker.interrupt();
  await expect(shrinking).rejects.toThrow(Interruption);
});
