// The speed of checking a small Python engine, beside bare round trips to Python in one run. Leave the machine idle.
// CARDCHECK_PYTHON=interpreter npx tsx simulations/python.ts [rounds] [games]
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CheckResult } from 'cardcheck';
import { count, median, table } from './markdown.js';
import { commandOf, THIS_BUILD } from './release.js';

const [rounds = 3, games = 3000] = process.argv.slice(2).map(Number);

const BUGGY = 'examples/python/snap_up.py';
const TRIPS = 20_000;
const ECHO = 'import sys\nfor line in sys.stdin: print(line, end="", flush=True)';

const folder = mkdtempSync(join(tmpdir(), 'cardcheck-'));
const sound = join(folder, 'sound.py');
writeFileSync(sound, readFileSync(BUGGY, 'utf8').replace('other[0] != card[0]', 'other not in caught'));

/** The whole command is timed, start-up included. */
function timeCheck(game: string, seed: number, workers: number) {
  const flags = `--json --workers ${workers} --runs ${games} --seed ${seed}`.split(' ');
  const out = mkdtempSync(join(folder, 'out-'));
  const started = performance.now();
  const { stdout } = spawnSync(
    process.execPath,
    [commandOf(THIS_BUILD), 'check', game, '--out', out, ...flags],
    {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const [result] = [JSON.parse(stdout) as CheckResult].flat();
  return { ...result!, seconds: (performance.now() - started) / 1000 };
}

async function bareTripsASecond() {
  const echo = spawn(process.env.CARDCHECK_PYTHON ?? 'python3', ['-c', ECHO]);
  const trip = () => {
    echo.stdin.write('{}\n');
    return once(echo.stdout, 'data');
  };
  await trip();
  const started = performance.now();
  for (let trips = 0; trips < TRIPS; trips++) await trip();
  echo.stdin.end();
  return TRIPS / ((performance.now() - started) / 1000);
}

const trips: number[] = [];
const moves = new Map<number, number[]>([
  [1, []],
  [2, []],
]);
const seconds: number[] = [];
try {
  for (let seed = 1; seed <= rounds; seed++) {
    trips.push(await bareTripsASecond());
    for (const [workers, rates] of moves) {
      const held = timeCheck(sound, seed, workers);
      if (!held.ok) throw new Error(`seed ${seed} raised a false alarm`);
      rates.push(held.moves / held.seconds);
    }
    const failed = timeCheck(BUGGY, seed, 1);
    if (failed.failures[0]?.moves.length !== 2) throw new Error(`seed ${seed} did not end at 2 moves`);
    seconds.push(failed.seconds);
  }
} finally {
  rmSync(folder, { recursive: true });
}

const row = table('', 'Median', 'Worst');
for (const [workers, rates] of moves)
  row(
    `Checked moves a second, with \`--workers ${workers}\``,
    count(median(rates)),
    count(Math.min(...rates)),
  );
row('Seconds to find and shrink the bug', median(seconds).toFixed(1), Math.max(...seconds).toFixed(1));
row('Bare round trips a second', count(median(trips)), count(Math.min(...trips)));
row(
  "Bare round trips in the time of one worker's move",
  (median(trips) / median(moves.get(1)!)).toFixed(1),
  '',
);
