// Verdicts and intervals on scores, where one rare result outweighs all the ordinary ones.
import { readFileSync } from 'node:fs';
import { type Chance, compare, simulate } from 'cardcheck';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { range } from '../../src/support/lists.js';
import { cardcheck, scratch } from '../support/cli.js';

/** Each seat may stake or stand aside. `payout` says what a stake brings on a deal. */
const wager = (payout: (chance: Chance) => number) => ({
  name: 'wager',
  options: { stake: [1] },
  setup: (chance: Chance, { stake }) => ({ payout: stake * payout(chance), chips: [] as number[] }),
  moves: () => [0, 1],
  apply: (state, staked) => ({ ...state, chips: [...state.chips, staked * state.payout] }),
  isOver: ({ chips }) => chips.length === 2,
  seat: ({ chips }) => chips.length,
  scores: ({ chips }) => [chips[0] ?? 0, chips[1] ?? 0],
  measures: { payout: (state) => state.payout },
  bots: { bold: () => () => 1, shy: () => () => 0 },
  playOut(chance: Chance, { stake }, seats) {
    const paid = stake * payout(chance);
    return { payout: paid, chips: seats.map(({ bot }) => Number(bot === 'bold') * paid) };
  },
});

/** It wins one chip, but loses `loss` on one deal in so many. By default that is just fair. */
const rarely =
  (deals: number, loss = deals - 1) =>
  (chance: Chance) =>
    chance.int(deals) === 0 ? -loss : 1;
const noisy = (payout: (chance: Chance) => number, spread: number) => (chance: Chance) =>
  payout(chance) + chance.int(2 * spread + 1) - spread;

const BOTS = ['bold', 'shy'];
const SEEDS = 100;

async function shareOfSeeds(isWrong: (seed: number) => Promise<boolean>) {
  let wrong = 0;
  for (const seed of range(SEEDS)) wrong += Number(await isWrong(seed));
  return wrong / SEEDS;
}

const FAIR: [string, (chance: Chance) => number][] = [
  ['one deal in 50', rarely(50)],
  ['one deal in 200', rarely(200)],
  ['one deal in 200, among noisy ones', noisy(rarely(200), 5)],
  ['one deal in 200, that is small', (chance) => rarely(200)(chance) / 64],
  ['one deal in 200, of any size', (chance) => (chance.int(200) === 0 ? -chance.int(399) : 1)],
];
const RUNS = [{ games: 100 }, { games: 1750 }, { games: 5000, untilClear: true }];

test.each(FAIR)(
  'a loss on %s parts equal bots in at most 5% of runs',
  { tags: 'slow' },
  async (_, payout) => {
    for (const run of RUNS) {
      const isParted = async (seed: number) =>
        (await compare(wager(payout), { ...run, seed, bots: BOTS })).unseparated.length === 0;
      expect(await shareOfSeeds(isParted)).toBeLessThanOrEqual(0.05);
    }
  },
);

test.each([100, 875])(
  'in %i games it gives a false edge, mean or difference in at most 5% of runs',
  { tags: 'slow' },
  async (games) => {
    const game = wager(noisy(rarely(200), 2));
    const firstStakes = { ...game, scores: ({ chips }) => [chips[0] ?? 0, 0] };
    const misses = ({ interval }) => interval !== null && (interval[0] > 0 || interval[1] < 0);
    const wrong = [0, 0, 0, 0];
    for (const seed of range(SEEDS)) {
      const run = { games, seed, bots: ['bold', 'bold'], sweep: { stake: [1, 2] } };
      const { runs, differences } = await simulate(firstStakes, run);
      const { edge, seats, measures } = runs[0]!;
      const figures = [seats[0]!.score!, measures.payout!, differences[1]!.sides[0]!.score!];
      [edge!.ahead.length > 0, ...figures.map(misses)].forEach(
        (isWrong, at) => (wrong[at]! += Number(isWrong)),
      );
    }
    expect(Math.max(...wrong) / SEEDS).toBeLessThanOrEqual(0.05);
  },
);

test.each([0.95, 0.9999])(
  'the bot that loses more than it wins is not the best, at %d',
  { tags: 'slow' },
  async (confidence) => {
    for (const seed of range(3)) {
      const run = { games: 40_000, seed, bots: BOTS, confidence, untilClear: true };
      expect((await compare(wager(rarely(50, 98)), run)).pairs[0]!.verdict).toBe(
        'shy scores higher than bold',
      );
    }
  },
);

test.each([
  ['never varies', () => 1],
  ['is noisy', noisy(() => 1, 5)],
])('a plain edge that %s gets its verdict at the first look', async (_, payout) => {
  expect(await compare(wager(payout), { seed: 1, bots: BOTS, untilClear: true })).toMatchObject({
    deals: 875,
    pairs: [{ verdict: 'bold scores higher than shy' }],
  });
});

test("a banker's wide swings are no edge", { tags: 'slow' }, async () => {
  const game = {
    ...wager(() => 0),
    setup: (chance: Chance) => ({ stakes: range(7).map(() => chance.int(3) - 1), chips: [] }),
    scores: ({ stakes }) => [-stakes.reduce((a, b) => a + b), ...stakes],
    measures: {},
    playOut: undefined,
  };
  const hasEdge = async (seed: number) =>
    !(await simulate(game, { games: 1300, seed })).edge!.verdict.startsWith('No ');
  // The level, and two standard errors.
  expect(await shareOfSeeds(hasEdge)).toBeLessThan(0.05 + 0.044);
});

test('one win among ten seats is no edge', async () => {
  const game = {
    ...wager((chance) => chance.int(1000)),
    options: { stake: [1], players: [10] },
    scores: undefined,
    playOut: undefined,
    winners: ({ payout }) => (payout < 10 ? [payout] : []),
  };
  for (const seed of range(10)) expect((await simulate(game, { games: 100, seed })).edge!.ahead).toEqual([]);
});

const LONG_SHOT = `export default {
  name: 'long-shot',
  setup: (chance) => ({ payout: chance.int(200) === 0 ? -199 : 1, chips: [] }),
  moves: () => [0, 1],
  apply: ({ payout, chips }, staked) => ({ payout, chips: [...chips, staked * payout] }),
  isOver: ({ chips }) => chips.length === 2,
  seat: ({ chips }) => chips.length,
  scores: ({ chips }) => [chips[0] ?? 0, chips[1] ?? 0],
  bots: { bold: () => () => 1, shy: () => () => 0 },
}`;

test.each(['simulate', 'compare'])(
  '%s says why it has no intervals, and its shards keep the outliers',
  { tags: 'slow' },
  async (command) => {
    const path = scratch({ 'game.mjs': LONG_SHOT });
    const run = async (flags: string, ...more: string[]) =>
      (
        await cardcheck([
          `${command} --seed 1 --workers 1 --bots bold,shy ${flags}`,
          [path('game.mjs'), ...more],
        ])
      ).stdout;
    const text = await run('--games 100', '--html', path('a.html'));
    const page = parseHTML(readFileSync(path('a.html'), 'utf8')).document.body.textContent;
    for (const shown of [text, page]) {
      expect(shown).toContain('An interval for a mean takes 875');
      expect(shown).not.toMatch(/\d to -?\d|with its 95% interval/);
    }
    for (const at of [1, 2]) await run(`--games 2000 --shard ${at}/2`, '--out', path(`${at}.json`));
    expect(JSON.parse(readFileSync(path('1.json'), 'utf8')).version).toBe(2);
    expect((await cardcheck(['merge --json', [path('1.json'), path('2.json')]])).stdout).toBe(
      await run('--games 2000 --json'),
    );
  },
);
