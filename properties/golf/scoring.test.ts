import { Card } from 'cardcheck/golf';
import { hands } from 'cardcheck/golf/testing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { handOf } from '../../spec/support/golf.js';
import { golfScore } from '../../spec/support/rules.js';
import { forAll } from '../support/for-all.js';

const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const scored = fc.tuple(hands(), fc.constantFrom('rank' as const, 'points' as const));

test("a score equals the judge's", () =>
  forAll(
    scored,
    ([hand, match]) => expect(hand.score(match)).toBe(golfScore(hand.cards().map(String), match)),
    1000,
  ));

test('a score is the same under all 8 symmetries of the grid', async () => {
  const turned = (grid: number[]) => [6, 3, 0, 7, 4, 1, 8, 5, 2].map((cell) => grid[cell]!);
  const symmetries = [CELLS, [2, 1, 0, 5, 4, 3, 8, 7, 6]].flatMap((grid) => [
    grid,
    turned(grid),
    turned(turned(grid)),
    turned(turned(turned(grid))),
  ]);
  expect(new Set(symmetries.map(String)).size).toBe(8);
  await forAll(scored, ([hand, match]) => {
    for (const cells of symmetries) {
      expect(handOf(cells.map((cell) => hand.peek(cell)).join(' ')).score(match)).toBe(hand.score(match));
    }
  });
});

test('a score depends on neither suits nor facing', () => {
  const suits = fc.array(fc.constantFrom('C', 'D', 'H', 'S'), { minLength: 9, maxLength: 9 });
  return forAll(fc.tuple(scored, suits, fc.subarray(CELLS)), ([[hand, match], others, faceUp]) => {
    const grid = hand.cards().map((card, cell) => (card.suit ? new Card(card.rank, others[cell]) : card));
    expect(handOf(grid.join(' '), faceUp).score(match)).toBe(hand.score(match));
  });
});

/** Every way to sort cells into classes of alike ones: each cell joins an earlier class or starts the next. */
function partitions(cells: number): number[][] {
  if (cells === 0) return [[]];
  return partitions(cells - 1).flatMap((classes) =>
    CELLS.slice(0, Math.max(-1, ...classes) + 2).map((next) => [...classes, next]),
  );
}

test('cancellation is right for all 21,147 ways that nine cells can be alike', () => {
  // None is worth 0, so a card that is wrongly kept or wrongly cancelled shows.
  const labels = ['AC', '2C', '3C', '4C', '5C', '6C', '7C', '8C', '9C'];
  const grids = partitions(9).map((classes) => classes.map((each) => labels[each]!));
  expect(grids).toHaveLength(21_147);
  const isWrong = (grid: string[]) => {
    const hand = handOf(grid.join(' '));
    return hand.score('rank') !== golfScore(grid) || hand.score('points') !== golfScore(grid);
  };
  expect(grids.filter(isWrong).slice(0, 3)).toEqual([]);
});
