// Speed and memory, side by side in one run. Leave the machine idle. npx tsx simulations/speed.ts
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { playOnBoardgameIo } from './boardgame-golf.js';
import { count, median, table } from './markdown.js';

const ROUNDS = 5;
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** A whole command, start-up included. */
function cardcheck(...args: string[]) {
  const started = performance.now();
  const command = ['--import', REPORT_MEMORY, here('../dist/cli/bin.js'), ...args, '--seed', '1'];
  const { status, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return {
    seconds: (performance.now() - started) / 1000,
    megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024,
  };
}

const simulating = (game: string, games: number, workers: number) => async () =>
  games / cardcheck('simulate', game, '--games', String(games), '--workers', String(workers)).seconds;

const contestants: Record<string, () => Promise<number>> = {
  'Golf on boardgame.io': async () => {
    const started = performance.now();
    await playOnBoardgameIo(1000);
    return 1000 / ((performance.now() - started) / 1000);
  },
  'Golf, move by move': simulating(here('golf-move-by-move.js'), 300_000, 1),
  Golf: simulating('golf', 3_000_000, 1),
  'Golf, two workers': simulating('golf', 6_000_000, 2),
  Squadron: simulating('squadron', 8000, 1),
};

// They take turns, so that a busy moment of the machine falls on all alike.
const rates = Object.values(contestants).map((): number[] => []);
for (let round = 0; round < ROUNDS; round++) {
  for (const [at, play] of Object.values(contestants).entries()) rates[at]!.push(await play());
}
const speed = table('', 'Games a second', 'Times boardgame.io');
Object.keys(contestants).forEach((name, at) => {
  const rate = median(rates[at]!);
  speed(name, count(rate), name.startsWith('Golf') ? count(rate / median(rates[0]!)) : '');
});

console.log();
const cost = table('Command', 'Seconds', 'Peak MB');
for (const [command, rounds] of [
  ['check golf', ROUNDS],
  ['check golf --runs 10000', 1],
  ['simulate golf --games 1e6', 1],
  ['simulate golf --games 1e7', 1],
] as const) {
  const runs = Array.from({ length: rounds }, () => cardcheck(...command.split(' ')));
  const seconds = median(runs.map((run) => run.seconds));
  cost(`\`${command}\``, seconds.toFixed(1), count(median(runs.map((run) => run.megabytes))));
}
