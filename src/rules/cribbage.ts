import { type Chance, odds, pick } from '../support/chance.js';
import { UsageError } from '../support/errors.js';
import { range, sum } from '../support/lists.js';
import {
  aceLow,
  areDistinct,
  type Card,
  cardOf,
  type Cards,
  filledOut,
  JACK,
  KING,
  PACK,
  pipsOf,
  runOf,
  setOf,
  SUITS,
  wordFor,
} from './cards.js';
import { card, cards, inWords, listOf, number, optional, record, type Rule, truth } from './rule.js';

type Show = {
  readonly hand: Cards;
  readonly starter: Card;
  readonly crib?: boolean | undefined;
};

type Facts = {
  /** The cards of this count, ending with the one just played. */
  readonly pile?: Cards | undefined;
  /** Nobody can play on. */
  readonly last?: boolean | undefined;
  readonly shows?: readonly Show[] | undefined;
};

/** What some cards have that scores. */
interface Combinations {
  readonly fifteens: number;
  readonly pairs: number;
  /** The length of each run. */
  readonly runs: readonly number[];
  /** How many cards it has, or 0. */
  readonly flush?: number;
  readonly hasNobs?: boolean;
  readonly isThirtyOne?: boolean;
  readonly isLastCard?: boolean;
}

function pointsFor({
  fifteens,
  pairs,
  runs,
  flush = 0,
  hasNobs,
  isThirtyOne,
  isLastCard,
}: Combinations): number {
  return (
    2 * fifteens + 2 * pairs + sum(runs) + flush + (hasNobs ? 1 : 0) + (isThirtyOne ? 2 : isLastCard ? 1 : 0)
  );
}

function inShow({ hand, starter, crib }: Show): Combinations {
  const all = [...hand, starter];
  // By rank from the ace, with none before it or after the king.
  const copies = new Array<number>(KING + 2).fill(0);
  for (const each of all) copies[aceLow(each)]!++;
  const isFlush = hand.every(({ suit }) => suit === hand[0]!.suit);
  return {
    fifteens: waysToMake(15, all.map(pipsOf)),
    pairs: sum(copies.map(pairsAmong)),
    runs: runsIn(copies),
    flush: !isFlush ? 0 : starter.suit === hand[0]!.suit ? 5 : crib ? 0 : 4,
    hasNobs: hand.includes(cardOf(JACK, starter.suit!)),
  };
}

function waysToMake(total: number, pips: readonly number[], from = 0): number {
  if (total <= 0 || from === pips.length) return total === 0 ? 1 : 0;
  return waysToMake(total - pips[from]!, pips, from + 1) + waysToMake(total, pips, from + 1);
}

function pairsAmong(alike: number): number {
  return (alike * (alike - 1)) / 2;
}

/** Three ranks or more in a row make a run for each way of taking one card of each. Five cards have one such row at most. */
function runsIn(copies: readonly number[]): number[] {
  let [length, ways] = [0, 1];
  for (const alike of copies) {
    if (alike === 0 && length >= 3) return range(ways).map(() => length);
    [length, ways] = alike === 0 ? [0, 1] : [length + 1, ways * alike];
  }
  return [];
}

/** Only what ends with the card just played scores. */
function inPlay(pile: Cards, isLastCard = false): Combinations {
  const count = countOf(pile);
  const ranks = pile.map(aceLow).reverse();
  const unlike = ranks.findIndex((rank) => rank !== ranks[0]);
  const isRun = (size: number): boolean => {
    const top = ranks.slice(0, size);
    return new Set(top).size === size && Math.max(...top) - Math.min(...top) === size - 1;
  };
  return {
    fifteens: count === 15 ? 1 : 0,
    pairs: pairsAmong(unlike < 0 ? ranks.length : unlike),
    runs: [7, 6, 5, 4, 3].filter(isRun).slice(0, 1),
    isThirtyOne: count === 31,
    isLastCard,
  };
}

function countOf(pile: Cards): number {
  return sum(pile.map(pipsOf));
}

function wordsFor(made: Combinations): string {
  const { fifteens, pairs, runs, flush, hasNobs, isThirtyOne, isLastCard } = made;
  const some = (count: number, thing: string): string =>
    count > 1 ? `${wordFor(count)} ${thing}s` : `a ${thing}`;
  const parts = [
    fifteens > 0 && `fifteen ${2 * fifteens}`,
    pairs > 0 && some(pairs, 'pair'),
    runs.length > 0 && `${some(runs.length, 'run')} of ${wordFor(runs[0]!)}`,
    flush && `a flush of ${wordFor(flush)}`,
    hasNobs && 'nobs',
    isThirtyOne ? 'thirty-one' : isLastCard && 'the last card',
  ].filter((part) => typeof part === 'string');
  if (parts.length === 0) return 'nothing scores';
  const aside = isThirtyOne && isLastCard ? ', with nothing more for the last card' : '';
  return `${inWords(parts)} ${parts.length > 1 || pairs + runs.length > 1 ? 'make' : 'makes'} ${pointsFor(made)}${aside}`;
}

function combinationsIn({ pile, last, shows = [] }: Facts): Combinations[] {
  return [...(pile || last ? [inPlay(pile ?? [], last)] : []), ...shows.map(inShow)];
}

function isFlushOfFourInCrib(show: Show): boolean {
  return show.crib === true && inShow({ ...show, crib: false }).flush === 4;
}

/** One pile or one show, since a function seldom scores both. */
type Dealt =
  | { pile: Cards; last: boolean; shows?: undefined }
  | { shows: readonly (Show & { crib: boolean })[]; pile?: undefined; last?: undefined };

const points: Rule<Facts, { points: number }, object, Dealt> = {
  facts: {
    pile: optional(cards()),
    last: optional(truth),
    shows: optional(listOf(record<Show>({ hand: cards(4, 4), starter: card, crib: optional(truth) }))),
  },
  answer: { points: number },

  judge(facts) {
    const { pile, last, shows } = facts;
    if ((pile ?? last ?? shows) === undefined) throw new UsageError('it needs a pile, last or shows');
    if (pile && countOf(pile) > 31)
      throw new UsageError(`the pile ${pile.join(' ')} counts over 31; give only the cards of this count`);
    const made = combinationsIn(facts);
    const aside = (): string[] =>
      shows?.some(isFlushOfFourInCrib) ? ['a flush of four does not count in the crib'] : [];
    return {
      answer: sum(made.map(pointsFor)),
      reason: () => [...made.map(wordsFor), ...aside()].join('; ') || 'nothing scores',
    };
  },

  hardCases({ pile, last, shows = [] }) {
    const played = pile && inPlay(pile, last);
    const shown = shows.map(inShow);
    return {
      ...(played && {
        'thirty-one': played.isThirtyOne,
        'the last card making fifteen': last === true && played.fifteens > 0,
        'four of a kind in play': played.pairs === 6,
        'a run of seven': played.runs[0] === 7,
      }),
      ...(shows.length > 0 && {
        'a double run': shown.some(({ runs }) => runs.length > 1),
        'a flush of five': shown.some(({ flush }) => flush === 5),
        nobs: shown.some(({ hasNobs }) => hasNobs),
        'the hand of 29': shown.some((made) => pointsFor(made) === 29),
      }),
      ...(shows.some(({ crib }) => crib) && {
        'a flush of four in the crib': shows.some(isFlushOfFourInCrib),
      }),
    };
  },

  generate(chance) {
    if (odds(chance, 0.5)) return { shows: [showOf(chance)] };
    const pile = pileOf(chance);
    return { pile, last: countOf(pile) === 31 || odds(chance, 0.3) };
  },

  canArise({ pile, last, shows }) {
    if (pile) return pile.length > 0 && countOf(pile) <= (last ? 31 : 30) && areDistinct(pile);
    return (
      shows.length === 1 &&
      shows.every(({ hand, starter }) => hand.length === 4 && areDistinct([...hand, starter]))
    );
  },
  runs: 20_000,
};

function showOf(chance: Chance): Show & { crib: boolean } {
  const suit = pick(chance, SUITS);
  const crib = odds(chance, 0.4);
  const plants = [
    () => runOf(chance, 3 + chance.int(3), pick(chance, [suit, undefined])),
    () => [...runOf(chance, 3), ...setOf(chance, 2)],
    () => setOf(chance, 2 + chance.int(3)),
    () => [...setOf(chance, 1 + chance.int(4), 5), cardOf(JACK, suit)],
    () => chance.shuffle(runOf(chance, 13, suit)).slice(0, 4 + chance.int(2)),
    () => chance.shuffle(PACK.filter((each) => pipsOf(each) <= 5)),
    () => chance.shuffle(PACK),
  ];
  const best = [cardOf(5, suit), cardOf(JACK, suit), ...setOf(chance, 4, 5)];
  const planted = filledOut(chance, odds(chance, 0.01) ? best : pick(chance, plants)(), 5);
  // The starter is the card that was planted first, or last, or any.
  const [starter, ...hand] = pick(chance, [planted, planted.toReversed(), chance.shuffle(planted)]);
  return { hand: chance.shuffle(hand), starter: starter!, crib };
}

/** It ends with a run or a set, which may be broken. What comes before it often brings the count to 15 or 31. */
function pileOf(chance: Chance): Cards {
  const length = 2 + chance.int(6);
  const end = pick(chance, [
    () =>
      chance.shuffle(runOf(chance, length, undefined, length > 4 ? 1 + chance.int(8 - length) : undefined)),
    () => setOf(chance, 1 + chance.int(4), 1 + chance.int(10)),
    () => filledOut(chance, [cardOf(1 + chance.int(6), pick(chance, SUITS))], length),
  ])();
  if (odds(chance, 0.25))
    end.splice(chance.int(end.length), 0, filledOut(chance, end, end.length + 1).at(-1)!);
  const goal = pick(chance, [0, 15, 31, chance.int(32)]);
  for (let left = goal - countOf(end); left > 0; left -= pipsOf(end[0]!))
    end.unshift(
      pick(
        chance,
        PACK.filter((each) => pipsOf(each) <= left),
      ),
    );
  return end;
}

export const CRIBBAGE = { 'cribbage.points': points };
