import { addCount } from '../support/lists.js';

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
  /** The extremes. They are Infinity and -Infinity while none is known. */
  least: number;
  most: number;
  /** How often each rounded value came up. Empty unless asked for. */
  readonly values: Map<number, number>;
}

/** Small multiples of 2⁻⁸, as most values are, add up exactly as floats, which is far faster. */
const STEPS = 2 ** 8;
const MAX_STEPS = 2 ** 26;

/** Makes a tally, a number at a time. */
export class Counter {
  readonly #tally: Tally = {
    count: 0,
    sum: 0n,
    squares: 0n,
    least: Infinity,
    most: -Infinity,
    values: new Map(),
  };
  readonly #values: Map<number, number> | undefined;
  #steps = 0;
  #squaredSteps = 0;

  constructor(keepsValues = false) {
    this.#values = keepsValues ? new Map() : undefined;
  }

  add(number: number): void {
    this.#tally.count++;
    if (number < this.#tally.least) this.#tally.least = number;
    if (number > this.#tally.most) this.#tally.most = number;
    this.#values?.set(number, (this.#values.get(number) ?? 0) + 1);
    const steps = number * STEPS;
    if (Number.isInteger(steps) && Math.abs(steps) < MAX_STEPS) {
      this.#steps += steps;
      this.#squaredSteps += steps * steps;
      if (this.#squaredSteps > MAX_STEPS ** 2) this.#carry();
    } else {
      const units = BigInt(Math.round(number * UNIT));
      this.#tally.sum += units;
      this.#tally.squares += units * units;
    }
  }

  /** Call it once, at the end. */
  close(): Tally {
    this.#carry();
    for (const [number, times] of this.#values ?? []) {
      addValue(
        this.#tally,
        Number(number.toPrecision(Number.isInteger(number) ? DIGITS : DIGITS - 1)),
        times,
      );
    }
    return this.#tally;
  }

  #carry(): void {
    const step = BigInt(UNIT / STEPS);
    this.#tally.sum += BigInt(this.#steps) * step;
    this.#tally.squares += BigInt(this.#squaredSteps) * step * step;
    this.#steps = this.#squaredSteps = 0;
  }
}

export function tallyOf(numbers: readonly number[], keepsValues = false): Tally {
  const counter = new Counter(keepsValues);
  for (const number of numbers) counter.add(number);
  return counter.close();
}

export function addTally(total: Tally, more: Tally): void {
  total.count += more.count;
  total.sum += more.sum;
  total.squares += more.squares;
  total.least = Math.min(total.least, more.least);
  total.most = Math.max(total.most, more.most);
  for (const [value, times] of more.values) addValue(total, value, times);
}

/** A tally that has one more value, so many times over. */
export function withCopies(tally: Tally, value: number, times: number): Tally {
  const one = tallyOf([value]);
  const total = { ...one, count: times, sum: one.sum * BigInt(times), squares: one.squares * BigInt(times) };
  addTally(total, tally);
  return total;
}

function addValue({ values }: Tally, value: number, times: number): void {
  addCount(values, value, times);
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

export function unfinishedIn(tallies: Tallies): number {
  const finished = tallies.get('finished') ?? tallyOf([]);
  return finished.count - totalOf(finished);
}

export function addTallies(total: Tallies, more: Tallies): void {
  for (const [name, tally] of more) {
    if (!total.has(name)) total.set(name, tallyOf([]));
    addTally(total.get(name)!, tally);
  }
}
