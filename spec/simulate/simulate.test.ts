import { type Chance, compare, routeMathRandom, simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { distributionOf, meanOf, rateOf } from '../../src/simulate/statistics.js';
import { addTally, tallyOf, varianceOf } from '../../src/simulate/tally.js';
import { changed, type Changes, highCard } from '../support/high-card.js';

describe('statistics', () => {
  test("a mean has Student's interval", () => {
    // t(0.975, 1000) = 1.962339, and the standard error is √83.5.
    expect(meanOf(tallyOf(Array.from({ length: 1001 }, (_, at) => at))).interval).toEqual([
      expect.closeTo(482.0684, 3),
      expect.closeTo(517.9316, 3),
    ]);
    expect([meanOf(tallyOf([])), meanOf(tallyOf([7]))]).toEqual([
      { mean: null, interval: null },
      { mean: 7, interval: null },
    ]);
  });

  test("a rate has Wilson's", () => {
    expect(rateOf(tallyOf(Array.from({ length: 100 }, (_, at) => at % 2))).interval).toEqual([
      expect.closeTo(0.40383, 4),
      expect.closeTo(0.59617, 4),
    ]);
  });

  test('tallies merge to the same bits wherever they are cut', () => {
    const numbers = [0.1, 1e15, 0.2, -1e15, 1 / 3, 2 ** 17, 2 ** 17 + 0.5, 7];
    for (const [cut] of numbers.entries()) {
      const merged = tallyOf(numbers.slice(cut), true);
      addTally(merged, tallyOf(numbers.slice(0, cut), true));
      expect(merged).toEqual(tallyOf(numbers, true));
    }
  });

  test('a large mean costs the variance no precision', () => {
    expect(varianceOf(tallyOf([1e15 + 1, 1e15 + 2, 1e15 + 3]))).toBe(1);
  });

  test('quantiles and bins count every value once', () => {
    const { quantiles, histogram } = distributionOf(
      tallyOf(
        Array.from({ length: 100 }, (_, at) => (at + 1) / 100),
        true,
      ),
    );
    expect(quantiles).toEqual({ min: 0.01, p5: 0.05, p25: 0.25, median: 0.5, p75: 0.75, p95: 0.95, max: 1 });
    expect([histogram[6], histogram.reduce((all, { games }) => all + games, 0)]).toEqual([
      { from: 0.3, to: 0.35, games: 5 },
      100,
    ]);
  });
});

describe('simulate', () => {
  test('a shared win counts for both seats, and is counted as a tie', async () => {
    const { games, ties, seats, bots } = await simulate(highCard, { games: 500, seed: 1 });
    expect(ties).toBeGreaterThan(0);
    expect((seats[0]!.wins!.rate! + seats[1]!.wins!.rate!) * games).toBeCloseTo(games + ties);
    expect([seats[0]!.ties, bots]).toMatchObject([ties, [{ bot: 'random', seats: [0, 1] }]]);
  });

  test('unfinished games are counted apart', async () => {
    const { games, unfinished, measures } = await simulate(golf, {
      games: 200,
      seed: 1,
      moveLimit: 6 + 2 * 11,
    });
    expect([games, measures.turns!.histogram]).toEqual([
      200,
      [{ from: 11, to: 12, games: 200 - unfinished }],
    ]);
    expect(await simulate(golf, { games: 5, moveLimit: 1 })).toMatchObject({
      unfinished: 5,
      seats: [{ score: { mean: null }, wins: { rate: null } }, {}],
    });
  });

  test('the table follows from the bots, whose names take any case and spacing', async () => {
    const { options, seats } = await simulate(golf, {
      games: 1,
      bots: [' GREEDY ', 'Random: Bias = 1', 'random'],
    });
    expect([options.players, seats.map(({ bot }) => bot)]).toEqual([
      3,
      ['greedy', 'random:Bias=1', 'random'],
    ]);
  });

  test("a bot's draws do not disturb the deal", async () => {
    const dealt = async (bot: string) => {
      const thirsty =
        (chance: Chance) =>
        <Move>(_: unknown, moves: readonly Move[]) =>
          chance.shuffle(moves)[0]!;
      const game = changed({ bots: { thirsty }, measures: { top: ({ deck }) => parseInt(deck[0]!) } });
      return (await simulate(game, { games: 50, seed: 1, bots: [bot, bot] })).measures;
    };
    expect(await dealt('thirsty')).toEqual(await dealt('random'));
  });

  test('a signal stops it, with the games done', async () => {
    const stop = new AbortController();
    expect(
      await simulate(golf, { games: 1e9, signal: stop.signal, onProgress: () => stop.abort() }),
    ).toMatchObject({ games: 1, interrupted: true });
  });

  test.each<[string, Changes, string[]?]>([
    [
      "'scores' gave 3 scores for 2 seats",
      { scores: (state) => (state.pile.length > 0 ? [1, 2, 3] : [1, 2]) },
    ],
    ["'winners' must give seats from 0 to 1", { winners: () => [2] }],
    ['the engine failed: odd gave NaN', { measures: { odd: () => NaN } }],
    ['the engine failed: the game is not over, but there is no move', { moves: () => [] }],
    [
      'playOut and move-by-move play end game 0 differently',
      { playOut: (chance) => highCard.setup(chance, {}) },
    ],
    ['high-card has 2 seats here, but 3 bots were named', {}, ['random', 'random', 'random']],
    ['name from 1 to 100 bots, not 0', {}, []],
    [
      'add seat(state) to the game',
      { seat: undefined, bots: { other: () => (_, moves) => moves[0]! } },
      ['random', 'other'],
    ],
    [
      'the bot broken cannot be made: it must return a function',
      { bots: { broken: () => 1 as never } },
      ['broken', 'random'],
    ],
  ])('refuses: %s', (message, changes, bots) =>
    expect(simulate(changed(changes), { games: 5, bots })).rejects.toThrow(message),
  );
});

test('options and bots of the wrong shape are refused', async () => {
  await expect(simulate(golf, { runs: 3 } as never)).rejects.toThrow("unknown option 'runs'; known: games");
  await expect(compare(golf, { bots: 'greedy,random' as never })).rejects.toThrow(
    'bots must be an array of names',
  );
  const flat = routeMathRandom(changed({ bots: { random: () => undefined as never } }));
  await expect(simulate(flat)).rejects.toThrow('a bot is (chance, settings) => (view, moves) => move');
});

describe('compare', () => {
  test('rotates the seats, so that an edge of the first seat is no edge of a bot', async () => {
    const game = changed({ winners: () => [0], bots: { first: () => (_, moves) => moves[0]! } });
    expect(await compare(game, { games: 99, seed: 1, bots: ['first', 'random'] })).toMatchObject({
      games: 100,
      deals: 50,
      pairs: [
        {
          wins: { mean: 0, interval: [expect.closeTo(-0.08), expect.closeTo(0.08)] },
          verdict: 'no difference shown',
        },
      ],
    });
  });

  test('gives a verdict for each pair, whichever way round they are named', async () => {
    const { pairs } = await compare(golf, {
      games: 150,
      seed: 1,
      bots: ['random', 'greedy', 'random:bias=0.7'],
    });
    expect(pairs.map(({ verdict }) => verdict)).toEqual([
      'greedy beats random',
      'no difference shown',
      'greedy beats random:bias=0.7',
    ]);
  });

  test('goes by scores where there are no winners, and gives no verdict on few deals', async () => {
    const verdict = async (games: number) =>
      (await compare({ ...golf, winners: undefined }, { games, seed: 1, bots: ['random', 'greedy'] }))
        .pairs[0]!.verdict;
    expect([await verdict(1750), await verdict(1748)]).toEqual([
      'random scores higher than greedy',
      'no difference shown: a verdict on scores takes 875 deals or more',
    ]);
  });

  test('refuses what it cannot compare', async () => {
    const bots = ['random', 'random'];
    await expect(compare(highCard, {} as never)).rejects.toThrow('name two or more bots');
    await expect(compare(highCard, { bots, confidence: 1 })).rejects.toThrow(
      'confidence must be from 0.5 to 0.9999, not 1',
    );
    await expect(compare(changed({ scores: undefined, winners: undefined }), { bots })).rejects.toThrow(
      'add scores or winners',
    );
  });
});
