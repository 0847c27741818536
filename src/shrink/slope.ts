import { type Chance, odds, pick } from '../core/chance.js';
import type { Position, Story } from '../edit/story.js';
import { range, sum } from '../support/lists.js';

/**
 * A guess at what progress toward the failure looks like: one zone filling or emptying, or one score rising
 * or falling. Games that make that progress early are favoured, until the last move has nothing left to do.
 * Without a slope, a failure that needs many changes before it gets shorter is never reached by chance.
 */
export interface Slope {
  /** A zone's name, or a seat. */
  readonly of: string | number;
  readonly direction: number;
}

export function guessSlope({ positions }: Story, chance: Chance): Slope | undefined {
  const [first, last] = [positions[0], positions.at(-1)];
  if (!first || !last) return undefined;
  const changing = (candidates: readonly Slope['of'][]): Slope[] =>
    candidates
      .map((of) => ({ of, direction: Math.sign(amountOf(last, of) - amountOf(first, of)) }))
      .filter(({ direction }) => direction);
  const kinds = [changing(Object.keys(last.zones)), changing(range(last.scores?.length ?? 0))].filter(
    ({ length }) => length > 0,
  );
  return kinds.length === 0 || odds(chance, 0.2) ? undefined : pick(chance, pick(chance, kinds));
}

/** Rates games of equal length. Higher is likelier to lead to a shorter one. */
export function heightOf({ positions }: Story, { of, direction }: Slope): number {
  return direction * sum(positions.map((position) => amountOf(position, of)));
}

function amountOf({ zones, scores }: Position, of: Slope['of']): number {
  return (typeof of === 'string' ? zones[of]?.length : scores?.[of]) ?? 0;
}
