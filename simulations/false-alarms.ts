// Checks the sound games with every property on. Any failure is a false alarm.
// npx tsx simulations/false-alarms.ts [games]
import { check, type GameDefinition } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { squadron } from 'cardcheck/squadron';
import crazyEights from './games/crazy-eights.js';
import goFish from './games/go-fish.js';
import hearts from './games/hearts.js';
import { count, table } from './markdown.js';

const runs = Number(process.argv[2] ?? 100_000);
const row = table('Game', 'Games', 'Moves', 'Properties held', 'False alarms');
for (const game of [goFish, crazyEights, hearts, golf, squadron] as object[]) {
  const result = await check(game as GameDefinition, { runs, seed: 1, hangSeconds: 10 });
  row(result.game, count(result.games), count(result.moves), result.held.length, result.failures.length);
  for (const failure of result.failures) console.error(failure);
  if (!result.ok) process.exitCode = 1;
}
