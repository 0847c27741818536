import { expect, test } from 'vitest';
import { parseHello, parseMessage, stringify } from '../../../src/adapters/process/messages.js';

const parse = (fields: object) => parseMessage(JSON.stringify({ id: 1, ...fields }), 1);

test.each([
  [
    { result: 5, error: null, chance: null },
    { result: 5, used: 0, more: false },
  ],
  [
    { result: null, used: 3, more: true },
    { result: null, used: 3, more: true },
  ],
  [{ chance: 'int', bound: 6 }, { draw: { chance: 'int', bound: 6 } }],
  [{ input: true }, { input: true }],
  [
    { error: { type: 'KeyError', message: 'hand', stack: 'not a list' } },
    { error: { summary: 'KeyError: hand' } },
  ],
  [
    { error: { type: 'ValueError', message: 'no such option', usage: true } },
    { error: { name: 'UsageError' } },
  ],
])('%j is understood', (fields, expected) => {
  expect(parse(fields)).toMatchObject(expected);
});

test.each([
  [() => parseMessage('Dealing...', 1), 'printed a line that is no message'],
  [() => parse({ id: 2, result: 0 }), 'the wrong id'],
  [() => parseMessage('['.repeat(1001), 1), 'nested more than 1000 levels'],
  [() => parse({}), 'no result, error or chance'],
  [() => parse({ chance: 'shuffle', size: 3, labels: ['AS'] }), '1 labels for a size of 3'],
  [() => parse({ chance: 'int', bound: 1.5 }), 'at bound, expected a whole number'],
  [() => parse({ error: 'oops' }), 'sent a bad error:\nat the top'],
  [() => parseHello({ protocol: 2 }), 'speaks protocol version 2'],
  [() => parseHello(null), 'speaks protocol version undefined'],
])('a bad message is refused with the cause: %#', (read, cause) => {
  expect(read).toThrow(cause);
});

test('numbers that JSON lacks go there and back', () => {
  expect(parseMessage(stringify({ id: 1, result: [NaN, -Infinity, 2, 7n] }), 1).result).toEqual([
    NaN,
    -Infinity,
    2,
    '7',
  ]);
});
