import { difference } from '../core/compare.js';
import type { Routine } from '../core/drive.js';
import type { Driver } from '../core/driver.js';
import type { Engine } from '../core/engine.js';
import type { Log } from '../core/log.js';
import { look } from '../core/look.js';
import { showMove } from '../core/moves.js';
import { type Departure, retrace } from '../core/retrace.js';
import type { Complaint, Counterexample } from './counterexample.js';
import { complaintAbout, showThrown } from './origin.js';
import type { Detour, Watcher } from './property.js';

/** A watcher, and the name of its property. */
export interface Watching extends Watcher {
  readonly property: string;
}

/**
 * Replays a game once, with every property's detours, and so tests them all and determinism together. Only if
 * that replay goes another way is each tried alone, to see which is to blame.
 */
export async function* failuresOnReplay(
  engine: Engine,
  log: Log,
  watchers: readonly Watching[],
): AsyncGenerator<Counterexample> {
  const asking = watchers.filter(({ detours }) => detours);
  const owned = asking.flatMap(({ property, detours }) =>
    detours!(log).map((detour) => ({ property, detour })),
  );
  const all = owned.map(({ detour }) => detour);
  const departure =
    all.length > 0 || asking.some(({ explain }) => explain) ? await replayWith(engine, log, all) : undefined;
  if (!departure) return;
  const named = (property: string, complaint: Complaint | undefined): Counterexample[] =>
    complaint ? [{ trace: log.trace, ...complaint, property }] : [];
  const explaining = async function* (unexplained: Departure<string>): AsyncGenerator<Counterexample> {
    for (const { property, explain } of asking) yield* named(property, await explain?.(log, unexplained));
  };

  const isPlainTried = all.length > 0 && asking.length > 1;
  const plain = isPlainTried ? await replayWith(engine, log, []) : all.length === 0 && departure;
  if (plain) yield* explaining(plain);
  // A game that does not repeat can still show a detour's harm at once, unless refusals are what changed it.
  if (plain && log.trace.steps.some(({ refused }) => refused)) return;
  let isExplained = Boolean(plain);
  for (const { property, detour } of owned) {
    const alone =
      all.length === 1 && !plain
        ? departure
        : await replayWith(engine, plain ? { ...log, positions: [] } : log, [detour]);
    if (!alone || (plain && alone.kind !== 'found')) continue;
    isExplained = true;
    yield* named(property, await detour.explain(alone));
  }
  if (!isExplained && !(await replayWith(engine, log, all))) yield* explaining(departure);
}

/** Where a replay with some detours first differs from the log, in the positions that were looked at in full. */
export function replayWith(
  engine: Engine,
  log: Log,
  detours: readonly Omit<Detour, 'explain'>[],
  take: (driver: Driver) => void = () => {},
): Promise<Departure<string> | undefined> {
  let mayReorder = false;
  function* takeAll(driver: Driver, due: typeof detours): Routine<string | undefined> {
    for (const detour of due) {
      mayReorder ||= detour.mayReorder ?? false;
      const harm = yield* detour.take(driver, log);
      if (harm !== undefined) return harm;
    }
    return undefined;
  }
  const positions = new Set(detours.map(({ position }) => position));
  return retrace(engine, log.trace, {
    isLookedAt: (position) => log.positions[position]?.isWhole === true || positions.has(position),
    moveFor: (driver, step) => driver.moveFor(step, true),
    compare(driver) {
      const original = log.positions[driver.moveCount];
      if (!original?.isWhole) return undefined;
      take(driver);
      return difference(original, look(driver), mayReorder, driver.renaming());
    },
    detour: (driver) =>
      positions.has(driver.moveCount)
        ? takeAll(
            driver,
            detours.filter(({ position }) => position === driver.moveCount),
          )
        : undefined,
  });
}

/** How a replay went another way. `lead` goes before a difference, as in "changed the scores". */
export function showDeparture(departure: Departure<string>, lead = '', otherLead = ''): string {
  if (departure.kind === 'found') return lead + departure.found;
  if (departure.kind === 'illegal') return `${otherLead}"${showMove(departure.move)}" was not legal`;
  const { cause } = departure.crash;
  return `${otherLead}the engine threw ${showThrown(cause, complaintAbout(cause))}`;
}
