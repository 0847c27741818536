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
    const hasNanInAMove = (): boolean => holdsNan(driver.moves, MAX_DEPTH);
    return {
      after() {
        // Moves at every position, since one that holds NaN cannot even be recorded.
        if (blamingEngine(hasNanInAMove)) return complaintOf({ moves: movesOf(driver) });
        if (!sampling.includes(GAPS.noNan)) return undefined;
        return nanAmong(driver, driver.over || !driver.game.view ? [] : sampling.seats(driver));
      },
    };
  },
};

function holdsNan(value: unknown, depthLeft: number): boolean {
  if (typeof value !== 'object' || value === null) return Number.isNaN(value);
  if (depthLeft < 0) return false;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) if (holdsNan(value[at], depthLeft - 1)) return true;
  } else {
    for (const key in value)
      if (holdsNan((value as Record<string, unknown>)[key], depthLeft - 1)) return true;
  }
  return false;
}

function nanAmong(driver: Driver, seats: readonly number[]): Complaint | undefined {
  const { game, state, over } = driver;
  const measures = over ? mapValues(game.measures ?? {}, (measure) => measure(state)) : undefined;
  const seat = seats.find((each) => holdsNan(viewOf(driver, each), Infinity));
  const inView = seat === undefined ? {} : { [`view of seat ${seat}`]: viewOf(driver, seat) };
  return complaintOf({ scores: scoresOf(driver), measures, ...inView });
}

function complaintOf(parts: Parts): Complaint | undefined {
  const path = findIn(parts, Number.isNaN);
  return path && { message: `there is NaN in ${placeOf(path)}` };
}
