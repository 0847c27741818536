import type { Definition } from '../engine/definition.js';
import { maxBy, sum } from '../support/lists.js';
import type { Row } from './rows.js';

/** One game of a comparison. `order` lists the bot in each seat, by its place among those named. */
export interface GameResult {
  readonly order: readonly number[];
  readonly row: Row;
}

/** How badly a bot did on one deal. */
export interface Defeat {
  readonly deal: number;
  /** The games that it lost. */
  readonly losses: number;
  /** How far its scores were from the winners', added up over those games. */
  readonly margin: number;
  /** The seating of the game that it lost by the most. */
  readonly order: readonly number[];
}

/** Null if the bot lost none of these games, which are of one deal. */
export function defeatOf(game: Definition, bot: number, results: readonly GameResult[]): Defeat | null {
  const lost = results.flatMap(({ order, row: { finished, scores, winners } }) => {
    const seat = order.indexOf(bot);
    const best = game.winners ? scores[winners[0] ?? seat] : Math.max(...scores);
    const margin = Math.abs((best ?? 0) - (scores[seat] ?? 0));
    const isLost = seat >= 0 && finished && (game.winners ? !winners.includes(seat) : margin > 0);
    return isLost ? [{ order, margin }] : [];
  });
  if (lost.length === 0) return null;
  return {
    deal: results[0]!.row.index,
    losses: lost.length,
    margin: sum(lost.map(({ margin }) => margin)),
    order: maxBy(lost, ({ margin }) => margin).order,
  };
}

/** More losses are worse, and then a greater margin. Of equals it is the earlier deal. */
export function worseOf(a: Defeat | null, b: Defeat | null): Defeat | null {
  if (!a || !b) return a ?? b;
  return (a.losses - b.losses || a.margin - b.margin || b.deal - a.deal) > 0 ? a : b;
}
