import type { Definition, Settings } from '../core/definition.js';
import { range } from '../support/lists.js';
import type { GameResult } from './defeat.js';
import type { Row } from './rows.js';
import { choices, gamesOfADeal } from './round-robin.js';
import { leadOf, type Mean, meanOf, MIN_DEALS, type Rate, shareOf } from './statistics.js';
import type { Heading } from './summary.js';
import { type Tallies, tallyOf, totalOf } from './tally.js';
import type { Totals } from './totals.js';
import { warningsOf } from './warnings.js';

const NO_DIFFERENCE = 'no difference shown';

/** How a comparison is held, beside what any run has. */
export interface Contest {
  /** Fewer seats than bots make it a round robin. */
  readonly tableSize: number;
  readonly confidence: number;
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
): Tallies {
  const rows = deals.flat().map(({ row }) => row);
  const tallies: Tallies = new Map([['finished', tallyOf(rows.map((row) => Number(row.finished)))]]);
  const gamesEach = deals[0]!.filter(({ order }) => order.includes(0)).length;
  const tally = (name: string, counted: typeof deals, valueOf: (row: Row, seat: number) => number): void => {
    const totals = counted.map((results) => {
      const byBot = range(bots).fill(0);
      for (const { order, row } of results) order.forEach((bot, seat) => (byBot[bot]! += valueOf(row, seat)));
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
    tallies.set(
      'winners',
      tallyOf(
        rows.filter((row) => row.finished).map((row) => row.winners.length),
        true,
      ),
    );
  }
  return tallies;
}

export function weighUp(
  heading: Heading,
  { tableSize, confidence }: Contest,
  totals: Totals,
  interrupted: boolean,
): CompareResult {
  const { game, seed, options, bots } = heading;
  const { tallies, defeats } = totals;
  const finished = tallies.get('finished') ?? tallyOf([]);
  const standings = bots.map((bot, at) => {
    const [score, wins] = [tallies.get(`score ${at}`), tallies.get(`wins ${at}`)];
    return { bot, score: score ? meanOf(score) : null, wins: wins ? shareOf(wins) : null };
  });
  // Bonferroni: each pair gets an equal part of the allowed error.
  const each = 1 - (1 - confidence) / pairsOf(bots.length).length;
  const pairing = (a: number, b: number): Pairing =>
    pairingOf(bots, Math.min(a, b), Math.max(a, b), tallies, each);
  const ranked = range(bots.length).toSorted((a, b) => meritOf(standings[b]!) - meritOf(standings[a]!));
  const loser = ranked.at(-1)!;
  const defeat = defeats[loser];
  return {
    game,
    seed,
    options,
    games: finished.count,
    deals: finished.count / gamesOfADeal(bots.length, tableSize),
    tableSize,
    unfinished: finished.count - totalOf(finished),
    confidence,
    bots: standings,
    pairs: pairsOf(bots.length).map(([a, b]) => pairing(a, b)),
    ranking: ranked.map((bot) => bots[bot]!),
    unseparated: range(bots.length - 1)
      .filter((at) => pairing(ranked[at]!, ranked[at + 1]!).verdict.startsWith(NO_DIFFERENCE))
      .map((at) => [bots[ranked[at]!]!, bots[ranked[at + 1]!]!]),
    worst: defeat
      ? { bot: bots[loser]!, deal: defeat.deal, bots: defeat.order.map((bot) => bots[bot]!) }
      : null,
    warnings: warningsOf(totals),
    interrupted,
  };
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
