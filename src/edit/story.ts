import type { Engine } from '../core/engine.js';
import type { Position } from '../core/log.js';
import { logOf } from '../core/look.js';
import type { Trace } from '../core/trace.js';
import { cardsIn, changesBetween, type Zones } from '../core/zones.js';
import { type Shuffle, shufflingPositions } from '../deal/shuffle.js';
import { shufflesAt } from '../deal/shuffles.js';
import { remembering } from '../support/lists.js';

export type Moment = Position & { zones: Zones };

/** Where the cards of a game went. The edits are aimed by it. */
export class Story {
  /** The positions that may follow a shuffle. */
  readonly shuffling: readonly number[];
  readonly shufflesAt: (position: number) => Promise<Shuffle[]>;
  /** The cards that change zone in the moves from `from` on, the last to move first. */
  readonly movedFrom: (from: number) => readonly string[];

  private constructor(
    engine: Engine,
    readonly trace: Trace,
    /** A move that crashed or halted leaves none. */
    readonly positions: readonly Moment[],
  ) {
    let moved: string[][] | undefined;
    this.shuffling = shufflingPositions(trace).filter(
      (position) => position === 0 || position < positions.length,
    );
    this.shufflesAt = remembering((position) => shufflesAt(engine, trace, position));
    this.movedFrom = remembering((from) => {
      moved ??= positions
        .slice(1)
        .map(({ zones }, at) => cardsIn(changesBetween(positions[at]!.zones, zones)));
      return [...new Set(moved.slice(from).reverse().flat())];
    });
  }

  /** If the game `halts`, its last step is not played. */
  static async of(engine: Engine, trace: Trace, halts = false): Promise<Story> {
    return new Story(engine, trace, (await logOf(engine, { trace, halts })).positions as Moment[]);
  }

  get endsTheGame(): boolean {
    return this.positions.at(-1)?.over ?? false;
  }
}
