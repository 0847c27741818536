import { check } from 'cardcheck';
import { expect, onTestFinished, test, vi } from 'vitest';
import shedding from '../examples/boardgame-io.js';
import poker from '../examples/poker-ts.js';
import uno from '../examples/uno-engine.js';

test('poker-ts loses chips, in four actions', async () => {
  const { failures } = await check(poker, { seed: 1, shrinkEffort: 0.1 });
  expect(failures).toMatchObject([
    { property: 'chips', message: 'chips went from 110 to 80', moves: { length: 4 } },
  ]);
});

test('poker-ts can loop for ever', async () => {
  const options = { stacks: [10, 10, 50, 50] };
  const skip = ['chips', 'determinism'];
  const { failures } = await check(poker, {
    seed: 1,
    runs: 50_000,
    options,
    skip,
    hangSeconds: 1,
    shrinkEffort: 0,
  });
  expect(failures).toMatchObject([{ property: 'no-hang' }]);
});

test('uno-engine refills its deck with cards that are held', async () => {
  // Stopped as soon as it is found: shrinking on this engine takes half a minute.
  const stop = new AbortController();
  const onProgress = (_: number, shortest?: number) => shortest !== undefined && stop.abort();
  const { failures } = await check(uno, { seed: 1, signal: stop.signal, onProgress });
  expect(failures).toMatchObject([
    {
      property: 'card-conservation',
      message: expect.stringMatching(/was duplicated, and is in hand \d.* and deck/),
    },
  ]);
});

test('a hand leaks through playerView', async () => {
  const { failures } = await check(shedding, { seed: 1, shrinkEffort: 0.1 });
  expect(failures).toMatchObject([
    {
      property: 'hidden-information',
      moves: { length: 1 },
      message: expect.stringMatching(/changed the view of seat \d at .*hand/),
    },
  ]);
});

test('a war goes on without its cheat and its crashing player', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import('../examples/squadron-war.js');
  expect(log.mock.calls.flat()).toEqual([
    'Outcome: most-points. Battles: 2. Winners: Red.',
    'Red: 300',
    'Black: put out for cheating (Supermarine Spitfire #1 is not in the hand)',
    'Blue: -90',
    'Grey: put out for crash (out of fuel)',
  ]);
});
