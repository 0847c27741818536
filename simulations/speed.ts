// Simulating Golf, beside boardgame.io in one run. Leave the machine idle.
// npx tsx simulations/speed.ts [rounds] [share of the games]
import { fileURLToPath } from 'node:url';
import { playOnBoardgameIo } from './boardgame-golf.js';
import { timeCommand } from './command.js';
import { count, median, table } from './markdown.js';
import { THIS_BUILD } from './release.js';

const [rounds = 5, share = 1] = process.argv.slice(2).map(Number);
const moveByMove = fileURLToPath(new URL('golf-move-by-move.js', import.meta.url));

const simulating = (game: string, fullSize: number, workers: number) => async () => {
  const games = Math.ceil(fullSize * share);
  const args = ['simulate', game, '--games', String(games), '--workers', String(workers)];
  return games / (await timeCommand(THIS_BUILD, args)).seconds;
};

const contestants: Record<string, () => Promise<number>> = {
  'Golf on boardgame.io': async () => {
    const games = Math.ceil(1000 * share);
    const started = performance.now();
    await playOnBoardgameIo(games);
    return games / ((performance.now() - started) / 1000);
  },
  'Golf, move by move': simulating(moveByMove, 300_000, 1),
  Golf: simulating('golf', 3_000_000, 1),
  'Golf, two workers': simulating('golf', 6_000_000, 2),
  Squadron: simulating('squadron', 8000, 1),
};

// They take turns, so that a busy moment of the machine falls on all alike.
const rates = Object.values(contestants).map((): number[] => []);
for (let round = 0; round < rounds; round++) {
  for (const [at, play] of Object.values(contestants).entries()) rates[at]!.push(await play());
}
const row = table('', 'Games a second', 'Times boardgame.io');
Object.keys(contestants).forEach((name, at) => {
  const rate = median(rates[at]!);
  row(name, count(rate), name.startsWith('Golf') ? count(rate / median(rates[0]!)) : '');
});
