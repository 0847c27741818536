import { type Chance, odds, pick } from '../core/chance.js';
import { sum } from '../support/lists.js';
import type { Story } from '../edit/story.js';

/** Rates games of equal length. Higher is likelier to lead to a shorter one. */
export type Slope = (story: Story) => number;

/**
 * A guess at what progress toward the failure looks like: one zone filling or emptying.
 * Games that make that progress early are favoured, until the last move has nothing left to do.
 * Without a slope, a failure that needs many changes before it gets shorter is never reached by chance.
 */
export function guessSlope({ positions }: Story, chance: Chance): Slope | undefined {
  const [first, last] = [positions[0]?.zones ?? {}, positions.at(-1)?.zones ?? {}];
  const growth = (zone: string): number => (last[zone]?.length ?? 0) - (first[zone]?.length ?? 0);
  const changed = Object.keys(last).filter((zone) => growth(zone) !== 0);
  if (changed.length === 0 || odds(chance, 0.2)) return undefined;
  const zone = pick(chance, changed);
  const direction = Math.sign(growth(zone));
  return (story) => direction * sum(story.positions.map(({ zones }) => zones[zone]?.length ?? 0));
}
