// Prints a row for each method of the card-holding classes, from vitest's counts, and fails below the thresholds.
import { readFileSync } from 'node:fs';
import type { Node } from 'estree';
import type { FileCoverageData } from 'istanbul-lib-coverage';
import { parseAst } from 'vitest/node';
import { methodsIn } from '../src/coverage/methods.js';
import { isCovered, nameMethods, rowsNamed, rowsOf } from '../src/coverage/rows.js';
import { rowLines } from '../src/report/coverage.js';

const LEAST_PERCENT_OF_SRC = 90;
const FILES = ['golf/deck.ts', 'golf/hand.ts', 'squadron/piles.ts', 'squadron/hand.ts', 'squadron/turn.ts'];

const folder = 'coverage/reports';
const read = (name: string) => JSON.parse(readFileSync(`${folder}/${name}`, 'utf8'));
const files = Object.values<FileCoverageData>(read('coverage-final.json'));
const summary: Record<string, { pct: number }> = read('coverage-summary.json').total;
const misses: string[] = [];

function rowsIn(ending: string) {
  const file = files.find(({ path }) => path.replaceAll('\\', '/').endsWith(`/src/games/${ending}`));
  if (!file) throw new Error(`${ending} has no coverage data`);
  const source = readFileSync(file.path, 'utf8');
  const methods = methodsIn(parseAst(source, { lang: 'ts' }) as Node).map(({ name, body }) => {
    const before = source.slice(0, body).split('\n');
    return { name, line: before.length, column: before.at(-1)!.length };
  });
  nameMethods(file, methods);
  const rows = rowsOf(file);
  for (const { name } of methods)
    if (rowsNamed(name, rows).length === 0) misses.push(`${name} has no coverage data`);
  return rows;
}

const rows = FILES.flatMap(rowsIn);
for (const row of rows) if (!isCovered(row)) misses.push(`${row.name} in ${row.file} is below 100%`);
for (const part of ['lines', 'statements', 'functions', 'branches']) {
  const { pct } = summary[part]!;
  if (!(pct >= LEAST_PERCENT_OF_SRC))
    misses.push(`src/ has ${pct}% of ${part}, below ${LEAST_PERCENT_OF_SRC}%`);
}

console.log(rowLines(rows).join('\n'));
console.log(`HTML and lcov reports are in ${folder}.`);
for (const miss of misses) console.error(`Coverage: ${miss}.`);
process.exitCode = misses.length > 0 ? 1 : 0;
