import { check } from 'cardcheck';
import { expect, test } from 'vitest';
import { changed, highCard, losesACard, onPairOfFours, QUICK } from '../support/high-card.js';

const asAsync = (game) => ({
  ...game,
  setup: async (...given: unknown[]) => game.setup(...(await Promise.resolve(given))),
  apply: async (...given: unknown[]) => game.apply(...(await Promise.resolve(given))),
});

test.each([
  ['sound', highCard],
  ['faulty', losesACard],
  ['leaky', changed({ view: ({ deck, pile }) => ({ next: pile.length > 1 && deck[0] }) })],
])('an async engine gets the same result as its %s synchronous twin', { tags: 'slow' }, async (_, game) => {
  expect(await check(asAsync(game), QUICK)).toEqual(await check(game, QUICK));
});

test('a rejection is a crash', async () => {
  const game = onPairOfFours(() => {
    throw new Error('boom');
  });
  expect((await check(asAsync(game), QUICK)).failures).toMatchObject([
    { property: 'no-crash', moves: { length: 2 } },
  ]);
});

test('a promise that never settles is a hang', { tags: 'slow' }, async () => {
  const game = {
    ...highCard,
    apply: (state, move, chance) =>
      state.pile.length === 1 ? new Promise(() => {}) : highCard.apply(state, move, chance),
  };
  const { failures } = await check(game, { ...QUICK, hangSeconds: 0.3 });
  expect(failures).toMatchObject([{ property: 'no-hang', moves: { length: 2 } }]);
});

test('an async bot helps to explore', { tags: 'slow' }, async () => {
  let choices = 0;
  const first = () => async (_: unknown, moves: unknown[]) => {
    choices += await Promise.resolve(1);
    return moves[0];
  };
  const { ok, warnings } = await check(asAsync({ ...highCard, bots: { first } }), QUICK);
  expect([ok, warnings, choices > 0]).toEqual([true, [], true]);
});

test.each([
  ['sound', highCard],
  ['faulty', losesACard],
])('every game of a %s engine is closed once', { tags: 'slow' }, async (_, game) => {
  const open = new Set();
  let strays = 0;
  await check(
    asAsync({
      ...game,
      setup: (chance, options) => [...open.add(game.setup(chance, options))].at(-1),
      close: (state: unknown) => void (strays += Number(!open.delete(state))),
    }),
    QUICK,
  );
  expect([open.size, strays]).toEqual([0, 0]);
});
