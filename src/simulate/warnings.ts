import type { Definition } from '../engine/definition.js';
import { MOST_SEATS_IN_BITS, undeclaredTeams } from '../engine/teams.js';
import { repeatWarnings } from './repeats.js';
import { surveyWarnings } from './survey.js';
import { type Tallies, tallyOf, totalOf, unfinishedIn } from './tally.js';
import type { Totals } from './totals.js';

/** `search` may lose the thread now and then without its results being much the worse. */
const TOLERABLE_GUESSES = 0.05;

/** A tally of each game's winners, with a bit for each seat. */
export const WINNING_SEATS = 'winning seats';

export function mayHaveTeams(game: Definition, seats: number): boolean {
  return !game.teams && seats > 2 && seats <= MOST_SEATS_IN_BITS;
}

/** Why unfinished games stand in the way of a verdict. */
export function cutOff(unfinished: number): string {
  const games = unfinished === 1 ? '1 game was' : `${unfinished} games were`;
  return `${games} unfinished at the move limit, and could have gone either way`;
}

export function warningsOf({ tallies, warnings = [] }: Totals): string[] {
  return [
    ...warnings,
    ...repeatWarnings(tallies),
    ...winnerWarnings(tallies),
    ...undeclaredTeams(tallies.get(WINNING_SEATS)?.values ?? new Map()),
    ...searchWarnings(tallies),
    ...surveyWarnings(tallies),
  ];
}

function winnerWarnings(tallies: Tallies): string[] {
  const finished = tallies.get('finished') ?? tallyOf([]);
  const unfinished = unfinishedIn(tallies);
  const winnerless = unfinished + (tallies.get('winners')?.values.get(0) ?? 0);
  if (winnerless <= finished.count / 2) return [];
  const cut = unfinished > 0 ? `, ${unfinished} of them cut off at the move limit` : '';
  const advice = tallies.has('guesses') ? '' : '; try a bot that plays to win, such as search';
  return [
    `most games had no winner (${winnerless} of ${finished.count}${cut}), so these figures may say little of real play${advice}`,
  ];
}

function searchWarnings(tallies: Tallies): string[] {
  const guesses = tallies.get('guesses') ?? tallyOf([]);
  if (totalOf(guesses) <= guesses.count * TOLERABLE_GUESSES) return [];
  return [
    `the bot search moved at random in ${totalOf(guesses)} of ${guesses.count} choices, for want of a world that agreed with what it had seen and could be played out; raise its effort, deal with chance.shuffle, and keep random ids out of views`,
  ];
}
