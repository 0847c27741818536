import { type AsyncGameDefinition, type Bot, compare, simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { mapValues } from '../../src/support/lists.js';
import { cardcheck, countdown, scratch } from '../support/cli.js';
import { highCard } from '../support/high-card.js';

const later = <T>(value: T) => new Promise<T>((resolve) => setImmediate(resolve, value));
const plain = golf as unknown as AsyncGameDefinition;
const asyncEngine: AsyncGameDefinition = {
  ...plain,
  playOut: undefined,
  setup: (...given) => later(plain.setup(...given)),
  apply: (...given) => later(plain.apply(...given)),
};
const asyncBots: AsyncGameDefinition = {
  ...plain,
  playOut: undefined,
  bots: mapValues(plain.bots!, (bot) => (...made: Parameters<Bot>) => {
    const choose = bot(...made);
    return (view: unknown, moves: readonly unknown[]) => later(choose(view, moves));
  }),
};

test.each([
  ['engine', asyncEngine],
  ['bot', asyncBots],
])('an async %s gives the results of the synchronous one', { tags: 'slow' }, async (_, game) => {
  const run = { games: 20, seed: 1, bots: ['random', 'greedy'] };
  expect([await simulate(game, run), await compare(game, run)]).toEqual([
    await simulate(golf, run),
    await compare(golf, run),
  ]);
});

test('a seed may be text, and the result has the number that repeats it', async () => {
  const result = await simulate(golf, { games: 20, seed: 'a1b2c3' });
  expect(await simulate(golf, { games: 20, seed: result.seed })).toEqual(result);
  expect((await simulate(golf, { games: 20, seed: 'a1b2c4' })).seats).not.toEqual(result.seats);
});

test('a promise that never settles ends the run', async () => {
  const game = { ...asyncEngine, apply: () => new Promise(() => {}) };
  await expect(simulate(game, { hangSeconds: 0.02 })).rejects.toThrow(
    'a call to the engine had not returned',
  );
});

test('so does a fast path that never returns', async () => {
  const playOut = () => {
    for (;;);
  };
  await expect(simulate({ ...plain, playOut }, { hangSeconds: 0.02 })).rejects.toThrow('had not returned');
});

const gameOf = (members: string) => scratch({ 'game.mjs': countdown(members) })('game.mjs');
const STEP = '({ left: left - move, seat: 1 - seat })';
const FIRST = 'bots: { first: () => (view, moves) => moves[0] },';

test('play shows the same game of an async engine and bot', { tags: 'slow' }, async () => {
  const slow = `apply: async ({ left, seat }, move) => ${STEP}, bots: { first: () => async (view, moves) => moves[0] },`;
  for (const bots of ['first,random', 'human,first']) {
    const play = (members: string) =>
      cardcheck([`play --seed 1 --bots ${bots}`, [gameOf(members)]], { input: '1\n'.repeat(5) });
    const { stdout } = await play(slow);
    expect([stdout, stdout.includes('Score of seat 1')]).toEqual([(await play(FIRST)).stdout, true]);
  }
});

describe.each(['', 'async'])('an %s engine that refuses moves', (mode) => {
  const refusing = () =>
    gameOf(`${FIRST} moves: () => [9, 8, 1], isRefusal: (error) => error instanceof RangeError,
      apply: ${mode} ({ left, seat }, move) => { if (move > 1) throw new RangeError('too many'); return ${STEP}; },`);

  test.each(['simulate', 'compare'])('has the bots of %s choose again', { tags: 'slow' }, async (command) => {
    const run = (game: string) =>
      cardcheck([`${command} --games 40 --seed 1 --json --bots first,random`, [game]]);
    const expected = await run(gameOf(`${FIRST} moves: () => [1],`));
    expect(await run(refusing())).toEqual({ ...expected, status: 0 });
  });

  test('has a person choose again, and tells only the moves that stood', async () => {
    const { stdout } = await cardcheck(['play --seed 1 --bots human,first', [refusing()]], {
      input: '9\n1\n',
    });
    expect(stdout).toContain(
      'The game refuses that move. Choose another.\n\n\n  8) 8\n  1) 1\nSeat 0, your move: scores: 1, 0\nseat 1: 1\n',
    );
  });
});

describe('on the command line', () => {
  const hangingBot =
    'bots: { stuck: (chance) => (view, moves) => { if (chance.int(40) === 0) for (;;); return moves[0]; } },';
  const hangingEngine = `apply: async ({ left, seat }, move, chance) => { if (chance.int(40) === 0) await new Promise(() => {}); return ${STEP}; },`;

  test.each([
    ['simulate', 'the bot stuck', 'random,stuck', hangingBot],
    ['compare', 'the engine', 'random,random,first', FIRST + hangingEngine],
  ])(
    '%s stops %s that hangs, with a command that shows that game',
    { tags: 'slow' },
    async (command, culprit, bots, members) => {
      const game = gameOf(members);
      const { status, stderr } = await cardcheck([
        `${command} --seed 1 --workers 1 --hang-seconds 0.2 --bots ${bots}`,
        [game],
      ]);
      expect([status, stderr]).toEqual([
        1,
        expect.stringContaining(`a call to ${culprit} had not returned after 0.2 s`),
      ]);
      const [, flags] = / (--seed .*)\n$/.exec(stderr)!;
      expect(await cardcheck(['play --hang-seconds 0.2', [game], flags!])).toMatchObject({ status, stderr });
    },
  );
});

test.each([
  ["each of a game's own bots", { random: () => (_view: unknown, moves: unknown[]) => moves[0] as never }, 6],
  ['no stand-in that picks at random', undefined, 0],
])('a view is built for %s', async (_, bots, wanted) => {
  let views = 0;
  await simulate({ ...highCard, view: () => ({ views: ++views }), bots }, { games: 1 });
  expect(views).toBe(wanted);
});
