import { bySeat } from '../bots/lineup.js';
import type { Definition, Settings } from '../core/definition.js';
import { asBits, sidesAmong, type Teams } from '../core/teams.js';
import { range } from '../support/lists.js';
import type { GameResult } from './defeat.js';
import type { Row } from './rows.js';
import { choices, gamesOfADeal, sidesAt } from './round-robin.js';
import { leadOf, type Mean, meanOf, MIN_DEALS, type Rate, shareOf } from './statistics.js';
import type { Heading } from './summary.js';
import { type Tallies, tallyOf, totalOf } from './tally.js';
import type { Totals } from './totals.js';
import { mayHaveTeams, WINNING_SEATS, warningsOf } from './warnings.js';

const NO_DIFFERENCE = 'no difference shown';

/** How a comparison is held, beside what any run has. */
export interface Contest {
  /** Fewer seats than bots make it a round robin. */
  readonly tableSize: number;
  readonly confidence: number;
  readonly teams?: Teams;
  /** With teams, the bots that each rival is made of. */
  readonly partners?: readonly (readonly string[])[];
  /** If it stops once it is clear, how many times it may look. */
  readonly looks?: number;
}

/** Two bots on the same deals. A difference is `a` less `b`, and null where the game does not offer it. */
export interface Pairing {
  readonly a: string;
  readonly b: string;
  readonly score: Mean | null;
  readonly wins: Mean | null;
  /** In plain words. It rests on the wins or, if the game names no winners, on the scores. */
  readonly verdict: string;
}

/** What a comparison found. */
export interface CompareResult {
  readonly game: string;
  readonly seed: number;
  readonly options: Settings;
  readonly games: number;
  /** Each is played at every table that the bots can make, once for each rotation of the seats. */
  readonly deals: number;
  /** The seats of one game. */
  readonly tableSize: number;
  /** Only if the game has teams. Each of `bots` is then a team's bot, or its bots as `a+b`. */
  readonly teams?: Teams;
  /** Only with `untilClear`: whether it stopped because the ranking was settled, and not for want of games. */
  readonly isClear?: boolean;
  /** An unfinished game is a win for no one, and leaves its deal out of the scores. */
  readonly unfinished: number;
  /** Holds for the verdicts of all pairs together: the pairs' intervals are widened to match. */
  readonly confidence: number;
  /** In the order that they were named, with 95% intervals. */
  readonly bots: readonly { readonly bot: string; readonly score: Mean | null; readonly wins: Rate | null }[];
  readonly pairs: readonly Pairing[];
  /** The most wins first or, if the game names no winners, the highest score. */
  readonly ranking: readonly string[];
  /** The neighbours in the ranking between which no difference was shown. */
  readonly unseparated: readonly (readonly [string, string])[];
  /** The deal on which the last of the ranking did worst, and the bots by seat in its worst game of that deal. */
  readonly worst: { readonly bot: string; readonly deal: number; readonly bots: readonly string[] } | null;
  readonly warnings: readonly string[];
  readonly interrupted: boolean;
}

function pairsOf(bots: number): [number, number][] {
  return choices(range(bots), 2) as [number, number][];
}

/** A deal is one observation: each bot's average over its games. */
export function tallyDeals(
  game: Definition,
  bots: number,
  deals: readonly (readonly GameResult[])[],
  teams: Teams | undefined,
): Tallies {
  const rows = deals.flat().map(({ row }) => row);
  const tallies: Tallies = new Map([['finished', tallyOf(rows.map((row) => Number(row.finished)))]]);
  const gamesEach = deals[0]!.filter(({ order }) => order.includes(0)).length;
  const tally = (name: string, counted: typeof deals, valueOf: (row: Row, seat: number) => number): void => {
    const totals = counted.map((results) => {
      const byBot = range(bots).fill(0);
      for (const { order, row } of results)
        order.forEach(
          (bot, seat) =>
            (byBot[bot]! += valueOf(row, seat) / (teams?.find((team) => team.includes(seat))!.length ?? 1)),
        );
      return byBot;
    });
    for (const bot of range(bots))
      tallies.set(`${name} ${bot}`, tallyOf(totals.map((total) => total[bot]! / gamesEach)));
    for (const [a, b] of pairsOf(bots))
      tallies.set(`${name} ${a}-${b}`, tallyOf(totals.map((total) => (total[a]! - total[b]!) / gamesEach)));
  };
  const complete = deals.filter((results) => results.every(({ row }) => row.finished));
  if (game.scores) tally('score', complete, (row, seat) => row.scores[seat]!);
  if (game.winners) {
    tally('wins', deals, (row, seat) => Number(row.winners.includes(seat)));
    const winners = rows.filter((row) => row.finished).map((row) => row.winners);
    tallies.set(
      'winners',
      tallyOf(
        winners.map((seats) => sidesAmong(seats, teams)),
        true,
      ),
    );
    if (mayHaveTeams(game, deals[0]![0]!.order.length))
      tallies.set(WINNING_SEATS, tallyOf(winners.map(asBits), true));
  }
  return tallies;
}

export function weighUp(
  heading: Heading,
  contest: Contest,
  totals: Totals,
  interrupted: boolean,
): CompareResult {
  const { game, seed, options, bots } = heading;
  const { tableSize, confidence, teams, partners, looks } = contest;
  const { tallies, defeats } = totals;
  const finished = tallies.get('finished') ?? tallyOf([]);
  const standings = bots.map((bot, at) => {
    const [score, wins] = [tallies.get(`score ${at}`), tallies.get(`wins ${at}`)];
    return { bot, score: score ? meanOf(score) : null, wins: wins ? shareOf(wins) : null };
  });
  // Bonferroni: each pair gets an equal part of the allowed error, at each look.
  const each = 1 - (1 - confidence) / pairsOf(bots.length).length / (looks ?? 1);
  const pairing = (a: number, b: number): Pairing =>
    pairingOf(bots, Math.min(a, b), Math.max(a, b), tallies, each);
  const ranked = range(bots.length).toSorted((a, b) => meritOf(standings[b]!) - meritOf(standings[a]!));
  const loser = ranked.at(-1)!;
  const defeat = defeats[loser];
  const unseparated = range(bots.length - 1)
    .filter((at) => !isSeparated(pairing(ranked[at]!, ranked[at + 1]!)))
    .map((at) => [bots[ranked[at]!]!, bots[ranked[at + 1]!]!] as const);
  const botsIn = (order: readonly number[]): string[] =>
    teams && partners
      ? bySeat(
          teams,
          teams.map(([seat]) => partners[order[seat!]!]!),
        )
      : order.map((bot) => bots[bot]!);
  return {
    game,
    seed,
    options,
    games: finished.count,
    deals: finished.count / gamesOfADeal(bots.length, sidesAt(contest)),
    tableSize,
    ...(teams && { teams }),
    ...(looks && { isClear: unseparated.length === 0 }),
    unfinished: finished.count - totalOf(finished),
    confidence,
    bots: standings,
    pairs: pairsOf(bots.length).map(([a, b]) => pairing(a, b)),
    ranking: ranked.map((bot) => bots[bot]!),
    unseparated,
    worst: defeat ? { bot: bots[loser]!, deal: defeat.deal, bots: botsIn(defeat.order) } : null,
    warnings: warningsOf(totals),
    interrupted,
  };
}

export function isSeparated({ verdict }: Pairing): boolean {
  return !verdict.startsWith(NO_DIFFERENCE);
}

/** The deals after which a comparison that stops once it is clear is looked at. Each is half as many again as the last. */
export function looksAmong(deals: number): number[] {
  const looks: number[] = [];
  for (let look = MIN_DEALS; look < deals; look = Math.ceil(look * 1.5)) looks.push(look);
  return [...looks, deals];
}

/** What the ranking goes by. */
export function meritOf({ wins, score }: CompareResult['bots'][number]): number {
  return wins?.rate ?? score?.mean ?? 0;
}

function pairingOf(
  bots: readonly string[],
  first: number,
  second: number,
  tallies: Tallies,
  confidence: number,
): Pairing {
  const [a, b] = [bots[first]!, bots[second]!];
  const [scored, won] = ['score', 'wins'].map((name) => tallies.get(`${name} ${first}-${second}`));
  const score = scored ? meanOf(scored, confidence) : null;
  const wins = won ? leadOf(won, confidence) : null;
  const interval = (wins ?? score)?.interval;
  const outdoes = wins ? 'beats' : 'scores higher than';
  let verdict = NO_DIFFERENCE;
  if (!interval || (won ?? scored)!.count < MIN_DEALS)
    verdict += `: a verdict takes ${MIN_DEALS} deals or more`;
  else if (interval[0] > 0) verdict = `${a} ${outdoes} ${b}`;
  else if (interval[1] < 0) verdict = `${b} ${outdoes} ${a}`;
  return { a, b, score, wins, verdict };
}
