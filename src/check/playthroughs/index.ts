import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Engine } from '../../core/engine.js';
import { offTheClock } from '../../core/supervisor.js';
import { firstMoves } from '../../core/trace.js';
import { maxBy } from '../../support/lists.js';
import type { Counterexample } from '../counterexample.js';
import { count } from '../evidence.js';
import type { Property, Survey } from '../property.js';
import { slug } from '../saved/folder.js';

const NAME = 'playthroughs';

export function playthroughsPath(folder: string, game: string): string {
  return join(folder, `${slug(game)}.json`);
}

export function playthroughsProperty(engine: Engine, folder: string | undefined): Property {
  const path = folder === undefined ? undefined : playthroughsPath(folder, engine.game.name);
  const isThere = path !== undefined && existsSync(path);
  return {
    name: NAME,
    lacks: isThere ? undefined : 'record some with cardcheck record',
    isUnlisted: !isThere,
    ifIdle: 'none was replayed',
    knowsRules: true,
    survey: { when: 'before', run: (survey) => replayAll(survey, path!) },
  };
}

/** Of the games that differ, it gives the one that does so soonest. */
async function replayAll(
  { factory: { engine }, evidence }: Survey,
  path: string,
): Promise<Counterexample | undefined> {
  // Most runs have no playthroughs, and start sooner without these.
  const [{ readPlaythroughs }, { replayPlaythrough }] = await offTheClock(() =>
    Promise.all([import('./file.js'), import('./replay.js')]),
  );
  const { games } = await readPlaythroughs(path, engine.game.name);
  const differing = [];
  for (const [at, recorded] of games.entries()) {
    const { trace, difference } = await replayPlaythrough(engine, recorded);
    if (difference) differing.push({ ...difference, trace, at });
    count(evidence, NAME, recorded.moves.length + 1);
  }
  if (differing.length === 0) return undefined;
  const { position, message, trace, at } = maxBy(differing, (each) => -each.position);
  const where = `This is game ${at + 1} of ${path}, in which ${differing.length} of ${games.length} differ.`;
  return {
    property: NAME,
    message: `${message}\n${where} If the change is meant, run cardcheck record again.`,
    trace: firstMoves(trace, position),
  };
}
