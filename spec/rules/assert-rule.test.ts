import { assertRule } from 'cardcheck/testing';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeOf, RULES } from '../../src/rules/index.js';
import { bestHand } from '../../src/rules/poker-hands.js';
import { addCount } from '../../src/support/lists.js';
import { answerTo, factsOf } from '../support/rules.js';

const seed = 1;
const right = (name) => (facts) => ({ [judgeOf(name).question]: answerTo(name, facts) });
const failureOf = (name, answer, options = {}) =>
  assertRule(name, answer, { seed, ...options }).then(
    () => 'it passed',
    (error) => error.message,
  );

const WAYS = [
  ...Object.keys(RULES).map((name) => [name, {}]),
  ['tricks.play', { bowers: true }],
  ['tricks.winner', { trumps: ['JC', 'JS', 'JH', 'JD'], order: '789QKTA' }],
];

/** How often a run with the right answers meets each hard case. */
async function hardCasesMet(name, options) {
  const met = new Map();
  const counting = (facts) => {
    const cases = judgeOf(name).rule.hardCases(factsOf(name, facts));
    for (const hardCase in cases) addCount(met, hardCase, Number(cases[hardCase]));
    return right(name)(facts);
  };
  await assertRule(name, counting, { seed, ...options });
  expect(met.size).toBeGreaterThan(1);
  return [...met];
}

test.each(WAYS)('a short run of %s with %j meets most hard cases', async (name, house) => {
  const met = await hardCasesMet(name, { numRuns: 500, ...house });
  expect(met.filter(([, times]) => times > 0).length).toBeGreaterThan(met.length / 2);
});

test.each(WAYS)(
  'a default run of %s with %j meets each a hundred times',
  { tags: 'slow' },
  async (name, house) => {
    const met = await hardCasesMet(name, house);
    expect(met.filter(([, times]) => times < 100)).toEqual([]);
  },
);

const rankOf = (card) => 'A23456789TJQK'.indexOf(card[0]) + 1;
const hardTotal = (cards) => cards.reduce((total, card) => total + Math.min(10, rankOf(card)), 0);
const has = (cards, rank) => cards.filter((card) => card[0] === rank).length;

// Each is sound until it is told to have its fault.
const PLANTED = [
  [
    'poker.raise',
    (isFaulty) =>
      ({ bigBlind, levels, all }) => {
        const raises = levels.map((level, at) => level - (levels[at - 1] ?? 0));
        const step = isFaulty && levels.length > 1 ? raises.at(-1) : Math.max(bigBlind, ...raises);
        return { least: Math.min(all, (levels.at(-1) ?? 0) + step) };
      },
    'bigBlind: 2\n  levels: [1, 2]\n  all: 4\n  your function gave least: 3\n  the rule gives least: 4',
  ],
  [
    'poker.pots',
    (isFaulty) =>
      ({ paid, hands }) => {
        const won = paid.map(() => 0);
        for (let level = 1; level <= Math.max(...paid); level++) {
          const payers = paid.flatMap((own, seat) => (own >= level ? [seat] : []));
          const best = Math.max(...payers.map((seat) => hands[seat] ?? 0));
          const winners = payers.filter((seat) => hands[seat] === best);
          for (const seat of isFaulty ? winners.slice(0, 1) : winners)
            won[seat] += payers.length / (isFaulty ? 1 : winners.length);
        }
        return { won };
      },
    'paid: [1, 1]\n  hands: [1, 1]\n',
  ],
  [
    'blackjack.total',
    (isFaulty) =>
      ({ cards }) => {
        const isSoft = has(cards, 'A') > 0 && hardTotal(cards) <= 11 && !(isFaulty && has(cards, 'A') > 2);
        return { total: hardTotal(cards) + (isSoft ? 10 : 0) };
      },
    'cards: [AC AD AH]\n  your function gave total: 3\n  the rule gives total: 13\n  because 11 + 1 + 1 is 13',
  ],
  [
    'cribbage.points',
    (isFaulty) => (facts) => {
      const extra = isFaulty && facts.last && hardTotal(facts.pile) === 31 ? 1 : 0;
      return { points: answerTo('cribbage.points', facts) + extra };
    },
    /pile: \[(\w\w ?){4}\]\n {2}last: true\n.*\n.*\n.*nothing more for the last card/,
  ],
  [
    'rummy.deadwood',
    (isFaulty) =>
      ({ hand }) => {
        const kept = isFaulty && has(hand, 'A') === 4 ? hand.filter((card) => card[0] !== 'A') : hand;
        return { points: answerTo('rummy.deadwood', { hand: kept }) };
      },
    'hand: [2C 3C AC AD AH AS]\n  your function gave points: 5\n  the rule gives points: 0',
  ],
  [
    'golf.score',
    (isFaulty) =>
      ({ grid }) => {
        const isCrossed = [1, 2, 3, 6].every((at) => grid[at][0] === grid[0][0] && grid[at] !== 'Jk');
        return { points: answerTo('golf.score', { grid }) - Number(isFaulty && isCrossed) };
      },
    'grid: [2C 2C 2D 2D',
  ],
];

test.each(PLANTED)(
  'a fault in %s is shown at its smallest, and its twin passes',
  async (name, build, shown) => {
    expect(await failureOf(name, build(true))).toMatch(shown);
    expect(await failureOf(name, build(false), { numRuns: 1000 })).toBe('it passed');
  },
);

describe('a poker evaluator that is wrong on 96 hands of seven', { tags: 'slow' }, () => {
  const off = (held, top) => held.filter(({ suit }) => suit !== top.suit);
  const topOf = (held, { ranks }) =>
    held.find((card) => card.rank === ranks[0] && held.filter(({ suit }) => suit === card.suit).length >= 5);

  test.each([
    [
      'six of a suit in a row, with the rank above in another suit',
      (held, hand) => {
        const top = hand.category === 'straight flush' && topOf(held, hand);
        const [stray, more] = top ? off(held, top) : [];
        const hasSixth = top && held.some(({ rank, suit }) => suit === top.suit && rank === top.rank - 5);
        return hasSixth && !more && stray?.rank === (top.rank === 14 ? 8 : top.rank + 1);
      },
    ],
    [
      'four twos or threes beside three of the highest ranks',
      (held, { category, ranks: [four, kicker] }) =>
        category === 'four of a kind' && four <= 3 && held.filter(({ rank }) => rank === kicker).length === 3,
    ],
  ])('%s', async (_, isMisread) => {
    const evaluate = (facts) => {
      const strengths = factsOf('poker.ranking', facts).hands.map((held) => {
        const hand = bestHand(held);
        // It is taken for the same hand with a top card that is one lower.
        return hand.strength - (held.length === 7 && isMisread(held, hand) ? 15 ** 4 : 0);
      });
      return { winners: strengths.flatMap((each, at) => (each === Math.max(...strengths) ? [at] : [])) };
    };
    for (const each of [1, 2, 3, 4, 5])
      expect(await failureOf('poker.ranking', evaluate, { seed: each })).toMatch(`is broken (seed ${each})`);
  });
});

describe('a house rule', () => {
  const hitsSoft17 = ({ cards }) => right('blackjack.dealer')({ cards, hitsSoft17: true });

  test('is named if it explains every answer, and then passes', async () => {
    expect(await failureOf('blackjack.dealer', hitsSoft17)).toBe(
      [
        'blackjack.dealer is broken (seed 1); these are the smallest facts found',
        'cards: [6C AC]',
        'your function gave draws: true',
        'the rule gives draws: false',
        'because the dealer has a soft 17, and draws to 16, and stands on every 17',
        'every answer would be right with the house rule hitsSoft17: true',
      ].join('\n  '),
    );
    expect(await failureOf('blackjack.dealer', hitsSoft17, { hitsSoft17: true })).toBe('it passed');
  });

  test('is not named if it explains only some', async () => {
    const hitsAnyAce = ({ cards }) => ({
      draws: hitsSoft17({ cards }).draws || (has(cards, 'A') > 0 && hardTotal(cards) === 17),
    });
    expect(await failureOf('blackjack.dealer', hitsAnyAce)).not.toMatch(/house rule|passed/);
  });

  test('may be two together', async () => {
    const skat = { trumps: ['JC', 'JS', 'JH', 'JD'], order: '23456789JQKTA' };
    expect(
      await failureOf('tricks.winner', (facts) => right('tricks.winner')({ ...facts, ...skat })),
    ).toContain("house rule trumps: [JC JS JH JD], order: '23456789JQKTA'");
  });
});

test('a function may be async, change its facts, and pass over most of them', async () => {
  const euchre = async (facts) => {
    const isPossible =
      facts.hand.length <= 5 && [...facts.hand, ...facts.trick].every((card) => !/[2-8]/.test(card));
    const answer = isPossible ? right('tricks.play')(facts) : undefined;
    facts.hand.length = 0;
    return answer;
  };
  expect(await failureOf('tricks.play', euchre, { bowers: true })).toBe('it passed');
});

test('a function that passes over nearly everything fails', async () => {
  const fussy = (facts) => (facts.cards.join() === 'AC,6C' ? { total: 17 } : undefined);
  expect(await failureOf('blackjack.total', fussy)).toMatch(/hardly tested.*passed over 99\d\d of 10000/);
});

test('a throw is shrunk, and kept as the cause', async () => {
  const cause = new Error('no such rank');
  const brittle = (facts) => {
    if (has(facts.cards, 'K')) throw cause;
    return right('rummy.meld')(facts);
  };
  await expect(assertRule('rummy.meld', brittle, { seed })).rejects.toMatchObject({
    message: expect.stringContaining('cards: [KC]\n  your function threw: no such rank'),
    cause,
  });
});

test("a seed gives the same facts, and fast-check's own seed is the default", async () => {
  const drawn = async (options) => {
    const all = [];
    await assertRule('rummy.meld', (facts) => (all.push(facts), right('rummy.meld')(facts)), {
      numRuns: 5,
      ...options,
    });
    return all;
  };
  expect(await drawn({})).toEqual(await drawn({ seed: fc.readConfigureGlobal().seed }));
  expect(await drawn({ seed: 8 })).not.toEqual(await drawn({ seed: 9 }));
});

test.each([
  ['rummy.dedwood', () => ({ points: 0 }), {}, "unknown rule 'rummy.dedwood'; nearest: rummy.deadwood"],
  ['rummy.meld', undefined, {}, 'takes a function'],
  ['rummy.meld', () => true, {}, 'must give { valid } or undefined, not true'],
  ['rummy.meld', () => ({ valid: 1 }), {}, 'valid must be true or false, not 1'],
  [
    'rummy.meld',
    () => ({ valid: true }),
    { aces: 'low' },
    "unknown option 'aces'; known: seed, numRuns, ace",
  ],
  ['rummy.meld', () => ({ valid: true }), { ace: 'high' }, "ace must be 'low' or 'either', not 'high'"],
  ['rummy.meld', () => ({ valid: true }), { numRuns: 0 }, 'numRuns must be a whole number'],
  ['tricks.winner', () => ({ winner: 0 }), { order: 'A' + 'A' }, 'order must be different ranks'],
])('bad usage of %s is refused: %#', async (name, answer, options, message) => {
  await expect(assertRule(name, answer, options)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining(message),
  });
});
