import { check } from 'cardcheck';
import { expect, test } from 'vitest';
import { FAULTS } from '../../simulations/faults/index.js';
import { checkText } from '../../src/report/check.js';
import { losesACard, QUICK } from '../support/high-card.js';

test('a report shows the cards that matter, the moves, the last change and the message', async () => {
  expect(checkText(await check(losesACard, QUICK))).toMatchInlineSnapshot(`
    "✗ high-card: card-conservation fails after 2 moves (shortest found; the first had 4 moves)

      Deal (the cards in [brackets] matter)
        hand 0  1a 2a [4a]
        hand 1  [4c] 3a 1b
        deck    2b 3b 4b 1c 2c 3c
      Moves
        1. seat 0: play card=4a
        2. seat 1: play card=4c  (moves 3c)
      The last move changed
        hand 1  lost 4c; now 3a 1b
        pile    gained 4c; now 4a 4c
        deck    lost 3c; now 2b 3b 4b 1c 2c
      What broke
        3c was lost from deck
        12 cards became 11

      Stopped after 4 games (22 moves, 0 unfinished, seed 1)"
  `);
});

test('a long zone still shows a card that a move names, though any card would do', async () => {
  const result = await check(losesACard, QUICK);
  const hand = Array.from({ length: 20 }, (_, at) => `c${at}`);
  const failure = { ...result.failures[0]!, deal: { hand }, matter: [], moves: ['c9'], moved: [['c9']] };
  expect(checkText({ ...result, failures: [failure] })).toContain('hand  c0 c1 c2 … c9 … c17 c18 c19');
});

test('a long game still fits on a screen or two', async () => {
  const { game, options } = FAULTS.find(({ name }) => name.includes('top discard'))!;
  const text = checkText(await check(game, { seed: 1, options, shrinkEffort: 0 }));
  expect(text).toMatch(/… \d+ more moves …/);
  expect(text.split('\n').length).toBeLessThan(60);
});
