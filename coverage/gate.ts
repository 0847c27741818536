// Prints a row for each method of the card-holding classes, from V8's data, and fails below the thresholds.
import { readFileSync } from 'node:fs';
import { type FileCoverage, methodsOf } from './methods.js';

const LEAST_PERCENT_OF_SRC = 90;
const CLASSES = {
  'Golf Deck': 'golf/deck.ts',
  'Golf Hand': 'golf/hand.ts',
  'Squadron Deck': 'squadron/deck.ts',
  'Squadron Stack': 'squadron/stack.ts',
  'Squadron Hand': 'squadron/hand.ts',
  'Squadron Turn': 'squadron/turn.ts',
};

const folder = 'coverage/reports';
const read = (name: string) => JSON.parse(readFileSync(`${folder}/${name}`, 'utf8'));
const files = Object.entries<FileCoverage>(read('coverage-final.json'));
const summary: Record<string, { pct: number }> = read('coverage-summary.json').total;

const misses: string[] = [];
const rows: Record<string, object> = {};
for (const [owner, ending] of Object.entries(CLASSES)) {
  const [path, file] =
    files.find(([each]) => each.replaceAll('\\', '/').endsWith(`/src/games/${ending}`)) ?? [];
  const methods = path && file ? methodsOf(file, readFileSync(path, 'utf8')) : [];
  if (methods.length === 0) misses.push(`${owner} has no coverage data`);
  for (const { name, calls, lines, branches, isComplete } of methods) {
    rows[`${owner}.${name}`] = { calls, lines, branches };
    if (!isComplete) misses.push(`${owner}.${name} is below 100%`);
  }
}
for (const part of ['lines', 'statements', 'functions', 'branches']) {
  const { pct } = summary[part]!;
  if (!(pct >= LEAST_PERCENT_OF_SRC))
    misses.push(`src/ has ${pct}% of ${part}, below ${LEAST_PERCENT_OF_SRC}%`);
}

console.table(rows);
console.log(`HTML and lcov reports are in ${folder}.`);
for (const miss of misses) console.error(`Coverage: ${miss}.`);
process.exitCode = misses.length > 0 ? 1 : 0;
