// @module-tag slow
// What a check may cost, in calls to the engine, and the evidence that it must give for them.
import { check } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { FAULTS } from '../../simulations/faults/index.js';
import { counted } from '../../simulations/counted.js';
import { ownShuffle } from '../support/draw-game.js';
import { tricks } from '../support/tricks.js';

/** The evidence is what release 0.2.0 gave with the same seed. */
async function expectCosts(game: object, most: Record<string, number>, least: Record<string, number>) {
  const { definition, calls } = counted(game);
  const { moves, evidence, partial, ok } = await check(definition, { seed: 1 });
  expect([ok, partial]).toEqual([true, []]);
  for (const member in most) expect.soft(calls[member]! / moves, member).toBeLessThanOrEqual(most[member]!);
  for (const name in least) expect.soft(evidence[name], name).toBeGreaterThanOrEqual(least[name]!);
  expect(evidence['card-conservation']).toBeGreaterThan(moves);
}

test('a move of Golf', () =>
  expectCosts(
    golf,
    { apply: 1.6, label: 10 },
    {
      termination: 1013,
      determinism: 176,
      'hidden-information': 505,
      'illegal-moves-refused': 2100,
      clone: 176,
      'fair-deal': 3000,
    },
  ));

describe.each([
  ['chance.shuffle', tricks((cards, chance) => chance.shuffle(cards))],
  ['a shuffle of its own', tricks(ownShuffle)],
])('a game of many deals that lists 25 illegal moves, with %s', (_, game) => {
  test('a move', () =>
    expectCosts(
      game,
      { apply: 3 },
      { determinism: 176, 'hidden-information': 341, 'illegal-moves-refused': 2112, 'fair-deal': 3000 },
    ));

  test('the first game', async () => {
    const { definition, calls } = counted(game);
    const stop = new AbortController();
    let before: Record<string, number> = {};
    const onProgress = () => {
      before = { ...calls };
      stop.abort();
    };
    const { games, moves } = await check(definition, { seed: 1, signal: stop.signal, onProgress });
    expect([games, before.setup, before.apply]).toEqual([1, 1, moves]);
  });

  test('a failure that is not to be shrunk', async () => {
    const { definition, calls } = counted({ ...game, invariants: { short: ({ round }) => round < 3 } });
    expect((await check(definition, { seed: 1, shrinkEffort: 0 })).failures).toMatchObject([
      { property: 'short' },
    ]);
    expect(calls.setup).toBeLessThanOrEqual(20);
  });
});

test('finding and shrinking every third planted fault', async () => {
  /** What release 0.2.0 made with the same seed. */
  const RELEASED_CALLS = 26_291_857;
  let total = 0;
  for (const { game, options, shortest } of FAULTS.filter((_, at) => at % 3 === 0)) {
    const { definition, calls } = counted(game);
    const { failures } = await check(definition, { seed: 1, options, runs: 20_000 });
    expect(failures).toMatchObject([{ moves: { length: shortest } }]);
    total += Object.values(calls).reduce((a, b) => a + b);
  }
  expect(total).toBeLessThanOrEqual(RELEASED_CALLS / 3);
});

test('even a run of one game learns a shuffle, and finds a leak with it', async () => {
  const game = tricks(ownShuffle);
  const leaky = { ...game, view: ({ kitty }) => kitty.join() };
  expect((await check(game, { seed: 1, runs: 1 })).evidence['hidden-information']).toBeGreaterThan(0);
  expect((await check(leaky, { seed: 1, runs: 1, shrinkEffort: 0 })).failures).toMatchObject([
    { property: 'hidden-information' },
  ]);
});
