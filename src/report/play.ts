import type { Lineup } from '../bots/lineup.js';
import type { Driver } from '../core/driver.js';
import { count } from './text.js';

/** The scores and the winner of a game that was watched. */
export function endingLines({ seats }: Lineup, { game, over, state, moveCount }: Driver): string[] {
  if (!over) return [`Unfinished after ${count(moveCount, 'move')}.`];
  const named = (seat: number): string => `seat ${seat} (${seats[seat]?.label ?? 'no bot'})`;
  const scores = game.scores?.(state).map((score, seat) => `Score of ${named(seat)}: ${score}`) ?? [];
  const winners = game.winners?.(state).map(named);
  if (!winners) return [...scores, 'The game is over.'];
  if (winners.length === 0) return [...scores, 'No winner.'];
  return [...scores, `${winners.length > 1 ? 'Winners, tied' : 'Winner'}: ${winners.join(', ')}`];
}
