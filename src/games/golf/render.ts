import type { Card } from './card.js';
import type { Game } from './game.js';
import { type OpenGrid, openGrid, viewOf } from './view.js';

const RULE = '='.repeat(20);
const COLUMN_WIDTH = 4;
const HOW_TO_PLAY = [
  'The lowest score wins. An ace counts 1, a number its value, a jack or queen 10, a king 0 and a joker -2.',
  'Three alike in a row, column or diagonal count 0. First turn up any three of your nine cards.',
  'Then, in each turn, draw from the deck or take the discard (--->), and lay it in place of one of your cards.',
  'The game ends as soon as anyone has nine cards face up, and every card then counts.',
];

/** The console frame. The opened hands follow the last one, and a seat also learns what it holds. */
export function render(game: Game, seat?: number): string {
  const top = game.discards.isEmpty() ? undefined : game.discards.peek();
  const lines = frame(game.hands.map(openGrid), top);
  if (game.phase === 'over') {
    game.hands.forEach((hand, owner) => lines.push('', `Seat ${owner}, opened:`, ...rows(hand.cards())));
  } else if (seat !== undefined) {
    const { held } = viewOf(game, seat);
    if (game.hands[seat]!.positions('up').length === 0) lines.push(...HOW_TO_PLAY);
    lines.push(
      `You are seat ${seat}, and the grids start with seat 0's. Positions run from 0 to 8, row by row.`,
    );
    if (held) lines.push(`Drawn: ${String(held)}`);
  }
  return lines.join('\n');
}

function frame(grids: readonly OpenGrid[], top: Card | undefined): string[] {
  const lines = [RULE, ...rows(grids[0]!), top ? `---> ${top.toString()}` : '--->'];
  for (const grid of grids.slice(1)) lines.push(...rows(grid));
  return [...lines, RULE];
}

function rows(grid: OpenGrid): string[] {
  const cell = (at: number): string => grid[at]?.toString() ?? 'XX';
  return [0, 3, 6].map(
    (at) => cell(at).padEnd(COLUMN_WIDTH) + cell(at + 1).padEnd(COLUMN_WIDTH) + cell(at + 2),
  );
}
