import { type Awaitable, isPromise } from '../support/promises.js';
import type { Settings } from './definition.js';
import { drive, type Routine } from './drive.js';
import { Driver } from './driver.js';
import type { Engine } from './engine.js';
import { type Luck, Recorder } from './recorder.js';
import type { Outcome, Step, Trace } from './trace.js';

/** One of the moves on offer, and the outcomes that it is to draw. */
export interface Choice {
  readonly move: unknown;
  readonly chance?: readonly Outcome[];
}

/** Where a game's deal and moves come from: a recording, a policy, or some of each. */
export interface Script {
  readonly options: Settings;
  readonly deal: readonly Outcome[];
  readonly luck?: Luck;
  /** Undefined stops the game. After a refusal it is asked again. */
  next(driver: Driver): Awaitable<Choice | undefined>;
}

/** Follows one game. */
export interface Observer {
  readonly before?: (move: unknown) => void;
  /** After the deal and after each move. False stops the game. */
  readonly after?: (driver: Driver) => boolean | void;
}

export function recording(engine: Engine, options: Settings, luck?: Luck): Driver {
  return new Driver(engine, options, new Recorder(engine, luck));
}

/** Deals, and plays until the game ends, the script or the observer stops it, or `moveLimit` moves are made. */
export function* playing(
  driver: Driver,
  script: Script,
  moveLimit: number,
  observer: Observer = {},
): Routine {
  const { before, after } = observer;
  yield driver.setUp(script.deal);
  if (after?.(driver) === false) return;
  while (driver.moves.length > 0 && driver.moveCount < moveLimit) {
    const { moveCount } = driver;
    const next = script.next(driver);
    const choice = isPromise(next) ? ((yield next) as Choice | undefined) : next;
    if (!choice) return;
    before?.(choice.move);
    const pending = driver.play(choice.move, choice.chance);
    // A yield costs a good part of a fast move, so there is one only where there is something to wait for.
    if (pending !== undefined || driver.engine.supervisor.isDue()) yield pending;
    if (driver.moveCount > moveCount && after?.(driver) === false) return;
  }
}

/** Plays a script on a new recording driver. It throws a `Crash` if the engine throws. */
export async function play(
  engine: Engine,
  script: Script,
  moveLimit: number,
  after?: Observer['after'],
): Promise<Driver> {
  const driver = recording(engine, script.options, script.luck);
  await drive(driver, playing(driver, script, moveLimit, { after }));
  return driver;
}

/** Plays a trace that has not been edited, as far as its moves are legal. */
export function replay(engine: Engine, trace: Trace, after?: Observer['after']): Promise<Driver> {
  return play(engine, replaying(trace, true), trace.steps.length, after);
}

/** Plays a trace as it stands, and stops at a move that is not legal. It `isExact` if it has not been edited. */
export function replaying({ options, deal, steps }: Trace, isExact = false): Script {
  return {
    options,
    deal,
    next(driver) {
      const step = steps[driver.moveCount];
      const move = step && driver.moveFor(step, isExact);
      return move === undefined ? undefined : { move, chance: step!.chance };
    },
  };
}

/** Plays a trace that has not been edited, and goes on as the script does. */
export function goingOn(trace: Trace, script: Script): Script {
  const start = replaying(trace, true);
  return {
    ...script,
    deal: trace.deal,
    next: (driver) => (driver.moveCount < trace.steps.length ? start : script).next(driver),
  };
}

/** Plays one recorded step, and says whether its move was legal. */
export function* following(driver: Driver, step: Step): Routine<boolean> {
  const { moveCount } = driver;
  const move = driver.moveFor(step);
  if (move !== undefined) yield driver.play(move, step.chance);
  return driver.moveCount > moveCount;
}
