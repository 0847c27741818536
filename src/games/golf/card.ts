import { show } from '../../support/errors.js';

export const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'] as const;
export const SUITS = ['C', 'D', 'H', 'S'] as const;

/** `Jk` is the joker. */
export type Rank = (typeof RANKS)[number] | 'Jk';
export type Suit = (typeof SUITS)[number];

const PICTURE_POINTS: Partial<Record<Rank, number>> = { A: 1, J: 10, Q: 10, K: 0, Jk: -2 };

/** A playing card. It never changes, and prints as `2D`, `10H`, `AS` or `Jk`. */
export class Card {
  readonly rank: Rank;
  /** A joker has none. */
  readonly suit: Suit | undefined;
  readonly points: number;
  readonly #label: string;

  constructor(rank: Rank, suit?: Suit) {
    const exists = rank === 'Jk' ? suit === undefined : RANKS.includes(rank) && SUITS.includes(suit!);
    if (!exists) throw new RangeError(`no card has rank ${show(rank)} and suit ${show(suit)}`);
    this.rank = rank;
    this.suit = suit;
    this.points = PICTURE_POINTS[rank] ?? Number(rank);
    this.#label = rank + (suit ?? '');
    Object.freeze(this);
  }

  toString(): string {
    return this.#label;
  }

  toJSON(): string {
    return this.#label;
  }
}

const JOKER = new Card('Jk');

/** One pack in pack order: clubs to spades, ace to king, then two jokers. */
export const PACK: readonly Card[] = [
  ...SUITS.flatMap((suit) => RANKS.map((rank) => new Card(rank, suit))),
  JOKER,
  JOKER,
];

const BY_LABEL = new Map(PACK.map((card) => [String(card).toUpperCase(), card]));

const SPELLINGS: Readonly<Record<string, string>> = {
  JOKER: 'JK',
  T: '10',
  '♣': 'C',
  '♦': 'D',
  '♥': 'H',
  '♠': 'S',
};

/** Reads `10H`, `th`, `T♥` or `joker`, in any letter case and with stray spaces. */
export function parseCard(text: string): Card {
  const label = text
    .toUpperCase()
    // Phones add a variation selector to a suit symbol.
    .replace(/\s|\uFE0F/gu, '')
    .replace(/JOKER|[T♣♦♥♠]/g, (spelling) => SPELLINGS[spelling]!);
  const card = BY_LABEL.get(label);
  if (card) return card;
  throw new RangeError(`${show(text)} is not a card; write a rank and a suit, such as 10H or AS, or Jk`);
}

export function requireCard(card: Card): Card {
  // By shape, because a user's module may hold cards from a second copy of this library.
  if (typeof (card as Card | undefined)?.points !== 'number') throw notACard(card);
  return card;
}

function notACard(value: unknown): Error {
  return new TypeError(`${show(value)} is not a Card; parseCard makes one from text`);
}

export function noCardAt(position: unknown, holder: 'deck' | 'hand', size: number): Error {
  return new RangeError(`no card at position ${show(position)} of a ${holder} of ${size}`);
}
