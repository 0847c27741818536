import type { Definition } from '../core/definition.js';
import { groupBy, range, sum } from '../support/lists.js';
import { surveyWarnings } from './survey.js';
import { type Tallies, tallyOf, totalOf } from './tally.js';
import type { Totals } from './totals.js';

/** `search` may lose the thread now and then without its results being much the worse. */
const TOLERABLE_GUESSES = 0.05;

/** A tally of each game's winners, with a bit for each seat. It keeps five digits, which are enough for so many seats. */
export const WINNING_SEATS = 'winning seats';
const MOST_SEATS = 16;
/** Fewer wins than this may all be ties. */
const WINS_OF_A_TEAM = 10;

export function mayHaveTeams(game: Definition, seats: number): boolean {
  return !game.teams && seats > 2 && seats <= MOST_SEATS;
}

export function asBits(seats: readonly number[]): number {
  return seats.reduce((bits, seat) => bits | (1 << seat), 0);
}

export function warningsOf({ tallies, warnings = [] }: Totals): string[] {
  return [
    ...warnings,
    ...winnerWarnings(tallies),
    ...teamWarnings(tallies),
    ...searchWarnings(tallies),
    ...surveyWarnings(tallies),
  ];
}

function winnerWarnings(tallies: Tallies): string[] {
  const finished = tallies.get('finished') ?? tallyOf([]);
  const unfinished = finished.count - totalOf(finished);
  const winnerless = unfinished + (tallies.get('winners')?.values.get(0) ?? 0);
  if (winnerless <= finished.count / 2) return [];
  const cut = unfinished > 0 ? `, ${unfinished} of them cut off at the move limit` : '';
  const advice = tallies.has('guesses') ? '' : '; try a bot that plays to win, such as search';
  return [
    `most games had no winner (${winnerless} of ${finished.count}${cut}), so these figures may say little of real play${advice}`,
  ];
}

function teamWarnings(tallies: Tallies): string[] {
  const outcomes = [...(tallies.get(WINNING_SEATS)?.values ?? [])];
  const winsOf = (seat: number): typeof outcomes => outcomes.filter(([bits]) => bits & (1 << seat));
  const winners = range(MOST_SEATS).filter(
    (seat) => sum(winsOf(seat).map(([, games]) => games)) >= WINS_OF_A_TEAM,
  );
  const teams = [...groupBy(winners, (seat) => String(winsOf(seat))).values()].filter(
    (team) => team.length > 1,
  );
  // Seats that share every win with all the others have only tied.
  if (teams.length === 0 || outcomes.filter(([bits]) => bits > 0).length < 2) return [];
  return [
    `seats ${teams.map((team) => team.join(' and ')).join(', and seats ')} always won together, and were counted as tied; if they are partners, add teams(options) to the game`,
  ];
}

function searchWarnings(tallies: Tallies): string[] {
  const guesses = tallies.get('guesses') ?? tallyOf([]);
  if (totalOf(guesses) <= guesses.count * TOLERABLE_GUESSES) return [];
  return [
    `the bot search moved at random in ${totalOf(guesses)} of ${guesses.count} choices, for want of a world that agreed with what it had seen and could be played out; raise its effort, deal with chance.shuffle, and keep random ids out of views`,
  ];
}
