import type { Definition, Settings } from './definition.js';
import { Ids } from './ids.js';
import type { Stats } from './stats.js';
import { type Supervisor, UNSUPERVISED } from './supervisor.js';

/** A definition as one worker runs it. */
export interface Engine {
  readonly game: Definition;
  readonly supervisor: Supervisor;
  /** Work done, counted in cards looked at, so that budgets do not depend on the clock. */
  readonly meter: { work: number };
  readonly ids: Ids;
  /** All that its members throw passes through `blameEngine`, so any other error is a fault of our own. */
  readonly isWatched?: boolean;
  readonly stats?: Stats;
  /** The options whose deal is learnt first. Others are then tried for dealing alike. */
  readonly defaults?: Settings;
}

export function engineOf(game: Definition, supervisor = UNSUPERVISED): Engine {
  return { game, supervisor, meter: { work: 0 }, ids: new Ids(game) };
}

const blamed = new WeakSet<Error>();

/** Notes that an error came from the user's code, and gives it back. */
export function blameEngine(error: unknown): unknown {
  if (error instanceof Error) blamed.add(error);
  return error;
}

/** Reads the engine's own data, which may throw through a getter or a proxy. */
export function blamingEngine<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw blameEngine(error);
  }
}

/** Our own code throws nothing but errors. */
export function isBlamed(error: unknown): boolean {
  return !(error instanceof Error) || blamed.has(error);
}
