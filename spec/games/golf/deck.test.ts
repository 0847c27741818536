import { createChance } from 'cardcheck';
import { Deck, parseCard } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { cardsOf } from '../../support/golf.js';

const small = () => new Deck(cardsOf('AS 2H 3D'));
const listed = (deck: Deck) => deck.cards().join(' ');

test('one pack is 52 cards and two jokers, in pack order', () => {
  const suit = (letter: string) => 'A 2 3 4 5 6 7 8 9 10 J Q K '.replaceAll(' ', `${letter} `);
  expect(listed(new Deck())).toBe(`${suit('C')}${suit('D')}${suit('H')}${suit('S')}Jk Jk`);
});

test('more packs follow one another, up to a hundred', () => {
  expect(listed(new Deck(2))).toBe(`${listed(new Deck(1))} ${listed(new Deck(1))}`);
  expect(new Deck(100).size()).toBe(5400);
});

test('a deck shares no cards with its source, its copy or another deck', () => {
  const cards = cardsOf('AS 2H');
  const deck = new Deck(cards);
  cards.pop();
  deck.cards().pop();
  new Deck().draw();
  expect([listed(deck), new Deck().size()]).toEqual(['AS 2H', 54]);
});

test('draw takes from the top until the deck is empty', () => {
  const deck = small();
  expect([String(deck.draw()), String(deck.draw()), deck.size(), deck.isEmpty()]).toEqual([
    'AS',
    '2H',
    1,
    false,
  ]);
  expect([String(deck.draw()), deck.size(), deck.isEmpty()]).toEqual(['3D', 0, true]);
});

test('add puts a card on top', () => {
  const deck = small();
  deck.add(parseCard('Jk'));
  expect(listed(deck)).toBe('Jk AS 2H 3D');
});

test('peek counts from the top, and takes nothing', () => {
  const deck = small();
  expect([deck.peek(), deck.peek(0), deck.peek(2), deck.size()].join(' ')).toBe('AS AS 3D 3');
});

test('shuffle keeps the cards, and a seed gives one order', () => {
  const shuffled = (seed: number) => {
    const deck = new Deck();
    deck.shuffle(createChance(seed));
    return deck.cards().map(String);
  };
  expect(shuffled(1)).toEqual(shuffled(1));
  expect(shuffled(1)).not.toEqual(shuffled(2));
  expect(shuffled(1).toSorted()).toEqual(new Deck().cards().map(String).toSorted());
});

describe('misuse names its cause and changes nothing', () => {
  test.each([0, -1, 1.5, 101, NaN])('%s packs', (packs) => {
    expect(() => new Deck(packs)).toThrow(`packs must be a whole number from 1 to 100, not ${packs}`);
  });

  test('a shuffle with no chance', () => {
    expect(() => small().shuffle(undefined as never)).toThrow(
      'undefined is not a Chance; createChance(seed) makes one',
    );
  });

  test('a draw from an empty deck', () => {
    const deck = new Deck([]);
    expect(() => deck.draw()).toThrow('cannot draw from an empty deck');
    expect(deck.size()).toBe(0);
  });

  test.each([-1, 3, 0.5, NaN, '1', null])('a peek at %j', (position) => {
    const deck = small();
    expect(() => deck.peek(position as number)).toThrow(/^no card at position \S+ of a deck of 3$/);
    expect(listed(deck)).toBe('AS 2H 3D');
  });

  test.each(['AS', undefined, null, {}])('adding %j', (card) => {
    const deck = small();
    expect(() => deck.add(card as never)).toThrow('is not a Card; parseCard makes one from text');
    expect(() => new Deck([card as never])).toThrow('is not a Card');
    expect(listed(deck)).toBe('AS 2H 3D');
  });
});
