import { existsSync } from 'node:fs';
import type { Engine } from '../engine/engine.js';
import { type Routine, waitFor } from '../engine/routine.js';
import { firstMoves } from '../engine/trace.js';
import { playthroughsPath } from '../saved/folder.js';
import { maxBy } from '../support/lists.js';
import type { Counterexample } from './counterexample.js';
import { count } from './evidence.js';
import type { Property, Survey } from './property.js';

const NAME = 'playthroughs';

export function playthroughsProperty(engine: Engine, folder: string | undefined): Property {
  const path = folder === undefined ? undefined : playthroughsPath(folder, engine.game.name);
  const isThere = path !== undefined && existsSync(path);
  return {
    name: NAME,
    lacks: isThere ? undefined : 'record some with cardcheck record',
    isUnlisted: path === undefined,
    reasonIfUntested: 'none was replayed',
    checksRules: true,
    showsScores: true,
    survey: { when: 'before', run: (survey) => replayAll(survey, path!) },
  };
}

/** Of the games that differ, it gives the one that does so soonest. */
function* replayAll(
  { factory: { engine }, evidence }: Survey,
  path: string,
): Routine<Counterexample | undefined> {
  // Most runs have no playthroughs, and start sooner without these.
  const [{ readPlaythroughs }, { replayPlaythrough }] = yield* waitFor(
    Promise.all([import('../saved/playthroughs-file.js'), import('../saved/playthrough.js')]),
  );
  const { games } = readPlaythroughs(path, engine.game.name);
  const differing = [];
  for (const [at, recorded] of games.entries()) {
    const { trace, difference } = yield* replayPlaythrough(engine, recorded);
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
