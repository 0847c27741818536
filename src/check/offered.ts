import { type Routine, unlessCrash } from '../core/drive.js';
import { Driver } from '../core/driver.js';
import type { Engine } from '../core/engine.js';
import { requireMove } from '../core/moves.js';
import { retrace } from '../core/retrace.js';
import { following } from '../core/script.js';
import type { Trace } from '../core/trace.js';

/**
 * The legal moves in one position of a game, given those that the engine lists there. If it lists candidates, each
 * that it takes moves the game on, and so costs a replay.
 */
export async function legalAt(
  engine: Engine,
  trace: Trace,
  position: number,
  listed: readonly unknown[],
): Promise<unknown[]> {
  if (!engine.game.isRefusal) return [...listed];
  const legal: unknown[] = [];
  let tried = 0;
  function* tryOn(driver: Driver): Routine<true> {
    while (tried < listed.length) {
      const move = driver.listed[tried++];
      if (yield* following(driver, { move: requireMove(move), chance: [] })) break;
    }
    if (driver.moveCount > position) legal.push(listed[tried - 1]);
    return true;
  }
  while (tried < listed.length) {
    const before = tried;
    // A move that crashes was not refused.
    const departure = await unlessCrash(
      retrace(engine, trace, { from: position, to: position, compare: () => undefined, detour: tryOn }),
    );
    if (tried === before) break;
    if (!departure) legal.push(listed[tried - 1]);
  }
  return legal;
}
