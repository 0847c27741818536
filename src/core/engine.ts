import type { Definition } from './definition.js';
import { type Supervisor, UNSUPERVISED } from './supervisor.js';

/** A definition as one worker runs it. */
export interface Engine {
  readonly game: Definition;
  readonly supervisor: Supervisor;
  /** Work done, counted in cards looked at, so that budgets do not depend on the clock. */
  readonly meter: { work: number };
}

export function engineOf(game: Definition, supervisor = UNSUPERVISED): Engine {
  return { game, supervisor, meter: { work: 0 } };
}
