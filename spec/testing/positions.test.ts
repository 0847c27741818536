import { golf } from 'cardcheck/golf';
import { positions } from 'cardcheck/testing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { generatorLaws, shrunk } from '../../properties/support/generator-laws.js';
import { countEach } from '../../src/support/lists.js';
import { changed, highCard } from '../support/high-card.js';

const sample = async <T>(arbitrary: fc.Arbitrary<T>, numRuns: number) =>
  Promise.resolve(fc.sample(arbitrary, { seed: 1, numRuns }));

generatorLaws('positions of any game', positions(highCard), {
  valid({ state, moves, move, chance }) {
    expect(state.pile).toEqual(moves.map(({ card }) => card));
    expect(highCard.isOver(state)).toBe(false);
    expect(highCard.apply(state, move, chance).pile.at(-1)).toBe(move.card);
  },
  classes: {
    'the deal': ({ moves }) => moves.length === 0,
    'the last move': ({ moves }) => moves.length === 5,
  },
  simplest: ({ moves }) => moves.length === 0,
});

test('every depth up to the move limit turns up, and none crowds the others', async () => {
  const depths = countEach(
    (await sample(positions(golf, { moveLimit: 20 }), 210)).map(({ moves }) => moves.length),
  );
  expect(depths.size).toBe(21);
  expect(Math.max(...depths.values())).toBeLessThan(25);
});

test('a failure shrinks to the least depth that shows it, and prints its turn', async () => {
  const position = await shrunk(positions(highCard), ({ state }) => state.pile.length >= 2);
  expect(fc.stringify(position)).toMatch(/\(deal 0\): play card=\w+; play card=\w+; then play card=\w+$/);
});

test('the turn is never one that the engine refuses', async () => {
  const loose = changed({
    moves: (state) => [{ kind: 'play', card: 'none' }, ...highCard.moves(state)],
    isRefusal: () => true,
  });
  expect((await sample(positions(loose), 50)).filter(({ move }) => move.card === 'none')).toEqual([]);
});

test('a game that ends at the deal is passed over, unless all do', async () => {
  const natural = changed({ isOver: (state) => state.deck[0]!.endsWith('a') || highCard.isOver(state) });
  expect((await sample(positions(natural), 50)).filter(({ state }) => natural.isOver(state))).toEqual([]);
  await expect(sample(positions(changed({ isOver: () => true })), 1)).rejects.toThrow('there is no position');
});
