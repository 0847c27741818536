import type { Bot } from '../../core/definition.js';
import { maxBy, sum } from '../../support/lists.js';
import { nameSettings } from '../../support/names.js';
import { type Card, PACK } from './card.js';
import { DRAW_DECK, DRAW_DISCARD, type GolfMove, REPLACES } from './moves.js';
import type { GolfView, OpenGrid } from './view.js';

const AVERAGE_POINTS = sum(PACK.map((card) => card.points)) / PACK.length;

/** Takes a discard that is better than average, and puts each card where it saves the most. Ignores lines. */
export const greedy: Bot<GolfMove, GolfView> = (_chance, settings) => {
  nameSettings(settings, []);
  return (view, moves) => {
    if (view.phase === 'flip') return moves[0]!;
    if (view.phase === 'draw') return view.discards[0]!.points < AVERAGE_POINTS ? DRAW_DISCARD : DRAW_DECK;
    return REPLACES[bestPosition(view.grids[view.seat]!, view.held!)]!;
  };
};

/** A face-up card gives way only to a better one, so every turn gains points or brings the end nearer. */
function bestPosition(grid: OpenGrid, held: Card): number {
  const worth = (card: Card | null): number => {
    if (card === null) return AVERAGE_POINTS;
    return card.points > held.points ? card.points : -Infinity;
  };
  return grid.indexOf(maxBy(grid, worth));
}
