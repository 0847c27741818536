import { range } from '../support/lists.js';
import type { Driver } from './driver.js';

/** How many seats a dealt game has, as far as it lets on. */
export function seatCount(driver: Driver): number | undefined {
  const { players } = driver.options;
  return typeof players === 'number' ? players : runningScores(driver)?.length;
}

/** Every seat or, if their number is not known, the one that moves. */
export function seatsOf(driver: Driver): number[] {
  const count = seatCount(driver);
  return count === undefined ? [driver.seat ?? 0] : range(count);
}

/** Some engines can score only a finished game, and throw before that. */
export function runningScores({ game, state, over, engine }: Driver): readonly number[] | undefined {
  engine.supervisor.beat();
  try {
    return game.scores?.(state);
  } catch (error) {
    if (over) throw error;
    return undefined;
  }
}
