// The ways in which engines shuffle, sound and faulty, as they show in what is asked of chance. Each can be run without
// the engine, so its bias is known and not estimated from deals.
import { type Outcome, redraw } from '../engine/trace.js';
import { type Chance, stream } from '../support/chance.js';
import { countEach, range, sum, swap } from '../support/lists.js';
import { BY_PRODUCT, BY_REMAINDER, fractionOf } from './algorithms.js';

/** For each place, the odds that each card comes to it. */
export type Odds = readonly (readonly number[])[];

/** What is wrong with a way of shuffling. */
export interface Slip {
  /** It goes on from "the shuffle". */
  readonly name: string;
  odds(): Odds;
}

/** A guess at what a run of draws is for: to shuffle so many cards in one way. */
export interface Method {
  readonly size: number;
  readonly run: readonly Outcome[];
  /** Two runs of which it would make the same order. */
  twins(chance: Chance): [readonly Outcome[], readonly Outcome[]];
  /** Draws of which it would make an order that is only just another. */
  nudged(chance: Chance): Outcome[];
  /** If it takes more draws or fewer, as they fall: a whole run of another length. */
  readonly otherRun?: (chance: Chance) => Outcome[];
  readonly slip?: Slip | undefined;
  /** A sound loop asks for just what a faulty one over one more card does. This is the slip if it is that one. */
  readonly slipIfOneMore?: Slip;
  /** It leaves two cards in order, which is no slip if nothing goes by their order. */
  readonly stopsEarly?: boolean;
}

/** How a loop makes a choice among `width` out of one number, and the slip if that favours some. */
interface Scale {
  readonly choiceOf: (outcome: Outcome, width: number) => number;
  readonly slip: (like: Outcome) => string;
}

const unevenly = (like: Outcome): string =>
  `makes each choice out of only ${'of' in like ? like.of : 'a few'} values, which favours some places`;

const SCALES: readonly Scale[] = [
  { choiceOf: (outcome, width) => BY_PRODUCT.choiceOf(outcome, width), slip: unevenly },
  { choiceOf: (outcome, width) => BY_REMAINDER.choiceOf(outcome, width), slip: unevenly },
  {
    choiceOf: (outcome, width) => Math.round(fractionOf(outcome) * (width - 1)),
    slip: () => 'rounds each random number where it should round down, which halves the odds of the two ends',
  },
];

/** A loop swaps the card in place `at` with one of the first `width`. */
interface Swap {
  readonly at: number;
  readonly width: number;
}

const falling = (size: number): Swap[] =>
  range(size - 1).map((draw) => ({ at: size - 1 - draw, width: size - draw }));
const rising = (size: number): Swap[] => falling(size).reverse();
const withAny = (size: number, draws: number, width: number): Swap[] =>
  range(draws).map((draw) => ({ at: size - 1 - draw, width }));

/** The draws of a loop over fewer cards may as well be dice, or the choice of a dealer. */
export const SURELY_A_PILE = 8;

const WITH_ANY = 'swaps each card with any card of the pile, and not with one that is still to be placed';

/** Every way in which the first of these outcomes could shuffle so many cards, the likeliest first. */
export function methodsFor(size: number, outcomes: readonly Outcome[]): Method[] {
  const declared = outcomes.findIndex((outcome) => 'shuffle' in outcome);
  const run = declared < 0 ? outcomes : outcomes.slice(0, declared);
  const [first] = run;
  if (!first) return [];
  // With a bound that fits, every scale makes the same choice. Nobody takes the remainder of a fraction.
  const isExact = 'of' in first && first.of <= size;
  const scales = isExact ? SCALES.slice(0, 1) : SCALES.filter((_, at) => 'of' in first || at !== 1);
  const loops = scales.flatMap((scale) => {
    const loop = (swaps: readonly Swap[], slip?: string): Method | undefined =>
      swapping(size, run, swaps, scale, slip);
    const early =
      size < SURELY_A_PILE ? undefined : loop(falling(size).slice(0, -1), 'stops one card too soon');
    return [
      loop(falling(size)),
      loop(rising(size)),
      early && { ...early, stopsEarly: true },
      pairSwapping(size, run, scale),
      ...[size, size - 1].map((draws) => loop(withAny(size, draws, size), WITH_ANY)),
      loop(withAny(size, size, size - 1), WITH_ANY),
    ];
  });
  const tosses = TOSSES.map((goesFirst) => tossing(size, run, goesFirst));
  return [...tosses, loops[0], sorting(size, run), ...loops.slice(1)].filter(
    (method) => method !== undefined,
  );
}

/** A call to `chance.shuffle`. */
export function declaredMethod(order: readonly number[]): Method {
  return {
    size: order.length,
    run: [{ shuffle: order }],
    twins: () => [[], []],
    nudged(chance) {
      const shuffle = [...order];
      swap(shuffle, chance.int(order.length), chance.int(order.length));
      return [{ shuffle }];
    },
  };
}

/** The numbers that a word of 32 bits, or a fraction, stands for are too many to count, and fine enough not to. */
const MOST_COUNTED = 2 ** 16;

/** A loop that makes one choice from each draw. */
function choosing(
  size: number,
  whole: readonly Outcome[],
  widths: readonly number[],
  { choiceOf }: Scale,
): Method | undefined {
  const run = whole.slice(0, widths.length);
  const bounds = run.map((outcome) => ('of' in outcome ? outcome.of : Infinity));
  // A bound is the width itself, or else it is that of a byte or a word, and the same for every draw.
  const fits =
    bounds.every((bound, at) => bound === widths[at]) ||
    bounds.every((bound) => bound === bounds[0] && bound > 2 * size);
  if (run.length < widths.length || !fits) return undefined;
  /** A draw whose choice is so many steps from this one's. */
  const near = (like: Outcome, at: number, steps: number, chance: Chance): Outcome => {
    const width = widths[at]!;
    const choice = choiceOf(like, width);
    const wanted = choice + steps < width ? choice + steps : choice - steps;
    if (bounds[at] === width) return { int: wanted, of: width };
    for (;;) {
      const outcome = redraw(like, chance);
      if (choiceOf(outcome, width) === wanted) return outcome;
    }
  };
  return {
    size,
    run,
    twins(chance) {
      const one = run.map((outcome) => redraw(outcome, chance));
      return [one, one.map((outcome, at) => near(outcome, at, 0, chance))];
    },
    nudged(chance) {
      const at = chance.int(run.length);
      return run.with(at, near(run[at]!, at, 1, chance));
    },
  };
}

function swapping(
  size: number,
  run: readonly Outcome[],
  swaps: readonly Swap[],
  scale: Scale,
  ownSlip?: string,
): Method | undefined {
  const widths = swaps.map(({ width }) => width);
  const method = choosing(size, run, widths, scale);
  if (!method) return undefined;
  const first = run[0]!;
  const isEven = scale !== SCALES[2] && !('of' in first && first.of > size && first.of <= MOST_COUNTED);
  const name = ownSlip ?? (isEven ? undefined : scale.slip(first));
  const slip = name === undefined ? undefined : { name, odds: () => oddsOfSwaps(size, swaps, scale, first) };
  if (ownSlip !== undefined) return { ...method, slip };
  const short = [...swaps, { width: 1 }].map(({ width }) => ({ at: width, width }));
  const slipIfOneMore = {
    name: 'picks from a range that is one too short, so that a card never stays in its place',
    odds: () =>
      oddsOfSwaps(
        size + 1,
        short.toSorted((a, b) => b.at - a.at),
        scale,
        first,
      ),
  };
  return { ...method, slip, slipIfOneMore };
}

function oddsOfSwaps(size: number, swaps: readonly Swap[], scale: Scale, like: Outcome): Odds {
  const odds = unshuffled(size);
  for (const { at, width } of swaps) {
    const leaving = odds[at]!;
    const coming = range(size).map(() => 0);
    for (const [place, share] of oddsOfChoices(width, scale, like).entries()) {
      const there = odds[place]!;
      for (let card = 0; card < size; card++) {
        coming[card]! += share * there[card]!;
        if (place !== at) there[card]! += share * (leaving[card]! - there[card]!);
      }
    }
    odds[at] = coming;
  }
  return odds;
}

function oddsOfChoices(width: number, scale: Scale, like: Outcome): number[] {
  const isCounted = 'of' in like && like.of > 2 * width && like.of <= MOST_COUNTED;
  if (!isCounted && scale !== SCALES[2]) return range(width).map(() => 1 / width);
  // Rounding parts the fractions at the odd multiples of this.
  const of = isCounted ? like.of : 2 * Math.max(1, width - 1);
  const times = countEach(range(of).map((int) => scale.choiceOf({ int, of }, width)));
  return range(width).map((choice) => (times.get(choice) ?? 0) / of);
}

function unshuffled(size: number): number[][] {
  return range(size).map((place) => range(size).map((card) => Number(card === place)));
}

/** Swaps two random cards, again and again. */
function pairSwapping(size: number, whole: readonly Outcome[], scale: Scale): Method | undefined {
  const isOfLoop = (outcome: Outcome): boolean => !('of' in outcome) || outcome.of >= size;
  const swaps = (whole.findLastIndex(isOfLoop) + 1) >> 1;
  const widths = range(2 * swaps).map(() => size);
  const method = swaps > 2 ? choosing(size, whole, widths, scale) : undefined;
  const stays = (1 - 2 / size) ** swaps;
  return (
    method && {
      ...method,
      twins(chance) {
        const [one, other] = method.twins(chance);
        // It does not matter which of a pair is picked first.
        return [one, other.map((_, at) => other[at ^ 1]!)];
      },
      slip: {
        name: `swaps only ${swaps} random pairs, which leaves too many cards where they were`,
        odds: () => unshuffled(size).map((row) => row.map((own) => stays * own + (1 - stays) / size)),
      },
    }
  );
}

/** Gives each card a random key, and sorts by it. Keys that often tie are not known here. */
function sorting(size: number, whole: readonly Outcome[]): Method | undefined {
  const run = whole.slice(0, size);
  if (run.length < size || run.some((key) => 'of' in key && key.of < 100 * size ** 2)) return undefined;
  const byKey = (a: Outcome, b: Outcome): number => fractionOf(a) - fractionOf(b);
  const sorted = run.toSorted(byKey);
  const ranked = (keys: readonly Outcome[]): Outcome[] => run.map((key) => keys[sorted.indexOf(key)]!);
  return {
    size,
    run,
    twins: (chance) => [run, ranked(run.map((key) => redraw(key, chance)).sort(byKey))],
    nudged(chance) {
      const keys = [...sorted];
      const rank = chance.int(size - 1);
      swap(keys, rank, rank + 1);
      return ranked(keys);
    },
  };
}

/** When a comparator that tosses a coin, or picks one of -1, 0 and 1, gives a negative number. */
const TOSSES: readonly ((fraction: number) => boolean)[] = [
  (fraction) => fraction < 1 / 2,
  (fraction) => fraction > 1 / 2,
  (fraction) => fraction < 1 / 3,
  (fraction) => fraction > 2 / 3,
];
/** For each card. Such a sort is out by far more than the error of so many. */
const SORTS_TRIED = 300;

/** `sort(() => Math.random() - 0.5)`. Our own `sort` asks the same questions as the engine's. */
function tossing(
  size: number,
  whole: readonly Outcome[],
  goesFirst: (typeof TOSSES)[number],
): Method | undefined {
  const sortBy = (toss: () => number): number[] => range(size).sort(() => (goesFirst(toss()) ? -1 : 1));
  const isHeads = (outcome: Outcome): boolean => goesFirst(fractionOf(outcome));
  let draws = 0;
  sortBy(() => fractionOf(whole[draws++]));
  const run = whole.slice(0, draws);
  const bounds = new Set(run.map((outcome) => ('of' in outcome ? outcome.of : Infinity)));
  if (draws > whole.length || bounds.size > 1 || bounds.has(1)) return undefined;
  const tossAgain = (outcome: Outcome, heads: boolean, chance: Chance): Outcome => {
    for (;;) {
      const other = redraw(outcome, chance);
      if (isHeads(other) === heads) return other;
    }
  };
  const odds = (): Odds => {
    const { float } = stream(0, 0, 0);
    const sorts = Math.min(size, 52) * SORTS_TRIED;
    const shares = range(size).map(() => range(size).map(() => 0));
    for (let left = sorts; left > 0; left--)
      sortBy(float).forEach((card, place) => (shares[place]![card]! += 1 / sorts));
    return shares;
  };
  return {
    size,
    run,
    twins: (chance) => [run, run.map((outcome) => tossAgain(outcome, isHeads(outcome), chance))],
    nudged(chance) {
      const at = chance.int(draws);
      return run.with(at, tossAgain(run[at]!, !isHeads(run[at]!), chance));
    },
    otherRun(chance) {
      const other: Outcome[] = [];
      for (let tries = size; tries > 0 && (other.length === 0 || other.length === draws); tries--) {
        other.length = 0;
        sortBy(() => fractionOf(other[other.push(redraw(run[0]!, chance)) - 1]));
      }
      return other;
    },
    slip: { name: 'sorts with a comparator that answers at random', odds },
  };
}

/** The odds after one shuffle and then another. */
export function composed(first: Odds, second: Odds): Odds {
  return second.map((row) =>
    row.map((_, card) => sum(row.map((share, from) => share * first[from]![card]!))),
  );
}
