import { unlessCrash } from '../core/drive.js';
import type { Engine } from '../core/engine.js';
import { replay } from '../core/script.js';
import { runningScores } from '../core/seats.js';
import { firstMoves, type Trace } from '../core/trace.js';
import { cardsIn, changesBetween, type Zones } from '../core/zones.js';
import { type Shuffle, shufflingPositions } from '../deal/shuffle.js';
import { shufflesAt } from '../deal/shuffles.js';
import { remembering } from '../support/lists.js';

/** A game after the deal, or after a move. */
export interface Moment {
  readonly zones: Zones;
  readonly scores: readonly number[] | undefined;
  readonly over: boolean;
}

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
    const positions: Moment[] = [];
    const moves = trace.steps.length - Number(halts);
    if (moves < 0) return new Story(engine, trace, positions);
    await unlessCrash(
      replay(engine, firstMoves(trace, moves), (driver) => {
        driver.labels ??= new Map();
        // An engine that cannot score the deal would throw at every move, which is slow.
        const scores = driver.moveCount === 0 || positions[0]!.scores ? runningScores(driver) : undefined;
        positions.push({
          zones: driver.zones,
          scores: Array.isArray(scores) ? [...(scores as number[])] : undefined,
          over: driver.over,
        });
      }),
    );
    return new Story(engine, trace, positions);
  }

  get endsTheGame(): boolean {
    return this.positions.at(-1)?.over ?? false;
  }
}
