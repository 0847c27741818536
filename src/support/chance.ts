import { randomInt } from 'node:crypto';
import alea from 'seedrandom/lib/alea.js';
import { show, UsageError } from './errors.js';
import { sum, swap } from './lists.js';
import { parseNumber } from './parse.js';

/** All the randomness of one game. Its methods are bound, and an engine may keep it. */
export interface Chance {
  /** A whole number from 0 up to, but not including, `bound`. */
  readonly int: (bound: number) => number;
  /** Stands in for `Math.random`. */
  readonly float: () => number;
  /** A new array of the same items, in random order. */
  readonly shuffle: <T>(items: readonly T[]) => T[];
}

/** Where a `Chance` of ours has a way to note its place. That gives a function to go back there, if it can. */
export const BOOKMARK = Symbol('bookmark');

/**
 * Where a `Chance` that records has a way to keep the time that refused moves took before a step. It is told how long
 * they took now, and gives that or else what it has on record.
 */
export const DELAY = Symbol.for('cardcheck.delay');

export interface Rewindable extends Chance {
  [BOOKMARK]?: () => (() => void) | undefined;
  [DELAY]?: (milliseconds: number) => number;
}

export type Seed = number | string;

const WORD = 2 ** 32;
/** Enough that two texts all but never share a number, which still has at most 15 digits to copy. */
const TEXT_SEEDS = 2 ** 48;

/**
 * A `Chance` that gives the same outcomes for the same seed, which is a safe integer or any text.
 * Given a generator, such as one of seedrandom's, it draws from that.
 */
export function createChance(seed: Seed | (() => number)): Chance {
  return typeof seed === 'function' ? drawingFrom(seed) : stream(seedNumber(seed), 0, 0);
}

/** The whole number that a seed stands for. Text that spells one is that number, as it is after `--seed`. */
export function seedNumber(seed: Seed): number {
  if (typeof seed !== 'string') {
    if (Number.isSafeInteger(seed)) return seed;
    throw new UsageError(`seed must be a whole number between -2^53 and 2^53, or text, not ${show(seed)}`);
  }
  const text = seed.trim().normalize();
  if (text === '') throw new UsageError('the seed is empty; give a whole number or some text');
  const spelt = parseNumber(text);
  if (spelt !== undefined && Number.isSafeInteger(spelt)) return spelt;
  return Math.floor(alea(text).double() * TEXT_SEEDS);
}

export function seedOrRandom(seed: Seed | undefined): number {
  return seed === undefined ? randomInt(WORD) : seedNumber(seed);
}

function drawingFrom(generator: () => number): Chance {
  const float = (): number => {
    const drawn = generator();
    if (typeof drawn === 'number' && drawn >= 0 && drawn < 1) return drawn;
    throw new UsageError(
      `a generator must give numbers from 0 up to 1, as seedrandom('text') does, not ${show(drawn)}`,
    );
  };
  const int = (bound: number): number =>
    requireBound(bound) > WORD ? wideInt(float, bound) : Math.floor(float() * bound);
  const shuffle = <T>(items: readonly T[]): T[] => {
    const shuffled = items.slice();
    for (let last = shuffled.length - 1; last > 0; last--) swap(shuffled, last, int(last + 1));
    return shuffled;
  };
  return { int, float, shuffle };
}

/** One float may have only 32 bits, which would leave the low bits of a larger number at 0. */
function wideInt(float: () => number, bound: number): number {
  const bits = Math.floor(float() * WORD) * 2 ** 21 + Math.floor(float() * 2 ** 21);
  return Math.floor((bits / 2 ** 53) * bound);
}

/** One of the independent streams of a run: lane `lane` of game `index`. */
export function stream(seed: number, index: number, lane: number): Chance {
  return new Generator().restart(seed, index, lane);
}

/**
 * Chris Doty-Humphrey's sfc32. It is written out here because a simulation starts several streams a game,
 * and a library's seeding takes longer than the game does.
 */
export class Generator {
  #a = 0;
  #b = 0;
  #c = 0;
  #counter = 0;
  readonly #chance: Rewindable = {
    int: (bound) =>
      requireBound(bound) > WORD ? wideInt(this.#chance.float, bound) : Math.floor(this.#float() * bound),
    float: () => this.#float(),
    shuffle: (items) => this.#shuffle(items),
  };

  constructor() {
    // Not in the literal, where a computed key is several times as slow.
    this.#chance[BOOKMARK] = () => {
      const place = [this.#a, this.#b, this.#c, this.#counter] as const;
      return () => void ([this.#a, this.#b, this.#c, this.#counter] = place);
    };
  }

  /** Gives the same `Chance` each time, now at the start of another stream. */
  restart(seed: number, index: number, lane: number): Chance {
    // Each step can be undone, so different arguments give different states.
    this.#counter = scatter(Math.floor(seed / WORD) + 0x9e3779b9);
    const a = scatter(seed ^ this.#counter);
    const b = scatter(index + a);
    this.#c = scatter(lane + b);
    this.#a = scatter(a ^ this.#c);
    this.#b = scatter(b ^ this.#a);
    return this.#chance;
  }

  #float(): number {
    const b = this.#b;
    const c = this.#c;
    const word = (this.#a + b + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = b ^ (b >>> 9);
    this.#b = (c + (c << 3)) | 0;
    this.#c = (((c << 21) | (c >>> 11)) + word) | 0;
    return (word >>> 0) / WORD;
  }

  #shuffle<T>(items: readonly T[]): T[] {
    const shuffled = items.slice();
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = (this.#float() * (last + 1)) | 0;
      const item = shuffled[last]!;
      shuffled[last] = shuffled[other]!;
      shuffled[other] = item;
    }
    return shuffled;
  }
}

/** MurmurHash3's finaliser: neighbouring numbers come out unrelated. */
function scatter(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

export function requireChance(chance: Chance): Chance {
  if (typeof (chance as Chance | undefined)?.float !== 'function') throw notChance(chance);
  return chance;
}

function notChance(value: unknown): Error {
  return new TypeError(`${show(value)} is not a Chance; createChance(seed) makes one`);
}

export function requireBound(bound: number): number {
  if (!Number.isInteger(bound) || bound <= 0) throw badBound(bound);
  return bound;
}

function badBound(bound: unknown): Error {
  return new RangeError(`chance.int needs a whole bound of 1 or more, not ${show(bound)}`);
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
