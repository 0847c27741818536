import { stream } from '../core/chance.js';
import { replaying } from '../core/script.js';
import { firstMoves, type Trace } from '../core/trace.js';
import { checkTask } from './checker.js';
import { noEvidence } from './evidence.js';
import type { Plan } from './plan.js';
import type { Surveyed } from './survey.js';

// Few games reach a late position, so sampling would pass most of those by. The longest are combed instead.

const GAMES_KEPT = 4;
const MAX_MOVES = 2000;
/** A short run is a wish for a quick answer, so it combs only so many moves for each game that it played. */
const MOVES_A_RUN = 2;
const LANE = 8;

/** Of equals, the first are kept. */
export function longestOf(games: readonly Trace[]): Trace[] {
  return games
    .map((game) => firstMoves(game, MAX_MOVES))
    .sort((a, b) => b.steps.length - a.steps.length)
    .slice(0, GAMES_KEPT);
}

/** The length that a game must pass to join these. */
export function barOf(longest: readonly Trace[]): number {
  return longest[GAMES_KEPT - 1]?.steps.length ?? 0;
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
    const scrutiny = { purpose: 'explore', audits: false, sparseness: 0, chance, evidence } as const;
    const { found } = await referee.judge(replaying(trace), runs * MOVES_A_RUN, scrutiny);
    // Its positions were counted when it was first played.
    return { found, evidence: { ...evidence, counts: new Map() } };
  },
);
