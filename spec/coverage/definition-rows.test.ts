import { expect, test } from 'vitest';
import { isOfDefinition } from '../../src/cli/check-coverage.js';
import { packageOf } from '../../src/coverage/counter.js';

const row = (file: string, name: string, covered = 1) => ({
  file,
  name,
  calls: 1,
  lines: { covered, total: 1 },
  branches: { covered: 0, total: 0 },
});

test.each([
  [row('game.ts', 'zones', 0), true],
  [row('game.ts', 'rummy.zones'), true],
  [row('game.ts', 'invariants.chips'), true],
  [row('game.ts', 'is_over'), true],
  [row('game.ts', 'apply', 0), false],
  [row('game.ts', 'Game.scores'), false],
  [row('game.ts', 'deal'), false],
  [row('deck.ts', 'cards'), false],
])('%j is of the definition: %s', (given, expected) => {
  expect(isOfDefinition(given, 'game.ts', undefined)).toBe(expected);
});

test("a built-in game's definition is known by its file", () => {
  expect(isOfDefinition(row('dist/games/golf/definition.js', 'zones'), 'golf', 'golf')).toBe(true);
});

test('a package is named unless it is one of ours', () => {
  const names = ['poker-ts', '@a/b', 'tsx', 'esbuild', 'cardcheck'];
  expect(
    [...names.map((name) => `file:///node_modules/${name}/index.js`), 'file:///a.js'].map(packageOf),
  ).toEqual(['poker-ts', '@a/b', ...Array(4)]);
});
