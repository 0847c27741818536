import { expect, test } from 'vitest';
import { countdown, describeBothWays, scratch } from '../support/cli.js';

describeBothWays((cardcheck) => {
  function expectRefusal({ status, stdout, stderr }: Awaited<ReturnType<typeof cardcheck>>, cause: string) {
    expect({ status, stdout, stderr }).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
    expect(stderr).toMatch(/^cardcheck: [^\n]+\n$/);
  }

  test.each([
    ['chek golf', "unknown command 'chek'; known: check, replay, record, play, simulate, compare, merge"],
    ['check golf --run 5', "unknown option '--run'; known: --seed, --option"],
    ['replay golf', "missing required argument 'file'; see cardcheck replay --help"],
    ['check poker', "unknown game 'poker'; known: golf, squadron"],
    ['check missing.ts', 'cannot find the module missing.ts'],
    ['check golf --runs 0', '--runs must be a whole number from 1 to 1000000000, not 0'],
    ['check golf --runs abc', "--runs must be a whole number from 1 to 1000000000, not 'abc'"],
    ['check golf --runs 5 --time 5', 'cannot be used with'],
    ['check golf --shrink-effort lots', '--shrink-effort must be a number above 0'],
    ['check golf --time -1', '--time must be a number above 0'],
    ['check golf --workers 65', '--workers must be a whole number from 1 to 64'],
    ['check golf --move-limit 1e7', '--move-limit must be a whole number from 1 to 1000000'],
    ['check golf --skip speed', "unknown property 'speed'; known: card-conservation"],
    ['check golf --option colour=red', "unknown option 'colour'; known: players, packs, match"],
    ['check golf --option players', "'players' must be written as key=value"],
    ['check golf --option players=[2', 'starts like JSON but is not'],
    ['check golf --option players=6 --option packs=1', '6 players need 2 packs or more, not 1'],
    ['check golf --option players=1e9', 'players must be a whole number from 2 to 100'],
    ['check golf --option packs=1e9', 'packs must be a whole number from 1 to 100'],
    ['check squadron --option players=15', 'players must be a whole number from 2 to 14'],
    ['replay golf missing.json', 'cannot read missing.json'],
    ['replay golf package.json', 'package.json is not a cardcheck-counterexample file'],
    ['replay golf LICENSE', 'LICENSE is damaged: it is not JSON'],
    ['play golf --bots random,wizard', "unknown bot 'wizard'; known: random, greedy, expert, human"],
    ['play golf --bots random:speed=1,random', "unknown setting 'speed'; known: bias, patience"],
    ['play golf --bots random:bias=2,random', 'bias must be a number from 0 to 1, not 2'],
    ['play golf --bots random', 'players must be a whole number from 2 to 100, not 1'],
    ['play golf --bots random,random --option players=3', 'golf has 3 seats here, but 2 bots were named'],
    ['simulate golf --bots human,random --workers 1', "unknown bot 'human'"],
    ['simulate golf --games 1.5', '--games must be a whole number'],
    ['simulate golf --shard 3/2 --seed 1', 'the i of --shard i/n must be a whole number from 1 to 2'],
    ['simulate golf --shard 1', '--shard must be i/n, such as 2/4'],
    ['simulate golf --shard 1/2', '--shard needs --seed'],
    ['simulate golf --workers 1 --csv LICENSE/games.csv', 'cannot write LICENSE/games.csv'],
    ['compare golf --workers 1', 'name two or more bots'],
  ])('cardcheck %s', { tags: 'slow' }, async (line, cause) => expectRefusal(await cardcheck(line), cause));

  test.each([
    ['does not load', 'export default {'],
    ['does not load: first second', 'throw new Error("first\\nsecond")'],
    ['has no default export', 'export const game = {}'],
    ["lacks 'moves'", countdown('moves: undefined,')],
    ['is not JSON data', countdown('moves: () => [() => 1],')],
    ['add label(card)', countdown('zones: () => ({ deck: [{}] }),')],
    ["'moves' is async", countdown('moves: async () => [1],')],
  ])('a module that %s', { tags: 'slow' }, async (cause, source) => {
    const path = scratch({ 'game.mjs': source });
    expectRefusal(await cardcheck(['check', [path('game.mjs'), '--out', path()]]), cause);
  });

  test('help and the version are no errors, and no command at all is', async () => {
    expect(await cardcheck('--version')).toEqual({
      status: 0,
      stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
      stderr: '',
    });
    expect(await cardcheck('check --help')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--runs <n>'),
    });
    expect(await cardcheck([])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Usage: cardcheck'),
    });
  });

  test.each([
    ["{ name: 'duel', create() {}, run() {} }", 'fromLoop'],
    ["{ name: 'duel', setup() {}, moves: { pass() {} } }", 'fromBoardgameIo'],
  ])('%s is sent to its adapter', async (game, adapter) => {
    const path = scratch({ 'game.mjs': `export default ${game};` });
    const { status, stderr } = await cardcheck(['check', [path('game.mjs')]]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(`^cardcheck: .*${adapter}\n$`)]);
  });
});
