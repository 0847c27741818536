import { bySeat } from '../bots/lineup.js';
import type { Definition, Settings } from '../engine/definition.js';
import { asBits, sidesAmong, type Teams } from '../engine/teams.js';
import { range } from '../support/lists.js';
import type { GameResult } from './defeat.js';
import { choices, gamesOfADeal, sidesAt } from './round-robin.js';
import type { Row } from './rows.js';
import {
  confidenceOfEach,
  gamesForAMean,
  leadOf,
  type Mean,
  MIN_DEALS,
  type Rate,
  scoreOf,
  shareOf,
  sideOf,
} from './statistics.js';
import type { Heading } from './summary.js';
import { type Tallies, tallyOf, unfinishedIn } from './tally.js';
import type { Totals } from './totals.js';
import { cutOff, mayHaveTeams, warningsOf, WINNING_SEATS } from './warnings.js';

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
  /** An unfinished game is a win for no one, and leaves its deal out of the scores. No verdict depends on it. */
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
  const totalsOf = (counted: typeof deals, valueOf: (row: Row, seat: number) => number): number[][] =>
    counted.map((results) => {
      const byBot = range(bots).fill(0);
      for (const { order, row } of results)
        order.forEach(
          (bot, seat) =>
            (byBot[bot]! += valueOf(row, seat) / (teams?.find((team) => team.includes(seat))!.length ?? 1)),
        );
      return byBot;
    });
  const tally = (name: string, totals: readonly number[][]): void => {
    for (const bot of range(bots))
      tallies.set(`${name} ${bot}`, tallyOf(totals.map((total) => total[bot]! / gamesEach)));
    for (const [a, b] of pairsOf(bots))
      tallies.set(`${name} ${a}-${b}`, tallyOf(totals.map((total) => (total[a]! - total[b]!) / gamesEach)));
  };
  const complete = deals.filter((results) => results.every(({ row }) => row.finished));
  if (game.scores)
    tally(
      'score',
      totalsOf(complete, (row, seat) => row.scores[seat]!),
    );
  if (game.winners) {
    const won = totalsOf(deals, (row, seat) => Number(row.winners.includes(seat)));
    const notLost = totalsOf(deals, (row, seat) => Number(!row.finished || row.winners.includes(seat)));
    tally('wins', won);
    // The lead of one bot if each unfinished game had gone the other's way.
    for (const [a, b] of pairsOf(bots).flatMap(
      ([one, other]) =>
        [
          [one, other],
          [other, one],
        ] as const,
    ))
      tallies.set(
        `sure lead ${a}-${b}`,
        tallyOf(won.map((wins, deal) => (wins[a]! - notLost[deal]![b]!) / gamesEach)),
      );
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
  const unfinished = unfinishedIn(tallies);
  const standings = bots.map((bot, at) => {
    const [score, wins] = [tallies.get(`score ${at}`), tallies.get(`wins ${at}`)];
    return { bot, score: score ? scoreOf(score, unfinished) : null, wins: wins ? shareOf(wins) : null };
  });
  const each = confidenceOfAPair(confidence, bots.length);
  const pairing = (a: number, b: number): Pairing =>
    pairingOf(bots, Math.min(a, b), Math.max(a, b), tallies, each, looks ?? 1);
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
    unfinished,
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

export function isSeparated({ wins, score }: Pick<Pairing, 'wins' | 'score'>): boolean {
  return sideOf((wins ?? score)?.interval) !== 0;
}

function confidenceOfAPair(confidence: number, bots: number): number {
  return confidenceOfEach(confidence, pairsOf(bots).length);
}

/** The fewest deals that a verdict takes. */
export function dealsForAVerdict(confidence: number, bots: number, isByWins: boolean): number {
  return isByWins ? MIN_DEALS : gamesForAMean(confidenceOfAPair(confidence, bots));
}

/** The deals after which a comparison that stops once it is clear is looked at. Each is half as many again as the last. */
export function looksAmong(deals: number, first: number): number[] {
  const looks: number[] = [];
  for (let look = first; look < deals; look = Math.ceil(look * 1.5)) looks.push(look);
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
  looks: number,
): Pairing {
  const [a, b] = [bots[first]!, bots[second]!];
  const unfinished = unfinishedIn(tallies);
  const [scored, won] = ['score', 'wins'].map((name) => tallies.get(`${name} ${first}-${second}`));
  const score = scored ? scoreOf(scored, unfinished, confidence, looks) : null;
  const wins = won ? leadInWins(first, second, tallies, confidenceOfEach(confidence, looks)) : null;
  const side = sideOf((wins ?? score)?.interval);
  const outdoes = wins ? 'beats' : 'scores higher than';
  const needed = wins ? MIN_DEALS : gamesForAMean(confidence);
  let verdict = NO_DIFFERENCE;
  if (side > 0) verdict = `${a} ${outdoes} ${b}`;
  else if (side < 0) verdict = `${b} ${outdoes} ${a}`;
  else if (unfinished > 0) verdict += `: ${cutOff(unfinished)}`;
  else if (((won ?? scored)?.count ?? 0) < needed)
    verdict += `: a verdict ${wins ? '' : 'on scores '}takes ${needed} deals or more`;
  return { a, b, score, wins, verdict };
}

/** Its interval holds whoever would have won the unfinished games, so that a bot gains nothing by stalling. */
function leadInWins(a: number, b: number, tallies: Tallies, confidence: number): Mean {
  const won = tallies.get(`wins ${a}-${b}`)!;
  const { mean, interval } = leadOf(won, confidence);
  if (won.count < MIN_DEALS) return { mean, interval: null };
  if (unfinishedIn(tallies) === 0) return { mean, interval };
  const [ofA, ofB] = [tallies.get(`sure lead ${a}-${b}`), tallies.get(`sure lead ${b}-${a}`)];
  // The shards of release 0.3.0 lack these.
  if (ofA?.count !== won.count || !ofB) return { mean, interval: null };
  return { mean, interval: [leadOf(ofA, confidence).interval![0], -leadOf(ofB, confidence).interval![0]] };
}
