import type { Lineup } from '../bots/lineup.js';
import type { Definition, Settings } from '../engine/definition.js';
import { asBits, sidesAmong, type Teams } from '../engine/teams.js';
import type { Json } from '../support/json.js';
import { groupBy, range, sum } from '../support/lists.js';
import { type Edge, edgeOf, leadsOf } from './edge.js';
import type { Row } from './rows.js';
import {
  despiteUnfinished,
  type Distribution,
  distributionOf,
  type Mean,
  type Rate,
  rateOf,
  scoreOf,
  shareOf,
} from './statistics.js';
import { type Survey, surveyOf } from './survey.js';
import { Counter, type Tallies, type Tally, tallyOf, totalOf, unfinishedIn } from './tally.js';
import type { Totals } from './totals.js';
import { mayHaveTeams, warningsOf, WINNING_SEATS } from './warnings.js';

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
export interface SimulateResult extends Survey {
  readonly game: string;
  readonly seed: number;
  readonly options: Settings;
  /** All games played, finished or not. */
  readonly games: number;
  /** Games that reached the move limit. They are in no score, win rate or measure, but the intervals of the first two allow for them. */
  readonly unfinished: number;
  /** Games with more than one winner. */
  readonly ties: number;
  /** Games that ended with no winner. */
  readonly undecided: number;
  readonly measures: Readonly<Record<string, Distribution>>;
  readonly seats: readonly Standing[];
  /** Only if the game has teams. A tie is then a win that teams share. */
  readonly teams?: readonly (Standing & { readonly seats: readonly number[] })[];
  /** A bot in several seats is averaged over them within each game, since those seats are not independent. */
  readonly bots: readonly (Standing & { readonly seats: readonly number[] })[];
  readonly edge: Edge | null;
  readonly warnings: readonly string[];
  readonly interrupted: boolean;
}

/** What a summary needs beside the tallies. With it, shards can be merged without the game's code. */
export interface Heading {
  readonly game: string;
  readonly seed: number;
  readonly options: Settings;
  readonly bots: readonly string[];
  readonly measures: readonly string[];
  readonly teams?: Teams;
  /** The scenario, if the games start from one. */
  readonly from?: Json;
}

function seatsByBot(bots: readonly string[]): Map<string, number[]> {
  return groupBy(range(bots.length), (seat) => bots[seat]!);
}

export function meanOver(seats: readonly number[], scores: readonly number[]): number {
  let total = 0;
  for (const seat of seats) total += scores[seat] ?? 0;
  return total / seats.length;
}

function shareAmong(seats: readonly number[], winners: readonly number[]): number {
  let won = 0;
  for (const seat of seats) if (winners.includes(seat)) won++;
  return won / seats.length;
}

/** The bot of a team, or its bots as `a+b`. */
export function partnersName(bots: readonly string[]): string {
  return new Set(bots).size === 1 ? bots[0]! : bots.join('+');
}

/** Tallies games as they are played, so that their rows need not be kept. */
export class Scorer {
  readonly #counters = new Map<string, Counter>();
  readonly #finished: Counter;
  readonly #winners: Counter | undefined;
  readonly #measures: readonly Counter[];
  readonly #winningSeats: Counter | undefined;
  readonly #teams: Teams | undefined;
  /** Each seat by itself, each team, and the seats of each bot that has several. */
  readonly #groups: readonly { seats: readonly number[]; score?: Counter; wins?: Counter; ties?: Counter }[];
  /** Each team or, if there are none, each seat. It is empty if no edge will be judged. */
  readonly #sides: readonly { seats: readonly number[]; leads: Counter }[];

  constructor(game: Definition, { seats, teams }: Lineup) {
    const counter = (name: string, keepsValues = false): Counter =>
      this.#counters.set(name, new Counter(keepsValues)).get(name)!;
    this.#teams = teams;
    this.#finished = counter('finished');
    this.#measures = Object.keys(game.measures ?? {}).map((name) => counter(`measure ${name}`, true));
    this.#winners = game.winners && counter('winners', true);
    this.#winningSeats =
      game.winners && mayHaveTeams(game, seats.length) ? counter(WINNING_SEATS, true) : undefined;
    const isEven = seats.every(({ label }) => label === seats[0]!.label);
    const sides = isEven && (game.winners ?? game.scores) ? (teams ?? seats.map((_, seat) => [seat])) : [];
    this.#sides = sides.map((side) => ({ seats: side, leads: counter(leadsOf(side)) }));
    const groups = [
      ...seats.map((_, seat) => [seat]),
      ...(teams ?? []),
      ...seatsByBot(seats.map(({ label }) => label)).values(),
    ];
    this.#groups = [...new Map(groups.map((group) => [group.join('+'), group]))].map(([name, group]) => ({
      seats: group,
      score: game.scores && counter(`score ${name}`),
      wins: game.winners && counter(`wins ${name}`),
      ties: game.winners && counter(`ties ${name}`),
    }));
  }

  add({ finished, scores, winners, measures }: Row): void {
    this.#finished.add(finished ? 1 : 0);
    if (!finished) return;
    const sides = sidesAmong(winners, this.#teams);
    measures.forEach((value, at) => this.#measures[at]!.add(value));
    this.#winners?.add(sides);
    this.#winningSeats?.add(asBits(winners));
    this.#addLeads(scores, winners);
    for (const { seats, score, wins, ties } of this.#groups) {
      const won = shareAmong(seats, winners);
      score?.add(meanOver(seats, scores));
      wins?.add(won);
      ties?.add(sides > 1 && won > 0 ? 1 : 0);
    }
  }

  #addLeads(scores: readonly number[], winners: readonly number[]): void {
    const figures = this.#sides.map(({ seats }) =>
      this.#winners ? shareAmong(seats, winners) : meanOver(seats, scores),
    );
    const total = sum(figures);
    this.#sides.forEach(({ leads }, at) => leads.add(figures.length * figures[at]! - total));
  }

  close(): Tallies {
    return new Map([...this.#counters].map(([name, counter]) => [name, counter.close()]));
  }
}

export function summarise(heading: Heading, totals: Totals, interrupted: boolean): SimulateResult {
  const { tallies } = totals;
  const { game, seed, options, bots, measures, teams } = heading;
  const read = <T>(name: string, statistic: (tally: Tally) => T): T | null => {
    const tally = tallies.get(name);
    return tally ? statistic(tally) : null;
  };
  const unfinished = unfinishedIn(tallies);
  const standing = (bot: string, team: readonly number[]): Standing => {
    const winRateOf = team.length > 1 && !teams?.includes(team) ? shareOf : rateOf;
    return {
      bot,
      score: read(`score ${team.join('+')}`, (tally) => scoreOf(tally, unfinished)),
      wins: read(`wins ${team.join('+')}`, (tally) =>
        despiteUnfinished(winRateOf, tally, unfinished, [0, 1]),
      ),
      ties: read(`ties ${team.join('+')}`, totalOf),
    };
  };
  const finished = tallies.get('finished') ?? tallyOf([]);
  const winners = tallies.get('winners') ?? tallyOf([]);
  const undecided = winners.values.get(0) ?? 0;
  return {
    game,
    seed,
    options,
    games: finished.count,
    unfinished,
    ties: winners.count - undecided - (winners.values.get(1) ?? 0),
    undecided,
    measures: Object.fromEntries(
      measures.map((name) => [name, distributionOf(tallies.get(`measure ${name}`) ?? tallyOf([]))]),
    ),
    seats: bots.map((bot, seat) => standing(bot, [seat])),
    ...(teams && {
      teams: teams.map((seats) => ({
        ...standing(partnersName(seats.map((seat) => bots[seat]!)), seats),
        seats,
      })),
    }),
    bots: [...seatsByBot(bots)].map(([bot, seats]) => ({ ...standing(bot, seats), seats })),
    edge: edgeOf(bots, tallies, teams),
    ...surveyOf(tallies),
    warnings: warningsOf(totals),
    interrupted,
  };
}
