import jStat from 'jstat';
import { withChance } from '../engine/ambient.js';
import { type Chance, createChance, seedOrRandom } from '../support/chance.js';
import { show } from '../support/errors.js';
import { countEach, maxBy, range, sum } from '../support/lists.js';

/** It may shuffle in place or return a new array, and may draw from `chance` or from `Math.random`. */
export type ShuffleFunction = (items: number[], chance: Chance) => readonly number[] | void;

/** How often a fair shuffle fails the law, over all its tests together. */
const FALSE_ALARM_RATE = 1e-6;
const SMALL_SIZES = [2, 3, 4, 5];
const SMALL_SHUFFLES = 12_000;
const PACK_SIZE = 52;
const SHUFFLES_A_CARD = 100;

/**
 * Throws unless a shuffle keeps every item and makes every order equally likely, by chi-square tests.
 * The smallest piles are tried first, so that the counterexample is tiny. A fair shuffle fails about
 * once in a million calls.
 */
export function assertFairShuffle(shuffle: ShuffleFunction, { seed }: { seed?: number } = {}): void {
  assertFairUpTo(PACK_SIZE, shuffle, seedOrRandom(seed));
}

/** The same, for a pack that has only so many different cards. */
export function assertFairUpTo(most: number, shuffle: ShuffleFunction, seed: number): void {
  const chance = createChance(seed);
  const fail = (fault: string): never => {
    throw new Error(`unfair shuffle (seed ${seed}): ${fault}`);
  };
  const sample = (size: number, times: number): (readonly number[])[] =>
    range(times).map(() => {
      const items = range(size);
      const order = withChance(chance, () => shuffle(items, chance)) ?? items;
      const keepsAll = order.length === size && range(size).every((item) => order.includes(item));
      return keepsAll
        ? [...order]
        : fail(`${show(range(size))} became ${show(order)}, which is not the same items`);
    });

  sample(0, 1);
  sample(1, 1);
  for (const size of SMALL_SIZES.filter((small) => small <= most)) {
    const seen = countEach(sample(size, SMALL_SHUFFLES).map(String));
    const cells = ordersOf(range(size)).map((order) => ({
      what: `gave [${String(order)}]`,
      times: seen.get(String(order)) ?? 0,
    }));
    judge(size, cells, SMALL_SHUFFLES / cells.length, cells.length - 1, 1, fail);
  }

  // A whole pack has too many orders to count, so this counts where each card lands.
  const size = Math.min(most, PACK_SIZE);
  const seen = countEach(
    sample(size, SHUFFLES_A_CARD * size).flatMap((order) => order.map((item, place) => item * size + place)),
  );
  const cells = range(size ** 2).map((cell) => ({
    what: `put item ${Math.floor(cell / size)} at place ${cell % size}`,
    times: seen.get(cell) ?? 0,
  }));
  // One shuffle fills each row and column once, which inflates the plain statistic by n / (n − 1).
  judge(size, cells, SHUFFLES_A_CARD, (size - 1) ** 2, (size - 1) / size, fail);
}

function judge(
  size: number,
  cells: readonly { what: string; times: number }[],
  expected: number,
  degrees: number,
  scale: number,
  fail: (fault: string) => never,
): void {
  const statistic = (scale * sum(cells.map(({ times }) => (times - expected) ** 2))) / expected;
  // Against a quantile, because 1 − cdf rounds a tiny p-value to 0.
  if (statistic <= jStat.chisquare.inv(1 - FALSE_ALARM_RATE / (SMALL_SIZES.length + 1), degrees)) return;
  const { what, times } = maxBy(cells, (cell) => Math.abs(cell.times - expected));
  fail(`with ${size} items, it ${what} ${times} times, where about ${expected} were due`);
}

function ordersOf(items: readonly number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first, at) => ordersOf(items.toSpliced(at, 1)).map((rest) => [first, ...rest]));
}
