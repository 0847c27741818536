import type { GameDefinition, Settings } from '../core/definition.js';
import type { Lineup } from '../core/lineup.js';
import { groupBy, range } from '../core/lists.js';
import type { Row } from './rows.js';
import {
  type Distribution,
  distributionOf,
  type Mean,
  meanOf,
  type Rate,
  rateOf,
  shareOf,
} from './statistics.js';
import { type Tallies, type Tally, tallyOf, totalOf } from './tally.js';

/** How a seat or a bot did in the finished games. A member is null where the game does not offer it. */
export interface Standing {
  readonly bot: string;
  readonly score: Mean | null;
  /** A shared win counts as a win. */
  readonly wins: Rate | null;
  /** Games in which it shared the win. */
  readonly ties: number | null;
}

/** What a simulation found. Intervals are at 95%. */
export interface SimulateResult {
  readonly game: string;
  readonly seed: number;
  readonly options: Settings;
  /** All games played, finished or not. */
  readonly games: number;
  /** Games that reached the move limit. They are in no other figure. */
  readonly unfinished: number;
  /** Games with more than one winner. */
  readonly ties: number;
  /** Games that ended with no winner. */
  readonly undecided: number;
  readonly measures: Readonly<Record<string, Distribution>>;
  readonly seats: readonly Standing[];
  /** A bot in several seats is averaged over them within each game, since those seats are not independent. */
  readonly bots: readonly (Standing & { readonly seats: readonly number[] })[];
  readonly interrupted: boolean;
}

/** What a summary needs beside the tallies. With it, shards can be merged without the game's code. */
export interface Heading {
  readonly game: string;
  readonly seed: number;
  readonly options: Settings;
  readonly bots: readonly string[];
  readonly measures: readonly string[];
}

function seatsByBot(bots: readonly string[]): Map<string, number[]> {
  return groupBy(range(bots.length), (seat) => bots[seat]!);
}

export function tallyRows(game: GameDefinition, { seats }: Lineup, rows: readonly Row[]): Tallies {
  const finished = rows.filter((row) => row.finished);
  const tallies: Tallies = new Map([['finished', tallyOf(rows.map((row) => Number(row.finished)))]]);
  const tally = (name: string, valueOf: (row: Row) => number, keepsValues = false): void =>
    void tallies.set(name, tallyOf(finished.map(valueOf), keepsValues));

  Object.keys(game.measures ?? {}).forEach((name, at) =>
    tally(`measure ${name}`, (row) => row.measures[at]!, true),
  );
  if (game.winners) tally('winners', (row) => row.winners.length, true);
  const teams = [...seatsByBot(seats.map(({ label }) => label)).values()].filter((team) => team.length > 1);
  for (const team of [...seats.map((_, seat) => [seat]), ...teams]) {
    const key = team.join('+');
    const won = (row: Row): number =>
      team.reduce((wins, seat) => wins + Number(row.winners.includes(seat)), 0);
    if (game.scores)
      tally(
        `score ${key}`,
        (row) => team.reduce((total, seat) => total + row.scores[seat]!, 0) / team.length,
      );
    if (!game.winners) continue;
    tally(`wins ${key}`, (row) => won(row) / team.length);
    tally(`ties ${key}`, (row) => Number(row.winners.length > 1 && won(row) > 0));
  }
  return tallies;
}

export function summarise(heading: Heading, tallies: Tallies, interrupted: boolean): SimulateResult {
  const { game, seed, options, bots, measures } = heading;
  const read = <T>(name: string, statistic: (tally: Tally) => T): T | null => {
    const tally = tallies.get(name);
    return tally ? statistic(tally) : null;
  };
  const standing = (bot: string, team: readonly number[]): Standing => ({
    bot,
    score: read(`score ${team.join('+')}`, meanOf),
    wins: read(`wins ${team.join('+')}`, team.length > 1 ? shareOf : rateOf),
    ties: read(`ties ${team.join('+')}`, totalOf),
  });
  const finished = tallies.get('finished') ?? tallyOf([]);
  const winners = tallies.get('winners') ?? tallyOf([]);
  const undecided = winners.values.get(0) ?? 0;
  return {
    game,
    seed,
    options,
    games: finished.count,
    unfinished: finished.count - totalOf(finished),
    ties: winners.count - undecided - (winners.values.get(1) ?? 0),
    undecided,
    measures: Object.fromEntries(
      measures.map((name) => [name, distributionOf(tallies.get(`measure ${name}`) ?? tallyOf([]))]),
    ),
    seats: bots.map((bot, seat) => standing(bot, [seat])),
    bots: [...seatsByBot(bots)].map(([bot, seats]) => ({ ...standing(bot, seats), seats })),
    interrupted,
  };
}
