import { expect, test } from 'vitest';
import { engineOf } from '../../src/engine/engine.js';
import { requireGame } from '../../src/engine/members.js';
import { runNow } from '../../src/engine/routine.js';
import { replayPlaythrough } from '../../src/saved/playthrough.js';
import { readPlaythroughs } from '../../src/saved/playthroughs-file.js';

// The benchmark names a folder of random games here, to compare them with the recorded ones.
const FOLDER = process.env.CARDCHECK_PLAYTHROUGHS ?? 'playthroughs';

test.each(['golf', 'squadron'])('%s plays as it was recorded', async (name) => {
  // Loaded here, since Stryker counts a mutant as alive if it only stops the test's file from loading.
  const engine = engineOf({
    definition: requireGame((await import(`../../src/games/${name}/index.ts`))[name]),
  });
  const { games } = readPlaythroughs(`${FOLDER}/${name}.json`, name);
  for (const recorded of games)
    expect(runNow(replayPlaythrough(engine, recorded)).difference).toBeUndefined();
});
