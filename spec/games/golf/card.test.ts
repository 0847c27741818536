import { Card, Deck, parseCard } from 'cardcheck/golf';
import { expect, test } from 'vitest';

test('points: ace 1, numbers as printed, jack and queen 10, king 0, joker -2', () => {
  const labels = 'AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS Jk'.split(' ');
  expect(labels.map((label) => parseCard(label).points)).toEqual([
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0, -2,
  ]);
});

test('a card has a rank and a suit, prints short, and cannot be changed', () => {
  const card = new Card('10', 'H');
  expect([card.rank, card.suit, String(card), JSON.stringify(card)]).toEqual(['10', 'H', '10H', '"10H"']);
  expect([String(new Card('Jk')), new Card('Jk').suit]).toEqual(['Jk', undefined]);
  expect(() => Object.assign(card, { points: 0 })).toThrow(TypeError);
});

test.each([
  ['Jk', 'H', "no card has rank 'Jk' and suit 'H'"],
  ['A', undefined, "no card has rank 'A' and suit undefined"],
  ['11', 'H', "no card has rank '11' and suit 'H'"],
])('there is no card %s %s', (rank, suit, message) => {
  expect(() => new Card(rank as never, suit as never)).toThrow(message);
});

test.each([
  ['th', '10H'],
  ['T♥', '10H'],
  ['10 ♥\uFE0F', '10H'],
  [' a s ', 'AS'],
  ['q♣', 'QC'],
  ['2♦', '2D'],
  ['k♠', 'KS'],
  ['joker', 'Jk'],
  ['JK', 'Jk'],
])('parseCard reads %j as %s', (text, label) => {
  expect(String(parseCard(text))).toBe(label);
});

test('parseCard reads every card as it prints', () => {
  for (const card of new Deck().cards()) expect(parseCard(String(card))).toBe(card);
});

test.each(['', '1H', '11S', 'AX', 'A', 'AS2'])(
  'parseCard refuses %j, and shows what a card looks like',
  (text) => {
    expect(() => parseCard(text)).toThrow(`'${text}' is not a card; write a rank and a suit, such as 10H`);
  },
);
