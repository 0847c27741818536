import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { forAll } from './for-all.js';
import { SEED } from './settings.js';

interface Promises<T> {
  /** Throws on a value that the generator must not give. */
  valid(value: T): void;
  /** The classes of value that it aims at. */
  classes: Record<string, (value: T) => boolean>;
  /** Holds of the value that it shrinks to when nothing stops it. */
  simplest(value: T): boolean;
}

const SAMPLES = 300;
const SHRINKS = 30;

const sample = async <T>(arbitrary: fc.Arbitrary<T>, seed: number, numRuns: number) =>
  Promise.resolve(fc.sample(arbitrary, { seed, numRuns }));

/** Shrinks from a generated value for as long as `fails` says so, and gives the last value that failed. */
export async function shrunk<T>(
  arbitrary: fc.Arbitrary<T>,
  fails: (value: T) => boolean,
  seed = SEED,
): Promise<T> {
  const failing: T[] = [];
  const property = fc.asyncProperty(arbitrary, async (value) => !(fails(value) && failing.push(value)));
  await expect(fc.assert(property, { seed, numRuns: 5000 })).rejects.toThrow(/Property failed/);
  return failing.at(-1)!;
}

/** The laws that every generator of ours must pass. */
export function generatorLaws<T>(name: string, arbitrary: fc.Arbitrary<T>, promises: Promises<T>) {
  describe(name, () => {
    test('gives valid values', () => forAll(arbitrary, (value) => promises.valid(value)));

    test('repeats itself for a seed, and not for another', async () => {
      const printed = async (seed: number) => fc.stringify(await sample(arbitrary, seed, 20));
      expect(await printed(SEED)).toBe(await printed(SEED));
      expect(await printed(SEED)).not.toBe(await printed(SEED + 1));
    });

    test('shrinks through valid values', async () => {
      // Refusing every third candidate takes the shrinker down side paths.
      for (const seed of [0, 1, 2, 3, 4]) {
        const met: T[] = [];
        await shrunk(
          fc.noBias(arbitrary),
          (value) => met.length < SHRINKS && met.push(value) % 3 !== 2,
          SEED + seed,
        );
        for (const value of met) promises.valid(value);
      }
    });

    test('shrinks to its simplest value', async () => {
      expect(await shrunk(fc.noBias(arbitrary), () => true)).toSatisfy((value) =>
        promises.simplest(value as T),
      );
    });

    test('shows each class that it aims at', async () => {
      const values = await sample(arbitrary, SEED, SAMPLES);
      const unseen = Object.entries(promises.classes).filter(([, isOf]) => !values.some(isOf));
      expect(unseen.map(([aim]) => aim)).toEqual([]);
    });
  });
}
