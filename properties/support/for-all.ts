import * as fc from 'fast-check';
import { runs } from './settings.js';

/** Async, so that the suites run alike under fast-check 4 and 5. */
export async function forAll<T>(arbitrary: fc.Arbitrary<T>, holds: (value: T) => unknown, count = 100) {
  const property = fc.asyncProperty(arbitrary, async (value) => {
    await holds(value);
  });
  await fc.assert(property, { numRuns: runs(count) });
}
