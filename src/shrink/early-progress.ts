import { type Chance, odds, pick } from '../core/chance.js';
import type { Moment, Story } from '../edit/story.js';
import { sum } from '../support/lists.js';

/**
 * A guess at what progress toward the failure looks like: one zone filling or emptying, or a score rising
 * or falling. Games that make that progress early are favoured, until the last move has nothing left to do.
 * Without a slope, a failure that needs many changes before it gets shorter is never reached by chance.
 */
export interface Slope {
  readonly of: { readonly zone: string } | 'highest score' | 'lowest score';
  /** The amount when the game is dealt, and when it fails. */
  readonly from: number;
  readonly to: number;
}

/** The share of guesses that are of no slope, so that the search can wander. */
const LEVEL_SHARE = 0.2;

/** Every amount that the game changes. */
export function slopesOf({ positions }: Story): Slope[] {
  const [first, last] = [positions[0], positions.at(-1)];
  if (!first || !last) return [];
  const amounts: Slope['of'][] = Object.keys(last.zones).map((zone) => ({ zone }));
  return [...amounts, 'highest score' as const, 'lowest score' as const]
    .map((of) => ({ of, from: amountOf(first, of), to: amountOf(last, of) }))
    .filter(({ from, to }) => Number.isFinite(to - from) && from !== to);
}

/** Those that end at the same amount in this failing game too. One that always does is likely the cause. */
export function stillSteady(slopes: readonly Slope[], { positions }: Story): readonly Slope[] {
  const last = positions.at(-1);
  return last ? slopes.filter(({ of, to }) => amountOf(last, of) === to) : slopes;
}

export function guessSlope(story: Story, chance: Chance): Slope | undefined {
  const slopes = slopesOf(story);
  const zones = slopes.filter(({ of }) => typeof of === 'object');
  const choices = odds(chance, 0.5) && zones.length > 0 ? zones : slopes;
  return choices.length === 0 || odds(chance, LEVEL_SHARE) ? undefined : pick(chance, choices);
}

/** How much sooner one game makes its progress than another of equal length. */
export function climbOf(story: Story, other: Story, slopes: readonly Slope[]): number {
  const areaOf = ({ positions }: Story, of: Slope['of']): number =>
    sum(positions.map((position) => amountOf(position, of)));
  return sum(slopes.map(({ of, from, to }) => (areaOf(story, of) - areaOf(other, of)) / (to - from)));
}

/** How many of a game's moves make no progress. */
export function idleMovesIn({ positions }: Story, slopes: readonly Slope[]): number {
  const heights = positions.map((position) =>
    sum(slopes.map(({ of, from, to }) => amountOf(position, of) / (to - from))),
  );
  return heights.filter((height, at) => at > 0 && height <= heights[at - 1]!).length;
}

function amountOf({ zones, scores: given }: Moment, of: Slope['of']): number {
  const scores = Array.isArray(given) ? (given as number[]) : [0];
  if (typeof of === 'object') return zones[of.zone]?.length ?? 0;
  return of === 'highest score' ? Math.max(...scores) : Math.min(...scores);
}
