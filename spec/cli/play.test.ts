import { describe, expect, test } from 'vitest';
import { cardcheck, countdown, scratch } from '../support/cli.js';

test.each([
  ['golf', 'play golf --seed 1'],
  ['golf-bots', 'play golf --seed 1 --bots greedy,expert'],
  ['squadron', 'play squadron --seed 1 --bots random,greedy,expert --option maxTurns=12'],
  ['squadron-war', 'play squadron --seed 1 --option players=14 --option mode=war --option maxBattles=2'],
])('the golden transcript of %s', async (name, line) => {
  await expect((await cardcheck(line)).stdout).toMatchFileSnapshot(`../fixtures/transcripts/${name}.txt`);
});

test('with no seed, one is picked and printed', async () => {
  const [, seed, rest] = /^Seed (\d+)\n([^]*)$/.exec((await cardcheck('play golf')).stdout)!;
  expect((await cardcheck(`play golf --seed ${seed}`)).stdout).toBe(rest);
});

test('a game with no render is told move by move', async () => {
  const game = scratch({ 'game.mjs': countdown('moves: () => [9],') })('game.mjs');
  expect((await cardcheck(['play --seed 1', [game]])).stdout).toBe(
    'seat 0: 9\n\nScore of seat 0 (random): 1\nScore of seat 1 (random): 0\nThe game is over.\n',
  );
});

test('a game that reaches the move limit is unfinished', async () => {
  expect((await cardcheck('play golf --seed 1 --move-limit 3')).stdout).toBe('\nUnfinished after 3 moves.\n');
});

describe('a person', () => {
  test('can play Golf to its end', async () => {
    const turns = [3, 4, 5, 6, 7, 8].flatMap((position) => ['DECK', ` ${position} `]);
    const input = ['0', '0', '0', ...turns].join('\r\n');
    const { status, stdout } = await cardcheck('play golf --seed 1 --bots Human,expert', { input });
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/Score of seat 0 \(human\): \d+\n.*\nWinner/),
    ]);
  });

  test('is asked again after a typo, and leaves at the end of input', async () => {
    const { status, stdout } = await cardcheck('play golf --seed 1 --bots human,expert', {
      input: 'flop\n99\n',
    });
    expect(stdout.match(/is not one move of the list/g)).toHaveLength(2);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/You left the table\.\n$/)]);
  });

  test('sees only their own hand and the stack at the start of Squadron Scramble', async () => {
    const { stdout } = await cardcheck('play squadron --seed 1 --bots human,human');
    expect(stdout.match(/#\d|Victory/g)).toHaveLength(7 + 1);
  });

  test('sees no card but the discard at the start of Golf', async () => {
    const { stdout } = await cardcheck('play golf --seed 1 --bots human,expert');
    expect(stdout.match(/\b(\d+|[AJQK])[CDHS]\b|Jk/g)).toHaveLength(1);
  });
});
