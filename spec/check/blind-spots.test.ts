// Luck that places cards where `hidden-information` cannot exchange them.
import { check } from 'cardcheck';
import { expect, test } from 'vitest';
import { range } from '../../src/support/lists.js';
import { dealt, drawGame, ownShuffle, PACK, riffled, waitingGame } from '../support/draw-game.js';

const SMALL = PACK.slice(0, 24);
const takeOut = (cards, chance) => cards.splice(chance.int(cards.length), 1)[0];
const redealing = (shuffle) => ({
  ...waitingGame,
  setup: (chance) => dealt(ownShuffle([...SMALL], chance)),
  apply: (state, _, chance) =>
    state.made === 1 ? { ...dealt(shuffle([...SMALL], chance)), made: 2 } : waitingGame.apply(state),
});
/** It deals again as it dealt, and then mixes its stock with fewer draws, in a way that is not recognised. */
const stirring = {
  ...redealing(ownShuffle),
  apply(state, move, chance) {
    const next = redealing(ownShuffle).apply(state, move, chance);
    if (next.made !== 3) return next;
    const stock = [...next.stock];
    for (let left = 12; left > 0; left--) stock.push(...stock.splice(0, 1 + chance.int(5)).reverse());
    return { ...next, stock };
  },
};
const fromABag = {
  ...drawGame,
  setup(chance) {
    const bag = [...SMALL];
    return dealt([...range(10).map(() => takeOut(bag, chance)), ...bag]);
  },
  apply(state, move, chance) {
    state.stock.unshift(takeOut(state.stock, chance));
    return drawGame.apply(state, move);
  },
};
const verdictOn = (game) => check(game, { seed: 1, runs: 60, shrinkEffort: 0 });

test.each([
  [{ ...drawGame, setup: (chance) => dealt(riffled([...SMALL], chance)) }, 'shuffling was not recognised'],
  [redealing(riffled), 'a shuffle during play'],
  [stirring, 'a reshuffle during play'],
  [fromABag, 'one at a time, were never exchanged'],
])('it is partial, and says why: %#', { tags: 'slow' }, async (game, reason) => {
  const { failures, held, partial } = await verdictOn(game);
  expect([failures, held.includes('hidden-information')]).toEqual([[], false]);
  expect(partial).toContainEqual(
    expect.objectContaining({ property: 'hidden-information', reason: expect.stringContaining(reason) }),
  );
});

test('a later shuffle that is like the first is no blind spot', async () => {
  expect((await verdictOn(redealing(ownShuffle))).held).toContain('hidden-information');
});
