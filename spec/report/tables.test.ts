import { expect, test } from 'vitest';
import {
  dealsLine,
  figure,
  meanCell,
  moveTable,
  percent,
  quantileTable,
  surveyTitle,
} from '../../src/report/tables.js';
import { range } from '../../src/support/lists.js';

test('a figure that is not known is a dash, and one with no interval stands alone', () => {
  expect([figure(null), percent(null), meanCell({ mean: 2, interval: null })]).toEqual(['-', '-', '2.000']);
  expect([figure(0), figure(0.001234)]).toEqual(['0.000', '0.00123']);
  expect(quantileTable({ quantiles: null })).toEqual([]);
});

test('kinds of move past the twelfth share a row, unless there is only one more', () => {
  const lastRowOf = (kinds: number) =>
    moveTable({
      moves: Object.fromEntries(range(kinds).map((at) => [`kind ${at}`, { share: 0.01, perGame: 1 }])),
    }).at(-1);
  expect([lastRowOf(13), lastRowOf(15)]).toEqual([
    ['kind 12', '1.00%', '1.000'],
    ['3 others', '3.00%', '3.000'],
  ]);
});

test.each([
  [50, 50, 'Moves'],
  [20, 50, 'Moves, in 20 of the games'],
  [2000, 5000, 'Moves, in the first 2,000 games'],
])('a survey of %i games in %i says so', (surveyed, games, title) => {
  expect(surveyTitle('Moves', { surveyed, games })).toBe(title);
});

test('a comparison that was interrupted before any deal does not say that it ran out of games', () => {
  const result = { bots: range(3), tableSize: 4, games: 0, deals: 0, unfinished: 0, isClear: false };
  expect(
    dealsLine({
      ...result,
      teams: [
        [0, 2],
        [1, 3],
      ],
      interrupted: true,
    }),
  ).toBe('0 deals, each played 0 times in a round robin at 2 teams; 0 unfinished games.');
});
