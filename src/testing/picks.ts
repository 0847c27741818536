import * as fc from 'fast-check';
import { range } from '../support/lists.js';

/**
 * `count` of the items, in random order. Each pick is a place among the items that are left and shrinks
 * toward 0, so the whole shrinks toward the items' own order. A full `shuffledSubarray` does not shrink.
 */
export function picks<T>(items: readonly T[], count = items.length): fc.Arbitrary<T[]> {
  const places = range(count).map((taken) => fc.noBias(fc.nat(items.length - 1 - taken)));
  return fc.tuple(...places).map((chosen) => {
    const left = [...items];
    return chosen.map((place) => left.splice(place, 1)[0]!);
  });
}

/** From `least` to `most` of the items. Shrinks toward fewer, and toward the items' own order. */
export function somePicks<T>(items: readonly T[], least: number, most: number): fc.Arbitrary<T[]> {
  return fc
    .array(fc.nat(items.length - 1), { minLength: least, maxLength: most, size: 'max' })
    .map((chosen) => {
      const left = [...items];
      return chosen.map((place) => left.splice(place % left.length, 1)[0]!);
    });
}
