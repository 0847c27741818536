import type { Pool } from '../../core/pool.js';
import { asHangOrExit, HangOrExit } from '../../core/supervisor.js';
import { UsageError } from '../../support/errors.js';
import { counterexampleOfHalt } from '../counterexample.js';
import { planOf } from '../plan.js';
import { Workers } from '../workers.js';
import type { SavedGame } from './file.js';
import type { Rechecked } from './recheck.js';

/** A file is replayed with every property on. */
export function replayWorkers(pool: Pool): Workers {
  return new Workers(pool, { ...planOf({ seed: 0 }), isTimed: true });
}

export async function recheckSaved(workers: Workers, saved: SavedGame): Promise<Rechecked> {
  const rechecked = await workers.run('recheck', saved).catch(asHangOrExit);
  if (!(rechecked instanceof HangOrExit)) return rechecked;
  const found = counterexampleOfHalt(rechecked);
  if (!found) throw rechecked;
  return { trace: found.trace, found };
}

/** Rechecks a file that was asked for by name, and refuses one that cannot show whether it still fails. */
export async function recheckFile(workers: Workers, file: string, saved: SavedGame): Promise<Rechecked> {
  const { game, properties } = await workers.run('outline', undefined);
  if (saved.game !== game) throw new UsageError(`${file} is a game of ${saved.game}, not of ${game}`);
  const rechecked = await recheckSaved(workers, saved);
  const { misfit, isSkipped } = rechecked;
  if (misfit)
    throw new UsageError(
      `${file} no longer fits the game: ${misfit}; if that is as it should be, delete the file`,
    );
  if (!isSkipped) return rechecked;
  const { skipped } = properties.find(({ name }) => name === saved.property)!;
  throw new UsageError(`${file} cannot be replayed, since ${saved.property} is skipped: ${skipped}`);
}
