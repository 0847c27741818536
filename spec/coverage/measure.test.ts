import { execFileSync } from 'node:child_process';
import { readFileSync, realpathSync, rmSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { mayBeEngine, type ScriptCounts } from '../../src/coverage/counter.js';
import { measure, writeReports } from '../../src/coverage/convert.js';
import { gapsOf, isCovered, requireRowsNamed, rowsOf } from '../../src/coverage/rows.js';
import { scratch } from '../support/cli.js';

const DECK = `class Deck {
  cards = [1, 2];
  draw(count = 1) {
    if (count > this.cards.length) {
      throw new Error('empty');
    }
    return this.cards.splice(0, count).map((card) => card ?? 0);
  }
  size() { return this.cards.length; }
  cut() {
    this.cards.reverse();
  }
}
const deck = new Deck();
deck.draw();
deck.size();
deck.size();
`;
const ROWS = ['Deck.draw 1 2/3 3/5', 'Deck.size 2 1/1 0/0', 'Deck.cut 0 0/1 0/0'];

const urlOf = (path: string) => pathToFileURL(resolve(path)).href;

/** In a process of its own, since taking V8's counts here would take them from the test runner. */
function countsOf(path: string, flags: string[] = []): ScriptCounts[] {
  const script = `
    import { startCounting, takeCounts } from '${urlOf('dist/coverage/counter.js')}';
    await startCounting();
    await import('${urlOf(path)}');
    console.log(JSON.stringify((await takeCounts((url) => url.includes('${basename(path)}'))).scripts));`;
  const args = [...flags, '--input-type=module', '--eval', script];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

const briefRows = async (counts: ScriptCounts[]) =>
  (await measure(counts, undefined, []))
    .flatMap(rowsOf)
    .map(
      ({ name, calls, lines, branches }) =>
        `${name} ${calls} ${lines.covered}/${lines.total} ${branches.covered}/${branches.total}`,
    );

test.each([
  ['deck.mjs', DECK, []],
  ['deck.cjs', `${DECK}with (deck) {}`, []],
  ['deck.mts', `${DECK.replace('count = 1', 'count: number = 1')}export { Deck };`, ['--import', 'tsx']],
  ['deck.cts', `${DECK}export { Deck };`, ['--import', 'tsx']],
])('%s has a row for each method, and its callbacks count toward it', async (name, code, flags) => {
  expect(await briefRows(countsOf(scratch({ [name]: code })(name), flags))).toEqual(ROWS);
});

test.each([
  ['missing', {}],
  ['broken', { 'deck.map': '{' }],
  ['of a source that is gone', { 'deck.map': '{"version":3,"sources":["gone.ts"],"mappings":"AAAA"}' }],
])('a source map that is %s is as good as none', async (_, files) => {
  const path = scratch({ 'deck.mjs': `${DECK}//# sourceMappingURL=deck.map`, ...files });
  expect(await briefRows(countsOf(path('deck.mjs')))).toEqual(ROWS);
});

test('counts add up, gaps are told by line, and a file that is gone is left out', async () => {
  const path = scratch({ 'deck.mjs': DECK });
  const counts = countsOf(path('deck.mjs'));
  const first = await measure(counts, undefined, []);
  const [both] = await measure(counts, undefined, first);
  expect(rowsOf(both!).map((row) => [row.calls, isCovered(row)])).toEqual([
    [2, false],
    [4, true],
    [0, false],
  ]);
  expect(rowsOf(first[0]!)[0]!.calls).toBe(1);
  expect(gapsOf(both!)).toMatchObject({ lines: [5, 11], branches: [4, 7] });

  await writeReports([both!], realpathSync(path()));
  expect(readFileSync(path('lcov.info'), 'utf8')).toContain('FNDA:4,Deck.size');
  rmSync(path('deck.mjs'));
  expect(await measure([...counts, { ...counts[0]!, url: 'node:fs' }], undefined, [])).toEqual([]);
});

test.each([
  [urlOf('game/deck.ts'), undefined, true],
  ['data:text/javascript,', undefined, true],
  ['node:fs', undefined, false],
  [urlOf('node_modules/cards/deck.js'), undefined, false],
  [urlOf('dist/games/golf/deck.js'), undefined, false],
  [urlOf('dist/games/golf/deck.js'), 'golf', true],
  [urlOf('dist/games/squadron/deck.js'), 'golf', false],
])('only the engine is counted: case %#', (url, builtIn, isCounted) => {
  expect(mayBeEngine(url, builtIn)).toBe(isCounted);
});

test('a required name that matches nothing is refused, with those that there are', () => {
  const share = { covered: 0, total: 0 };
  const rows = (...names: string[]) =>
    names.map((name) => ({ file: 'deck.ts', name, calls: 0, lines: share, branches: share }));
  expect(() => requireRowsNamed(['Deck'], rows('Deck.draw'))).not.toThrow();
  expect(() => requireRowsNamed(['Hand'], rows('Deck.draw', 'deal'))).toThrow(/known: Deck, deck\.ts$/);
  expect(() => requireRowsNamed(['Hand'], [])).toThrow(/known: none$/);
  const many = Array.from({ length: 30 }, (_, at) => `Deck${at}.draw`);
  expect(() => requireRowsNamed(['Hand'], rows(...many))).toThrow(/Deck19, …$/);
});
