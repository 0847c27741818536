import { pick } from '../../core/chance.js';
import type { Driver } from '../../core/driver.js';
import { runningScores, seatsOf } from '../../core/seats.js';
import { findIn, toData } from '../../support/data.js';
import { mapValues } from '../../support/lists.js';
import type { Complaint } from '../counterexample.js';
import { isSampled, type Property } from '../property.js';
import { placeOf, type Snapshot, viewOf } from '../snapshot.js';

const GAP = 10;
/** A move that is deeper is no JSON data, and is refused as that. */
const MAX_DEPTH = 8;

export const noNan: Property = {
  name: 'no-nan',
  isHarmless: true,
  watch: (driver, scrutiny) => ({
    after() {
      // Moves at every position, since one that holds NaN cannot even be recorded.
      if (holdsNan(driver.moves)) return complaintOf({ moves: toData(driver.moves) });
      if (!isSampled(driver, scrutiny, GAP)) return undefined;
      const seats = driver.over || !driver.game.view ? [] : seatsOf(driver);
      const isThorough = scrutiny.purpose !== 'explore' || seats.length === 0;
      return complaintOf(numbersOf(driver, isThorough ? seats : [pick(scrutiny.chance, seats)]));
    },
  }),
};

function holdsNan(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return Number.isNaN(value);
  if (depth > MAX_DEPTH) return false;
  if (Array.isArray(value)) return value.some((item) => holdsNan(item, depth + 1));
  for (const key in value) if (holdsNan(Reflect.get(value, key), depth + 1)) return true;
  return false;
}

function numbersOf(driver: Driver, seats: readonly number[]): Snapshot {
  const { game, state, over } = driver;
  const parts: Record<string, unknown> = { scores: toData(runningScores(driver)) };
  if (over) parts.measures = mapValues(game.measures ?? {}, (measure) => measure(state));
  for (const seat of seats) parts[`view of seat ${seat}`] = toData(viewOf(driver, seat), true);
  return parts;
}

function complaintOf(parts: Snapshot): Complaint | undefined {
  const path = findIn(parts, Number.isNaN);
  return path && { message: `there is NaN in ${placeOf(path)}` };
}
