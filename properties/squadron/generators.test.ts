import type { Card } from 'cardcheck/squadron';
import {
  decks,
  hands,
  illegalResults,
  legalResults,
  openBombers,
  stacks,
  turns,
} from 'cardcheck/squadron/testing';
import { expect, test } from 'vitest';
import { labels, PACK } from '../../spec/support/squadron.js';
import { areAxis, areBombers, bruteForce, isSquadron } from '../reference/squadron.js';
import { generatorLaws } from '../support/generator-laws.js';
import { judge } from '../support/squadron.js';

function expectDistinct(cards: readonly Card[], least: number, most: number) {
  expect(PACK.filter((card) => cards.includes(card))).toHaveLength(cards.length);
  expect(cards.length).toSatisfy((count: number) => count >= least && count <= most);
}

function expectBombers(bombers: readonly (readonly Card[])[]) {
  expectDistinct(bombers.flat(), 0, 18);
  expect(bombers.map(labels).filter((cards) => !isSquadron(cards) || !areBombers(cards))).toEqual([]);
}

generatorLaws('decks', decks(), {
  valid: (deck) => expectDistinct(deck, 100, 100),
  classes: { 'wild on top': (deck) => !deck[0]!.aircraft },
  simplest: (deck) => deck.join() === PACK.join(),
});

generatorLaws('stacks', stacks(), {
  valid: (stack) => expectDistinct(stack, 1, 20),
  classes: { single: (stack) => stack.length === 1, deep: (stack) => stack.length > 15 },
  simplest: (stack) => stack.join() === 'Bell P-39D #1',
});

generatorLaws('hands', hands(), {
  valid: (hand) => expectDistinct(hand, 1, 12),
  classes: {
    'no squadron': (hand) => bruteForce(labels(hand), [])[1] === 0,
    'three squadrons': (hand) => bruteForce(labels(hand), [])[1] >= 3,
    'many wild cards': (hand) => hand.filter((card) => !card.aircraft).length > 3,
    'a pair': (hand) =>
      hand.some(({ aircraft }) => aircraft && hand.filter((card) => card.aircraft === aircraft).length === 2),
  },
  simplest: (hand) => hand.join() === 'Bell P-39D #1',
});

generatorLaws('openBombers', openBombers(), {
  valid: expectBombers,
  classes: {
    'both alliances': (bombers) => new Set(bombers.map(labels).map(areAxis)).size === 2,
    'a wild card': (bombers) => bombers.flat().some((card) => !card.aircraft),
  },
  simplest: (bombers) => bombers.length === 0,
});

generatorLaws('turns', turns(), {
  valid({ hand, deck, stack, bombers }) {
    expectDistinct([hand, deck, stack, ...bombers].flat(), 2, 100);
    expectBombers(bombers);
    expect(Math.min(hand.length, stack.length)).toBeGreaterThan(0);
  },
  classes: {
    'an empty deck': ({ deck }) => deck.length === 0,
    'two attacks': ({ hand, bombers }) => bruteForce(labels(hand), bombers.map(labels))[0] >= 2,
  },
  simplest: ({ hand, deck, stack, bombers }) => [hand, deck, stack, bombers].flat().length === 2,
});

generatorLaws('legalResults', legalResults(), {
  valid: (play) => expect(judge(play).kind).toBeUndefined(),
  classes: {
    'an attack': ({ done }) => done.attacks.length > 0,
    'the last card returned': ({ done }) => done.kind === 'end' && done.card !== null,
    'no card left': ({ done }) => done.card === null,
  },
  simplest: ({ done }) => done.attacks.length + done.discards.length === 0,
});

const RULES =
  `a second take; no take; taking no cards; taking half a card; taking too many cards; taking from the empty deck;
  a malformed squadron; bombers as attackers; a target of the same alliance; a card that is not in hand; a card used twice;
  a target that is not on offer; ending with cards left; returning the last card`.split(/;\s+/);

generatorLaws('illegalResults', illegalResults(), {
  valid: (play) => expect(judge(play).kind).toBe(play.kind),
  classes: Object.fromEntries(RULES.map((rule) => [rule, (play: { rule: string }) => play.rule === rule])),
  simplest: ({ turn }) => turn.hand.length <= 4,
});

test('an impossible hand size is refused at once', () => {
  expect(() => hands({ maxSize: 0 })).toThrow('maxSize must be a whole number from 1 to 100, not 0');
});
