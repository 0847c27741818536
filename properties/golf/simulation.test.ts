// @module-tag slow
import { compare, simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { botSettings } from 'cardcheck/golf/testing';
import * as fc from 'fast-check';
import jStat from 'jstat';
import { describe, expect, test } from 'vitest';
import { lineUp } from '../../src/bots/lineup.js';
import { engineOf } from '../../src/engine/engine.js';
import { settingPairs } from '../../src/engine/options.js';
import { resolved, runNow } from '../../src/engine/routine.js';
import { type Row, rowsOf } from '../../src/simulate/rows.js';
import { gamesForAMean, meanOf } from '../../src/simulate/statistics.js';
import { tallyOf } from '../../src/simulate/tally.js';
import { exactLength, exactScore, lengthOdds } from '../reference/golf-exact.js';
import { forAll } from '../support/for-all.js';
import { runs, SEED } from '../support/settings.js';

const bots = (players: number, bias: number) => Array<string>(players).fill(`random:bias=${bias}`);

/** Within 4.5 standard errors, which a right answer misses about once in 150,000 seeds. */
function expectNear(
  { mean, interval }: { mean: number | null; interval: readonly number[] | null },
  exact: number,
) {
  expect(Math.abs(mean! - exact)).toBeLessThanOrEqual(((interval![1]! - mean!) / 1.96) * 4.5 + 1e-9);
}

test('the fast path and move-by-move play agree, game for game', () => {
  const table = fc.record({
    seats: fc.array(botSettings(), { minLength: 2, maxLength: 7 }),
    match: fc.constantFrom('rank', 'points'),
    moveLimit: fc.oneof(fc.constant(2000), fc.integer({ min: 1, max: 80 })),
    seed: fc.integer(),
    index: fc.integer({ min: 3 }),
  });
  return forAll(table, async ({ seats, match, moveLimit, seed, index }) => {
    const named = seats.map((settings) => ['random', ...settingPairs({ ...settings })].join(':'));
    const [fast, slow] = [golf, { ...golf, playOut: undefined }].map((game) =>
      engineOf({ definition: game as never }),
    );
    const fixture = { seed, moveLimit, lineup: runNow(lineUp(fast!, named, { match })) };
    expect(runNow(resolved(rowsOf(fast!, fixture)(index)))).toEqual(
      runNow(resolved(rowsOf(slow!, fixture)(index))),
    );
  });
});

describe.each([
  [2, 1, 11, 0],
  [2, 0.75, 13.648327, 2.1358],
  [2, 0.5, 19.64985, 4.6912],
  [4, 0.75, 24.388915, 2.8512],
])('%i players at bias %d', (players, bias, mean, deviation) => {
  test('the calculated length is the known one', () => {
    expect(exactLength(players, bias).mean).toBeCloseTo(mean, 5);
    expect(exactLength(players, bias).deviation).toBeCloseTo(deviation, 3);
  });

  test('the simulated lengths follow the calculated distribution', async () => {
    const games = runs(10_000);
    const turns = (await simulate(golf, { games, seed: SEED, bots: bots(players, bias) })).measures.turns!;
    expectNear(turns, mean);
    const odds = lengthOdds(players, bias);
    const cells = turns.histogram
      .map(({ from, to, games: seen }) => ({
        seen,
        due: games * odds.slice(from, to).reduce((a, b) => a + b, 0),
      }))
      .filter(({ due }) => due >= 10);
    const statistic = cells.reduce((total, { seen, due }) => total + (seen - due) ** 2 / due, 0);
    expect(statistic).toBeLessThan(jStat.chisquare.inv(1 - 1e-5, cells.length));
  });
});

test.each([
  [1, 'rank', 49.043058],
  [2, 'rank', 48.841362],
  [1, 'points', 47.085217],
  [2, 'points', 46.742068],
] as const)('the mean score with %i packs by %s is %d', async (packs, match, known) => {
  expect(exactScore(packs, match)).toBeCloseTo(known, 5);
  const result = await simulate(golf, { games: runs(15_000), seed: SEED, options: { packs, match } });
  expectNear(result.bots[0]!.score!, known);
});

test('95% intervals cover the exact value about 95% of the time', async () => {
  const trials = runs(500);
  const covered = { turns: 0, score: 0 };
  const covers = (interval: readonly number[], exact: number) =>
    Number(interval[0]! <= exact && exact <= interval[1]!);
  // `simulate` would also play each of so few games move by move, which takes many times as long.
  const engine = engineOf({ definition: golf as never });
  const lineup = runNow(lineUp(engine, undefined));
  for (let trial = 0; trial < trials; trial++) {
    const rowOf = rowsOf(engine, { seed: SEED * trials + trial, lineup, moveLimit: 10_000 });
    const rows: Row[] = [];
    for (let index = 0; index < gamesForAMean(); index++) rows.push(runNow(resolved(rowOf(index))));
    covered.turns += covers(meanOf(tallyOf(rows.map(({ measures }) => measures[0]!))).interval!, 13.648327);
    covered.score += covers(meanOf(tallyOf(rows.map(({ scores }) => scores[0]!))).interval!, 49.043058);
  }
  // Four standard errors at 500 trials. It stays so wide in a longer run, since a t interval is approximate.
  for (const hits of Object.values(covered)) expect(Math.abs(hits / trials - 0.95)).toBeLessThan(0.039);
});

test('a bot against itself plays the same games from either side, so it never gets a verdict', async () => {
  const { pairs } = await compare(golf, { games: 200, seed: SEED, bots: ['random', 'random'] });
  expect(pairs).toMatchObject([{ wins: { mean: 0 }, verdict: 'no difference shown' }]);
});

test('a bot against a twin with other luck gets a false verdict at about the stated level', async () => {
  const random = golf.bots!.random!;
  const twin: typeof random = (chance, settings) => (chance.float(), random(chance, settings));
  const game = { ...golf, bots: { random, twin } };
  const trials = runs(300);
  let verdicts = 0;
  for (let trial = 0; trial < trials; trial++) {
    const { pairs } = await compare(game, {
      games: 60,
      seed: SEED * trials + trial,
      bots: ['random', 'twin'],
    });
    if (pairs[0]!.verdict !== 'no difference shown') verdicts++;
  }
  // The level, and four standard errors at 300 trials.
  expect(verdicts / trials).toBeLessThan(0.05 + 0.05);
});

test('two like bots are level though a third sits between them', async () => {
  // Whoever follows `greedy` is offered its worst cards, so the order round the table must vary too.
  const bots = ['random', 'greedy', 'random'];
  const { pairs } = await compare(golf, { games: 7500, seed: SEED, bots, confidence: 0.9999 });
  expect(pairs[1]!.score!.interval).toSatisfy(([low, high]: number[]) => low! < 0 && high! > 0);
});

test.each([
  ['greedy', 'random', 100],
  ['expert', 'greedy', 1000],
])('%s beats %s at a confidence of 0.99', async (better, worse, games) => {
  const { pairs, unfinished } = await compare(golf, {
    games,
    seed: SEED,
    bots: [better, worse],
    confidence: 0.99,
  });
  expect([pairs[0]!.verdict, unfinished]).toEqual([`${better} beats ${worse}`, 0]);
});
