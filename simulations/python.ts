// The speed of checking a small Python engine, and of shrinking its bug, beside a release in one run. Leave the machine idle.
// CARDCHECK_RELEASE=folder npx tsx simulations/python.ts [rounds] [games]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CheckResult } from 'cardcheck';
import { count, median, table } from './markdown.js';
import { type Build, commandOf, release, THIS_BUILD } from './release.js';

const [rounds = 3, games = 3000] = process.argv.slice(2).map(Number);
const BUGGY = 'examples/python/snap_up.py';

const builds = [THIS_BUILD, release()];
const folder = mkdtempSync(join(tmpdir(), 'cardcheck-'));
const sound = join(folder, 'sound.py');
writeFileSync(sound, readFileSync(BUGGY, 'utf8').replace('other[0] != card[0]', 'other not in caught'));

/** The whole command is timed, start-up included. */
function timeCheck(build: Build, game: string, seed: number) {
  const flags = `--json --runs ${games} --seed ${seed}`.split(' ');
  const out = mkdtempSync(join(folder, 'out-'));
  const started = performance.now();
  const { stdout } = spawnSync(process.execPath, [commandOf(build), 'check', game, '--out', out, ...flags], {
    encoding: 'utf8',
  });
  return { ...(JSON.parse(stdout) as CheckResult), seconds: (performance.now() - started) / 1000 };
}

const measured = builds.map(() => ({ rates: [] as number[], seconds: [] as number[] }));
try {
  for (let seed = 1; seed <= rounds; seed++) {
    for (const [at, build] of builds.entries()) {
      const [held, failed] = [timeCheck(build, sound, seed), timeCheck(build, BUGGY, seed)];
      if (!held.ok) throw new Error(`seed ${seed} raised a false alarm`);
      if (failed.failures[0]?.moves.length !== 2) throw new Error(`seed ${seed} did not end at 2 moves`);
      measured[at]!.rates.push(held.moves / held.seconds);
      measured[at]!.seconds.push(failed.seconds);
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}

const rates = measured.map((each) => median(each.rates));
const seconds = measured.map((each) => median(each.seconds));
const row = table('', ...builds.map(({ name }) => name), 'Times as fast');
row('Checked moves a second', ...rates.map(count), (rates[0]! / rates[1]!).toFixed(1));
row(
  'Seconds to find and shrink the bug',
  ...seconds.map((each) => each.toFixed(1)),
  (seconds[1]! / seconds[0]!).toFixed(1),
);
