// @module-tag slow
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import type { CoverageRow } from '../../src/coverage/rows.js';
import { countdown } from '../support/cli.js';
import { project, RUMMY } from '../support/rummy.js';

const rowsIn = ({ stdout }: { stdout: string }): CoverageRow[] => JSON.parse(stdout).coverage;
const brief = (rows: CoverageRow[]) =>
  rows
    .filter(({ file }) => file === 'deck.ts')
    .map(
      ({ name, calls, lines, branches }) =>
        `${name} ${calls > 0} ${lines.covered}/${lines.total} ${branches.covered}/${branches.total}`,
    );
const DECK = [
  'Deck.constructor true 0/0 0/0',
  'Deck.draw true 3/4 1/2',
  'Deck.size true 1/1 0/0',
  'Deck.cut false 0/1 0/0',
];
const callsOf = (rows: CoverageRow[], name: string) => rows.find((row) => row.name === name)!.calls;

test('it prints the methods and the lines not reached, fails a class that falls short, and writes reports', () => {
  const { path, check } = project();
  const { stdout, status } = check('rummy.ts --runs 30 --require-coverage Deck,hand.ts --junit junit.xml');
  expect(stdout).toMatch(/^ +Deck\.draw +[\d,]+ +3\/4 +1\/2$/m);
  expect(stdout).not.toMatch(/Hand\.add|zones +\d/);
  expect(stdout).toMatch(/Lines that no game reached\n +deck\.ts +7, 14\n/);
  expect(stdout).toContain('✗ Deck is not fully covered: Deck.draw, Deck.cut\n  ✓ hand.ts is fully covered');
  expect(status).toBe(1);
  expect(readFileSync(path('coverage/cardcheck/lcov.info'), 'utf8')).toMatch(
    /SF:deck\.ts\n[^]*FNDA:0,Deck\.cut\n[^]*DA:7,0\n/,
  );
  expect(existsSync(path('coverage/cardcheck/index.html'))).toBe(true);
  expect(readFileSync(path('junit.xml'), 'utf8')).toMatch(
    /name="coverage of Deck" time="[\d.]+">\s*<failure/,
  );
});

test('lines can be left out, and then the class passes', () => {
  const ignored = RUMMY['deck.ts'].replace(
    / {4}if[^}]*\}| {2}cut.*/g,
    '/* v8 ignore start */\n$&\n/* v8 ignore stop */',
  );
  expect(
    project({ ...RUMMY, 'deck.ts': ignored }).check('rummy.ts --runs 5 --require-coverage Deck').status,
  ).toBe(0);
});

test('a name that matches nothing is refused before the run', () => {
  expect(project().check('rummy.ts --time 1000 --require-coverage Dek')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining("no class or file 'Dek'; known: Deck, Hand, deck.ts"),
  });
});

test('a class that loads only on use is found, and libraries are left out', () => {
  const { path, check } = project({
    'late.mjs': 'export class Late { go() { return 1; } }',
    'game.mjs': `import library from 'library';\n${countdown("async apply({ left }) { return { left: left - new (await import('./late.mjs')).Late().go() * library(), seat: 0 }; }")}`,
  });
  mkdirSync(path('node_modules/library'), { recursive: true });
  writeFileSync(path('node_modules/library/index.js'), 'module.exports = function one() { return 1; };');
  const run = check('game.mjs --runs 5 --require-coverage Late --json');
  expect([run.status, new Set(rowsIn(run).map(({ file }) => file))]).toEqual([
    0,
    new Set(['game.mjs', 'late.mjs']),
  ]);
});

test('the counts are the same on two workers', () => {
  const { check } = project();
  const [one, two] = [1, 2].map((workers) =>
    rowsIn(check(`rummy.ts --runs 300 --coverage --json --workers ${workers}`)),
  );
  expect(brief(one!)).toEqual(DECK);
  expect(two).toEqual(one);
});

test('shrinking is not counted, and exploring after it is', () => {
  const { check } = project();
  const [shrunk, unshrunk] = [0.1, 0].map((effort) =>
    rowsIn(
      check(`rummy.ts --runs 300 --keep-going --coverage --json --shrink-effort ${effort} --out ${effort}`, {
        FAULT: 'lose',
      }),
    ),
  );
  expect(shrunk).toEqual(unshrunk);
  expect(callsOf(shrunk!, 'setup')).toBeGreaterThan(300);
  expect(callsOf(shrunk!, 'Deck.size')).toBe(callsOf(shrunk!, 'isOver'));
});

test('the games before a hang are counted, though their process was killed', () => {
  const run = project().check('rummy.ts --coverage --json --shrink-effort 0 --hang-seconds 0.2', {
    FAULT: 'hang',
  });
  const { games, failures } = JSON.parse(run.stdout);
  expect([failures[0].property, games > 10]).toEqual(['no-hang', true]);
  expect(callsOf(rowsIn(run), 'setup')).toBeGreaterThanOrEqual(games);
});

test('CommonJS for an old target gives the same rows, from tsx and from tsc', () => {
  const compilerOptions = {
    target: 'es2017',
    module: 'commonjs',
    sourceMap: true,
    outDir: 'built',
    noCheck: true,
  };
  const { path, check } = project({
    ...RUMMY,
    'package.json': '{}',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  expect(brief(rowsIn(check('rummy.ts --runs 5 --coverage --json')))).toEqual(DECK);
  spawnSync(resolve('node_modules/.bin/tsc'), { cwd: path() });
  expect(brief(rowsIn(check('built/rummy.js --runs 5 --coverage --json')))).toEqual(DECK);
});

test("a built-in game shows its own code, but a user's game does not show ours", () => {
  const { path, check } = project({ 'mine.mjs': "export { golf as default } from 'cardcheck/golf';" });
  const rows = rowsIn(check('golf --runs 2 --coverage --json'));
  expect(callsOf(rows, 'Deck.draw')).toBeGreaterThan(0);
  expect(rows.filter(({ file }) => !file.includes('/games/golf/'))).toEqual([]);

  mkdirSync(path('node_modules'));
  symlinkSync(resolve('.'), path('node_modules/cardcheck'));
  const { coverage, warnings } = JSON.parse(check('mine.mjs --runs 2 --coverage --json').stdout);
  expect(coverage).toEqual([]);
  expect(warnings).toContainEqual(expect.stringContaining('there is no coverage'));
});
