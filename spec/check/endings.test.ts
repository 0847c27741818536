// Three ways in which a game may not end: no move changes anything, there is no way out, or the players stall.
import { readFileSync } from 'node:fs';
import { check } from 'cardcheck';
import { expect, test } from 'vitest';
import { checkText } from '../../src/report/check.js';
import { scratch } from '../support/cli.js';
import { drawGame } from '../support/draw-game.js';

const OPTIONS = { seed: 1, runs: 40, moveLimit: 100, shrinkEffort: 0.2 };
const turnStock = (state, move: string) => {
  if (move === 'left') state.stock.push(state.stock.shift());
  else state.stock.unshift(state.stock.pop());
  return state;
};
/** In some positions it has two other moves, in place of its own or beside them. */
const diverted = (isDiverted: (state) => boolean, apply, keepsOwn = false) => ({
  ...drawGame,
  moves: (state) =>
    isDiverted(state) ? ['left', 'right', ...(keepsOwn ? drawGame.moves(state) : [])] : drawGame.moves(state),
  apply: (state, move: string) =>
    move.startsWith('play') ? drawGame.apply(state, move) : apply(state, move),
});
const afterAClub = ({ pile }) => pile.length === 2 && pile[1][1] === 'C';

test.each<[string, (state, move: string) => unknown]>([
  ['nothing', (state) => state],
  ['whose turn it is', (state) => ({ ...state, turn: 1 - state.turn })],
  ['a count and a log', (state, move) => (state.tries++, state.log.push(move), state)],
])('it is a dead end if the moves change only %s', { tags: 'slow' }, async (_, apply) => {
  const setup = (chance) => ({ ...drawGame.setup(chance), tries: 0, log: [] });
  expect((await check({ ...diverted(afterAClub, apply), setup }, OPTIONS)).failures).toMatchObject([
    {
      property: 'no-dead-end',
      moves: { length: 2 },
      message: expect.stringContaining('no move changes anything: "left" and "right"'),
    },
  ]);
});

test('it is none if they work a lock that nothing shows', async () => {
  const picking = (state, move) => ({ ...state, pins: move === 'left' ? (state.pins ?? 0) + 1 : 0 });
  expect((await check(diverted(afterAClub, picking), OPTIONS)).failures).toEqual([]);
});

test('termination is partial if there is no way out, and the shortest such position is shown and saved', async () => {
  const out = scratch();
  const game = diverted(({ pile }) => pile.at(-1)?.[0] === 'A', turnStock);
  const result = await check(game, { ...OPTIONS, shrinkEffort: 1, out: out() });
  expect(result).toMatchObject({
    ok: true,
    partial: [{ property: 'termination', reason: expect.stringContaining('after move 1') }],
    unfinishedGame: { moves: [expect.stringMatching(/^play A/)], file: out('unfinished/draw-game.json') },
  });
  expect(checkText(result, 'game.ts')).toMatch(
    /No way of playing on ended the game from here\n +Deal\n[^]*1\. seat 0: play A[^]*cardcheck replay game.ts/,
  );
  expect(readFileSync(out('unfinished/.gitignore'), 'utf8')).toBe('*\n');
});

test('a game that its players could have ended is only counted', async () => {
  const result = await check(
    diverted(() => true, turnStock, true),
    { ...OPTIONS, moveLimit: 16 },
  );
  expect(result).toMatchObject({
    partial: [],
    unfinishedGame: null,
    held: expect.arrayContaining(['termination']),
  });
  expect(result.unfinished).toBeGreaterThan(0);
});
