// The standard pack, and the ways that engines spell its cards.
import { type Chance, odds, pick } from '../support/chance.js';
import { isRecord } from '../support/json.js';
import { range, remembering } from '../support/lists.js';

export const SUITS = ['C', 'D', 'H', 'S'] as const;
export type Suit = (typeof SUITS)[number];

export const [JOKER, TEN, JACK, KING, ACE] = [0, 10, 11, 13, 14];
/** From the two to the ace. */
export const RANKS = range(13).map((at) => at + 2);

const LETTERS = ['Jk', '', ...'2 3 4 5 6 7 8 9 T J Q K A'.split(' ')];
const WORDS = ['joker', '', ...'two three four five six seven eight nine ten jack queen king ace'.split(' ')];
const SUIT_WORDS = { C: 'clubs', D: 'diamonds', H: 'hearts', S: 'spades' };
const SUIT_SIGNS = { C: '♣♧', D: '♦♢', H: '♥♡', S: '♠♤' };

/** There is one of each, so equal cards are the same object. */
export class Card {
  readonly label: string;

  /** A joker has no suit. */
  constructor(
    readonly rank: number,
    readonly suit?: Suit,
  ) {
    this.label = letterOf(rank) + (suit ?? '');
  }

  toString(): string {
    return this.label;
  }
}

export type Cards = readonly Card[];

/** From the two of clubs to the ace of spades, with no joker. */
export const PACK: Cards = RANKS.flatMap((rank) => SUITS.map((suit) => new Card(rank, suit)));
export const THE_JOKER = new Card(JOKER);

/** A rank past either end goes round the corner, so 1 is the ace and 15 the two. */
export function cardOf(rank: number, suit: Suit): Card {
  return PACK[((rank + 11) % 13) * 4 + SUITS.indexOf(suit)]!;
}

export function letterOf(rank: number): string {
  return LETTERS[rank]!;
}

export function wordFor(rank: number): string {
  return WORDS[rank]!;
}

export function suitName(suit: Suit): string {
  return SUIT_WORDS[suit];
}

/** From 1 for an ace to 13 for a king. */
export function aceLow({ rank }: Card): number {
  return rank === ACE ? 1 : rank;
}

/** An ace is worth one, and a court card ten. */
export function pipsOf(card: Card): number {
  return Math.min(aceLow(card), 10);
}

export function areDistinct(cards: Cards): boolean {
  return new Set(cards).size === cards.length;
}

const RANK_SPELLINGS = new Map<string, number>([
  ...[JOKER, ...RANKS].flatMap((rank) =>
    [letterOf(rank).toLowerCase(), wordFor(rank)].map((spelling) => [spelling, rank] as const),
  ),
  ['10', TEN],
  ['deuce', 2],
  ['knave', JACK],
]);
const SUIT_SPELLINGS = new Map(
  SUITS.flatMap((suit) =>
    [suit.toLowerCase(), suitName(suit), suitName(suit).slice(0, -1), ...SUIT_SIGNS[suit].split('')].map(
      (spelling) => [spelling, suit] as const,
    ),
  ),
);
const MAX_SPELLINGS_KEPT = 1000;

/** Phones add a variation selector to a suit's sign. */
const plain = remembering(
  (text: string) => text.toLowerCase().replace(/[\s_-]of[\s_-]|[\s_-]|\uFE0E|\uFE0F/g, ''),
  MAX_SPELLINGS_KEPT,
);

/** A number is no rank, since engines count them from 0, from 1 and from 2. */
export function rankIn(value: unknown): number | undefined {
  return typeof value === 'string' ? RANK_SPELLINGS.get(plain(value)) : undefined;
}

export function suitIn(value: unknown): Suit | undefined {
  return typeof value === 'string' ? SUIT_SPELLINGS.get(plain(value)) : undefined;
}

/** Reads `TH`, `10h`, `T♥`, `HT`, `ten of hearts`, `Jk`, or an object whose `rank` and `suit` are such text. */
export function cardIn(value: unknown): Card | undefined {
  if (typeof value === 'string') return cardInText(value);
  if (!isRecord(value)) return undefined;
  const rank = rankIn(value.rank);
  return rank === JOKER ? THE_JOKER : cardWith(rank, suitIn(value.suit));
}

const cardInText = remembering((given: string): Card | undefined => {
  const text = plain(given);
  if (RANK_SPELLINGS.get(text) === JOKER) return THE_JOKER;
  for (const [spelling, suit] of SUIT_SPELLINGS) {
    const rest = [text.replace(new RegExp(`${spelling}$`), ''), text.replace(new RegExp(`^${spelling}`), '')];
    const rank = rest.find((each) => each !== text && RANK_SPELLINGS.has(each));
    if (rank) return cardWith(RANK_SPELLINGS.get(rank), suit);
  }
  return undefined;
}, MAX_SPELLINGS_KEPT);

function cardWith(rank: number | undefined, suit: Suit | undefined): Card | undefined {
  return rank && suit ? cardOf(rank, suit) : undefined;
}

// The rest is for generators, which plant a rare pattern and fill it out.

/** So many different cards of one rank. */
export function setOf(chance: Chance, size: number, rank = pick(chance, RANKS)): Card[] {
  return chance
    .shuffle(SUITS)
    .slice(0, size)
    .map((suit) => cardOf(rank, suit));
}

/** Cards whose ranks follow each other, round the corner if need be. With no suit, each has any. */
export function runOf(chance: Chance, size: number, suit?: Suit, lowest = pick(chance, RANKS)): Card[] {
  return range(size).map((step) => cardOf(lowest + step, suit ?? pick(chance, SUITS)));
}

/** A card that goes with one of these, by rank or by suit. Now and then it is any card. */
export function neighbourOf(chance: Chance, cards: Cards): Card {
  if (cards.length === 0 || odds(chance, 0.15)) return pick(chance, PACK);
  const { rank, suit } = pick(chance, cards);
  const step = pick(chance, [0, 0, 0, 1, -1, 1, -1, 2, -2, chance.int(13)]);
  return cardOf(rank + step, step !== 0 && odds(chance, 0.5) ? suit! : pick(chance, SUITS));
}

/** Exactly `size` different cards: those that are planted, and then their neighbours. None is among `taken`. */
export function filledOut(chance: Chance, planted: Cards, size: number, taken: Cards = []): Card[] {
  const cards: Card[] = [];
  for (let at = 0; cards.length < size; at++) {
    const card = planted[at] ?? neighbourOf(chance, cards);
    if (!cards.includes(card) && !taken.includes(card)) cards.push(card);
  }
  return cards;
}
