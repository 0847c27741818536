// Playing a game again, with or without things done on the way that should leave it as it was.
import { diff, showDifference } from '../engine/diff.js';
import type { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { showMove } from '../engine/moves.js';
import { type Played, replay } from '../engine/play.js';
import { look } from '../engine/position.js';
import { resolved, type Routine } from '../engine/routine.js';
import type { Log, Position, Trace } from '../engine/trace.js';
import { groupBy } from '../support/lists.js';
import type { Complaint } from './counterexample.js';
import type { Context } from './property.js';
import { crashOf, showThrown } from './thrown.js';

/** Harm that a detour does is looked for within so many moves. */
const MOVES_AFTER_A_DETOUR = 300;

/** Something to do in the middle of a replay, such as taking a move back. */
export interface Detour {
  readonly position: number;
  /** The moves may be listed in another order afterwards. */
  readonly mayReorder?: boolean;
  /** Says what went wrong, if anything did at once. */
  take(driver: Driver): Routine<string | undefined>;
}

export interface ExplainedDetour extends Detour {
  /** The game went another way, there or later, with this detour and not without it. */
  explain(departure: Departure): Complaint | undefined | Routine<Complaint | undefined>;
}

/** Where a replay first went another way, counted in moves, and how. */
export interface Departure {
  readonly position: number;
  readonly text: string;
  /** The text is of something that differs, as in "the scores: 3 became 4", and not of something that happened. */
  readonly isDifference: boolean;
  /** The detour that it happened in, if any. */
  readonly detour?: Detour | undefined;
  /** The replay, if the engine threw. */
  readonly crash?: Played;
}

/** How a driver's position differs from one that was looked at in full. */
export function differenceFrom(was: Position, driver: Driver, mayReorder = false): string | undefined {
  const now = look(driver, Object.keys(was.views ?? {}).map(Number));
  const [first] = diff(was, now, { orderOfMoves: mayReorder, ids: driver.renaming() });
  return first && showDifference(first);
}

/** How a replay of a trace went another way, given the difference or the harm that stopped it, if one did. */
export function departureOf(played: Played, { steps }: Trace, difference?: string): Departure | undefined {
  const { driver, status, error } = played;
  const { moveCount } = driver;
  if (status === 'threw') {
    const text = `the engine threw ${showThrown(error)}`;
    return { position: driver.steps.length, text, isDifference: false, crash: played };
  }
  if (difference !== undefined) return { position: moveCount, text: difference, isDifference: true };
  const stuck = (status === 'illegal' || driver.moves.length === 0) && steps[moveCount];
  return stuck
    ? { position: moveCount + 1, text: `"${showMove(stuck.move)}" was not legal`, isDifference: false }
    : undefined;
}

/** `lead` goes before a difference, as in "changed the scores", and `otherLead` before anything else. */
export function showDeparture({ text, isDifference }: Departure, lead = '', otherLead = ''): string {
  return (isDifference ? lead : otherLead) + text;
}

/** Where a replay with some detours first differs from the log, in the positions that were looked at in full. */
export function* replayWith(
  engine: Engine,
  { trace, positions }: Log,
  detours: readonly Detour[] = [],
  take?: (driver: Driver) => void,
): Routine<Departure | undefined> {
  const due = groupBy(detours, ({ position }) => position);
  let mayReorder = false;
  let difference: string | undefined;
  let underWay: Detour | undefined;
  function* takeAll(driver: Driver, own: readonly Detour[]): Routine<boolean> {
    for (underWay of own) {
      mayReorder ||= underWay.mayReorder ?? false;
      difference = yield* underWay.take(driver);
      if (difference !== undefined) return false;
    }
    underWay = undefined;
    return true;
  }
  const played = yield* replay(engine, trace, {
    // Before the first detour, the replay is one that determinism has tested.
    from: detours.length > 0 ? Math.min(...due.keys()) : 0,
    to: detours.length > 0 && !take ? Math.max(...due.keys()) + MOVES_AFTER_A_DETOUR : Infinity,
    isExact: true,
    isObserved: (position) => positions[position]?.isWhole === true || due.has(position),
    after(driver) {
      const was = positions[driver.moveCount];
      if (!was?.isWhole) return true;
      take?.(driver);
      difference = differenceFrom(was, driver, mayReorder);
      return difference === undefined;
    },
    detour: (driver) => (due.has(driver.moveCount) ? takeAll(driver, due.get(driver.moveCount)!) : undefined),
  });
  const departure = departureOf(played, trace, difference);
  return departure && { ...departure, position: underWay?.position ?? departure.position, detour: underWay };
}

/** Takes all the detours in one replay. Only if that goes another way later on is each tried alone, to see which is to blame. */
export function* auditDetours(
  engine: Engine,
  log: Log,
  detours: readonly ExplainedDetour[],
  { like }: Context,
): Routine<Complaint | undefined> {
  const departure = detours.length > 0 ? yield* replayWith(engine, log, detours) : undefined;
  if (!departure) return undefined;
  const culprit = detours.find((detour) => detour === departure.detour);
  if (culprit)
    return departure.crash ? crashOf(departure.crash) : yield* resolved(culprit.explain(departure));
  // A game that does not repeat can show only a detour's harm at once.
  const repeats = like !== undefined || !(yield* replayWith(engine, log));
  if (repeats && detours.length === 1) return yield* resolved(detours[0]!.explain(departure));
  for (const detour of detours) {
    const alone = yield* replayWith(engine, repeats ? log : { ...log, positions: [] }, [detour]);
    if (alone && (repeats || (alone.detour && !alone.crash))) return yield* resolved(detour.explain(alone));
  }
  return undefined;
}
