import { type Bot, compare, simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { resultText } from '../../src/report/simulation.js';
import { GAMES_SURVEYED } from '../../src/simulate/survey.js';
import { bidding, sayers } from '../support/bidding.js';
import { changed, highCard } from '../support/high-card.js';

const RUN = { games: 300, seed: 1 };

describe('a sweep', () => {
  test('gives what each value would alone, on the same deals', async () => {
    const { runs } = await simulate(bidding(), { games: 300, sweep: { head: [0, 1, 3] } });
    for (const { value, ...run } of runs)
      expect(run).toEqual(
        await simulate(bidding(), { games: 300, seed: runs[0]!.seed, options: { head: value as number } }),
      );
    expect(runs.map(({ value }) => value)).toEqual([0, 1, 3]);
  });

  test.each([
    ['say=1,2', ['saying', 'random'], ['saying:say=2', 'random']],
    ['say=1,2', ['saying', 'saying'], sayers(2, 2)],
    ['say=1,2', ['saying', 'saying:say=5'], ['saying', 'saying:say=2']],
    ['Saying:say = 1, 2', ['random', 'saying'], ['random', 'saying:say=2']],
  ])('of %s with %s ends with %s', async (sweep, bots, last) => {
    const { runs } = await simulate(bidding(), { games: 1, bots, sweep });
    expect(runs[1]!.seats.map(({ bot }) => bot)).toEqual(last);
  });

  test('keeps a comma inside brackets or quotes in its value', async () => {
    const { runs } = await simulate(
      { ...bidding(), scores: undefined, winners: undefined },
      { games: 1, sweep: 'head=[1,2],"a,b",{"c":[3,4]},5' },
    );
    expect(runs.map(({ value }) => value)).toEqual([[1, 2], 'a,b', { c: [3, 4] }, 5]);
  });

  test.each([
    [{ sweep: 'players' }, 'one name and its values'],
    [{ sweep: { players: [] } }, 'one name and its values'],
    [{ sweep: { players: [2], packs: [2] } }, 'one name and its values'],
    [{ sweep: 'players=2,2' }, 'repeats a value'],
    [{ sweep: `packs=${[...Array(101).keys()].join()}` }, 'at most 100 values'],
    [{ sweep: 'players=2,1' }, 'cannot be played with players=1'],
    [{ sweep: 'players=2,3', options: { players: 2 } }, 'both pinned and swept'],
    [{ sweep: 'player=2,3' }, 'it is no option (known: players, packs, match)'],
    [{ sweep: 'expert:bias=1' }, 'no seat has the bot expert'],
  ])('refuses %j', (options, message) => expect(simulate(golf, options)).rejects.toThrow(message));
});

describe("a seat's edge", () => {
  const edgeOf = async (game: ReturnType<typeof bidding>, more: object) =>
    (await simulate(game, { ...RUN, ...more })).edge!;

  test('is told in words', async () => {
    expect(await edgeOf(bidding(3), { options: { head: 2 } })).toMatchObject({
      ahead: [0],
      verdict: expect.stringMatching(/^Seat 0 has an edge, winning 5\d\.\d\d% against a fair share of 3\d/),
    });
    expect(
      (await edgeOf({ ...bidding(), winners: undefined }, { games: 900, options: { head: 2 } })).verdict,
    ).toMatch(/^Seat 0 scores higher/);
  });

  test('is not judged between different bots, or on a few games', async () => {
    expect((await edgeOf(bidding(), { bots: sayers(6, 0) })).verdict).toMatch(/different bots/);
    expect((await edgeOf(bidding(), { games: 29, options: { head: 99 } })).verdict).toMatch(/takes 30/);
  });

  test.each([2, 4])(
    'is found at a fair table of %i about once in 20 runs',
    { tags: 'slow' },
    async (seats) => {
      let found = 0;
      for (let seed = 0; seed < 200; seed++) {
        const { ahead, behind } = await edgeOf(bidding(seats), { games: 200, seed });
        if (ahead.length + behind.length > 0) found++;
      }
      expect(found).toSatisfy((runs: number) => runs >= 3 && runs <= 18);
    },
  );
});

describe('the survey', () => {
  test('counts situations by the game, and kinds of move by the move', async () => {
    const { surveyed, situations, moves, ties, measures } = await simulate(golf, RUN);
    expect([surveyed, situations.tie!.rate, moves.flip!.perGame]).toEqual([300, ties / 300, 6]);
    expect(moves.draw!.share).toBeCloseTo(measures.turns!.mean! / (6 + 2 * measures.turns!.mean!));
  });

  test('takes the first games of a long run', async () => {
    expect((await simulate(bidding(), { games: GAMES_SURVEYED + 5 })).surveyed).toBe(GAMES_SURVEYED);
  });

  test.each([
    ['a card', (card: string) => card],
    ['play', (card: string) => `play ${card}`],
    ['put', (put: string) => ({ put })],
    ['lead', (card: string) => ['lead', card]],
  ])('takes every move of a game for the kind "%s"', async (kind, spell) => {
    const game = {
      ...highCard,
      illegalMoves: undefined,
      moves: (state: never) => highCard.moves(state).map(({ card }) => spell(card)),
      apply: (state: never, move: unknown, chance: never) =>
        highCard.apply(state, { kind: 'play', card: /\d[abc]/.exec(JSON.stringify(move))![0] }, chance),
    };
    expect((await simulate(game as never, { games: 20 })).moves).toEqual({
      [kind]: { share: 1, perGame: 6 },
    });
  });
});

describe('warnings', () => {
  const warningsOf = async (game: object, more: object = {}) =>
    (await simulate(game as never, { games: 20, seed: 1, ...more })).warnings;

  test('are none for a sound run', async () => {
    expect(
      await warningsOf(golf, { bots: ['random:Bias=1', 'greedy'], options: { match: 'points' } }),
    ).toEqual([]);
  });

  test('say when most games have no winner', async () => {
    expect(await warningsOf(changed({ winners: () => [] }))).toEqual([
      expect.stringContaining('most games had no winner (20 of 20)'),
    ]);
    expect(await warningsOf(golf, { moveLimit: 3 })).toEqual([expect.stringContaining('20 of them cut off')]);
    expect(
      await warningsOf(changed({ winners: ({ deck }) => (deck[0]!.startsWith('4') ? [] : [0]) })),
    ).toEqual([]);
  });

  test('say when a list was passed as one text, unless the game lists such texts', async () => {
    const pinned = { options: { knock: '5,10,20' } };
    expect(await warningsOf({ ...highCard, options: { knock: [10] } }, pinned)).toEqual([
      expect.stringContaining('--sweep knock=5,10,20'),
    ]);
    expect(await warningsOf({ ...highCard, options: { knock: ['1,2'] } }, pinned)).toEqual([]);
  });

  test('name a setting that a bot never read, early or late', async () => {
    const late: Bot<number> = (chance, settings) => () =>
      chance.int(10) === 0 ? Number(settings.say ?? 0) : 0;
    const game = { ...bidding(), bots: { ...bidding().bots, late } };
    const bots = ['saying:sya=1', 'late:say=2:loud=true'];
    const expected = [
      "the bot saying never read its setting 'sya'; it reads say",
      "the bot late never read its setting 'loud'",
    ];
    expect(await warningsOf(game, { bots, games: 100 })).toEqual(expected);
    expect((await compare(game, { bots, games: 100, seed: 1 })).warnings).toEqual(expected);
  });

  test('name a situation that throws, which stops no run', async () => {
    const situations = { odd: () => JSON.parse('') };
    expect(await warningsOf(changed({ situations }))).toEqual([expect.stringContaining("'odd' threw in 20")]);
  });
});

test("a sweep gives each value's difference from the first, which the shared deals make narrow", async () => {
  const game = {
    name: 'bonus',
    options: { bonus: [0] },
    setup: (chance, { bonus }) => [chance.int(1000) + bonus * chance.int(2)],
    moves: () => ['show'],
    apply: ([points]) => [points, 'shown'],
    isOver: (state) => state.length > 1,
    scores: ([points]) => [points],
  };
  const { runs, differences } = await simulate(game, { games: 900, seed: 1, sweep: { bonus: [0, 2] } });
  const { mean, interval } = differences[1]!.sides[0]!.score!;
  expect(mean).toBeCloseTo(runs[1]!.seats[0]!.score!.mean! - runs[0]!.seats[0]!.score!.mean!);
  expect([differences[0], interval![0] > 0.8, interval![0] < 1 && 1 < interval![1]]).toEqual([
    null,
    true,
    true,
  ]);
});

test.each([
  ['seat 2 behind', (roll) => [roll < 90 ? roll % 2 : 2], 300],
  ['none shown', (roll) => [roll % 3], 300],
  ['not judged', (roll) => [roll % 3], 10],
])("a sweep's edge is in words: %s", async (words, winners, games) => {
  const game = {
    name: 'edge',
    options: { players: [3] },
    setup: (chance) => [chance.int(99)],
    moves: () => ['show'],
    apply: ([roll]) => [roll, 'shown'],
    isOver: (state) => state.length > 1,
    winners: ([roll]) => winners(roll),
  };
  expect(resultText(await simulate(game, { games, seed: 1, sweep: { players: [3] } }))).toContain(words);
});

test('a bot that is named twice, to fill a table, may still be called the best', async () => {
  const answerFor = async (bots: string[]) =>
    resultText(await compare(golf, { bots, games: 400, seed: 1 })).split('\n')[0];
  expect(await answerFor(['greedy', 'random', 'greedy', 'random'])).toBe(
    'greedy is the best bot, at 95% confidence.',
  );
  expect(await answerFor(['greedy', 'greedy'])).toMatch(/^No bot was shown to be the best/);
});
