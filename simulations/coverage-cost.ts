// What --coverage costs: the same check with it and without, in turn.
// npm run build && npx tsx simulations/coverage-cost.ts [rounds] [game…]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median, table } from './markdown.js';
import { commandOf, THIS_BUILD } from './release.js';

const [rounds = '3', ...named] = process.argv.slice(2);
const out = mkdtempSync(join(tmpdir(), 'cardcheck-'));

/** The shell's `times` counts the workers too. Its last line is its children's user and system time. */
function cpuSeconds(args: string[]): number {
  const command = [process.execPath, commandOf(THIS_BUILD), 'check', ...args, '--out', out];
  const times = execFileSync('sh', ['-c', '"$@" >/dev/null && times', 'sh', ...command], {
    encoding: 'utf8',
  });
  const spans = [...times.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return spans.reduce((total, [, minutes, seconds]) => total + Number(minutes) * 60 + Number(seconds), 0);
}

const row = table('1,000 games of', 'CPU seconds', 'With `--coverage`', 'Ratio');
for (const game of named.length > 0 ? named : ['golf', 'squadron']) {
  const plain: number[] = [];
  const counted: number[] = [];
  for (let seed = 1; seed <= Number(rounds); seed++) {
    plain.push(cpuSeconds([game, '--seed', String(seed)]));
    counted.push(cpuSeconds([game, '--seed', String(seed), '--coverage']));
  }
  const [less, more] = [median(plain), median(counted)];
  row(game, less.toFixed(1), more.toFixed(1), (more / less).toFixed(2));
}
rmSync(out, { recursive: true });
