// Laws that hold the judges to each other and to symmetry, on the facts that assertRule draws.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Card, cardOf, SUITS } from '../src/rules/cards.js';
import { judgeOf, RULES } from '../src/rules/index.js';
import { bestHand } from '../src/rules/poker-hands.js';
import { createChance } from '../src/support/chance.js';
import { sum } from '../src/support/lists.js';
import { Facts, mapLeaves } from '../src/testing/facts.js';
import { forAll } from './support/for-all.js';

const factsOf = (name) => new Facts(judgeOf(name).rule, judgeOf(name).defaults);
const answerTo = (name, facts) => judgeOf(name).rule.judge({ ...judgeOf(name).defaults, ...facts }).answer;
const chances = fc.nat().map(createChance);

test.each(Object.keys(RULES))('the names of the suits do not matter to %s', (name) =>
  forAll(fc.tuple(factsOf(name), chances), ([facts, chance]) => {
    const others = chance.shuffle(SUITS);
    const rename = (suit) => others[SUITS.indexOf(suit)] ?? suit;
    const renamed = (value) =>
      mapLeaves(value, (leaf) =>
        leaf instanceof Card && leaf.suit ? cardOf(leaf.rank, rename(leaf.suit)) : rename(leaf),
      );
    expect(answerTo(name, renamed(facts))).toEqual(renamed(answerTo(name, facts)));
  }),
);

test.each([
  ['poker.ranking', ({ hands }, shuffle) => ({ hands: hands.map(shuffle) })],
  ['blackjack.total', ({ cards }, shuffle) => ({ cards: shuffle(cards) })],
  ['blackjack.dealer', ({ cards }, shuffle) => ({ cards: shuffle(cards) })],
  ['blackjack.payout', ({ cards, dealer }, shuffle) => ({ cards: shuffle(cards), dealer: shuffle(dealer) })],
  [
    'cribbage.points',
    ({ shows }, shuffle) => ({ shows: shows?.map((show) => ({ ...show, hand: shuffle(show.hand) })) }),
  ],
  ['rummy.meld', ({ cards }, shuffle) => ({ cards: shuffle(cards) })],
  ['rummy.deadwood', ({ hand }, shuffle) => ({ hand: shuffle(hand) })],
])('the order of the cards does not matter to %s', (name, shuffled) =>
  forAll(fc.tuple(factsOf(name), chances), ([facts, { shuffle }]) => {
    expect(answerTo(name, { ...facts, ...shuffled(facts, shuffle) })).toEqual(answerTo(name, facts));
  }),
);

test('six or seven cards are as strong as the best five of them', () => {
  const best = (held) =>
    held.length === 5
      ? bestHand(held).strength
      : Math.max(...held.map((_, at) => best(held.toSpliced(at, 1))));
  return forAll(
    factsOf('poker.ranking'),
    ({ hands: [held] }) => expect(bestHand(held).strength).toBe(best(held)),
    2000,
  );
});

test('the pots give out what was paid, and nothing to a seat that folded', () =>
  forAll(factsOf('poker.pots'), (facts) => {
    const won = answerTo('poker.pots', facts);
    expect(sum(won)).toBeCloseTo(sum(facts.paid));
    expect(won.filter((chips, seat) => chips > 0 && facts.hands[seat] === null)).toEqual([]);
  }));

test.each(['low', 'either'])(
  'with the ace %s, deadwood is the least that trying every meld leaves',
  (ace) => {
    const subsets = (items) =>
      items.reduce((all, item) => [...all, ...all.map((some) => [...some, item])], [[]]);
    const least = ([first, ...rest]) => {
      if (!first) return 0;
      const melds = subsets(
        rest.filter(({ rank, suit }) => rank === first.rank || suit === first.suit),
      ).filter((others) => answerTo('rummy.meld', { cards: [first, ...others], ace }));
      return Math.min(
        (first.rank === 14 ? 1 : Math.min(first.rank, 10)) + least(rest),
        ...melds.map((others) => least(rest.filter((card) => !others.includes(card)))),
      );
    };
    return forAll(
      factsOf('rummy.deadwood'),
      ({ hand }) => expect(answerTo('rummy.deadwood', { hand, ace })).toBe(least(hand)),
      300,
    );
  },
);
