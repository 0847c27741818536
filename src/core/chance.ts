import { randomInt } from 'node:crypto';
import { requireWhole, show } from './errors.js';
import { sum } from './lists.js';

/** All the randomness of one game. Its methods are bound, and an engine may keep it. */
export interface Chance {
  /** A whole number from 0 up to, but not including, `bound`. */
  readonly int: (bound: number) => number;
  /** Stands in for `Math.random`. */
  readonly float: () => number;
  /** A new array of the same items, in random order. */
  readonly shuffle: <T>(items: readonly T[]) => T[];
}

const WORD = 2 ** 32;

/** A `Chance` that gives the same outcomes for the same seed, which is any safe integer. */
export function createChance(seed: number): Chance {
  return stream(requireSeed(seed), 0, 0);
}

export function requireSeed(seed: unknown): number {
  return requireWhole('seed', seed, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
}

export function seedOrRandom(seed: number | undefined): number {
  return seed === undefined ? randomInt(WORD) : requireSeed(seed);
}

/**
 * One of the independent streams of a run: lane `lane` of game `index`.
 *
 * The generator is Chris Doty-Humphrey's sfc32. It is written out here because a simulation opens
 * several streams a game, and a library's seeding takes longer than the game does.
 */
export function stream(seed: number, index: number, lane: number): Chance {
  // Each step can be undone, so different arguments give different states.
  let counter = scatter(Math.floor(seed / WORD) + 0x9e3779b9);
  let a = scatter(seed ^ counter);
  let b = scatter(index + a);
  let c = scatter(lane + b);
  a = scatter(a ^ c);
  b = scatter(b ^ a);

  const float = (): number => {
    const word = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + word) | 0;
    return (word >>> 0) / WORD;
  };
  const int = (bound: number): number => Math.floor(float() * requireBound(bound));
  const shuffle = <T>(items: readonly T[]): T[] => {
    const shuffled = [...items];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = (float() * (last + 1)) | 0;
      const item = shuffled[last]!;
      shuffled[last] = shuffled[other]!;
      shuffled[other] = item;
    }
    return shuffled;
  };
  return { int, float, shuffle };
}

/** MurmurHash3's finaliser: neighbouring numbers come out unrelated. */
function scatter(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

export function requireBound(bound: number): number {
  if (Number.isInteger(bound) && bound > 0) return bound;
  throw new RangeError(`chance.int needs a whole bound of 1 or more, not ${show(bound)}`);
}

export function pick<T>(chance: Chance, items: readonly T[]): T {
  return items[chance.int(items.length)]!;
}

export function pickWeighted<T>(chance: Chance, items: readonly T[], weightOf: (item: T) => number): T {
  const weights = items.map(weightOf);
  let left = chance.float() * sum(weights);
  return items[weights.findIndex((weight) => (left -= weight) < 0)] ?? pick(chance, items);
}

/** True with the given probability. */
export function odds(chance: Chance, probability: number): boolean {
  return chance.float() < probability;
}
