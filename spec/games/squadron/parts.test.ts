import { createChance } from 'cardcheck';
import { Deck, Hand, parseCard, Stack } from 'cardcheck/squadron';
import { describe, expect, test } from 'vitest';
import { HEINKELS, PACK, refusal, SPITFIRES, WILDS } from '../../support/squadron.js';

const [a, b, c] = [SPITFIRES[0]!, HEINKELS[0]!, WILDS[0]!];

describe('cards', () => {
  test('there are three of each of 31 aircraft, and seven wild', () => {
    const count = (alliance?: string, role?: string) =>
      PACK.filter(({ aircraft }) => aircraft?.alliance === alliance && aircraft?.role === role).length;
    expect([
      count('Allies', 'fighter'),
      count('Allies', 'bomber'),
      count('Axis', 'fighter'),
      count('Axis', 'bomber'),
      count(),
    ]).toEqual([30, 27, 18, 18, 7]);
    expect(new Set(PACK.map(String)).size).toBe(100);
  });

  test.each([
    ['Bell P-39D #2', 'Bell P-39D #2'],
    ['  bell  p-39d#2 ', 'Bell P-39D #2'],
    ['KEEPEM #5', 'Keepem #5'],
    ['lockheed p-38e #1', 'Lockheed P-38E #1'],
    ['victory', 'Victory'],
  ])('%j is %s', (text, label) => {
    expect([String(parseCard(text)), JSON.stringify(parseCard(text))]).toEqual([label, `"${label}"`]);
  });

  test.each(['', 'Bell P-39D', 'Bell P-39D #4', 'Keepem #7', 'Vic.tory'])('%j is refused', (text) => {
    expect(() => parseCard(text)).toThrow(`'${text}' is not a card; write one as Bell P-39D #2`);
  });

  test('a card cannot be changed', () => {
    expect(() => Object.assign(a, { aircraft: undefined })).toThrow(TypeError);
    expect(() => Object.assign(a.aircraft!, { role: 'bomber' })).toThrow(TypeError);
  });
});

describe('Deck', () => {
  test('deals from the top until it is empty, and then refuses', () => {
    const deck = new Deck([a, b]);
    expect([deck.draw(), deck.size(), deck.isEmpty()]).toEqual([a, 1, false]);
    expect([deck.draw(), deck.size(), deck.isEmpty()]).toEqual([b, 0, true]);
    expect(() => deck.draw()).toThrow('cannot draw from an empty deck');
  });

  test('a shuffle keeps the cards', () => {
    const deck = new Deck();
    deck.shuffle(createChance(1));
    expect(deck.cards()).not.toEqual(PACK);
    expect(deck.cards().map(String).toSorted()).toEqual(PACK.map(String).toSorted());
  });
});

describe('Stack', () => {
  test('cards go on top, and come off top first', () => {
    const stack = new Stack();
    for (const card of [a, b, c]) stack.add(card);
    expect([stack.take(2), stack.size(), stack.take(1), stack.cards()]).toEqual([[c, b], 1, [a], []]);
  });

  test.each([0, -1, 1.5, 3, NaN])('taking %d of two cards is refused', (count) => {
    const stack = new Stack([a, b]);
    expect(refusal(() => stack.take(count))).toBe(`contract: cannot take ${count} cards from a stack of 2`);
    expect(stack.cards()).toEqual([a, b]);
  });
});

describe('Hand', () => {
  test('keeps cards in the order that they came', () => {
    const hand = new Hand();
    hand.add([a, b, c]);
    hand.remove([b]);
    expect([hand.cards(), hand.size()]).toEqual([[a, c], 2]);
  });

  test('costs 5 a fighter, 10 a bomber and nothing for a wild card', () => {
    expect([[a], [b], [c], [a, b, c]].map((cards) => new Hand(cards).score())).toEqual([-5, -10, 0, -15]);
  });

  test('removes all of the cards or none', () => {
    const hand = new Hand([a, b]);
    expect(refusal(() => hand.remove([a, c]))).toBe('cheating: Keepem #1 is not in the hand');
    expect(refusal(() => hand.remove([b, b]))).toBe('cheating: Heinkel He 111 #1 is used twice');
    expect(hand.cards()).toEqual([a, b]);
  });
});

test.each([Deck, Stack, Hand])('$name shares no list with its source or its copy', (Pile) => {
  const cards = [a, b];
  const pile = new Pile(cards);
  cards.pop();
  pile.cards().pop();
  expect(pile.cards()).toEqual([a, b]);
});
