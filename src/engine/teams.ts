import { messageOf, show, UsageError } from '../support/errors.js';
import { groupBy, range, sum } from '../support/lists.js';
import type { Definition, Settings } from './definition.js';
import { isFatal } from './host.js';

/** The seats of each team. Every seat up to the highest that is named is in just one. */
export type Teams = readonly (readonly number[])[];

const known = new WeakMap<Definition, Map<string, Teams>>();

export function declaredTeams(game: Definition, options: Settings): Teams | undefined {
  if (!game.teams) return undefined;
  const own = known.get(game) ?? known.set(game, new Map()).get(game)!;
  const key = JSON.stringify(options);
  if (!own.has(key)) own.set(key, askForTeams(game, JSON.parse(key) as Settings));
  return own.get(key)!;
}

/** Undefined if each seat plays for itself. */
export function teamsOf(game: Definition, options: Settings): Teams | undefined {
  const teams = declaredTeams(game, options);
  return teams?.some((team) => team.length > 1) ? teams : undefined;
}

/** How many sides these seats are of. */
export function sidesAmong(seats: readonly number[], teams: Teams | undefined): number {
  return teams ? teams.filter((team) => team.some((seat) => seats.includes(seat))).length : seats.length;
}

export function teamName(team: readonly number[]): string {
  return `${team.length > 1 ? 'team' : 'seat'} ${team.join('+')}`;
}

function askForTeams(game: Definition, options: Settings): Teams {
  const refusal = (what: string): UsageError =>
    new UsageError(`'teams' must put each seat in one team, as [[0, 2], [1, 3]] does, but it ${what}`);
  let given: unknown;
  try {
    given = game.teams!(options);
  } catch (error) {
    throw isFatal(error) ? error : refusal(`threw ${messageOf(error)}`);
  }
  const areLists = Array.isArray(given) && given.every((team) => Array.isArray(team) && team.length > 0);
  const seats = areLists ? (given as Teams).flat() : [];
  if (seats.length === 0 || !range(seats.length).every((seat) => seats.includes(seat)))
    throw refusal(`gave ${show(given)}`);
  return (given as Teams).map((team) => team.toSorted((a, b) => a - b)).sort((a, b) => a[0]! - b[0]!);
}

/** A tally keeps five digits, which are enough for a bit for each of so many seats. */
export const MOST_SEATS_IN_BITS = 16;
/** Fewer wins than this may all be ties. */
const WINS_OF_A_TEAM = 10;

export function asBits(seats: readonly number[]): number {
  return seats.reduce((bits, seat) => bits | (1 << seat), 0);
}

/** Names the seats that always won together, given in how many games each set of seats, as bits, won. */
export function undeclaredTeams(wins: ReadonlyMap<number, number>): string[] {
  const outcomes = [...wins];
  const winsOf = (seat: number): typeof outcomes => outcomes.filter(([bits]) => bits & (1 << seat));
  const winners = range(MOST_SEATS_IN_BITS).filter(
    (seat) => sum(winsOf(seat).map(([, games]) => games)) >= WINS_OF_A_TEAM,
  );
  const teams = [...groupBy(winners, (seat) => String(winsOf(seat))).values()].filter(
    (team) => team.length > 1,
  );
  // Seats that share every win with all the others have only tied.
  if (teams.length === 0 || outcomes.filter(([bits]) => bits > 0).length < 2) return [];
  return [
    `seats ${teams.map((team) => team.join(' and ')).join(', and seats ')} always won together, which counts as a tie; if they are partners, add teams(options) to the game`,
  ];
}
