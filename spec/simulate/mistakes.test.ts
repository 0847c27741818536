// Definitions with a mistake in them, and names that might be taken for something else.
import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type Chance, compare, createChance, routeMathRandom, simulate } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { cardcheck, countdown, scratch } from '../support/cli.js';
import { changed, type Changes, highCard } from '../support/high-card.js';

const FIRST = 'bots: { first: () => (view, moves) => moves[0] },';
const COMMANDS = ['simulate --games 20 --workers 1', 'compare --games 20 --workers 1', 'play'];

const run = (command: string, members: string, bots = 'first,random') =>
  cardcheck([
    `${command} --seed 1 --bots ${bots}`,
    [scratch({ 'game.mjs': countdown(FIRST + members) })('game.mjs')],
  ]);

describe.each(COMMANDS)('%s', (command) => {
  const BY_WINS = 'scores: undefined, winners: ({ seat }) => [seat + 1], seat: ({ seat }) => seat + 1,';

  test.each([
    ["seat: ({ seat }) => ['north', 'south'][seat],", 'count from 0'],
    ['seat: ({ seat }) => seat + 1,', 'count from 0'],
    [BY_WINS, 'count from 0'],
    [`${BY_WINS} options: { players: [2] },`, 'count from 0'],
    ['scores: () => [1n, 2n],', "'scores' must give"],
    ['scores: () => Object.assign(Array(2), { 0: 1 }),', "'scores' must give"],
  ])('refuses %s', { tags: 'slow' }, async (members, message) => {
    expect(await run(command, members)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test('refuses seats from 1, even with a bot to spare', { tags: 'slow' }, async () => {
    expect((await run(command, BY_WINS, 'first,random,random')).stderr).toContain('count from 0');
  });

  test('plays a game that has no scores until its end', { tags: 'slow' }, async () => {
    const { status, stdout } = await run(
      command,
      'scores: ({ left, seat }) => (left > 0 ? [] : [seat, 1 - seat]),',
    );
    const always = await run(command, '');
    const results = (text: string) => text.replace(/^ *(scores|Watch it): .*\n/gm, '');
    expect([status, results(stdout)]).toEqual([0, results(always.stdout)]);
  });
});

test('a hole in the scores of a rare game is no 0', async () => {
  const scores = ({ deck }) => (deck[0] + deck[1] === '1a2a' ? Object.assign(Array(2), { 0: 1 }) : [1, 2]);
  await expect(simulate(changed({ scores }), { games: 1000, seed: 1 })).rejects.toThrow("'scores' must give");
});

test('a game of one seat gets no second one that always loses', async () => {
  const game = changed({ seat: () => 0, scores: undefined, winners: () => [0, 0] });
  expect(await simulate(game, { games: 50 })).toMatchObject({ seats: [{}], ties: 0, edge: null });
});

describe.each([simulate, compare] as (typeof compare)[])('%o', (play) => {
  const RUN = { games: 60, seed: 1, bots: ['random', 'random'] };

  test('refuses a game that is always over at the deal, but not one that often is', async () => {
    await expect(play(changed({ isOver: () => true }), RUN)).rejects.toThrow('no move was made');
    const often = changed({ isOver: (state) => state.deck[0] !== '1a' || highCard.isOver(state) });
    expect((await play(often, RUN)).games).toBe(60);
  });

  let deals = 0;
  const dealtBy = (seedOf: () => number): Changes => ({
    setup: () => highCard.setup(createChance(seedOf()), {}),
  });
  const byMathRandom = dealtBy(() => Math.floor(Math.random() * 1e9));

  test.each<[string, Changes]>([
    ['it calls Math.random', byMathRandom],
    [
      'it calls Math.random',
      {
        bots: { random: () => (_, moves) => moves[Math.floor(Math.random() * moves.length)]! },
        scores: ({ pile }) => [
          pile
            .join('')
            .split('')
            .reduce((hash, letter) => hash * 3 + letter.charCodeAt(0), 0),
          0,
        ],
      },
    ],
    ['it draws from crypto', dealtBy(() => randomInt(1e9))],
    ['it reads the clock', dealtBy(() => Math.floor(performance.now() * 1000))],
    ['state that games share', dealtBy(() => deals++)],
  ])('says that a run will not repeat: %s', async (cause, changes) => {
    expect((await play(changed(changes), RUN)).warnings).toEqual([
      expect.stringMatching(new RegExp(`will not repeat.*${cause}`)),
    ]);
  });

  test('says nothing of luck that is routed, or that changes no result', async () => {
    const withIds = changed({
      setup: (chance: Chance) => ({ ...highCard.setup(chance, {}), id: Math.random() }),
    });
    for (const game of [routeMathRandom(changed(byMathRandom)), withIds])
      expect((await play(game, RUN)).warnings).toEqual([]);
  });
});

describe('any text is a name', () => {
  const NAMES = [
    '__proto__',
    'constructor',
    'toString',
    'no difference shown',
    'a:b=1',
    'cut, then deal',
    '斗地主',
    'human',
  ];
  const gameWith = (name: string) => {
    const key = `[${JSON.stringify(name)}]`;
    return scratch({
      'game.mjs': `export default {
        name: 'named',
        options: { ${key}: [7] },
        setup: (chance, options) => ({ value: options${key}, said: [] }),
        moves: () => [0, 1],
        apply: (state, move) => ({ ...state, said: [...state.said, move] }),
        isOver: ({ said }) => said.length === 2,
        seat: ({ said }) => said.length,
        winners: ({ said }) => [0, 1].filter((seat) => said[seat] === 1),
        measures: { ${key}: ({ value }) => value },
        situations: { ${key}: () => true },
        bots: { ${key}: (chance, { say = 1 }) => () => say },
      }`,
    });
  };

  test.each(NAMES)('%s, for a measure, a situation, an option and a bot', { tags: 'slow' }, async (name) => {
    const path = gameWith(name);
    const output = async (words: string, ...more: string[]) =>
      (await cardcheck([`${words} --seed 1 --bots`, [`${name},${name}:say=0`, path('game.mjs'), ...more]]))
        .stdout;
    const json = await output('simulate --games 40 --workers 1 --json');
    const { measures, situations, options, seats } = JSON.parse(json);
    expect([measures, situations, options].flatMap(Object.entries)).toMatchObject([
      [name, { mean: 7 }],
      [name, { rate: 1 }],
      [name, 7],
    ]);
    expect(seats).toMatchObject([{ bot: name, wins: { rate: 1 } }, { bot: `${name}:say=0` }]);
    expect(await output('compare --games 60 --workers 1')).toContain(`${name} is the best bot`);
    expect(await output('play')).toContain(`Winner: seat 0 (${name})`);
    await output('simulate --games 40 --workers 1 --shard 1/1', '--out', path('1.json'));
    expect((await cardcheck(['merge --json', [path('1.json')]])).stdout).toBe(json);
  });

  test('even for a worker in another process', { tags: 'slow' }, async () => {
    const game = gameWith('__proto__')('game.mjs');
    const sweep = (workers: number) =>
      cardcheck([
        `simulate --games 9 --seed 1 --json --sweep __proto__=1,2 --bots __proto__,random --workers ${workers}`,
        [game],
      ]);
    const result = await sweep(2);
    expect(Object.entries(JSON.parse(result.stdout).differences[1].measures)).toMatchObject([
      ['__proto__', { mean: 1 }],
    ]);
    expect(result).toEqual(await sweep(1));
  });

  test('and no two columns of a CSV file share one', async () => {
    const names = ['game', 'measure_game', 'won_1', 'finished', 'pace', '=a', "'=a"];
    const members = `options: { pace: [1] }, measures: { ${names.map((name) => `"${name}": () => 1`).join()} },`;
    const path = scratch({ 'game.mjs': countdown(members) });
    await cardcheck(['simulate --games 1 --sweep pace=1 --csv', [path('a.csv'), path('game.mjs')]]);
    expect(readFileSync(path('a.csv'), 'utf8').split('\n')[0]).toBe(
      'sweep_pace,game,finished,bot_0,score_0,won_0,bot_1,score_1,won_1,' +
        "measure_measure_game,measure_game,measure_won_1,measure_finished,pace,measure_'=a,'=a",
    );
  });
});
