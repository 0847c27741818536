import type { Chance } from '../core/chance.js';
import { show, UsageError } from '../support/errors.js';

/** The shape of seedrandom's generators. */
interface Seedrandom {
  (): number;
  quick(): number;
  double(): number;
  int32(): number;
}

/** A generator for an engine that takes one of seedrandom's. Each of its numbers is one draw from `chance`. */
export function toSeedrandom(chance: Chance): Seedrandom {
  if (typeof (chance as Chance | undefined)?.float !== 'function') {
    throw new UsageError(`toSeedrandom takes the chance that setup is given, not ${show(chance)}`);
  }
  const float = (): number => chance.float();
  return Object.assign(() => float(), { quick: float, double: float, int32: () => (float() * 2 ** 32) | 0 });
}
