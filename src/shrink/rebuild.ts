import type { Chance } from '../core/chance.js';
import { logOf } from '../core/look.js';
import { firstMoves } from '../core/trace.js';
import { repairing } from '../edit/draft.js';
import { stirIdleCards } from '../edit/luck.js';
import { Original } from '../edit/original.js';
import { spanLength } from '../edit/context.js';
import type { StillFails, FailingCase } from './still-fails.js';
import { idleMovesIn, type Measure } from './early-progress.js';

/** After so many deals in vain, a move is let make no progress. */
const TRIES_A_MOVE = 16;
/** Where more of the moves than this make no progress, it is the rules that see to that. */
const MAX_IDLE_SHARE = 0.4;
const MAX_WORK = 3_000_000;

/**
 * Builds a shorter game a move at a time, dealing the cards that have not yet moved again until the next move
 * makes progress. It serves where each move depends on the last, as in a solitaire, and no one edit survives.
 */
export async function rebuild<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  best: Q,
  log: Original,
  measures: readonly Measure[],
  chance: Chance,
): Promise<Q | undefined> {
  const { engine } = stillFails;
  const lastWork = engine.meter.work + MAX_WORK;
  const mostIdle = idleMovesIn(log, measures) - 1;
  if (mostIdle < 0 || mostIdle > best.trace.steps.length * MAX_IDLE_SHARE) return undefined;
  const path = [
    new Original(engine, { trace: firstMoves(best.trace, 0), positions: log.positions.slice(0, 1) }),
  ];
  while (engine.meter.work < lastWork) {
    const original = path.at(-1)!;
    let next: Original | undefined;
    for (let tries = 0; tries < TRIES_A_MOVE; tries++) {
      const draft = await stirIdleCards(original.trace, { factory: stillFails, original, chance });
      const script = repairing(draft, chance, stillFails.improviser(draft.options, chance), true);
      const { driver, found } = await stillFails.judge(script, path.length, best);
      if (found) return found;
      if (driver.over || driver.moveCount < path.length) continue;
      next = new Original(engine, await logOf(engine, driver));
      if (idleMovesIn(next, measures) <= idleMovesIn(original, measures)) break;
    }
    const isHopeful =
      next && path.length < best.trace.steps.length - 1 && idleMovesIn(next, measures) <= mostIdle;
    if (isHopeful) path.push(next!);
    else path.length -= spanLength(chance, path.length - 1);
  }
  return undefined;
}
