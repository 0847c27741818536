import { compare, simulate } from 'cardcheck';
import { expect, test } from 'vitest';
import { leadOf, type Rate, rateOf, shareOf } from '../../src/simulate/statistics.js';
import { type Tally, tallyOf } from '../../src/simulate/tally.js';
import { range, sum } from '../../src/support/lists.js';
import { changed } from '../support/high-card.js';

const RATES = range(197).map((step) => 0.01 + step / 200);
const logFactorial = (number: number) => sum(range(number).map((at) => Math.log(at + 1)));
const times = (count: number, value: number) => Array<number>(count).fill(value);

/** The least coverage over all rates, worked out exactly. An observation is 0, ½ or 1, with these odds. */
function leastCoverage(
  statistic: (tally: Tally) => Pick<Rate, 'interval'>,
  count: number,
  oddsAt: (rate: number) => number[],
) {
  const samples = range(count + 1).flatMap((ones) =>
    range(oddsAt(0.5)[1] === 0 ? 1 : count - ones + 1).map((halves) => {
      const counts = [count - ones - halves, halves, ones];
      const { interval } = statistic(tallyOf(counts.flatMap((each, at) => times(each, at / 2))));
      return { counts, interval: interval!, logWays: logFactorial(count) - sum(counts.map(logFactorial)) };
    }),
  );
  const coverage = (rate: number, odds = oddsAt(rate)) =>
    sum(
      samples
        .filter(({ interval }) => interval[0] <= rate && rate <= interval[1])
        .map(({ counts, logWays }) =>
          Math.exp(logWays + sum(counts.map((each, at) => each && each * Math.log(odds[at]!)))),
        ),
    );
  return Math.min(...RATES.map((rate) => coverage(rate)));
}

const alike = (rate: number) => [1 - rate, 0, rate];
const independent = (rate: number) => [(1 - rate) ** 2, 2 * rate * (1 - rate), rate ** 2];
const mostlySplit = (rate: number) => [
  Math.max(0, 1 - 2 * rate),
  1 - Math.abs(2 * rate - 1),
  Math.max(0, 2 * rate - 1),
];

test.each([1, 5, 20, 50, 100, 400])(
  "a seat's interval of %i games covers any rate 93 times in 100",
  (games) => {
    expect(leastCoverage(rateOf, games, alike)).toBeGreaterThan(0.93);
  },
);

test.each([5, 15, 50, 100])(
  "a bot's interval of %i deals does, however its two games go together",
  (deals) => {
    for (const odds of [alike, independent, mostlySplit])
      expect(leastCoverage(shareOf, deals, odds)).toBeGreaterThan(0.93);
  },
);

test('a lead that never varied still has room for doubt', () => {
  expect(leadOf(tallyOf(times(50, 1)), 0.95).interval).toEqual([expect.closeTo(0.85, 2), 1]);
});

test('a bot that won every game is not said to be sure to', async () => {
  const bots = { first: () => () => 0, last: () => () => 1 };
  const game = {
    name: 'higher',
    setup: (): number[] => [],
    moves: () => [0, 1],
    apply: (said: number[], move: number) => [...said, move],
    isOver: (said: number[]) => said.length === 2,
    seat: (said: number[]) => said.length,
    winners: (said: number[]) => (said.includes(1) ? [said.indexOf(1)] : []),
    bots,
  };
  const compared = await compare(game, { games: 100, seed: 1, bots: ['last', 'first'] });
  const both = await simulate(changed({ winners: () => [0, 1] }), { games: 50, seed: 1 });
  for (const { bots: standings } of [compared, both])
    expect(standings[0]!.wins).toEqual({ rate: 1, interval: [expect.closeTo(0.92, 2), 1] });
});
