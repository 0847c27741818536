import { countEach } from '../core/lists.js';

/** Sums are whole numbers of 2⁻⁶⁴, so they come out the same in any order of adding. Floats would not. */
const UNIT = 2 ** 64;
/** Whole numbers below 100,000 are kept exactly, and the counts stay small however many games are played. */
const DIGITS = 5;
/** Past this, the square of a value in units would not fit a float. */
export const MAX_VALUE = 1e100;

/** A run of numbers, in a form that merges exactly. */
export interface Tally {
  count: number;
  sum: bigint;
  squares: bigint;
  /** How often each rounded value came up. Empty unless asked for. */
  readonly values: Map<number, number>;
}

export function tallyOf(numbers: readonly number[], keepsValues = false): Tally {
  const tally: Tally = { count: numbers.length, sum: 0n, squares: 0n, values: new Map() };
  for (const [number, times] of countEach(numbers)) {
    const units = BigInt(Math.round(number * UNIT));
    tally.sum += units * BigInt(times);
    tally.squares += units * units * BigInt(times);
    if (keepsValues)
      addValue(tally, Number(number.toPrecision(Number.isInteger(number) ? DIGITS : DIGITS - 1)), times);
  }
  return tally;
}

export function addTally(total: Tally, more: Tally): void {
  total.count += more.count;
  total.sum += more.sum;
  total.squares += more.squares;
  for (const [value, times] of more.values) addValue(total, value, times);
}

function addValue({ values }: Tally, value: number, times: number): void {
  values.set(value, (values.get(value) ?? 0) + times);
}

export function totalOf({ sum }: Tally): number {
  return Number(sum) / UNIT;
}

/** The sample variance. The subtraction is exact, so a large mean costs no precision. */
export function varianceOf({ count, sum, squares }: Tally): number {
  return Number(BigInt(count) * squares - sum * sum) / UNIT / UNIT / count / (count - 1);
}

/** Tallies by name. A run's whole result is one of these, which is why shards and workers can be merged. */
export type Tallies = Map<string, Tally>;

export function addTallies(total: Tallies, more: Tallies): void {
  for (const [name, tally] of more) {
    if (!total.has(name)) total.set(name, tallyOf([]));
    addTally(total.get(name)!, tally);
  }
}
