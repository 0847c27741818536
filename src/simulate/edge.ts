import type { Teams } from '../engine/teams.js';
import { range, sum } from '../support/lists.js';
import {
  CONFIDENCE,
  confidenceOfEach,
  despiteUnfinished,
  gamesForAMean,
  leadOf,
  type Mean,
  MIN_DEALS,
  scoreOf,
  sideOf,
} from './statistics.js';
import { type Tallies, type Tally, totalOf, unfinishedIn } from './tally.js';
import { cutOff } from './warnings.js';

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

/** Names the tally of a side's leads over the other sides, added up in each game. They are in wins, or else in score. */
export function leadsOf(side: readonly number[]): string {
  return `leads ${side.join('+')}`;
}

/** Whether a run could have shown an edge. */
export function isJudged({ ahead, behind, verdict }: Edge): boolean {
  return ahead.length + behind.length > 0 || verdict.startsWith('No ');
}

/** Null for a game with one side, or with nothing to judge the sides by. A team's edge is that of each of its seats. */
export function edgeOf(bots: readonly string[], tallies: Tallies, teams: Teams | undefined): Edge | null {
  const sides = teams ?? bots.map((_, seat) => [seat]);
  const noun = teams ? 'team' : 'seat';
  const figure = ['wins', 'score'].find((name) =>
    sides.every((side) => tallies.get(`${name} ${side.join('+')}`)?.count),
  );
  if (sides.length < 2 || !figure) return null;
  const own = sides.map((side) => tallies.get(`${figure} ${side.join('+')}`)!);
  const { count } = own[0]!;
  const means = own.map((tally) => totalOf(tally) / count);
  const fair = sum(means) / sides.length;
  const level = { fairShare: figure === 'wins' ? fair : null, ahead: [], behind: [] };
  const isByWins = figure === 'wins';
  if (new Set(bots).size > 1)
    return {
      ...level,
      verdict: `The ${noun}s have different bots, so this run cannot show a ${noun}'s edge.`,
    };
  // With two sides, one is ahead just when the other is behind.
  const confidence = confidenceOfEach(CONFIDENCE, sides.length === 2 ? 1 : sides.length);
  const needed = isByWins ? MIN_DEALS : gamesForAMean(confidence);
  if (count < needed)
    return { ...level, verdict: `It takes ${needed} finished games or more to show a ${noun}'s edge.` };

  const unfinished = unfinishedIn(tallies);
  const others = sides.length - 1;
  const estimate = (tally: Tally): Mean =>
    isByWins
      ? despiteUnfinished((each) => leadOf(each, confidence, others), tally, unfinished, [-others, others])
      : scoreOf(tally, unfinished, confidence);
  const standings = sides.map((side, at) => {
    const leads = tallies.get(leadsOf(side));
    // The shards of release 0.3.0 have no leads.
    return leads?.count === count
      ? sideOf(estimate(leads).interval)
      : sideOf(estimate(own[at]!).interval, fair);
  });
  // Equal means may still differ from their own average, by rounding.
  const unequal = new Set(means).size > 1 ? range(sides.length) : [];
  const ahead = unequal.filter((at) => standings[at]! > 0);
  const behind = unequal.filter((at) => standings[at]! < 0);
  if (ahead.length + behind.length === 0 && unfinished > 0)
    return { ...level, verdict: `This run cannot show a ${noun}'s edge: ${cutOff(unfinished)}.` };

  const show = (value: number): string => (isByWins ? `${(value * 100).toFixed(2)}%` : value.toFixed(3));
  const share = `${isByWins ? 'a fair share' : "the table's mean"} of ${show(fair)}`;
  const named = ahead.length > 0 ? ahead : behind;
  const isOne = named.length === 1;
  const standing = isByWins
    ? `${isOne ? 'has' : 'have'} ${named === ahead ? 'an edge' : 'a handicap'}, winning`
    : `${isOne ? 'scores' : 'score'} ${named === ahead ? 'higher' : 'lower'}, with`;
  const who = `${teams ? 'Team' : 'Seat'}${isOne ? '' : 's'} ${named.map((at) => sides[at]!.join('+')).join(', ')}`;
  return {
    ...level,
    ahead: ahead.flatMap((at) => sides[at]!),
    behind: behind.flatMap((at) => sides[at]!),
    verdict:
      named.length === 0
        ? `No ${noun} shows an edge: each is within chance of ${share}.`
        : `${who} ${standing} ${named.map((at) => show(means[at]!)).join(', ')} against ${share}.`,
  };
}
