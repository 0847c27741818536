// What the commands show of an engine's own logging, and of its errors as it loads.
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { cardcheck, countdown, scratch } from '../support/cli.js';

const chatty = (more = '') =>
  countdown(
    `close() { for (let at = 0; at < 15; at++) (console.log('out'), console.error('err')); }, ${more}`,
  );
const logged = (stderr: string) => stderr.match(/^(out|err)$/gm)!.length;

test.each(['check --runs 20', 'record --runs 5 --playthroughs @', 'simulate --games 20 --workers 2'])(
  '%s shows twenty lines, and counts the rest',
  { tags: 'slow' },
  async (words) => {
    const path = scratch({ 'game.mjs': chatty() });
    const { status, stderr } = await cardcheck([
      [...words.split(' ').map((word) => word.replace('@', path())), path('game.mjs')],
    ]);
    expect([status, logged(stderr)]).toEqual([0, 20]);
    expect(Number(/the engine logged ([\d,]+) more lines/.exec(stderr)![1]!.replaceAll(',', '')) % 30).toBe(
      10,
    );
  },
);

test('text with no end of line is cut off too', async () => {
  const path = scratch({ 'game.mjs': countdown(`close: () => void process.stdout.write('x'.repeat(5000))`) });
  const { stderr } = await cardcheck(['check --runs 200', [path('game.mjs')]]);
  expect(stderr).toMatch(/^x{10000,200000}\ncardcheck: the engine logged 1 more line;/);
});

test('replay and play show it all', async () => {
  const path = scratch({ 'game.mjs': chatty('invariants: { never: () => false }') });
  const checked = await cardcheck([
    'check --json --shrink-effort 0',
    [path('game.mjs'), '--out', path('out')],
  ]);
  const { file } = JSON.parse(checked.stdout).failures[0];
  for (const words of [
    ['replay', path('game.mjs'), file],
    ['play', path('game.mjs')],
  ]) {
    const { stderr } = await cardcheck([words]);
    expect([logged(stderr) % 30, stderr.includes('more lines')]).toEqual([0, false]);
  }
});

const BAD_SYNTAX = '\n\nconst deck = ;';

test.each([
  ['game.mjs', '\n\nnull.deck;', 'game.mjs'],
  ['game.ts', 'type Deck = string[];\n\n(null as any).deck;', 'game.ts'],
  ['game.mjs', "\n\nimport { deck } from 'node:fs';", 'game.mjs'],
  ['game.mjs', BAD_SYNTAX, 'game.mjs'],
  ['game.cjs', BAD_SYNTAX, 'game.cjs'],
  ['game.mjs', "import './deck.mjs';", 'deck.mjs'],
  ['game.mts', "import './deck.mjs';", 'deck.mjs'],
])('an error in loading %s, of %j, is placed in %s', { tags: 'slow' }, async (name, source, culprit) => {
  const path = scratch({ [name]: source, 'deck.mjs': BAD_SYNTAX });
  const { status, stderr } = await cardcheck(['check', [path(name)]]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(` at ${relative('.', path(culprit))}:3\n`)]);
});
