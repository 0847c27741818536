import type { Json } from '../support/json.js';
import { isPromise } from '../support/promises.js';
import type { Chance } from './chance.js';
import { Crash, drive, isOfEngine, type Routine } from './drive.js';
import { Driver } from './driver.js';
import type { Engine } from './engine.js';
import { Recorder } from './recorder.js';
import type { Step, Trace } from './trace.js';

/** How a replay is to differ from the game that was played, and what to look for in it. */
export interface Change<Found> {
  /** The window: no position before `from` is looked at, and no move after `to` is made. */
  readonly from?: number;
  readonly to?: number;
  /** Which positions of the window `compare` and `detour` look at, if not all. */
  readonly isLookedAt?: (position: number) => boolean;
  /** Answers the draws that the trace leaves open. */
  readonly luck?: Chance;
  /** The move to make in place of a recorded one, which it must be before the window. Undefined if there is none. */
  readonly moveFor?: (driver: Driver, step: Step) => unknown;
  /** Compares a position with the log's. Whatever it gives ends the replay. */
  readonly compare: (driver: Driver) => Found | undefined;
  /** Something to do between moves, such as trying an illegal one. Whatever it gives ends the replay. */
  readonly detour?: (driver: Driver) => Routine<Found | undefined> | undefined;
}

/** Where a replay first went another way, counted in moves, and how. */
export type Departure<Found> = { readonly position: number } & (
  | { readonly kind: 'found'; readonly found: Found }
  | { readonly kind: 'illegal'; readonly move: Json }
  | { readonly kind: 'threw'; readonly crash: Crash }
);

/** Plays a game again with a change. To change its luck, hand it a trace with other outcomes. */
export function retrace<Found>(
  engine: Engine,
  trace: Trace,
  change: Change<Found>,
): Promise<Departure<Found> | undefined> {
  const driver = new Driver(engine, trace.options, Recorder.forReplay(engine, change.luck));
  return drive(
    driver,
    retracing(driver, trace, change, () => driver.setUp(trace.deal)),
  );
}

/** As `retrace`, from wherever `start` puts the driver. What a detour throws is thrown on. */
export function* retracing<Found>(
  driver: Driver,
  { steps }: Trace,
  { from = 0, to = Infinity, isLookedAt, moveFor, compare, detour }: Change<Found>,
  start: () => unknown,
): Routine<Departure<Found> | undefined> {
  const { supervisor } = driver.engine;
  const last = Math.min(to, steps.length);
  let nextLook = 0;
  for (let position = driver.moveCount, step: Step | undefined; ; step = steps[position++]) {
    let found: Found | undefined;
    try {
      const move = step && (moveFor ? moveFor(driver, step) : driver.moveFor(step));
      const pending = !step ? start() : move === undefined ? undefined : driver.play(move, step.chance);
      if (isPromise(pending) || supervisor.isDue()) yield pending;
      if (step && driver.moveCount < position) return { position, kind: 'illegal', move: step.move };
      if (position >= from) found = compare(driver);
    } catch (error) {
      if (!isOfEngine(driver.engine, error)) throw error;
      return { position, kind: 'threw', crash: new Crash(error, driver) };
    }
    const aside = found === undefined && position >= from ? detour?.(driver) : undefined;
    if (aside) found = yield* aside;
    if (found !== undefined) return { position, kind: 'found', found };
    if (position >= last) return undefined;
    if (position < nextLook) continue;
    nextLook = Math.min(last, Math.max(from, position + 1));
    while (nextLook < last && isLookedAt?.(nextLook) === false) nextLook++;
    if (nextLook > position + 1) driver.expect(steps.slice(position, nextLook));
  }
}
