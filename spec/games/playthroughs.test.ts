import { expect, test } from 'vitest';
import { readPlaythroughs } from '../../src/check/playthroughs/file.js';
import { replayPlaythrough } from '../../src/check/playthroughs/replay.js';
import { engineOf } from '../../src/core/engine.js';
import { requireGame } from '../../src/core/members.js';

// The benchmark names a folder of random games here, to compare them with the recorded ones.
const FOLDER = process.env.CARDCHECK_PLAYTHROUGHS ?? 'playthroughs';

test.each(['golf', 'squadron'])('%s plays as it was recorded', async (name) => {
  // Loaded here, since Stryker counts a mutant as alive if it only stops the test's file from loading.
  const engine = engineOf(requireGame((await import(`../../src/games/${name}/index.ts`))[name]));
  const { games } = readPlaythroughs(`${FOLDER}/${name}.json`, name);
  for (const recorded of games)
    expect((await replayPlaythrough(engine, recorded)).difference).toBeUndefined();
});
