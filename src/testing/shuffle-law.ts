import jStat from 'jstat';
import { type Chance, createChance, seedOrRandom } from '../core/chance.js';
import { show } from '../support/errors.js';
import { countEach, maxBy, range, sum } from '../support/lists.js';
import { withChance } from '../core/math-random.js';

/** It may shuffle in place or return a new array, and may draw from `chance` or from `Math.random`. */
export type ShuffleFunction = (items: number[], chance: Chance) => readonly number[] | void;

/** How often a fair shuffle fails the law, over all its tests together. */
const FALSE_ALARM_RATE = 1e-6;
const SMALL_SIZES = [2, 3, 4, 5];
const SMALL_SHUFFLES = 12_000;
const PACK_SIZE = 52;
const PACK_SHUFFLES = 100 * PACK_SIZE;

/**
 * Throws unless a shuffle keeps every item and makes every order equally likely, by chi-square tests.
 * The smallest piles are tried first, so that the counterexample is tiny. A fair shuffle fails about
 * once in a million calls.
 */
export function assertFairShuffle(shuffle: ShuffleFunction, { seed: given }: { seed?: number } = {}): void {
  const seed = seedOrRandom(given);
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
  for (const size of SMALL_SIZES) {
    const seen = countEach(sample(size, SMALL_SHUFFLES).map(String));
    const cells = ordersOf(range(size)).map((order) => ({
      what: `gave [${String(order)}]`,
      times: seen.get(String(order)) ?? 0,
    }));
    judge(size, cells, SMALL_SHUFFLES / cells.length, cells.length - 1, 1, fail);
  }

  // A whole pack has too many orders to count, so this counts where each card lands.
  const seen = countEach(
    sample(PACK_SIZE, PACK_SHUFFLES).flatMap((order) => order.map((item, place) => item * PACK_SIZE + place)),
  );
  const cells = range(PACK_SIZE ** 2).map((cell) => ({
    what: `put item ${Math.floor(cell / PACK_SIZE)} at place ${cell % PACK_SIZE}`,
    times: seen.get(cell) ?? 0,
  }));
  // One shuffle fills each row and column once, which inflates the plain statistic by n / (n − 1).
  judge(PACK_SIZE, cells, PACK_SHUFFLES / PACK_SIZE, (PACK_SIZE - 1) ** 2, (PACK_SIZE - 1) / PACK_SIZE, fail);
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
