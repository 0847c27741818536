// @module-tag slow
// What a check may cost, in calls to the engine, and what it must find for them.
import { check } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { FAULTS } from '../../simulations/faults/index.js';
import { counted } from '../../simulations/counted.js';
import { tricks } from '../../simulations/many-deals.js';
import { runCheck } from '../../src/check/run.js';
import { localPool } from '../../src/host/local-worker.js';
import { ownShuffle, riffled } from '../support/draw-game.js';

/** The game is sound, so every property is to be held, for at most so many calls a move. */
async function expectCosts(game: object, most: Record<string, number>) {
  const { definition, calls } = counted(game);
  const { moves, held, partial, ok } = await check(definition, { seed: 1 });
  expect([ok, partial]).toEqual([true, []]);
  expect(held).toEqual(
    expect.arrayContaining(['determinism', 'hidden-information', 'illegal-moves-refused', 'fair-deal']),
  );
  for (const member in most) expect.soft(calls[member]! / moves, member).toBeLessThanOrEqual(most[member]!);
}

test('a move of Golf', () => expectCosts(golf, { apply: 1.6, label: 10 }));

describe.each([
  ['chance.shuffle', tricks((cards, chance) => chance.shuffle(cards))],
  ['a shuffle of its own', tricks(ownShuffle)],
])('a game of many deals that lists 25 illegal moves, with %s', (_, game) => {
  test('a move', () => expectCosts(game, { apply: 3 }));

  const isLate = ({ round, taken, trick }) => round === 6 && taken.length === 16 && trick.length === 3;
  test.each([
    [
      'hidden-information',
      { view: (table, seat) => [game.view(table, seat), isLate(table) && table.kitty[0]] },
    ],
    [
      'illegal-moves-refused',
      {
        apply: (table, move, chance) =>
          table.round > 4 && move.card === '1C' ? table : game.apply(table, move, chance),
      },
    ],
    ['no-crash', { render: (table) => (isLate(table) ? table.nothing.here : '') }],
    ['determinism', { scores: (table) => [...table.points, 0, table.round > 4 ? process.hrtime()[1] : 0] }],
  ])('a fault in a late deal breaks %s on every seed', async (property, fault) => {
    for (const seed of [1, 2, 3])
      expect((await check({ ...game, ...fault }, { seed, shrinkEffort: 0 })).failures).toMatchObject([
        { property },
      ]);
  });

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

describe('learning a shuffle', () => {
  async function callsToLearn(shuffle, options: object) {
    let [phase, learning, all] = ['', 0, 0];
    const { definition, calls } = counted(tricks(shuffle));
    const onPhase = ({ name }) => {
      const total = Object.values(calls).reduce((a, b) => a + b);
      if (phase === 'learning the shuffle') learning += total - all;
      [phase, all] = [name, total];
    };
    await runCheck(localPool({ definition }, undefined), { seed: 1, runs: 100, ...options, onPhase });
    return { learning, all };
  }

  test('takes at most a quarter of the calls, even where it comes to nothing', async () => {
    const { learning, all } = await callsToLearn(riffled, {});
    expect(learning).toBeGreaterThan(0);
    expect(learning).toBeLessThanOrEqual(all / 4);
  });

  test('takes none if no property needs it', async () => {
    expect((await callsToLearn(ownShuffle, { skip: ['hidden-information', 'fair-deal'] })).learning).toBe(0);
  });
});

test('a run that goes by the clock ends in the middle of a game that does not', async () => {
  const endless = {
    name: 'endless',
    setup: () => 0,
    moves: () => [1, 2],
    apply: (sum, move) => sum + move,
    isOver: () => false,
  };
  const { games, moves } = await check(endless, { seed: 1, time: 0.5, moveLimit: 1_000_000 });
  expect(moves).toBeGreaterThan(0);
  expect(moves).toBeLessThan(games * 1_000_000);
});
