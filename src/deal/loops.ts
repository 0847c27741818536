import { range, swap } from '../support/lists.js';
import type { Outcome } from '../core/trace.js';

/** A way to read a run of chance outcomes as one shuffle, and to write another order back. */
export interface Shuffle {
  /** Where the run starts among the deal's outcomes. */
  readonly start: number;
  readonly size: number;
  read(run: readonly Outcome[]): number[];
  write(order: readonly number[], run: readonly Outcome[]): Outcome[];
}

/** Draw number `draw` swaps place `at` with one of `width` places that begin at `from`. */
type Swapping = (draw: number, size: number) => { at: number; from: number; width: number };

/** The loops that engines shuffle with, likeliest first. */
const SWAPPINGS: readonly Swapping[] = [
  (draw, size) => ({ at: size - 1 - draw, from: 0, width: size - draw }),
  (draw, size) => ({ at: draw, from: draw, width: size - draw }),
  (draw, size) => ({ at: draw, from: 0, width: size }),
  (draw, size) => ({ at: size - 1 - draw, from: 0, width: size }),
];

/** How far into a run of bare numbers a shuffle is looked for, from either end. */
const MAX_OFFSET = 3;

/**
 * Every way in which these outcomes might hold the shuffle of a pack, likeliest first. A `shuffle` outcome
 * says so itself. Bare numbers do not, so these are guesses, for the caller to try on the engine.
 */
export function possibleShuffles(outcomes: readonly Outcome[], packSizes: readonly number[]): Shuffle[] {
  const declared = outcomes
    .flatMap((outcome, start) =>
      'shuffle' in outcome ? [declaredShuffle(start, outcome.shuffle.length)] : [],
    )
    // Of equal shuffles, the last has the final say.
    .toSorted((a, b) => b.size - a.size || b.start - a.start);
  if (declared.length > 0) return declared.slice(0, 1);
  return packSizes.flatMap((size) => {
    const offsets = range(MAX_OFFSET + 1);
    const lastStart = outcomes.length - (size - 1);
    const starts = new Set([...offsets, ...offsets.map((offset) => lastStart - offset)]);
    return [...starts]
      .filter((start) => size > 1 && start >= 0 && start <= lastStart)
      .flatMap((start) => [
        ...SWAPPINGS.map((swapping) => swappingShuffle(start, size, swapping)),
        splicingShuffle(start, size),
        growingShuffle(start, size, 0),
        growingShuffle(start, size, 1),
        sortingShuffle(start, size),
      ]);
  });
}

function declaredShuffle(start: number, size: number): Shuffle {
  return {
    start,
    size,
    read: ([outcome]) => (outcome && 'shuffle' in outcome ? [...outcome.shuffle] : range(size)),
    write: (order) => [{ shuffle: order }],
  };
}

function swappingShuffle(start: number, size: number, swapping: Swapping): Shuffle {
  // Fisher-Yates loops often leave out the last draw, which has no choice.
  const draws = range(size)
    .map((draw) => swapping(draw, size))
    .filter(({ width }) => width > 1);
  return {
    start,
    size,
    read(run) {
      const order = range(size);
      draws.forEach(({ at, from, width }, draw) => swap(order, at, from + choiceOf(run[draw], width)));
      return order;
    },
    write(wanted, run) {
      const order = range(size);
      return draws.map(({ at, from, width }, draw) => {
        const other = order.indexOf(wanted[at]!);
        swap(order, at, other);
        return choosing(run[draw], other - from, width);
      });
    },
  };
}

/** Takes a random card out of what is left, again and again. */
function splicingShuffle(start: number, size: number): Shuffle {
  return {
    start,
    size,
    read(run) {
      const left = range(size);
      return range(size).map((draw) => left.splice(choiceOf(run[draw], left.length), 1)[0]!);
    },
    write(wanted, run) {
      const left = range(size);
      return wanted.slice(0, -1).map((item, draw) => {
        const at = left.indexOf(item);
        left.splice(at, 1);
        return choosing(run[draw], at, size - draw);
      });
    },
  };
}

/** Swaps each card from place `first` on with one at or before it. */
function growingShuffle(start: number, size: number, first: number): Shuffle {
  const places = range(size).slice(first);
  return {
    start,
    size,
    read(run) {
      const order = range(size);
      places.forEach((at, draw) => swap(order, at, choiceOf(run[draw], at + 1)));
      return order;
    },
    write(wanted, run) {
      // Undone from the end: the last card was swapped to wherever it lies.
      const order = [...wanted];
      const undone = places.toReversed().map((at) => {
        const other = order.indexOf(at);
        swap(order, at, other);
        return choosing(run[at - first], other, at + 1);
      });
      return undone.toReversed();
    },
  };
}

/** Gives each card a random key and sorts by it. */
function sortingShuffle(start: number, size: number): Shuffle {
  return {
    start,
    size,
    read: (run) => range(size).toSorted((a, b) => fractionOf(run[a]) - fractionOf(run[b])),
    write: (wanted, run) => range(size).map((item) => choosing(run[item], wanted.indexOf(item), size)),
  };
}

function fractionOf(outcome: Outcome | undefined): number {
  if (outcome === undefined || 'shuffle' in outcome) return 0;
  return 'int' in outcome ? (outcome.int + 0.5) / outcome.of : outcome.float;
}

function choiceOf(outcome: Outcome | undefined, width: number): number {
  return Math.floor(fractionOf(outcome) * width);
}

/** An outcome of the same kind as `like`, for which `choiceOf` gives `choice`. */
function choosing(like: Outcome | undefined, choice: number, width: number): Outcome {
  const float = (choice + 0.5) / width;
  return like && 'int' in like ? { int: Math.floor(float * like.of), of: like.of } : { float };
}
