import type { Chance } from './chance.js';

/** Makes a synchronous call with `Math.random` answered by `chance`, and puts the real one back. */
export function withChance<T>(chance: Chance, call: () => T): T {
  const real = Math.random;
  Math.random = chance.float;
  try {
    return call();
  } finally {
    Math.random = real;
  }
}
