import { firstMoves, type Trace } from '../core/trace.js';
import { type Claims, noClaims } from '../explore/archive.js';
import { addCounts } from '../support/lists.js';
import type { Counterexample } from './counterexample.js';
import type { Endless } from './endless.js';
import { addEvidence, type Evidence, noEvidence } from './evidence.js';
import { RECHECK_LONGEST } from './tuning.js';

/** What some games showed. Plain data, which merges the same however the games were cut up. */
export interface Explored {
  games: number;
  moves: number;
  unfinished: number;
  /** Games that a failure which was not to be reported ended early. */
  cutShort: number;
  /** In how many games each situation was reached. */
  readonly situations: Map<string, number>;
  /** How many fresh games with the default options each set of seats won, if the game declares no teams. */
  readonly wins: Map<number, number>;
  readonly evidence: Evidence;
  readonly claims: Claims;
  /** The first unfinished game that goes round in a circle or, failing that, the first of all. */
  endless?: Endless;
  /** The first games, which are audited once they have all been played, so that easy bugs show as soon as can be. */
  readonly plain: Trace[];
  /** Of those that ended. */
  longest: readonly Trace[];
  /** The last game broke a property. */
  found?: Counterexample;
}

export function nothingExplored(): Explored {
  const counts = { games: 0, moves: 0, unfinished: 0, cutShort: 0 };
  return {
    ...counts,
    situations: new Map(),
    wins: new Map(),
    evidence: noEvidence(),
    claims: noClaims(),
    longest: [],
    plain: [],
  };
}

/** Claims are left to the generation that made them. */
export function addExplored(total: Explored, more: Explored): void {
  for (const count of ['games', 'moves', 'unfinished', 'cutShort'] as const) total[count] += more[count];
  addCounts(total.situations, more.situations);
  addCounts(total.wins, more.wins);
  addEvidence(total.evidence, more.evidence);
  total.plain.push(...more.plain);
  total.longest = longestOf([...total.longest, ...more.longest]);
  if (!total.endless || (!total.endless.loop && more.endless?.loop)) total.endless = more.endless;
}

/** Of equals, the first are kept. */
export function longestOf(games: readonly Trace[]): Trace[] {
  return games
    .map((game) => firstMoves(game, RECHECK_LONGEST.moves))
    .sort((a, b) => b.steps.length - a.steps.length)
    .slice(0, RECHECK_LONGEST.games);
}
