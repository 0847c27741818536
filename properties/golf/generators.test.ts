import { createChance } from 'cardcheck';
import { type Card, Deck, golf, type Hand, parseCard, Player } from 'cardcheck/golf';
import { botSettings, cards, decks, hands, positions, turns } from 'cardcheck/golf/testing';
import { expect, test } from 'vitest';
import { opened, playTurn } from '../../spec/support/golf.js';
import { generatorLaws, shrunk } from '../support/generator-laws.js';

const sorted = (pile: readonly Card[]) => pile.map(String).toSorted().join();
const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'];
const ranksOn = (hand: Hand, line: string) =>
  new Set(line.split('').map((at) => hand.peek(Number(at)).rank)).size;
const matched = (hand: Hand) => LINES.filter((line) => ranksOn(hand, line) === 1);
const hasPair = (hand: Hand, shared: number) =>
  matched(hand).some((a) => matched(hand).some((b) => new Set(a + b).size === 6 - shared));

generatorLaws('cards', cards(), {
  valid: (card) => expect(parseCard(String(card))).toBe(card),
  classes: { joker: ({ rank }) => rank === 'Jk', king: ({ rank }) => rank === 'K' },
  simplest: (card) => String(card) === 'AC',
});

for (const packs of [1, 2]) {
  generatorLaws(`decks of ${packs}`, decks({ packs }), {
    valid: (deck) => expect(sorted(deck.cards())).toBe(sorted(new Deck(packs).cards())),
    classes: { 'joker on top': (deck) => deck.peek().rank === 'Jk' },
    simplest: (deck) => deck.cards().join() === new Deck(packs).cards().join(),
  });
}

const AIMS = {
  line: (hand: Hand) => matched(hand).length > 0,
  parallel: (hand: Hand) => hasPair(hand, 0),
  crossing: (hand: Hand) => hasPair(hand, 1),
  'near miss': (hand: Hand) => matched(hand).length > 0 || LINES.some((line) => ranksOn(hand, line) === 2),
};

function validHand(hand: Hand) {
  const labels = hand.cards().map(String);
  expect(labels).toHaveLength(9);
  for (const label of labels) {
    expect(labels.filter((other) => other === label).length).toBeLessThanOrEqual(label === 'Jk' ? 4 : 2);
  }
}

generatorLaws('hands', hands(), {
  valid: validHand,
  classes: {
    ...AIMS,
    'single line': (hand) => matched(hand).length === 1,
    'near miss': (hand) => matched(hand).length === 0 && AIMS['near miss'](hand),
    'all face down': (hand) => hand.positions('up').length === 0,
    'all face up': (hand) => hand.isDone(),
    mixed: (hand) => hand.positions('up').length === 4,
  },
  simplest: (hand) =>
    hand.cards().join(' ') === 'AC 2C 3C 4C 5C 6C 7C 8C 9C' && hand.positions('up').length === 0,
});

for (const [aim, isShown] of Object.entries(AIMS)) {
  generatorLaws(`hands aimed at ${aim}`, hands({ aim: aim as keyof typeof AIMS }), {
    valid: (hand) => (validHand(hand), expect(hand).toSatisfy(isShown)),
    classes: { 'with a joker': (hand) => hand.cards().some(({ rank }) => rank === 'Jk') },
    simplest: (hand) => String(hand.peek(0)) === 'AC' || String(hand.peek(1)) === 'AC',
  });
}

generatorLaws('turns', turns(), {
  valid: ({ from, position }) => expect(() => playTurn(opened(), from, position)).not.toThrow(),
  classes: { discard: ({ from }) => from === 'discard', 'last cell': ({ position }) => position === 8 },
  simplest: ({ from, position }) => from === 'deck' && position === 0,
});

generatorLaws('positions', positions(), {
  valid(game) {
    expect(['draw', 'replace']).toContain(game.phase);
    expect(sorted(Object.values(golf.zones!(game)).flat())).toBe(sorted(new Deck(game.packs).cards()));
  },
  classes: {
    'a held card': (game) => game.held !== undefined,
    'after a reshuffle': (game) => game.reshuffles > 0,
    'one card to go': (game) => game.hand.positions('down').length === 1,
    'six players': (game) => game.hands.length === 6,
  },
  simplest: (game) => game.hands.length === 2 && game.turns === 0 && game.phase === 'draw',
});

generatorLaws('botSettings', botSettings(), {
  valid: (settings) => expect(new Player(createChance(1), settings).patience).toBeLessThan(Infinity),
  classes: { 'bias 1': ({ bias }) => bias === 1, 'tiny bias': ({ bias = 1 }) => bias < 0.01 },
  simplest: (settings) => Object.keys(settings).length === 0,
});

test('a deck that fails for one card shrinks to pack order but for that card', async () => {
  const deck = await shrunk(decks(), (each) => each.peek().suit === 'H');
  expect(deck.cards().slice(0, 4).join(' ')).toMatch(/^\w+H AC 2C 3C$/);
});

test('impossible requests are refused at once', () => {
  expect(() => hands({ aim: 'flush' as never })).toThrow('aim must be one of any, line, parallel');
  expect(() => decks({ packs: 0 })).toThrow('packs must be');
  expect(() => positions({ players: 6, packs: 1 })).toThrow('6 players need 2 packs');
});
