import { check, compare, simulate } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { cardcheck, scratch } from '../support/cli.js';

/** Each seat says a number, and the pair with the greater sum wins. A coin settles a tie. */
const SOURCE = `{
  name: 'pairs',
  setup: (chance) => ({ said: [], coin: chance.int(2) }),
  moves: () => [0, 1],
  apply: (state, number) => ({ ...state, said: [...state.said, number] }),
  isOver: ({ said }) => said.length === 4,
  seat: ({ said }) => said.length,
  view: () => ({}),
  winners: ({ said, coin }) => ((said[0] + said[2] - said[1] - said[3] || coin) > 0 ? [0, 2] : [1, 3]),
  teams: () => [[0, 2], [1, 3]],
  bots: { high: () => () => 1, low: () => () => 0 },
}`;
const pairs = (await import(`data:text/javascript,export default ${encodeURIComponent(SOURCE)}`)).default;
const RUN = { games: 200, seed: 1 };
const ratesOf = ({ bots }) => bots.map(({ bot, wins }) => `${bot} ${wins.rate}`);

describe('compare', () => {
  test.each([[['high', 'low']], [['high', 'low', 'high', 'low']]])(
    '%j gives each team one bot',
    async (bots) => {
      const result = await compare(pairs, { ...RUN, bots });
      expect([ratesOf(result), result.deals, result.worst!.bots.length]).toEqual([
        ['high 1', 'low 0'],
        100,
        4,
      ]);
    },
  );

  test('partners may differ, and stay together', async () => {
    const result = await compare(pairs, { ...RUN, bots: ['high', 'low', 'low', 'low'] });
    expect(ratesOf(result)).toEqual(['high+low 1', 'low 0']);
    expect(result.worst!.bots.filter((bot) => bot === 'high')).toHaveLength(1);
  });

  test('more bots than teams play a round robin of teams', async () => {
    expect((await compare(pairs, { ...RUN, games: 600, bots: ['low', 'high', 'random'] })).ranking).toEqual([
      'high',
      'random',
      'low',
    ]);
  });

  test('a name for each team sets the number of players', async () => {
    const game = {
      ...pairs,
      options: { players: [4, 2] },
      teams: ({ players }) => (players === 4 ? pairs.teams() : [[0], [1]]),
    };
    expect((await compare(game, { ...RUN, bots: ['high', 'low'] })).options).toEqual({ players: 4 });
  });
});

describe('simulate', () => {
  test("a team's win is no tie", async () => {
    const { ties, teams, edge, warnings } = await simulate(pairs, RUN);
    expect([ties, teams!.map((team) => team.ties), warnings]).toEqual([0, [0, 0], []]);
    expect([teams![0]!.wins!.rate! + teams![1]!.wins!.rate!, edge!.fairShare]).toEqual([1, 0.5]);
    expect(edge!.verdict).toMatch(/^No team shows an edge/);
  });

  test('an edge is by team, even where teams differ in size', async () => {
    const game = {
      ...pairs,
      teams: () => [[0], [1, 2, 3]],
      winners: ({ said }) => (said[0] + said[1] > 0 ? [0] : [1, 2, 3]),
    };
    expect((await simulate(game, RUN)).edge).toMatchObject({ fairShare: 0.5, ahead: [0], behind: [1, 2, 3] });
  });

  test('it warns of seats that always win together, and not of those that only tie', async () => {
    const bots = ['random', 'random', 'random', 'random'];
    const warningsWith = async (changes: object, run = simulate) =>
      (await run({ ...pairs, teams: undefined, ...changes }, { ...RUN, bots })).warnings;
    for (const run of [simulate, compare])
      expect(await warningsWith({}, run as never)).toEqual([
        expect.stringMatching(/^seats 0 and 2, and seats 1 and 3 always won together.*add teams/),
      ]);
    expect(
      await warningsWith({
        winners: ({ said }) => [0, 1, 2, 3].filter((seat) => said[seat] === Math.max(...said)),
      }),
    ).toEqual([]);
  });
});

describe('check', () => {
  test('it warns of seats that always win together, and not of those that only tie', async () => {
    const warningsWith = async (changes: object) =>
      (await check({ ...pairs, ...changes }, { runs: 100, seed: 1 })).warnings;
    const highest = ({ said }) => [0, 1, 2, 3].filter((seat) => said[seat] === Math.max(...said));
    expect(await warningsWith({ teams: undefined })).toEqual([
      expect.stringMatching(/^seats 0 and 2, and seats 1 and 3 always won together.*add teams/),
    ]);
    expect([await warningsWith({}), await warningsWith({ teams: undefined, winners: highest })]).toEqual([
      [],
      [],
    ]);
  });

  test('it fails when the winners split a team', async () => {
    expect((await check(pairs, { runs: 50, seed: 1 })).held).toContain('teams');
    const { failures } = await check(
      { ...pairs, winners: ({ said }) => (said[2] ? [0] : [0, 2]) },
      { runs: 50, seed: 1 },
    );
    expect(failures).toMatchObject([
      { property: 'teams', message: 'seats 0 and 2 are a team, but the winners are [0]' },
    ]);
  });
});

test(
  'the commands speak of teams, print no figure twice, and merge their shards',
  { tags: 'slow' },
  async () => {
    const path = scratch({ 'game.mjs': `export default ${SOURCE}` });
    const run = async (words: string, ...more: string[]) =>
      (await cardcheck([words, [path('game.mjs'), ...more], '--seed 1 --bots high,low'])).stdout;
    expect(await run('play')).toContain('Winner: the team of seat 0 (high) and seat 2 (high)');
    expect((await run('simulate --games 50')).match(/^By .*|100\.00% \(/gm)).toEqual([
      'By team',
      '100.00% (',
    ]);
    for (const command of ['simulate', 'compare']) {
      for (const at of [1, 2])
        await run(`${command} --games 80 --shard ${at}/2`, '--out', path(`${at}.json`));
      expect((await cardcheck(['merge', [path('1.json'), path('2.json')]])).stdout).toBe(
        await run(`${command} --games 80`),
      );
    }
  },
);
