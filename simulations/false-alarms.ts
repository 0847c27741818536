// Checks the sound games with every property on. Any failure is a false alarm.
// npx tsx simulations/false-alarms.ts [games] [part of a game's name]
import { check } from 'cardcheck';
import { SOUND_GAMES } from './games/index.js';
import { count, table } from './markdown.js';

const [runs = '100000', only = ''] = process.argv.slice(2);

const row = table('Game', 'Games', 'Moves', 'Properties held', 'Partial', 'Warnings', 'False alarms');
for (const game of SOUND_GAMES.filter(({ name }) => name.includes(only))) {
  const result = await check(game, { runs: Number(runs), seed: 1, hangSeconds: 10 });
  const { held, partial, warnings, failures } = result;
  const tallies = [held, partial, warnings, failures].map(({ length }) => length);
  row(result.game, count(result.games), count(result.moves), ...tallies);
  for (const remark of [...partial, ...warnings, ...failures]) console.error(remark);
  if (!result.ok) process.exitCode = 1;
}
