import type { Definition, Settings } from '../core/definition.js';
import { range, sum } from '../support/lists.js';
import type { Row } from './rows.js';
import { leadOf, type Mean, meanOf, type Rate, shareOf } from './statistics.js';
import type { Heading } from './summary.js';
import { type Tallies, tallyOf, totalOf } from './tally.js';

/** With fewer deals, the t interval cannot be trusted on wins and losses. */
const MIN_DEALS = 30;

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
  /** Each is played once for each rotation of the seats. */
  readonly deals: number;
  /** An unfinished game is a win for no one, and leaves its deal out of the scores. */
  readonly unfinished: number;
  /** Holds for the verdicts of all pairs together: the pairs' intervals are widened to match. */
  readonly confidence: number;
  /** With 95% intervals. */
  readonly bots: readonly { readonly bot: string; readonly score: Mean | null; readonly wins: Rate | null }[];
  readonly pairs: readonly Pairing[];
  readonly interrupted: boolean;
}

function pairsOf(bots: number): [number, number][] {
  return range(bots).flatMap((a) =>
    range(bots)
      .slice(a + 1)
      .map((b): [number, number] => [a, b]),
  );
}

/** A deal is one observation: each bot's average over the rotations. These rows are by bot, not by seat. */
export function tallyDeals(game: Definition, bots: number, deals: readonly (readonly Row[])[]): Tallies {
  const tallies: Tallies = new Map([['finished', tallyOf(deals.flat().map((row) => Number(row.finished)))]]);
  const tally = (name: string, counted: typeof deals, valueOf: (row: Row, bot: number) => number): void => {
    const totals = range(bots).map((bot) => counted.map((rows) => sum(rows.map((row) => valueOf(row, bot)))));
    totals.forEach((own, bot) => tallies.set(`${name} ${bot}`, tallyOf(own.map((total) => total / bots))));
    for (const [a, b] of pairsOf(bots)) {
      tallies.set(
        `${name} ${a}-${b}`,
        tallyOf(totals[a]!.map((total, deal) => (total - totals[b]![deal]!) / bots)),
      );
    }
  };
  const complete = deals.filter((rows) => rows.every((row) => row.finished));
  if (game.scores) tally('score', complete, (row, bot) => row.scores[bot]!);
  if (game.winners) tally('wins', deals, (row, bot) => Number(row.winners.includes(bot)));
  return tallies;
}

export function weighUp(
  heading: Heading,
  tallies: Tallies,
  confidence: number,
  interrupted: boolean,
): CompareResult {
  const { game, seed, options, bots } = heading;
  const finished = tallies.get('finished') ?? tallyOf([]);
  const pairs = pairsOf(bots.length);
  // Bonferroni: each pair gets an equal part of the allowed error.
  const each = 1 - (1 - confidence) / pairs.length;
  return {
    game,
    seed,
    options,
    games: finished.count,
    deals: finished.count / bots.length,
    unfinished: finished.count - totalOf(finished),
    confidence,
    bots: bots.map((bot, at) => {
      const [score, wins] = [tallies.get(`score ${at}`), tallies.get(`wins ${at}`)];
      return { bot, score: score ? meanOf(score) : null, wins: wins ? shareOf(wins) : null };
    }),
    pairs: pairs.map(([first, second]) => {
      const [a, b] = [bots[first]!, bots[second]!];
      const [score, wins] = [tallies.get(`score ${first}-${second}`), tallies.get(`wins ${first}-${second}`)];
      const deciding = wins ?? score ?? tallyOf([]);
      const verdict = verdictOf(
        a,
        b,
        (wins ? leadOf : meanOf)(deciding, each),
        deciding.count,
        wins ? 'beats' : 'scores higher than',
      );
      return {
        a,
        b,
        score: score ? meanOf(score, each) : null,
        wins: wins ? leadOf(wins, each) : null,
        verdict,
      };
    }),
    interrupted,
  };
}

function verdictOf(a: string, b: string, { interval }: Mean, deals: number, outdoes: string): string {
  if (!interval || deals < MIN_DEALS)
    return `no difference shown: a verdict takes ${MIN_DEALS} deals or more`;
  if (interval[0] > 0) return `${a} ${outdoes} ${b}`;
  return interval[1] < 0 ? `${b} ${outdoes} ${a}` : 'no difference shown';
}
