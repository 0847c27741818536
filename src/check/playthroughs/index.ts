import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Engine } from '../../core/engine.js';
import { offTheClock } from '../../core/supervisor.js';
import { firstMoves } from '../../core/trace.js';
import { readText, shortHash, slug } from '../../support/files.js';
import { isRecord, parseJson } from '../../support/json.js';
import { maxBy } from '../../support/lists.js';
import type { Counterexample } from '../counterexample.js';
import { count } from '../evidence.js';
import type { Property, Survey } from '../property.js';

const NAME = 'playthroughs';

/** The file that holds a game's playthroughs, whatever it is called, or else the one to write them to. */
export function playthroughsPath(folder: string, game: string): string {
  const usual = join(folder, `${slug(game)}.json`);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  const paths = [usual, ...names.sort().map((name) => join(folder, name))];
  const own = paths.find((path) => gameRecordedIn(path) === game);
  if (own) return own;
  // A file of another game is there by mistake, unless that game's name gave it the same one.
  const other = gameRecordedIn(usual);
  const isTaken = typeof other === 'string' && (slug(other) === slug(game) || /\P{ASCII}/u.test(other));
  return isTaken ? join(folder, `${slug(game)}-${shortHash(game)}.json`) : usual;
}

/** Undefined if it is no file of playthroughs. One at the usual path is then refused when it is read in full. */
function gameRecordedIn(path: string): unknown {
  try {
    const data = parseJson(readText(path), String);
    return isRecord(data) && data.format === 'cardcheck-playthroughs' ? data.game : undefined;
  } catch {
    return undefined;
  }
}

export function playthroughsProperty(engine: Engine, folder: string | undefined): Property {
  const path = folder === undefined ? undefined : playthroughsPath(folder, engine.game.name);
  const isThere = path !== undefined && existsSync(path);
  return {
    name: NAME,
    lacks: isThere ? undefined : 'record some with cardcheck record',
    isUnlisted: path === undefined,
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
  const { games } = readPlaythroughs(path, engine.game.name);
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
