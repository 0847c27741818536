// Junk gives a value or a clear error, and never a stack.
import { readFileSync, writeFileSync } from 'node:fs';
import { parseCard as parseGolfCard } from 'cardcheck/golf';
import { parseCard as parseSquadronCard } from 'cardcheck/squadron';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cardcheck, scratch } from '../spec/support/cli.js';
import { parseBotList, parseList, parsePart } from '../src/cli/flags.js';
import { findMove } from '../src/cli/keyboard.js';
import { parseBot, parseNumber, parseSettings, parseValue } from '../src/support/parse.js';
import { forAll } from './support/for-all.js';

const PIECES = '0 1 9 e _ . - , : = / # [ ] { } " \\ A T ♥ joker Keepem true __proto__ constructor'.split(
  ' ',
);
const junk = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(' ', '\n', ...PIECES) }),
);

test.each<[string, (text: string) => unknown]>([
  ['a number', parseNumber],
  ['a value', parseValue],
  ['a setting', (text) => parseSettings([text])],
  ['a list', parseList],
  ['bots', (text) => parseBotList(text).map(parseBot)],
  ['a shard', parsePart],
  ["a person's move", (text) => findMove(text, ['lay [A, B]', 'return card=A'])],
  ['a Golf card', parseGolfCard],
  ['a Squadron card', parseSquadronCard],
])('junk as %s', (_, parse) =>
  forAll(
    junk,
    (text) => {
      try {
        parse(text);
      } catch (error) {
        expect(String(error)).toMatch(/^UsageError: .*(must|is not)|^RangeError: .* is not a card; write/s);
      }
    },
    500,
  ),
);

/** The file with one of its parts replaced or removed, or cut short. */
function damaged(path: string) {
  const text = readFileSync(path, 'utf8');
  const spoilers = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, 0, -1, 1, 1e9, 1e300, 0.5, '0', [], {}),
  );
  const spoil = (value: unknown, [turn, ...turns]: number[], spoiler: unknown): unknown => {
    const keys = Object.keys(typeof value === 'object' ? (value ?? {}) : {});
    if (turn === undefined || keys.length === 0) return spoiler;
    const [parts, key] = [value as Record<string, unknown>, keys[turn % keys.length]!];
    return Object.assign(parts, { [key]: spoil(parts[key], turns, spoiler) });
  };
  return fc.oneof(
    { weight: 1, arbitrary: fc.nat(text.length).map((length) => text.slice(0, length)) },
    {
      weight: 9,
      arbitrary: fc
        .tuple(fc.array(fc.noBias(fc.nat(999)), { minLength: 1, maxLength: 5 }), spoilers)
        .map(([turns, spoiler]) => JSON.stringify(spoil(JSON.parse(text), turns, spoiler))),
    },
  );
}

const FORMATS = 'spec/fixtures/formats';

test.each([
  ['counterexample-v1.json', 'replay golf'],
  ['shard-v1-1.json', `merge ${FORMATS}/shard-v1-2.json`],
])('a damaged %s', { tags: 'slow' }, (name, command) => {
  const file = scratch()(name);
  return forAll(
    damaged(`${FORMATS}/${name}`),
    async (text) => {
      writeFileSync(file, text);
      const { status, stdout, stderr } = await cardcheck([command, [file]]);
      expect(`${status} ${stderr}`).toMatch(/^[01] $|^2 cardcheck: [^\n]+\n$/);
      expect(stdout).not.toMatch(/NaN|undefined/);
    },
    200,
  );
});
