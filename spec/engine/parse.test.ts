import { expect, test } from 'vitest';
import { parseBotList } from '../../src/cli/flags.js';
import { findMove } from '../../src/cli/keyboard.js';
import { kindOf, showMove } from '../../src/engine/moves.js';
import { parseBot, parseNumber, parseValue } from '../../src/support/parse.js';

test('numbers are read as people type them', () => {
  expect(['1e6', '1_000_000', ' 1000000 ', '+1E+6', '1000000.0'].map(parseNumber)).toEqual(
    Array(5).fill(1e6),
  );
  expect(['', 'abc', '1,000', '0x10', '1__0', '1e999'].map(parseNumber)).toEqual(Array(6).fill(undefined));
});

test('a value is a number, a truth, JSON or text', () => {
  expect([' .5', 'TRUE', 'null', '[10, 50]', '"3"', ' war '].map(parseValue)).toEqual([
    0.5,
    true,
    null,
    [10, 50],
    '3',
    'war',
  ]);
});

test('bots are split at commas, but not inside their settings', () => {
  expect(parseBotList(' random:bias=0.5, patience=3 , C:\\my.js:order=[1,2],greedy,').map(parseBot)).toEqual([
    { name: 'random', settings: { bias: 0.5, patience: 3 } },
    { name: 'C:\\my.js', settings: { order: [1, 2] } },
    { name: 'greedy', settings: {} },
  ]);
});

test.each([
  ['ask 7', 'ask', 'ask 7'],
  [7, '', '7'],
  [['bid', 2, ''], 'bid', '[bid, 2, ""]'],
  [{ type: 'play', card: { rank: 2 } }, 'play', 'play card={rank=2}'],
  [{ verb: 'fold' }, 'fold', 'verb=fold'],
  [{ raise: 5 }, 'raise', 'raise=5'],
  [{}, '', '{}'],
])('the move %j is of the kind %j, and prints as %s', (move, kind, text) => {
  expect([kindOf(move), showMove(move as never)]).toEqual([kind, text]);
});

test('a person picks a move by its number, its text, or words that only it has', () => {
  const answers = [' 1 ', 'DRAW  from=deck', 'discard', 'draw', '2', '', 'dekc'];
  expect(answers.map((answer) => findMove(answer, ['draw from=deck', 'draw from=discard']))).toEqual([
    1,
    0,
    1,
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});
