import { type Parts, placeOf } from '../engine/diff.js';
import type { Driver } from '../engine/driver.js';
import { blamingEngine } from '../engine/engine.js';
import { movesOf, scoresOf, viewOf } from '../engine/position.js';
import { findIn } from '../support/data.js';
import { mapValues } from '../support/lists.js';
import type { Complaint } from './counterexample.js';
import { count } from './evidence.js';
import type { Property } from './property.js';

const NAME = 'no-nan';
/** A move that is deeper is no JSON data, and is refused as that. */
const MAX_DEPTH = 8;

export const noNan: Property = {
  name: NAME,
  reasonIfUntested: 'no game got far enough to be inspected',
  isHarmless: true,
  watch(driver, { evidence }) {
    const nanIn = (moves: unknown): Complaint | undefined =>
      blamingEngine(holdsNan, moves) ? complaintOf({ moves: movesOf(driver) }) : undefined;
    return {
      // A move that holds NaN could not even be recorded.
      before: nanIn,
      inspect(seats) {
        count(evidence, NAME);
        return nanIn(driver.moves) ?? nanAmong(driver, driver.game.view ? seats : []);
      },
    };
  },
};

function holdsNan(value: unknown, depthLeft = MAX_DEPTH): boolean {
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
