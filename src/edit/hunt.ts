import type { Chance } from '../core/chance.js';
import type { Dealer } from '../core/dealer.js';
import type { Settings } from '../core/definition.js';
import type { Menu } from '../core/options.js';
import type { Script, Table } from '../core/table.js';
import type { Trace } from '../core/trace.js';

/** All that the shrinker knows of a failure. */
export interface Failing {
  readonly trace: Trace;
}

/** What the shrinker is handed. It knows no property, and no game. */
export interface Hunt<F extends Failing> {
  readonly dealer: Dealer;
  readonly menu: Menu;
  /** The failure is a last call that never returns, so each replay of it costs a wait. */
  readonly isForHang: boolean;
  /** Does this fail as `like` does, within so many moves? A check that samples does so by `attempt`. */
  judge(script: Script, moveLimit: number, like: F, attempt?: number): { table: Table; failure?: F };
  /** A new game by the explorer's strategies, to search below a length or to grow a tail. */
  freshGame(options: Settings, chance: Chance): Script;
}
