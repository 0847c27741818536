import type { Outcome } from '../engine/trace.js';
import { range, swap } from '../support/lists.js';

/** A way to read a run of chance outcomes as one shuffle, and to write another order back. */
export interface ShuffleAlgorithm {
  readonly size: number;
  /** If it stops early, how many places it fills. The cards that are left keep their order. */
  readonly dealt?: number;
  /** How many of these outcomes it takes, if that depends on them. */
  readonly drawsIn?: (run: readonly Outcome[]) => number;
  read(run: readonly Outcome[]): number[];
  write(order: readonly number[], run: readonly Outcome[]): Outcome[];
}

/** Makes a loop for a pile of this size, which seems to take about so many draws. */
export type AlgorithmKind = (size: number, draws: number) => ShuffleAlgorithm;

/** Draw number `draw` swaps place `at` with one of `width` places that begin at `from`. */
type Swapping = (draw: number, size: number) => { at: number; from: number; width: number };

const SWAPPINGS: readonly Swapping[] = [
  (draw, size) => ({ at: size - 1 - draw, from: 0, width: size - draw }),
  (draw, size) => ({ at: draw, from: draw, width: size - draw }),
  (draw, size) => ({ at: draw, from: 0, width: size }),
  (draw, size) => ({ at: size - 1 - draw, from: 0, width: size }),
];

/** How an engine makes a choice among `width` out of one number. */
interface Scale {
  choiceOf(outcome: Outcome | undefined, width: number): number;
  /** An outcome of the same kind as `like`, for which `choiceOf` gives `choice`. */
  choosing(like: Outcome | undefined, choice: number, width: number): Outcome;
}

/** `Math.floor(random * width)`, or `randomInt(width)`. */
export const BY_PRODUCT: Scale = {
  choiceOf: (outcome, width) => Math.floor(fractionOf(outcome) * width),
  choosing(like, choice, width) {
    const float = (choice + 0.5) / width;
    return like && 'int' in like ? { int: Math.floor(float * like.of), of: like.of } : { float };
  },
};

/** `word % width`, as is usual with `crypto`'s random words. */
export const BY_REMAINDER: Scale = {
  choiceOf: (outcome, width) =>
    outcome && 'int' in outcome ? outcome.int % width : BY_PRODUCT.choiceOf(outcome, width),
  choosing: (like, choice, width) =>
    like && 'int' in like ? { int: choice % like.of, of: like.of } : BY_PRODUCT.choosing(like, choice, width),
};

/** The loops that engines shuffle with, likeliest first. Bare numbers do not say which, so each is tried. */
export const ALGORITHM_KINDS: readonly AlgorithmKind[] = [
  ...SWAPPINGS.map((swapping) => (size: number) => swappingAlgorithm(size, swapping, BY_PRODUCT)),
  (size) => splicingAlgorithm(size, BY_PRODUCT),
  (size) => growingAlgorithm(size, 0),
  (size) => growingAlgorithm(size, 1),
  sortingAlgorithm,
  (size) => tossingAlgorithm(size, 1),
  (size) => tossingAlgorithm(size, -1),
  pairSwappingAlgorithm,
  ...SWAPPINGS.map((swapping) => (size: number) => swappingAlgorithm(size, swapping, BY_REMAINDER)),
  (size) => splicingAlgorithm(size, BY_REMAINDER),
  (size) => drawnInAdvance(swappingAlgorithm(size, SWAPPINGS[0]!, BY_REMAINDER)),
];

/** A call to `chance.shuffle`. */
export function declaredAlgorithm(size: number): ShuffleAlgorithm {
  return {
    size,
    read: ([outcome]) => (outcome && 'shuffle' in outcome ? [...outcome.shuffle] : range(size)),
    write: (shuffle, [outcome]) => [outcome && 'shuffle' in outcome ? { ...outcome, shuffle } : { shuffle }],
  };
}

/** How many outcomes a loop takes. */
export function drawsOf(algorithm: ShuffleAlgorithm, run: readonly Outcome[]): number {
  return algorithm.drawsIn?.(run) ?? algorithm.write(range(algorithm.size), []).length;
}

function swappingAlgorithm(size: number, swapping: Swapping, scale: Scale): ShuffleAlgorithm {
  // Fisher-Yates loops often leave out the last draw, which has no choice.
  const draws = range(size)
    .map((draw) => swapping(draw, size))
    .filter(({ width }) => width > 1);
  return {
    size,
    read(run) {
      const order = range(size);
      draws.forEach(({ at, from, width }, draw) => swap(order, at, from + scale.choiceOf(run[draw], width)));
      return order;
    },
    write(wanted, run) {
      const order = range(size);
      return draws.map(({ at, from, width }, draw) => {
        const other = order.indexOf(wanted[at]!);
        swap(order, at, other);
        return scale.choosing(run[draw], other - from, width);
      });
    },
  };
}

/** Takes a random card out of what is left, again and again. */
function splicingAlgorithm(size: number, scale: Scale): ShuffleAlgorithm {
  return {
    size,
    read(run) {
      const left = range(size);
      return range(size).map((draw) => left.splice(scale.choiceOf(run[draw], left.length), 1)[0]!);
    },
    write(wanted, run) {
      const left = range(size);
      return wanted.slice(0, -1).map((item, draw) => {
        const at = left.indexOf(item);
        left.splice(at, 1);
        return scale.choosing(run[draw], at, size - draw);
      });
    },
  };
}

/** Takes only so many random cards out of a bag, which is never shuffled. */
export function bagAlgorithm(size: number, dealt: number): ShuffleAlgorithm {
  const whole = splicingAlgorithm(size, BY_PRODUCT);
  return {
    size,
    dealt,
    read: (run) => whole.read(run.slice(0, dealt)),
    write: (wanted, run) => whole.write(wanted, run).slice(0, dealt),
  };
}

/** A downward loop that fills an array with numbers first, and so uses the last one drawn first. */
function drawnInAdvance(algorithm: ShuffleAlgorithm): ShuffleAlgorithm {
  const inOrderOfUse = (run: readonly Outcome[]): Outcome[] => run.slice(0, algorithm.size - 1).reverse();
  return {
    size: algorithm.size,
    read: (run) => algorithm.read(inOrderOfUse(run)),
    write: (wanted, run) => algorithm.write(wanted, inOrderOfUse(run)).reverse(),
  };
}

/** Swaps each card from place `first` on with one at or before it. */
function growingAlgorithm(size: number, first: number): ShuffleAlgorithm {
  const places = range(size).slice(first);
  return {
    size,
    read(run) {
      const order = range(size);
      places.forEach((at, draw) => swap(order, at, BY_PRODUCT.choiceOf(run[draw], at + 1)));
      return order;
    },
    write(wanted, run) {
      // Undone from the end: the last card was swapped to wherever it lies.
      const order = [...wanted];
      const undone = places.toReversed().map((at) => {
        const other = order.indexOf(at);
        swap(order, at, other);
        return BY_PRODUCT.choosing(run[at - first], other, at + 1);
      });
      return undone.toReversed();
    },
  };
}

/** Gives each card a random key and sorts by it. */
function sortingAlgorithm(size: number): ShuffleAlgorithm {
  return {
    size,
    read: (run) => range(size).toSorted((a, b) => fractionOf(run[a]) - fractionOf(run[b])),
    write: (wanted, run) =>
      range(size).map((item) => BY_PRODUCT.choosing(run[item], wanted.indexOf(item), size)),
  };
}

/** `sort(() => Math.random() - 0.5)`, or with the other sign. Our own `sort` asks the same questions as the engine's. */
function tossingAlgorithm(size: number, sign: 1 | -1): ShuffleAlgorithm {
  const sorted = (run: readonly Outcome[]): { order: number[]; draws: number } => {
    let draws = 0;
    const order = range(size).sort(() => sign * (fractionOf(run[draws++]) - 0.5));
    return { order, draws };
  };
  return {
    size,
    drawsIn: (run) => sorted(run).draws,
    read: (run) => sorted(run).order,
    write(wanted, run) {
      const places: number[] = [];
      const tosses: Outcome[] = [];
      wanted.forEach((item, place) => (places[item] = place));
      range(size).sort((a, b) => {
        const gap = places[a]! - places[b]!;
        tosses.push(BY_PRODUCT.choosing(run[0], Number(gap * sign > 0), 2));
        return gap;
      });
      return tosses;
    },
  };
}

/** Swaps two random cards, again and again. Only the first swaps are rewritten, which is enough for any order. */
function pairSwappingAlgorithm(size: number, draws: number): ShuffleAlgorithm {
  const swaps = draws >> 1;
  const rewritten = Math.min(swaps, size - 1);
  const swapAt = (order: number[], run: readonly Outcome[], at: number): void =>
    swap(order, BY_PRODUCT.choiceOf(run[2 * at], size), BY_PRODUCT.choiceOf(run[2 * at + 1], size));
  return {
    size,
    read(run) {
      const order = range(size);
      for (let at = 0; at < swaps; at++) swapAt(order, run, at);
      return order;
    },
    write(wanted, run) {
      const [order, early] = [range(size), [...wanted]];
      for (let at = swaps - 1; at >= rewritten; at--) swapAt(early, run, at);
      const choices = range(size).flatMap((place) => {
        const other = order.indexOf(early[place]!);
        swap(order, place, other);
        return other === place ? [] : [place, other];
      });
      return range(2 * swaps).map((draw) =>
        draw < 2 * rewritten || !run[draw]
          ? BY_PRODUCT.choosing(run[draw], choices[draw] ?? 0, size)
          : run[draw],
      );
    },
  };
}

export function fractionOf(outcome: Outcome | undefined): number {
  if (outcome === undefined || 'shuffle' in outcome) return 0;
  return 'int' in outcome ? (outcome.int + 0.5) / outcome.of : outcome.float;
}
