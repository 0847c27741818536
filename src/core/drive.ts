import { isUsageError, messageOf, UsageError } from '../support/errors.js';
import { isPromise } from '../support/promises.js';
import type { Driver } from './driver.js';
import { blameEngine, type Engine, isBlamed } from './engine.js';
import { HangOrExit, Interruption, UncaughtError, type Supervisor } from './supervisor.js';

/**
 * The course of one game. `yield` stands for `await`, but costs nothing when there is no promise. So one
 * routine serves both kinds of engine, and a synchronous one plays in stretches that can be timed and stopped.
 */
export type Routine<T = void> = Generator<unknown, T, unknown>;

/** The engine threw. The driver's trace ends with the call that did. It is no `Error`, which is slow to make. */
export class Crash {
  constructor(
    readonly cause: unknown,
    readonly driver: Driver,
  ) {}

  get message(): string {
    return messageOf(this.cause);
  }
}

/** Whether this ends the work in hand, as opposed to showing a fault in the game. */
export function isFatal(error: unknown): boolean {
  return isUsageError(error) || error instanceof HangOrExit || error instanceof Interruption;
}

/** Whether this shows a fault in the game, as opposed to ending the work in hand or being a fault of our own. */
export function isOfEngine({ isWatched }: Engine, error: unknown): boolean {
  return !isFatal(error) && (!isWatched || isBlamed(error) || error instanceof UncaughtError);
}

/** Runs a routine under supervision, and closes its game however it ends. What the engine throws is a `Crash`. */
export async function drive<T>(driver: Driver, routine: Routine<T>): Promise<T> {
  const { supervisor, meter } = driver.engine;
  const errors: unknown[] = [];
  let result: T | undefined;
  try {
    result = await supervise(supervisor, routine);
  } catch (error) {
    errors.push(error);
  }
  try {
    if (driver.game.close || supervisor.isDue())
      await supervise(supervisor, closing(driver)).finally(() => supervisor.settle?.(meter));
  } catch (error) {
    errors.push(error);
  }
  if (errors.length === 0) return result as T;
  throw errors.find((error) => !isOfEngine(driver.engine, error)) ?? new Crash(errors[0], driver);
}

/** As `drive`, for a caller that cannot wait. What the engine throws is thrown as it is. */
export function driveNow<T>(routine: Routine<T>): T {
  let next = routine.next();
  while (!next.done && !isPromise(next.value)) next = routine.next(next.value);
  if (next.done) return next.value;
  // Left alone, its rejection would end the process with a stack instead of our message.
  (next.value as Promise<unknown>).catch(() => {});
  throw new UsageError('this needs a synchronous engine, but the game gave a promise; use check() instead');
}

/** What the work gives, or undefined if the engine crashed. For trials, whose crashes are not to be judged. */
export async function unlessCrash<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Crash) return undefined;
    throw error;
  }
}

function* closing(driver: Driver): Routine {
  yield driver.close();
}

async function supervise<T>(supervisor: Supervisor, routine: Routine<T>): Promise<T> {
  let resume = (): IteratorResult<unknown, T> => routine.next();
  const stretch = (): IteratorResult<unknown, T> => {
    let next = resume();
    while (!next.done && !isPromise(next.value) && !supervisor.isDue()) next = routine.next(next.value);
    return next;
  };
  for (let next = supervisor.run(stretch); ; next = supervisor.run(stretch)) {
    if (next.done) return next.value;
    try {
      const value = isPromise(next.value) ? await supervisor.wait(next.value) : next.value;
      resume = () => routine.next(value);
    } catch (error) {
      if (isFatal(error)) throw error;
      resume = () => routine.throw(blameEngine(error));
    }
    if (supervisor.isDue()) await supervisor.pause();
  }
}
