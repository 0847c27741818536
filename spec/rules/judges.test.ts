import { describe, expect, test } from 'vitest';
import { answerTo, cards, golfScore, objectionTo } from '../support/rules.js';

describe('poker.ranking', () => {
  test.each([
    ['2H 2C 2S 4C 5H', '4S 4D', 'KD 9D', 'a full house, fours over twos, beats three twos'],
    [
      '6C 6D 6H 6S 5S',
      '7D 4C',
      '3D 4D',
      'both have four sixes, and the next card that differs decides: the seven beats the five',
    ],
    ['2C 3D 4H 5S KD', '6C 9D', 'AC AD', 'a straight to the six beats a straight to the five'],
    ['2H 3H 4H 4S 4D', 'AH 5H', '4C KD', 'a straight flush to the five beats four fours'],
    ['QC KD AH 2S 8D', '8C 9D', '3C 4D', 'a pair of eights beats ace high'],
    [
      'KC KD 9H 9S 2D',
      'QC 3D',
      '5C 5D',
      'both have two pair, kings and nines, and the next card that differs decides: the queen beats the five',
    ],
    ['5H 6H 7H 8H KD', '2H 9C', 'TC 9D', 'a flush to the eight beats a straight to the ten'],
  ])('on %s, %s beats %s', (board, winner, loser, reason) => {
    const hands = [loser, winner].map((own) => cards(`${own} ${board}`));
    expect(answerTo('poker.ranking', { hands })).toEqual([1]);
    expect(objectionTo({ rule: 'poker.ranking', hands, winners: [0] })).toContain(`because ${reason}`);
  });

  test('a tie may be given in any order, but whole and once', () => {
    const hands = ['2C 3C', '2D 4D'].map((own) => cards(`${own} AC KD QH 9S 8S`));
    const objections = [[1, 0], [0], [0, 1, 1], [0, 7]].map((winners) =>
      objectionTo({ rule: 'poker.ranking', hands, winners }),
    );
    expect(objections).toEqual([
      undefined,
      ...Array(3).fill(expect.stringContaining('hands 0 and 1 tie with ace high')),
    ]);
  });
});

describe('poker.pots', () => {
  const isRight = (paid, hands, won) => objectionTo({ rule: 'poker.pots', paid, hands, won }) === undefined;

  test.each([
    ['folded chips', [2, 4, 8, 8], [3, null, 2, 1], [8, 0, 14, 0], [10, 0, 12, 0]],
    ['uncalled chips', [5, 9], [2, 1], [10, 4], [14, 0]],
    ['an exact split', [3, 3, 1], [1, 1, null], [3.5, 3.5, 0], [3, 3, 0]],
    ['an odd chip to either', [3, 3, 1], [1, 1, null], [3, 4, 0], [3, 3, 1]],
    ['one odd chip each', [3, 3, 3, 2], [1, 1, 1, null], [4, 3, 4, 0], [5, 3, 3, 0]],
    ['an odd chip from each pot', [1, 4, 4, 4, 1], [2, 2, 2, 1, null], [1, 7, 6, 0, 0], [3, 5, 6, 0, 0]],
    ['odd cents', [3, 3, 3, 1], [1, 1, 1, null], [3.33, 3.34, 3.33, 0], [3.33, 3.33, 3.33, 0]],
    [
      'a pot above each folded seat',
      [1, 2, 3, 5, 5],
      [null, null, null, 1, 1],
      [0, 0, 0, 9, 7],
      [0, 0, 0, 10, 6],
    ],
    ['chips that only folded seats matched', [1, 3, 3], [1, null, null], [3, 2, 2], [3, 4, 0]],
    ['a seat that does not show', [2, 1], [cards('2C 7D'), null], [3, 0], [3]],
    ['cards', [2, 2], [cards('2C 3C 4C 5C 7D'), cards('2D 3D 4D 5D 8H')], [0, 4], [4, 0]],
  ])('%s', (_, paid, hands, right, wrong) => {
    expect([isRight(paid, hands, right), isRight(paid, hands, wrong)]).toEqual([true, false]);
  });

  test('explains each pot', () => {
    expect(objectionTo({ rule: 'poker.pots', paid: [2, 8, 8], hands: [2, 1, 1], won: [] })).toContain(
      'the main pot of 6 goes to seat 0 and a side pot of 12 is split between seats 1 and 2',
    );
  });
});

test.each([
  [2, [], 100, 2],
  [2, [2], 100, 4],
  [2, [2, 3], 100, 5],
  [2, [2, 10, 12], 100, 20],
  [2, [2, 10, 30], 100, 50],
  [10, [3], 100, 13],
  [2, [2, 10], 15, 15],
  [1, [500, 1000, 1300, 1700], 20_000, 2200],
])(
  'with a big blind of %i, levels %j and %i in all, the least raise is to %i',
  (bigBlind, levels, all, least) => {
    expect(answerTo('poker.raise', { bigBlind, levels, all })).toBe(least);
  },
);

test.each([
  ['AC 6D', 17, false, true],
  ['TC 6D AH', 17, false, false],
  ['AC AD 5H', 17, false, true],
  ['AC AD', 12, true, true],
  ['AC AD AH AS 7C', 21, false, false],
  ['KC 6D', 16, true, true],
  ['KC QD AH AS', 22, false, false],
])('in blackjack, %s is %i', (text, total, draws, drawsOnSoft17) => {
  const facts = { cards: cards(text) };
  expect([
    answerTo('blackjack.total', facts),
    answerTo('blackjack.dealer', facts),
    answerTo('blackjack.dealer', { ...facts, hitsSoft17: true }),
  ]).toEqual([total, draws, drawsOnSoft17]);
});

test.each([
  ['AC KD', '7H 7S 7D', {}, 15],
  ['AC KD', '9H 9S', { pays: 1.2 }, 12],
  ['AC KD', 'AH QS', {}, 0],
  ['AC KD', '9H 9S', { split: true }, 10],
  ['AC KD', 'AH QS', { split: true }, -10],
  ['7H 7S 7D', 'AH QS', {}, -10],
  ['7H 7S 7D', '5C 6C TC', {}, 0],
  ['KC 5D 7H', 'KH 6S 9D', {}, -10],
  ['2C 3D', 'KH 6S 9D', {}, 10],
])('in blackjack, %s against %s with %j gains %i on 10', (own, dealer, more, net) => {
  expect(answerTo('blackjack.payout', { cards: cards(own), dealer: cards(dealer), bet: 10, ...more })).toBe(
    net,
  );
});

describe('cribbage.points', () => {
  const show = (text: string, crib = false) => ({
    hand: cards(text).slice(0, 4),
    starter: cards(text)[4],
    crib,
  });

  test.each([
    [{ shows: [show('5C 5D 5H JS 5S')] }, 29, 'fifteen 16, six pairs, and nobs make 29'],
    [{ shows: [show('9C TD JH 2S 4H')] }, 6, 'fifteen 2, a run of three, and nobs make 6'],
    [{ shows: [show('4C 5D 5H 6S 6D')] }, 24, 'fifteen 8, two pairs, and four runs of three make 24'],
    [{ shows: [show('QC KD AH 2S 8D')] }, 0, 'nothing scores'],
    [{ shows: [show('2C 4C 8C QC KD')] }, 4, 'a flush of four makes 4'],
    [{ shows: [show('2C 4C 8C QC KD', true)] }, 0, 'a flush of four does not count in the crib'],
    [
      { shows: [show('2C 4C 8C QC KC', true), show('2D 4D 8H QH JD')] },
      5,
      'a flush of five makes 5; nothing scores',
    ],
    [
      { pile: cards('KC QD 6H 5S'), last: true },
      2,
      'thirty-one makes 2, with nothing more for the last card',
    ],
    [{ pile: cards('7C 8D'), last: true }, 3, 'fifteen 2 and the last card make 3'],
    [{ pile: cards('2C 7D AH 5S 3C 6D 4H') }, 7, 'a run of seven makes 7'],
    [{ pile: cards('2C 3D 3H 4S') }, 0, 'nothing scores'],
    [{ pile: cards('3C 4D 3H') }, 0, 'nothing scores'],
    [{ pile: cards('5C 5D 5H') }, 8, 'fifteen 2 and three pairs make 8'],
    [{ last: true }, 1, 'the last card makes 1'],
  ])('%j scores %i', (facts, points, reason) => {
    expect(answerTo('cribbage.points', facts)).toBe(points);
    expect(objectionTo({ rule: 'cribbage.points', ...facts, points: 99 })).toContain(reason);
  });
});

describe('rummy', () => {
  test.each([
    ['7C 7D 7H 7S', true, true, 'three or more of a rank'],
    ['3C AC 2C', true, true, 'in a row'],
    ['QC KC AC', false, true, 'the ace is low'],
    ['KC AC 2C', false, false, 'no run turns the corner'],
    ['7C 7D', false, false, 'three cards or more'],
    ['5C 6C 7D', false, false, 'neither of one rank nor of one suit'],
    ['5C 6C 6C 8C', false, false, 'do not follow'],
  ])('%s as a meld', (text, low, either, reason) => {
    const facts = { cards: cards(text) };
    expect([answerTo('rummy.meld', facts), answerTo('rummy.meld', { ...facts, ace: 'either' })]).toEqual([
      low,
      either,
    ]);
    expect(objectionTo({ rule: 'rummy.meld', ...facts, valid: !low })).toContain(reason);
  });

  test.each([
    ['AC AD AH AS 2C 3C', 0, 0],
    ['5C 6C 7C 7D 7H', 11, 11],
    ['QC KC AC 2C 3C', 20, 5],
    ['2C 3C 4C 5C 6C 7C 8C 5D 5H KD', 10, 10],
    ['5S 6S 7S KS 9C TC JC KC JD KD', 10, 10],
    ['AS 5S 6S 7S 5C 6C 7C 5D 6D 7D', 1, 1],
    ['', 0, 0],
  ])('%s has deadwood of %i', (text, low, either) => {
    const hand = cards(text);
    expect([
      answerTo('rummy.deadwood', { hand }),
      answerTo('rummy.deadwood', { hand, ace: 'either' }),
    ]).toEqual([low, either]);
  });

  test('a set that repeats a suit is read either way', () => {
    const set = cards('7H 7H 7S');
    const claims = [
      ...[true, false].map((valid) => ({ rule: 'rummy.meld', cards: set, valid })),
      ...[0, 21, 7].map((points) => ({ rule: 'rummy.deadwood', hand: set, points })),
    ];
    expect(claims.map((claim) => objectionTo(claim) === undefined)).toEqual([true, true, true, true, false]);
  });
});

describe('tricks', () => {
  const skat = { trumps: cards('JC JS JH JD') };

  test.each([
    ['2C 3H JD', '', {}, '2C 3H JD'],
    ['2C 3H JD', 'KD 4H', { trump: 'H' }, 'JD'],
    ['2C 3H JD', 'KS', { trump: 'H' }, '2C 3H JD'],
    ['2C 3H JD', 'KD', { trump: 'H', bowers: true }, '2C 3H JD'],
    ['2C 3H JD', 'KH', { trump: 'H', bowers: true }, '3H JD'],
    ['2C 3H 9D', 'JD', { trump: 'H', bowers: true }, '3H'],
    ['7C 8H JD', 'JC', skat, 'JD'],
  ])('from %s, after %s with %j, %s may be played', (hand, trick, more, offered) => {
    expect(answerTo('tricks.play', { hand: cards(hand), trick: cards(trick), ...more })).toEqual(
      cards(offered),
    );
  });

  test.each([
    ['2C AH 3C', {}, 2],
    ['AC 2H 3H', { trump: 'H' }, 2],
    ['AH JD', { trump: 'H', bowers: true }, 1],
    ['JD JH', { trump: 'H', bowers: true }, 1],
    ['JH Jk', { trump: 'H', bowers: true, trumps: ['joker'] }, 1],
    ['AH JD JS', { trump: 'H', ...skat }, 2],
    ['KC TC', { order: '7 8 9 J Q K 10 A' }, 1],
    ['KC TC', { order: ['10', 'king'] }, 0],
    ['KC AC AC', {}, 1],
  ])('%s with %j goes to card %i', (trick, more, winner) => {
    expect(answerTo('tricks.winner', { trick: cards(trick), ...more })).toBe(winner);
  });
});

describe('golf.score', () => {
  test.each([
    ['AH 2H 3H 4H 5H 6H 7H 8H 9H', 45, 45],
    ['2C 3C 9H 4C 9D 5C 9S 6C 7C', 27, 27],
    ['5H 5D 5S 5C 2H 3D 5H 4S 6C', 15, 15],
    ['10H JH QH 2C 3C 4C AD 6D 7D', 53, 23],
    ['Jk Jk Jk 2C 3C 4C AD 6D 7D', 23, 23],
    ['AH AD AS KH KD Jk KS Jk KC', -4, -4],
  ])('%s scores %i by rank and %i by points', (grid, byRank, byPoints) => {
    expect([golfScore(cards(grid)), golfScore(cards(grid), 'points')]).toEqual([byRank, byPoints]);
  });

  test('takes other values and lines', () => {
    const grid = cards('9H 9D 9S 2C KC 4C 10D 6D 7D');
    expect(answerTo('golf.score', { grid, values: { 2: -2, king: 13, 10: 0 }, lines: [[0, 3, 6]] })).toBe(55);
  });
});

describe('a card', () => {
  const totalOf = (card) => answerTo('tricks.play', { hand: [card], trick: [] });

  test.each<unknown>([
    'TH',
    '10H',
    'Th',
    ' 10 h ',
    'T♥',
    '10♥\uFE0F',
    'T♡',
    'HT',
    '♥10',
    'ten of hearts',
    'TEN_OF_HEARTS',
    { rank: '10', suit: 'hearts' },
    { rank: 'Ten', suit: '♥', id: 7 },
    { rank: 'T', suit: 'HEART' },
  ])('may be spelt %j', (card) => expect(totalOf(card)).toEqual(['TH']));

  test.each<unknown>([
    '1H',
    '11H',
    'T',
    'TX',
    'THH',
    '',
    37,
    null,
    ['T', 'H'],
    { rank: 10, suit: 'H' },
    { rank: 'T', suit: 2 },
    { value: 'T', suit: 'H' },
  ])('is never guessed from %j', (card) => expect(() => totalOf(card)).toThrow(/hand\[0\] must be a card/));
});

describe('a trick is explained', () => {
  const spades = { trump: 'S' };

  test.each([
    ['', '2H 3C', {}, 'the player who leads may play any card'],
    ['KH', '2H 3C', {}, 'hearts were led, and the player must follow'],
    ['KH', '2D 3C', {}, 'hearts were led, and the player has none, so it may play any card'],
    ['KS', '2S 3C', spades, 'trumps were led, and the player must follow'],
    ['KS', 'JC 3C', { ...spades, bowers: true }, 'JC'],
  ])('after %j, with %s in hand and %j', (trick, hand, house, reason) => {
    const facts = { trick: cards(trick), hand: cards(hand), ...house };
    expect(objectionTo({ rule: 'tricks.play', ...facts, offered: [] }).split('because')[1]).toContain(reason);
  });

  test.each([
    ['KH 2H AC', {}, 'KH is the highest of the hearts that were led, and nobody trumped'],
    ['2S AH KS', spades, 'KS is the highest trump'],
    ['KH KH', {}, 'of two equal cards the first wins'],
  ])('%s with %j is not won by the second card', (trick, house, reason) => {
    expect(objectionTo({ rule: 'tricks.winner', trick: cards(trick), ...house, winner: 1 })).toContain(
      reason,
    );
  });
});
