import { Hand, parseCard } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { handOf } from '../../support/golf.js';

const GRID = 'AH 2H 3H 4H 5H 6H 7H 8H 9H';
const KING = parseCard('KS');

test('add lays each card face down at the next position', () => {
  const hand = handOf('AH 2H');
  expect([String(hand.peek(0)), String(hand.peek(1)), hand.isFaceUp(1)]).toEqual(['AH', '2H', false]);
  expect([hand.positions('down'), hand.positions('up')]).toEqual([[0, 1], []]);
});

test('turnUp turns one card and no other', () => {
  const hand = handOf(GRID, [4]);
  expect([hand.isFaceUp(3), hand.isFaceUp(4), hand.isFaceUp(5)]).toEqual([false, true, false]);
  expect([hand.positions('up'), hand.positions('down')]).toEqual([[4], [0, 1, 2, 3, 5, 6, 7, 8]]);
});

test.each([4, 8])('replace at %i lays the card face up, and returns the old one', (position) => {
  const hand = handOf(GRID, [4]);
  expect(String(hand.replace(position, KING))).toBe(`${position + 1}H`);
  expect([hand.peek(position), hand.isFaceUp(position)]).toEqual([KING, true]);
});

test('a hand is done when its ninth card is face up', () => {
  const hand = handOf(GRID, [0, 1, 2, 3, 4, 5, 6, 7]);
  expect([new Hand().isDone(), handOf('AH', [0]).isDone(), hand.isDone()]).toEqual([false, false, false]);
  hand.turnUp(8);
  expect(hand.isDone()).toBe(true);
});

test('cards gives a copy', () => {
  const hand = handOf(GRID);
  hand.cards().pop();
  expect(hand.cards().join(' ')).toBe(GRID);
});

test.each([
  ['AH 2H 3H / 4H 5H 6H / 7H 8H 9H', 45, 45],
  ['2C 3C 9H / 4C 9D 5C / 9S 6C 7C', 27, 27],
  ['5H 5D 5S / 5C 2H 3D / 5H 4S 6C', 15, 15],
  ['10H JH QH / 2C 3C 4C / AD 6D 7D', 53, 23],
  ['Jk Jk Jk / 2C 3C 4C / AD 6D 7D', 23, 23],
  ['AH AD AS / KH KD Jk / KS Jk KC', -4, -4],
  ['10H JH QH / 10D JD QD / JS 10S JC', 90, 0],
])('%s scores %i by rank and %i by points', (grid, byRank, byPoints) => {
  const hand = handOf(grid, [0, 4]);
  expect([hand.score(), hand.score('rank'), hand.score('points')]).toEqual([byRank, byRank, byPoints]);
});

describe('misuse names its cause and changes nothing', () => {
  const offTheGrid = [-1, 9, 1.5, NaN, '1', 'length', undefined].flatMap((position) =>
    (['peek', 'turnUp', 'isFaceUp', 'replace'] as const).map(
      (method): [string, (hand: Hand) => unknown, RegExp] => [
        `${method} at ${position}`,
        (hand) => hand[method](position as number, KING),
        /^no card at position \S+ of a hand of 9$/,
      ],
    ),
  );

  test.each<[string, (hand: Hand) => unknown, string | RegExp]>([
    ['a tenth card', (hand) => hand.add(KING), 'cannot add a tenth card to a hand'],
    ['turning a card twice', (hand) => hand.turnUp(4), 'the card at position 4 is already face up'],
    ['replacing with text', (hand) => hand.replace(0, 'KS' as never), "'KS' is not a Card"],
    [
      'an unknown match',
      (hand) => hand.score('suit' as never),
      "match must be 'rank' or 'points', not 'suit'",
    ],
    ...offTheGrid,
  ])('%s', (_, misuse, message) => {
    const hand = handOf(GRID, [4]);
    expect(() => misuse(hand)).toThrow(message);
    expect([hand.cards().join(' '), hand.positions('up')]).toEqual([GRID, [4]]);
  });

  test('a hand that is not full', () => {
    const hand = handOf('AH 2H 3H 4H 5H 6H 7H 8H');
    expect(() => hand.score()).toThrow('cannot score a hand of 8 cards; it needs nine');
    expect(() => hand.turnUp(8)).toThrow('no card at position 8 of a hand of 8');
    expect(() => hand.add(undefined as never)).toThrow('undefined is not a Card');
    expect(hand.cards()).toHaveLength(8);
  });
});
