import { stream } from '../core/chance.js';
import { replaying } from '../core/script.js';
import { firstMoves, type Trace } from '../core/trace.js';
import { checkTask } from './checker.js';
import { noEvidence } from './evidence.js';
import type { Plan } from './plan.js';
import { Sampling } from './sampling.js';
import type { Surveyed } from './survey.js';
import { RECHECK_LONGEST } from './tuning.js';

const LANE = 8;

/** Of equals, the first are kept. */
export function longestOf(games: readonly Trace[]): Trace[] {
  return games
    .map((game) => firstMoves(game, RECHECK_LONGEST.moves))
    .sort((a, b) => b.steps.length - a.steps.length)
    .slice(0, RECHECK_LONGEST.games);
}

/** The length that a game must pass to join these. */
export function barOf(longest: readonly Trace[]): number {
  return longest[RECHECK_LONGEST.games - 1]?.steps.length ?? 0;
}

/** Plays a game again, and looks closely at every position. */
export const COMB = checkTask(
  'comb',
  async (
    { referee },
    { plan, trace, rank, runs }: { plan: Plan; trace: Trace; rank: number; runs: number },
  ): Promise<Surveyed> => {
    const evidence = noEvidence();
    const chance = stream(plan.seed, rank, LANE);
    const sampling = new Sampling('explore', chance, { audits: false, sparseness: 0, evidence });
    const { found } = await referee.judge(replaying(trace), runs * RECHECK_LONGEST.movesARun, sampling);
    // Its positions were counted when it was first played.
    return { found, evidence: { ...evidence, counts: new Map() } };
  },
);
