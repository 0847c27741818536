// Following suit and taking tricks, as in Whist, Hearts, Spades, Bridge, Euchre and Skat.
import { type Chance, odds, pick } from '../support/chance.js';
import { UsageError } from '../support/errors.js';
import { range } from '../support/lists.js';
import {
  areDistinct,
  type Card,
  cardOf,
  type Cards,
  JACK,
  letterOf,
  PACK,
  rankIn,
  type Suit,
  suitName,
  SUITS,
  THE_JOKER,
} from './cards.js';
import {
  cardOrJoker,
  type Field,
  haveSameItems,
  listOf,
  number,
  optional,
  type Rule,
  suit,
  truth,
  unreadable,
} from './rule.js';

type House = {
  readonly bowers: boolean;
  /** Cards that are trumps whatever their suit, highest first. */
  readonly trumps: Cards;
};

type Trump = {
  readonly trump?: Suit | undefined;
};

const SAME_COLOUR = { C: 'S', S: 'C', D: 'H', H: 'D' } as const;
const SKAT_JACKS = (['C', 'S', 'H', 'D'] as const).map((each) => cardOf(JACK, each));
const houseRules = {
  bowers: { field: truth, usual: [false, true] },
  trumps: { field: listOf(cardOrJoker), usual: [[], SKAT_JACKS] },
};

/** The trumps that rank above the rest of their suit, highest first. */
function topTrumps({ trump, bowers, trumps }: Trump & House): Cards {
  return bowers && trump ? [...trumps, cardOf(JACK, trump), cardOf(JACK, SAME_COLOUR[trump])] : trumps;
}

/** Gives the suit that a card belongs to in play. */
function suitsIn(facts: Trump & House): (card: Card) => Suit | 'trumps' {
  const top = topTrumps(facts);
  return (card) => {
    if (top.includes(card)) return 'trumps';
    if (card === THE_JOKER)
      throw new UsageError("a joker has no suit; if it is a trump, list 'Jk' in trumps");
    return card.suit === facts.trump ? 'trumps' : card.suit!;
  };
}

function nameOf(led: Suit | 'trumps'): string {
  return led === 'trumps' ? led : suitName(led);
}

/** A word on each of these cards that is a trump though it is of another suit. */
function asideOn(held: Cards, facts: Trump & House): string {
  const strays = held.filter((card) => topTrumps(facts).includes(card) && card.suit !== facts.trump);
  return strays.map((card) => `; ${card.label} counts as a trump`).join('');
}

/** With the bowers there is always a trump suit. */
function trumpOf(chance: Chance, { bowers }: House): Trump {
  return bowers || odds(chance, 0.8) ? { trump: pick(chance, SUITS) } : {};
}

/** Different cards, often from the short pack of Euchre or of Skat, with many of one suit and many top trumps. */
function cardsOf(chance: Chance, size: number, facts: Trump & House, pack = PACK): Card[] {
  const lowest = size > 20 ? 2 : pick(chance, [2, 2, 7, 9, 9]);
  const short = pack.filter(({ rank }) => rank >= lowest);
  const often = pick(chance, SUITS);
  const special = [...topTrumps(facts), ...short.filter(({ rank }) => rank === JACK)];
  const piles = [short, short, short.filter((card) => card.suit === often), special].filter(
    ({ length }) => length > 0,
  );
  const dealt = new Set<Card>();
  for (const _ of range(4 * size))
    if (dealt.size < size) dealt.add(pick(chance, pick(chance, piles.length > 0 ? piles : [pack])));
  return chance.shuffle([...dealt]);
}

/** A joker is in the pack only where it is listed as a trump. */
function isInPack(card: Card, { trumps }: House): boolean {
  return card !== THE_JOKER || trumps.includes(card);
}

const play: Rule<{ hand: Cards; trick: Cards } & Trump, { offered: Cards }, House> = {
  facts: { hand: listOf(cardOrJoker), trick: listOf(cardOrJoker), trump: optional(suit) },
  houseRules,
  answer: { offered: listOf(cardOrJoker) },

  judge(facts) {
    const { hand, trick } = facts;
    const suitOf = suitsIn(facts);
    const led = trick[0] && suitOf(trick[0]);
    const following = hand.filter((card) => suitOf(card) === led);
    const offered = following.length > 0 ? following : hand;
    return {
      answer: offered,
      accepts: (given) => haveSameItems(given, offered),
      reason: () =>
        led
          ? `${nameOf(led)} were led, and the player ${following.length > 0 ? 'must follow' : 'has none, so it may play any card'}${asideOn([trick[0]!, ...hand], facts)}`
          : 'the player who leads may play any card',
    };
  },

  hardCases(facts) {
    const { hand, trick, trump } = facts;
    const suitOf = suitsIn(facts);
    const [lead] = trick;
    const strays = topTrumps(facts).filter((card) => card.suit !== trump);
    const isVoid = lead !== undefined && hand.every((card) => suitOf(card) !== suitOf(lead));
    return {
      'a player who cannot follow': isVoid,
      ...(trump && {
        'a trump in a hand that cannot follow': isVoid && hand.some((card) => suitOf(card) === 'trumps'),
      }),
      ...(strays.length > 0 && {
        'a lead of a trump from another suit': strays.includes(lead!),
        'a trump that looks like the suit led': hand.some(
          (card) => strays.includes(card) && card.suit === lead?.suit,
        ),
      }),
    };
  },

  generate(chance, house) {
    const trump = trumpOf(chance, house);
    const played = pick(chance, [0, 1, 1, 1, 2, 2, 3]);
    const held = 1 + chance.int(pick(chance, [5, 5, 10, 13]));
    const dealt = cardsOf(chance, played + held, { ...trump, ...house });
    return { hand: dealt.slice(played), trick: dealt.slice(0, played), ...trump };
  },
  canArise: (facts) => {
    const all = [...facts.hand, ...facts.trick];
    return facts.hand.length > 0 && areDistinct(all) && all.every((card) => isInPack(card, facts));
  },
};

/** Ranks from low to high, as text or a list. It is kept as a letter for each. */
const order: Field<string> = (value, name) => {
  const spellings: unknown = typeof value === 'string' ? value.match(/10|[^\s,]/g) : value;
  const ranks = Array.isArray(spellings) ? spellings.map(rankIn) : [];
  return ranks.length > 0 && ranks.every(Boolean) && new Set(ranks).size === ranks.length
    ? ranks.map((rank) => letterOf(rank!)).join('')
    : unreadable(name, value, "different ranks from low to high, such as '789JQKTA'");
};

type Trick = { trick: Cards } & Trump;
type RankedHouse = House & { order: string };

function isRanked(card: Card, facts: Trick & RankedHouse): boolean {
  return topTrumps(facts).includes(card) || (card !== THE_JOKER && facts.order.includes(letterOf(card.rank)));
}

const winner: Rule<Trick, { winner: number }, RankedHouse> = {
  facts: { trick: listOf(cardOrJoker, 1), trump: optional(suit) },
  houseRules: {
    ...houseRules,
    order: { field: order, usual: ['23456789TJQKA', '23456789JQKTA', 'A23456789TJQK'] },
  },
  answer: { winner: number },

  judge(facts) {
    const { trick } = facts;
    const suitOf = suitsIn(facts);
    const suits = trick.map(suitOf);
    const unranked = trick.find((card) => !isRanked(card, facts));
    if (unranked) throw new UsageError(`the order ${facts.order} has no place for ${unranked.label}`);
    const top = topTrumps(facts);
    const heightOf = (card: Card): number =>
      top.includes(card)
        ? facts.order.length + top.length - top.indexOf(card)
        : facts.order.indexOf(letterOf(card.rank));

    const taking = suits.includes('trumps') ? 'trumps' : suits[0]!;
    const heights = trick.map((card, at) => (suits[at] === taking ? heightOf(card) : -1));
    const answer = heights.indexOf(Math.max(...heights));
    const best = trick[answer]!;
    return {
      answer,
      reason: (given) =>
        trick[given] === best
          ? `of two equal cards the first wins; an engine with one pack should pass over such a trick`
          : `${best.label} is the highest ${taking === 'trumps' ? 'trump' : `of the ${nameOf(taking)} that were led, and nobody trumped`}${asideOn(trick, facts)}`,
    };
  },

  hardCases(facts) {
    const { trick, trump } = facts;
    const suits = trick.map(suitsIn(facts));
    const top = topTrumps(facts);
    const trumped = suits[0] === 'trumps' ? 0 : suits.filter((each) => each === 'trumps').length;
    const isOff = (at: number): boolean => suits[at] !== suits[0] && suits[at] !== 'trumps';
    return {
      'a higher card of another suit': trick.some(({ rank }, at) => isOff(at) && rank > trick[0]!.rank),
      ...(trump && { 'a trumped trick': trumped > 0 }),
      ...(trump && trick.length > 2 && { 'an overtrump': trumped > 1 }),
      ...(top.length > 1 && {
        'two top trumps': trick.filter((card) => top.includes(card)).length > 1,
        'a lead of a trump from another suit': top.includes(trick[0]!) && trick[0]!.suit !== trump,
      }),
    };
  },

  generate(chance, house) {
    const trump = trumpOf(chance, house);
    const facts = { trick: [], ...trump, ...house };
    const trick = cardsOf(
      chance,
      pick(chance, [2, 3, 3, 4, 4, 4, 4, 5]),
      facts,
      PACK.filter((card) => isRanked(card, facts)),
    );
    if (odds(chance, 0.08)) trick[chance.int(trick.length)] = pick(chance, trick);
    return { trick, ...trump };
  },
  /** Two packs have no card three times. */
  canArise: (facts) =>
    facts.trick.length > 1 &&
    new Set(facts.trick).size >= facts.trick.length - 1 &&
    facts.trick.every((card) => isRanked(card, facts)),
};

export const TRICKS = { 'tricks.play': play, 'tricks.winner': winner };
