import { readFileSync } from 'node:fs';
import { check, simulate } from 'cardcheck';
import { expect, test } from 'vitest';
import { checkText } from '../../src/report/check.js';
import { checkPageOf } from '../../src/report/pages/check.js';
import { RULES } from '../../src/rules/index.js';
import { cardcheck, scratch } from '../support/cli.js';
import { highCard } from '../support/high-card.js';
import { WRONG_RULES } from '../support/wrong-rules.js';

const quick = { seed: 1, runs: 300, shrinkEffort: 0.05 };
const claiming = (claim) => ({ ...highCard, invariants: { 'my rule': () => claim } });
const total = { rule: 'blackjack.total', cards: ['AS', '6H'], total: 17 };

test.each(WRONG_RULES)("'%s' fails in %i moves, and its twin holds", async (property, length, build) => {
  const out = scratch({})('out');
  expect((await check(build(true), { ...quick, out })).failures).toMatchObject([
    { property, moves: { length } },
  ]);
  expect((await check(build(true), { ...quick, out })).failures).toMatchObject([
    { property, shrunkFrom: null },
  ]);
  expect(await check(build(false), { ...quick, out })).toMatchObject({
    held: expect.arrayContaining([property]),
    replayed: 1,
    checkedRules: true,
    warnings: [],
  });
});

test('a wrong claim is explained in the text and on the page, with a house rule that would make it right', async () => {
  const result = await check(
    claiming([total, undefined, { rule: 'blackjack.dealer', cards: ['A♠', '6♥'], draws: true }]),
    quick,
  );
  const lines = [
    'the claim of blackjack.dealer is wrong',
    'cards: [AS 6H]',
    'the engine gave draws: true',
    'the rule gives draws: false',
    'because the dealer has a soft 17, and draws to 16, and stands on every 17',
    'if that is a house rule, add it to the claim: hitsSoft17: true',
  ];
  expect(result.failures).toMatchObject([{ property: 'my rule', message: lines.join('\n') }]);
  expect(checkText(result)).toContain(lines.join('\n    '));
  expect(checkPageOf([{ result, source: 'game.js' }])).toContain(lines.join('\n'));
});

test('a pass lists the hard cases that it never met, in one line and as no warning', async () => {
  const result = await check(claiming([total, { rule: 'rummy.meld', cards: ['2C'], valid: false }]), quick);
  const line =
    /Hard cases never met: a bust with an ace, an ace that must count one, several aces \(blackjack.total\); .* \(rummy.meld\)/;
  expect([result.hardCases['blackjack.total: a soft hand'], result.warnings]).toEqual([300, []]);
  expect(checkText(result)).toMatch(line);
  expect(checkPageOf([{ result, source: 'game.js' }])).toMatch(line);
});

test('hard cases steer exploring', async () => {
  // One deal in 60 has the first card, and nothing but the claim tells it from the others.
  const lottery = (isClaimed) => ({
    name: 'lottery',
    setup: (chance) => ({ isRare: chance.int(60) === 0, moves: 0 }),
    moves: () => ['left', 'right'],
    apply: (state) => ({ ...state, moves: state.moves + 1 }),
    isOver: ({ moves }) => moves === 3,
    invariants: {
      counted({ isRare, moves }) {
        if (isRare && moves === 3) rareGames++;
        return isClaimed && isRare ? total : undefined;
      },
    },
  });
  let rareGames = 0;
  await check(lottery(false), { seed: 1, runs: 2000 });
  const unsteered = rareGames;
  await check(lottery(true), { seed: 1, runs: 2000 });
  expect(rareGames - unsteered).toBeGreaterThan(unsteered * 1.5);
});

test('a rule whose lists are all empty is not held', async () => {
  expect((await check(claiming([]), quick)).partial).toMatchObject([
    { property: 'my rule', reason: expect.stringContaining('only empty lists') },
  ]);
});

test('an answer that is no number at all is wrong, and no bad usage', async () => {
  expect((await check(claiming({ ...total, total: NaN }), quick)).failures).toMatchObject([
    { property: 'my rule' },
  ]);
});

const five = ['2C', '3C', '4C', '5C', '7D'];

test.each([
  [{ ...total, rule: 'blackjack.totals' }, "unknown rule 'blackjack.totals'; nearest: blackjack.total,"],
  [{ rule: 'blackjack.total', card: ['AS'], total: 11 }, "unknown field 'card'; nearest: cards"],
  [{ rule: 'blackjack.total', cards: ['AS'] }, 'total is missing; it must be a number'],
  [{ ...total, cards: ['AS', '1H'] }, "cards[1] must be a card, such as 'TH'"],
  [{ ...total, cards: 'AS 6H' }, "cards must be an array, not 'AS 6H'"],
  [{ ...total, cards: ['Jk'] }, 'cards[0] is a joker'],
  [{ rul: 'blackjack.total' }, 'make a claim that has a rule'],
  [[total, true], 'make a claim that has a rule'],
  [{ rule: 'poker.ranking', hands: [['AS', 'KS']], winners: [0] }, 'hands[0] must be an array of 5 to 7'],
  [{ rule: 'poker.ranking', hands: [[...five, '2C']], winners: [0] }, 'hands[0] must be different cards'],
  [{ rule: 'poker.pots', paid: [1, 1], hands: [1], won: [] }, 'an entry for every seat'],
  [{ rule: 'poker.pots', paid: [1, 1], hands: [1, five], won: [] }, 'all cards or all numbers'],
  [{ rule: 'poker.pots', paid: [1], hands: [null], won: [] }, 'the last seat cannot fold'],
  [{ rule: 'poker.pots', paid: [-1], hands: [1], won: [] }, 'paid[0] must be a number that is not negative'],
  [{ rule: 'poker.raise', bigBlind: 2, levels: [6, 2], all: 9, least: 4 }, 'never fall'],
  [{ rule: 'cribbage.points', points: 0 }, 'it needs a pile, last or shows'],
  [{ rule: 'cribbage.points', pile: ['KC', 'KD', 'KH', 'KS'], points: 12 }, 'counts over 31'],
  [
    { rule: 'cribbage.points', shows: [{ hand: five.slice(1), cut: '2C' }], points: 0 },
    "unknown field 'shows[0].cut'",
  ],
  [{ rule: 'tricks.winner', trick: ['2C'], trump: 'none', winner: 0 }, 'trump must be a suit'],
  [{ rule: 'tricks.winner', trick: ['Jk'], winner: 0 }, "list 'Jk' in trumps"],
  [{ rule: 'tricks.winner', trick: ['2C'], order: '9TJQKA', winner: 0 }, 'has no place for 2C'],
  [
    { rule: 'golf.score', grid: [...five, ...five.slice(1)], values: { X: 1 }, points: 0 },
    'values must be an object of numbers by rank',
  ],
  [
    { rule: 'golf.score', grid: [...five, ...five.slice(1)], lines: [[1, 5, 9]], points: 0 },
    'lines[0][2] must be a place',
  ],
])('%j is bad usage', async (claim, message) => {
  const refusal = { name: 'UsageError', message: expect.stringContaining(message) };
  await expect(check(claiming(claim), quick)).rejects.toMatchObject(refusal);
});

test('a simulation takes claims, and refuses what a check refuses', async () => {
  expect((await simulate(claiming({ ...total, total: 0 }), { seed: 1, games: 10 })).games).toBe(10);
  await expect(simulate(claiming({ ...total, rule: 'total' }), { seed: 1, games: 10 })).rejects.toThrow(
    'unknown rule',
  );
});

test('on the command line, a claim that cannot be judged is exit 2', async () => {
  const path = scratch({
    'game.mjs': `export default { name: 'g', setup: () => 0, moves: () => [1], apply: () => 1, isOver: (n) => n === 1,
      invariants: { mine: () => ({ rule: 'rummy.meld', cards: [], vaild: false }) } };`,
  });
  expect(await cardcheck(['check', [path('game.mjs'), '--out', path('out')]])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(
      "'invariants.mine' made a claim of rummy.meld that cannot be judged: unknown field 'vaild'; nearest: valid",
    ),
  });
});

test('each rule has a reference in the manual', () => {
  const page = readFileSync('docs/standard-rules.md', 'utf8');
  const lacking = Object.entries(RULES).flatMap(([name, { facts, houseRules, answer }]) => {
    const section = page.split('\n## ').find((each) => each.startsWith(`\`${name}\``)) ?? '';
    const words = [
      `assertRule(`,
      ...Object.keys({ ...facts, ...houseRules, ...answer }).map((field) => `\`${field}\``),
    ];
    return words.filter((word) => !section.includes(word)).map((word) => `${name}: ${word}`);
  });
  expect(lacking).toEqual([]);
});
