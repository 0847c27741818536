import { check } from 'cardcheck';
import { expect, test } from 'vitest';
import { FAULTS } from '../../simulations/faults/index.js';
import { checkText } from '../../src/report/check.js';
import { losesACard, QUICK } from '../support/high-card.js';

test('a report shows the cards that matter, the moves, the last change and the message', async () => {
  expect(checkText(await check(losesACard, QUICK))).toMatchInlineSnapshot(`
    "✗ high-card: card-conservation fails after 2 moves (shortest found; the first had 6 moves)

      Deal (the cards in [brackets] matter)
        hand 0  1a 2a [4b]
        hand 1  3a 1b [4a]
        deck    2b 3b 1c 2c 3c 4c
      Moves
        1. seat 0: play card=4b
        2. seat 1: play card=4a  (moves 4c)
      The last move changed
        hand 1  lost 4a; now 3a 1b
        pile    gained 4a; now 4b 4a
        deck    lost 4c; now 2b 3b 1c 2c 3c
      What broke
        4c was lost from deck
        12 cards became 11

      Stopped after 1 game (6 moves, 0 unfinished, seed 1)
      Skipped
        no-hang  use the command line, or pass hangSeconds"
  `);
});

test('a long game still fits on a screen or two', async () => {
  const { game, options } = FAULTS.find(({ name }) => name.includes('top discard'))!;
  const text = checkText(await check(game, { seed: 1, options, shrinkEffort: 0 }));
  expect(text).toMatch(/… \d+ more moves …/);
  expect(text.split('\n').length).toBeLessThan(60);
});
