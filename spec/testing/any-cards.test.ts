import type { Chance } from 'cardcheck';
import { deals, deckLaws, decks, handLaws, hands } from 'cardcheck/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { generatorLaws, shrunk } from '../../properties/support/generator-laws.js';

interface Card {
  rank: number;
  suit: string;
}

const RANKS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13];
const PACK = ['C', 'D', 'H', 'S'].flatMap((suit) => RANKS.map((rank): Card => ({ rank, suit })));
const label = ({ rank, suit }: Card) => `${rank}${suit}`;
const LABELS = PACK.map(label);
const text = (cards: Card[]) => cards.map(label).join(' ');

const hasSet = (hand: Card[]) =>
  hand.some(({ rank }) => hand.filter((card) => card.rank === rank).length >= 3);
const hasRun = (hand: Card[]) =>
  hand.some(({ rank, suit }) =>
    [1, 2].every((step) => hand.some((card) => card.suit === suit && card.rank === rank + step)),
  );
const isWholePack = (cards: Card[]) => expect(cards.map(label).toSorted()).toEqual(LABELS.toSorted());

generatorLaws('decks of any pack', decks(PACK), {
  valid: isWholePack,
  classes: { 'a king on top': ([top]) => top!.rank === 13 },
  simplest: (deck) => text(deck) === text(PACK),
});

generatorLaws('hands of any pack', hands(PACK, { minSize: 2, maxSize: 10 }), {
  valid: (hand) =>
    expect([new Set(hand).size, hand.length >= 2 && hand.length <= 10]).toEqual([hand.length, true]),
  classes: {
    'a set and a run': (hand) => hasSet(hand) && hasRun(hand),
    'full, with neither': (hand) => hand.length === 10 && !hasSet(hand) && !hasRun(hand),
  },
  simplest: (hand) => text(hand) === '1C 2C',
});

generatorLaws('deals of any pack', deals(PACK, { players: 2, size: 10 }), {
  valid(deal) {
    expect(deal.hands.map(({ length }) => length)).toEqual([10, 10]);
    isWholePack([...deal.hands.flat(), ...deal.stock]);
  },
  classes: { 'a set in each hand': (deal) => deal.hands.every(hasSet) },
  simplest: (deal) => text([...deal.hands.flat(), ...deal.stock]) === text(PACK),
});

describe('hands', () => {
  const cardOf = (typed: string) => PACK[LABELS.indexOf(typed)]!;
  test.each<[string, fc.Arbitrary<Card[]>]>([
    ['objects', hands(PACK, { size: 7 })],
    ['text', hands(LABELS, { size: 7 }).map((hand) => hand.map(cardOf))],
    [
      'numbers',
      hands([...PACK.keys()], { size: 7, rank: (n) => n % 13, suit: (n) => Math.floor(n / 13) }).map((hand) =>
        hand.map((n) => PACK[n]!),
      ),
    ],
  ])('of %s are rich in sets and runs', async (_, arbitrary) => {
    // Of uniform hands of seven, about 8% hold a set, and about 7% a run.
    const sample = await Promise.resolve(fc.sample(arbitrary, { seed: 1, numRuns: 300 }));
    expect(sample.filter(hasSet).length).toBeGreaterThan(120);
    expect(sample.filter(hasRun).length).toBeGreaterThan(120);
  });

  test('shrink to the set that fails', async () => {
    const hand = await shrunk(hands(PACK, { label }), hasSet);
    expect(fc.stringify(hand)).toBe('[1C 1D 1H]');
  });

  test('hold a card no more often than the pack does', async () => {
    const whole = await Promise.resolve(fc.sample(hands(['a', 'a', 'b'], { size: 3 }), { seed: 1 }));
    expect(new Set(whole.map((hand) => hand.toSorted().join()))).toEqual(new Set(['a,a,b']));
  });
});

test('impossible requests are refused at once', () => {
  expect(() => decks([])).toThrow('the pack must be an array of your cards, not []');
  expect(() => hands(PACK, { size: 53 })).toThrow('size must be a whole number from 0 to 52');
  expect(() => hands(PACK, { minSize: 5, maxSize: 4 })).toThrow('maxSize must be a whole number from 5');
  expect(() => deals(PACK, { players: 6, size: 9 })).toThrow('size must be a whole number from 0 to 8');
  expect(() => handLaws({ pack: [{}, {}], hand: () => new Hand() as never })).toThrow(
    'every card of the pack reads as {}',
  );
});

class Deck {
  constructor(protected cards: Card[]) {}
  get size() {
    return this.cards.length;
  }
  draw() {
    return this.cards.shift();
  }
  shuffle(chance: Chance) {
    this.cards = chance.shuffle(this.cards);
  }
}

class Hand {
  cards: Card[] = [];
  add(card: Card) {
    this.cards = [...this.cards, card].sort((a, b) => a.rank - b.rank);
  }
  remove(card: Card) {
    if (!this.has(card)) throw new Error('not held');
    this.cards.splice(this.cards.indexOf(card), 1);
  }
  has(card: Card) {
    return this.cards.includes(card);
  }
}

const QUICK = { seed: 1, numRuns: 30 };
const ofDeck = (Class: typeof Deck, pack = PACK) =>
  deckLaws({ pack, label, deck: (cards) => new Class(cards) }, QUICK);
const ofHand = (Class: typeof Hand, pack = PACK) => handLaws({ pack, label, hand: () => new Class() }, QUICK);
const PINOCHLE = [...PACK, ...structuredClone(PACK)].filter(({ rank }) => rank > 8);

describe.each([
  ['a plain pack', PACK],
  ['a short pack with doubles', PINOCHLE],
])('a sound deck and hand of %s', (_, pack) => {
  test.each(Object.entries({ ...ofDeck(Deck, pack), ...ofHand(Hand, pack) }))('%s', (_, law) =>
    expect(law()).resolves.toBeUndefined(),
  );
});

test('a deck whose shuffle takes a function like Math.random passes', { tags: 'slow' }, async () => {
  const deck = (cards: string[]) => ({
    draw: () => cards.shift(),
    size: () => cards.length,
    shuffle(random = Math.random) {
      const left = cards.splice(0);
      while (left.length > 0) cards.push(...left.splice(Math.floor(random() * left.length), 1));
    },
  });
  const laws = Object.values(deckLaws({ pack: LABELS, deck }, QUICK));
  await expect(Promise.all(laws.map((law) => law()))).resolves.toHaveLength(4);
});

test('a deck that cannot shuffle has no law of fairness', () => {
  const laws = deckLaws({
    pack: LABELS,
    deck: (cards) => ({ draw: () => cards.shift(), size: () => cards.length }),
  });
  expect(Object.keys(laws)).not.toContain('a shuffle is fair');
});

test.each<[string, RegExp, typeof Deck]>([
  [
    'a deck deals every card, top first',
    /\[1C 2C\][^]*draw gave 2C, not 1C/,
    class extends Deck {
      override draw = () => this.cards.pop();
    },
  ],
  [
    'a deck acts as a plain list does',
    /after a shuffle, draw gave 1C, which is not one of 2C/,
    class extends Deck {
      override shuffle = () => void this.cards.fill(this.cards[0]!);
    },
  ],
  [
    'a deck refuses misuse, and stays as it was',
    /draw from an empty deck gave 1C/,
    class extends Deck {
      override draw = () => this.cards.shift() ?? PACK[0];
    },
  ],
  [
    'a shuffle is fair',
    /unfair shuffle \(seed 1\): with 3 items/,
    class extends Deck {
      override shuffle = () => void this.cards.sort(() => Math.random() - 0.5);
    },
  ],
])('a faulty deck breaks "%s"', (law, report, Faulty) =>
  expect(ofDeck(Faulty)[law]!()).rejects.toThrow(report),
);

const shared: Card[] = [];

test.each<[string, RegExp, typeof Hand]>([
  [
    'a hand holds what it is given',
    /after adding, cards gave \[9C\], not \[9C 9\w\]/,
    class extends Hand {
      override add(card: Card) {
        if (this.cards.every(({ rank }) => rank !== card.rank)) super.add(card);
      }
    },
  ],
  [
    'a hand acts as a plain collection does',
    /after remove\((\w+)\), cards gave .*, not .*\1/,
    class extends Hand {
      override remove = (card: Card) =>
        void (this.cards = this.cards.filter((each) => label(each) !== label(card)));
    },
  ],
  [
    'removing a card that it lacks leaves a hand as it was',
    /after remove\(10C\), cards gave \[\], not \[9C\]/,
    class extends Hand {
      override remove = (card: Card) => void this.cards.splice(this.cards.indexOf(card), 1);
    },
  ],
  [
    'two hands share no cards',
    /after adding to another hand/,
    class extends Hand {
      override cards = shared;
      override add = (card: Card) => void shared.push(card);
    },
  ],
])('a faulty hand breaks "%s"', (law, report, Faulty) =>
  expect(ofHand(Faulty, PINOCHLE)[law]!()).rejects.toThrow(report),
);
