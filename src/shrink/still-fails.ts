import type { Driver } from '../core/driver.js';
import type { Script } from '../core/script.js';
import type { Trace } from '../core/trace.js';
import type { GameFactory } from '../edit/context.js';

/** All that the shrinker knows of a counterexample. */
export interface FailingCase {
  readonly trace: Trace;
  /** Its last call never comes back, so each replay of it costs a wait. */
  readonly halts?: boolean;
}

/** What the shrinker is handed. It knows no property, and no game. */
export interface StillFails<Q extends FailingCase> extends GameFactory {
  /** Does this fail as `like` does, within so many moves? A property that samples does so by `attempt`. */
  judge(
    script: Script,
    moveLimit: number,
    like: Q,
    attempt?: number,
    logsCards?: boolean,
  ): Promise<{ driver: Driver; found?: Q }>;
}
