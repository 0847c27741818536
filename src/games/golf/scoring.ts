import { show } from '../../support/errors.js';
import type { Card } from './card.js';

export const GRID_SIZE = 9;

/** What makes cards alike: the same rank, or the same points, which lets 10, J and Q match. */
export type Match = 'rank' | 'points';

/** The rows, the columns and both diagonals. */
export const LINES: readonly (readonly [number, number, number])[] = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];

export function requireMatch(match: Match): Match {
  if (match === 'rank' || match === 'points') return match;
  throw new RangeError(`match must be 'rank' or 'points', not ${show(match)}`);
}

export function alike(a: Card, b: Card, match: Match): boolean {
  return match === 'rank' ? a.rank === b.rank : a.points === b.points;
}

function isMatched(grid: readonly Card[], line: (typeof LINES)[number], match: Match): boolean {
  const first = grid[line[0]]!;
  return alike(first, grid[line[1]]!, match) && alike(first, grid[line[2]]!, match);
}

const NO_LINES: typeof LINES = [];

export function matchedLines(grid: readonly Card[], match: Match): typeof LINES {
  let lines = NO_LINES;
  for (let at = 0; at < LINES.length; at++)
    if (isMatched(grid, LINES[at]!, match)) lines = [...lines, LINES[at]!];
  return lines;
}

export function scoreGrid(grid: readonly Card[], matched: typeof LINES): number {
  // A bit for each position, so that a card on two matched lines is zeroed once.
  let zeroed = 0;
  for (const line of matched) zeroed |= (1 << line[0]) | (1 << line[1]) | (1 << line[2]);
  let score = 0;
  for (let at = 0; at < GRID_SIZE; at++) if (!(zeroed & (1 << at))) score += grid[at]!.points;
  return score;
}
