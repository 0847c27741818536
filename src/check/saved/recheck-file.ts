import type { Pool } from '../../core/pool.js';
import { UsageError } from '../../support/errors.js';
import { DEFAULT_HANG_SECONDS } from '../../support/limits.js';
import { OUTLINE } from '../outline.js';
import { type Plan, planOf } from '../plan.js';
import type { SavedGame } from './file.js';
import { recheck, type Rechecked } from './recheck.js';

/** A file is replayed with every property on. */
export const REPLAY_PLAN: Plan = planOf({ seed: 0, hangSeconds: DEFAULT_HANG_SECONDS.check });

/** Rechecks a file that was asked for by name, and refuses one that cannot show whether it still fails. */
export async function recheckFile(pool: Pool, file: string, saved: SavedGame): Promise<Rechecked> {
  const { game, properties } = await pool.run(OUTLINE, { plan: REPLAY_PLAN });
  if (saved.game !== game) throw new UsageError(`${file} is a game of ${saved.game}, not of ${game}`);
  const rechecked = await recheck(pool, REPLAY_PLAN, saved);
  const { misfit, isSkipped } = rechecked;
  if (misfit)
    throw new UsageError(
      `${file} no longer fits the game: ${misfit}; if that is as it should be, delete the file`,
    );
  if (!isSkipped) return rechecked;
  const { skipped } = properties.find(({ name }) => name === saved.property)!;
  throw new UsageError(`${file} cannot be replayed, since ${saved.property} is skipped: ${skipped}`);
}
