// Checks the sound games with every property on. Any failure is a false alarm.
// npx tsx simulations/false-alarms.ts [games] [part of a game's name]
import { check } from 'cardcheck';
import { SOUND_GAMES } from './games/index.js';
import { count, table } from './markdown.js';

const [runs = '100000', only = ''] = process.argv.slice(2);

const row = table('Game', 'Games', 'Moves', 'Properties held', 'False alarms');
for (const game of SOUND_GAMES.filter(({ name }) => name.includes(only))) {
  const result = await check(game, { runs: Number(runs), seed: 1, hangSeconds: 10 });
  row(result.game, count(result.games), count(result.moves), result.held.length, result.failures.length);
  for (const failure of result.failures) console.error(failure);
  if (!result.ok) process.exitCode = 1;
}
