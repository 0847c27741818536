import { type Chance, odds, pick } from '../support/chance.js';
import { groupBy, range, sum } from '../support/lists.js';
import {
  ACE,
  aceLow,
  areDistinct,
  type Card,
  type Cards,
  filledOut,
  KING,
  neighbourOf,
  pipsOf,
  runOf,
  setOf,
  SUITS,
} from './cards.js';
import { cards, type HouseRule, inWords, number, oneOf, type Rule, truth } from './rule.js';

type House = {
  /** Whether an ace may also follow a king. */
  readonly ace: 'low' | 'either';
};

const ace: HouseRule<House['ace']> = { field: oneOf('low', 'either'), usual: ['low', 'either'] };

function isSet(held: Cards): boolean {
  return held.length >= 3 && held.every(({ rank }) => rank === held[0]!.rank);
}

function isSuited(held: Cards): boolean {
  return held.every(({ suit }) => suit === held[0]!.suit);
}

function areInARow(ranks: readonly number[]): boolean {
  return new Set(ranks).size === ranks.length && Math.max(...ranks) - Math.min(...ranks) === ranks.length - 1;
}

function isRun(held: Cards, house: House['ace']): boolean {
  if (held.length < 3 || !isSuited(held)) return false;
  return areInARow(held.map(aceLow)) || (house === 'either' && areInARow(held.map(({ rank }) => rank)));
}

function hasRanks(held: Cards, ...ranks: number[]): boolean {
  return SUITS.some((suit) =>
    ranks.every((rank) => held.some((card) => card.rank === rank && card.suit === suit)),
  );
}

function whyMeldOrNot(held: Cards, house: House['ace']): string {
  if (held.length < 3) return 'a meld has three cards or more';
  if (isSet(held)) return 'three or more of a rank are a meld';
  if (isRun(held, house)) return 'three or more of a suit in a row are a meld';
  if (!isSuited(held)) return 'the cards are neither of one rank nor of one suit';
  if (isRun(held, 'either')) return 'the ace is low, so it does not follow the king';
  return hasRanks(held, KING, ACE, 2) ? 'no run turns the corner' : 'the ranks do not follow each other';
}

function plantedMeld(chance: Chance): Card[] {
  if (odds(chance, 0.35)) return setOf(chance, 3 + chance.int(2), odds(chance, 0.3) ? ACE : undefined);
  const length = pick(chance, [3, 3, 3, 4, 4, 5, 6, 7, 3 + chance.int(11)]);
  // It often lies at or across the corner.
  const lowest = odds(chance, 0.4) ? ACE + 13 - chance.int(length) : undefined;
  return runOf(chance, length, pick(chance, SUITS), lowest);
}

const meld: Rule<{ cards: Cards }, { valid: boolean }, House> = {
  facts: { cards: cards() },
  houseRules: { ace },
  answer: { valid: truth },

  judge({ cards: held, ace: house }) {
    const valid = isSet(held) || isRun(held, house);
    return {
      answer: valid,
      // With several packs, some rulebooks let a set repeat a suit and some do not.
      accepts: (given) => given === valid || (isSet(held) && !areDistinct(held)),
      reason: () => whyMeldOrNot(held, house),
    };
  },

  hardCases: ({ cards: held }) => ({
    'a set of four': isSet(held) && held.length === 4,
    'a run from the ace': isRun(held, 'low') && hasRanks(held, ACE, 2),
    'an ace after the king': isRun(held, 'either') && hasRanks(held, KING, ACE),
    'a run round the corner': isSuited(held) && hasRanks(held, KING, ACE, 2),
    'a run of seven': isRun(held, 'low') && held.length >= 7,
  }),

  generate(chance) {
    const held = plantedMeld(chance);
    // Half are spoilt: by one card too few, one too many, or another in place of one.
    if (odds(chance, 0.3)) held.splice(chance.int(held.length), 1);
    if (odds(chance, 0.3)) held.push(neighbourOf(chance, held));
    return { cards: chance.shuffle(held) };
  },
  canArise: ({ cards: held }) => held.length > 0 && areDistinct(held),
};

/** Every meld in a hand, as a bit for each of its places, since two cards may be equal. */
function meldsIn(hand: Cards, house: House['ace'], setsRepeatSuits = true): number[] {
  const melds: number[] = [];
  const extendRun = (meld: number, length: number, { suit }: Card, rank: number): void => {
    if (length >= 3) melds.push(meld);
    if (rank === (house === 'low' ? KING : ACE)) return;
    hand.forEach((next, at) => {
      if (next.suit === suit && next.rank === rank + 1)
        extendRun(meld | (1 << at), length + 1, next, next.rank);
    });
  };
  const extendSet = (meld: number, length: number, last: number): void => {
    if (length >= 3 && (setsRepeatSuits || areDistinct(cardsAt(hand, meld)))) melds.push(meld);
    for (let at = last + 1; at < hand.length; at++)
      if (hand[at]!.rank === hand[last]!.rank) extendSet(meld | (1 << at), length + 1, at);
  };
  hand.forEach((first, at) => {
    extendRun(1 << at, 1, first, aceLow(first));
    extendSet(1 << at, 1, at);
  });
  return melds;
}

function cardsAt(hand: Cards, places: number): Card[] {
  return hand.filter((_, at) => places & (1 << at));
}

interface Melding {
  readonly melds: readonly number[];
  readonly points: number;
}

/** Of all the ways to lay down melds that share no card, the one that leaves the fewest points. */
function bestMelding(hand: Cards, melds: readonly number[], laid = 0): Melding {
  let best: Melding = { melds: [], points: sum(cardsAt(hand, ~laid).map(pipsOf)) };
  melds.forEach((first, at) => {
    const rest = bestMelding(
      hand,
      melds.slice(at + 1).filter((other) => !(other & first)),
      laid | first,
    );
    if (rest.points < best.points) best = { melds: [first, ...rest.melds], points: rest.points };
  });
  return best;
}

const deadwood: Rule<{ hand: Cards }, { points: number }, House> = {
  facts: { hand: cards(0, 11) },
  houseRules: { ace },
  answer: { points: number },

  judge({ hand, ace: house }) {
    const { melds, points } = bestMelding(hand, meldsIn(hand, house));
    const shown = (places: number): string =>
      cardsAt(hand, places)
        .sort((a, b) => aceLow(a) - aceLow(b))
        .join(' ');
    return {
      answer: points,
      accepts: (given) => given === points || given === bestMelding(hand, meldsIn(hand, house, false)).points,
      reason: () =>
        (melds.length === 0
          ? `no cards meld, so they all count, for ${points}`
          : `melding ${inWords(melds.map(shown))} leaves ${points > 0 ? `${shown(~sum(melds))}, for ${points}` : 'nothing'}`) +
        (hand.length === 11 ? '; all eleven count, with no discard' : ''),
    };
  },

  hardCases({ hand, ace: house }) {
    const melds = meldsIn(hand, house);
    const sorts = groupBy(melds, (places) => isSet(cardsAt(hand, places)));
    const crossed = (sorts.get(true) ?? []).filter((set) => sorts.get(false)?.some((run) => run & set));
    return {
      'overlapping melds': crossed.length > 0,
      'a set of four that a run needs': crossed.some((set) => cardsAt(hand, set).length === 4),
      'a run of seven': melds.some((places) => cardsAt(hand, places).length >= 7),
      'a queen, king and ace of a suit': hasRanks(hand, KING - 1, KING, ACE),
      'a king, ace and two of a suit': hasRanks(hand, KING, ACE, 2),
    };
  },

  generate(chance) {
    const planted = plantedMeld(chance);
    // Each further meld goes through a card that is there.
    for (const _ of range(chance.int(4))) {
      const { rank, suit } = pick(chance, planted);
      const size = 3 + chance.int(2);
      planted.push(
        ...(odds(chance, 0.5)
          ? setOf(chance, size, rank)
          : runOf(chance, size, suit, rank + 13 - chance.int(size))),
      );
    }
    const size = pick(chance, [10, 10, 10, 11, 7, 1 + chance.int(11)]);
    return { hand: chance.shuffle(filledOut(chance, planted, size)) };
  },
  canArise: ({ hand }) => hand.length > 0 && areDistinct(hand),
};

export const RUMMY = { 'rummy.meld': meld, 'rummy.deadwood': deadwood };
