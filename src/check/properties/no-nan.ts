import { type Parts, placeOf } from '../../core/compare.js';
import type { Driver } from '../../core/driver.js';
import { blamingEngine } from '../../core/engine.js';
import { movesOf, scoresOf, viewOf } from '../../core/look.js';
import { findIn } from '../../support/data.js';
import { mapValues } from '../../support/lists.js';
import type { Complaint } from '../counterexample.js';
import type { Property } from '../property.js';
import { GAPS } from '../tuning.js';

/** A move that is deeper is no JSON data, and is refused as that. */
const MAX_DEPTH = 8;

export const noNan: Property = {
  name: 'no-nan',
  isHarmless: true,
  watch(driver, sampling) {
    const hasNanInAMove = (): boolean => holdsNan(driver.moves, 0);
    return {
      after() {
        // Moves at every position, since one that holds NaN cannot even be recorded.
        if (blamingEngine(hasNanInAMove)) return complaintOf({ moves: movesOf(driver) });
        if (!sampling.includes(GAPS.noNan)) return undefined;
        return complaintOf(numbersOf(driver, driver.over || !driver.game.view ? [] : sampling.seats(driver)));
      },
    };
  },
};

function holdsNan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return Number.isNaN(value);
  if (depth > MAX_DEPTH) return false;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) if (holdsNan(value[at], depth + 1)) return true;
  } else {
    for (const key in value) if (holdsNan((value as Record<string, unknown>)[key], depth + 1)) return true;
  }
  return false;
}

function numbersOf(driver: Driver, seats: readonly number[]): Parts {
  const { game, state, over } = driver;
  const parts: Record<string, unknown> = { scores: scoresOf(driver) };
  if (over) parts.measures = mapValues(game.measures ?? {}, (measure) => measure(state));
  for (const seat of seats) parts[`view of seat ${seat}`] = viewOf(driver, seat);
  return parts;
}

function complaintOf(parts: Parts): Complaint | undefined {
  const path = findIn(parts, Number.isNaN);
  return path && { message: `there is NaN in ${placeOf(path)}` };
}
