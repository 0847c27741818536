import { unlessCrash } from '../core/drive.js';
import type { Engine } from '../core/engine.js';
import { replay } from '../core/script.js';
import { runningScores } from '../core/seats.js';
import { firstMoves, type Trace } from '../core/trace.js';
import { changesBetween, type ZoneChange, type Zones } from '../core/zones.js';
import { checkTask } from './checker.js';
import type { Plan } from './plan.js';

/** A game after the deal, or after a move, as a report tells it. */
export interface Position {
  readonly zones: Zones;
  readonly seat: number | null;
  /** These two are taken only near the end, and only if asked for. */
  readonly scores?: readonly number[];
  readonly table?: string;
}

/** As far as the engine gets. If the game `halts`, its last step is not played. */
export async function positionsOf(
  engine: Engine,
  { trace, halts }: { trace: Trace; halts?: boolean },
  showsTable = false,
): Promise<Position[]> {
  const positions: Position[] = [];
  const moves = trace.steps.length - Number(halts ?? false);
  if (moves < 0) return positions;
  await unlessCrash(
    replay(engine, firstMoves(trace, moves), (driver) => {
      const { game, state, moveCount } = driver;
      const position = { zones: driver.zones, seat: driver.seat ?? null };
      positions.push(position);
      if (!showsTable || moveCount < moves - 1) return;
      const scores = runningScores(driver);
      if (Array.isArray(scores)) Object.assign(position, { scores: scores.map(Number) });
      if (moveCount === moves && game.render) Object.assign(position, { table: String(game.render(state)) });
    }),
  );
  return positions;
}

export const POSITIONS = checkTask(
  'positions',
  ({ engine }, game: { plan: Plan; trace: Trace; halts?: boolean }) => positionsOf(engine, game),
);

/** What the move at this index changed. Nothing is known of one that crashed. */
export function changesIn(positions: readonly Position[], move: number): ZoneChange[] {
  const [before, after] = [positions[move], positions[move + 1]];
  return before && after ? changesBetween(before.zones, after.zones) : [];
}
