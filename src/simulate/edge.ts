import { range, sum } from '../support/lists.js';
import { CONFIDENCE, MIN_DEALS, normalReach } from './statistics.js';
import { type Tallies, totalOf, varianceOf } from './tally.js';

/** Whether it matters where a player sits. */
export interface Edge {
  /** The win rate that every seat would have at a fair table. It allows for ties and for games with no winner. */
  readonly fairShare: number | null;
  /** The seats that do better than their share, and those that do worse. For a game with no winners, better is a higher score. */
  readonly ahead: readonly number[];
  readonly behind: readonly number[];
  /** In plain words. */
  readonly verdict: string;
}

/** Null for a game with one seat, or with nothing to judge the seats by. */
export function edgeOf(bots: readonly string[], tallies: Tallies): Edge | null {
  const seats = range(bots.length);
  const figure = ['wins', 'score'].find((name) =>
    seats.every((seat) => tallies.get(`${name} ${seat}`)?.count),
  );
  if (seats.length < 2 || !figure) return null;
  const own = seats.map((seat) => tallies.get(`${figure} ${seat}`)!);
  const { count } = own[0]!;
  const means = own.map((tally) => totalOf(tally) / count);
  const fair = sum(means) / seats.length;
  const level = { fairShare: figure === 'wins' ? fair : null, ahead: [], behind: [] };
  const table = tallies.get(`${figure} ${seats.join('+')}`);
  if (!table)
    return { ...level, verdict: "The seats have different bots, so this run cannot show a seat's edge." };
  if (count < MIN_DEALS)
    return { ...level, verdict: `It takes ${MIN_DEALS} finished games or more to show a seat's edge.` };

  // At a fair table, this is how much any seat varies about the mean of its own game.
  const variance =
    sum(seats.map((seat) => varianceOf(own[seat]!) + (means[seat]! - fair) ** 2)) / seats.length -
    varianceOf(table);
  // Bonferroni. With two seats, one is ahead just when the other is behind.
  const tests = seats.length === 2 ? 1 : seats.length;
  const reach = normalReach(1 - (1 - CONFIDENCE) / tests) * Math.sqrt(Math.max(0, variance) / count);
  // Equal means may still differ from their own average, by rounding.
  const unequal = new Set(means).size > 1 ? seats : [];
  const ahead = unequal.filter((seat) => means[seat]! > fair + reach);
  const behind = unequal.filter((seat) => means[seat]! < fair - reach);
  return { ...level, ahead, behind, verdict: verdictOf(figure === 'wins', means, ahead, behind) };
}

function verdictOf(isByWins: boolean, means: readonly number[], ahead: number[], behind: number[]): string {
  const show = (value: number): string => (isByWins ? `${(value * 100).toFixed(2)}%` : value.toFixed(3));
  const fair = `${isByWins ? 'a fair share' : "the table's mean"} of ${show(sum(means) / means.length)}`;
  const seats = ahead.length > 0 ? ahead : behind;
  if (seats.length === 0) return `No seat shows an edge: each is within chance of ${fair}.`;
  const isOne = seats.length === 1;
  const standing = isByWins
    ? `${isOne ? 'has' : 'have'} ${seats === ahead ? 'an edge' : 'a handicap'}, winning`
    : `${isOne ? 'scores' : 'score'} ${seats === ahead ? 'higher' : 'lower'}, with`;
  return `${isOne ? 'Seat' : 'Seats'} ${seats.join(', ')} ${standing} ${seats.map((seat) => show(means[seat]!)).join(', ')} against ${fair}.`;
}
