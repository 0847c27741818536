import type { Engine } from '../core/engine.js';
import { changesIn, type Log } from '../core/log.js';
import { outcomesAt, type Trace } from '../core/trace.js';
import { cardsIn, type Zones } from '../core/zones.js';
import { type Shuffle, shufflingPositions } from '../deal/shuffle.js';
import { shufflesAt } from '../deal/shuffles.js';
import { range, remembering } from '../support/lists.js';

/** Learning a shuffle takes some twenty replays up to it. For the sake of an edit, that is too dear past this move. */
const LAST_LEARNT = 100;

/** One that draws as the deal does takes only a few. */
export function isWorthLearning(trace: Trace, position: number): boolean {
  return position <= LAST_LEARNT || outcomesAt(trace, position).length === trace.deal.length;
}

/** The game that edits start from: its log, with the cards at every position, and what follows from that. */
export class Original implements Log {
  readonly trace: Trace;
  readonly positions: Log['positions'];
  /** The positions that may follow a shuffle. */
  readonly shuffling: readonly number[];
  readonly shufflesAt: (position: number) => Promise<Shuffle[]>;
  /** The cards that change zone in the moves from `from` on, the last to move first. */
  readonly movedFrom: (from: number) => readonly string[];

  constructor(engine: Engine, { trace, positions }: Log, mayLearn = true) {
    let moved: string[][] | undefined;
    this.trace = trace;
    this.positions = positions;
    this.shuffling = shufflingPositions(trace).filter((at) => at === 0 || at < positions.length);
    this.shufflesAt = remembering((position) =>
      shufflesAt(engine, this, position, mayLearn && isWorthLearning(trace, position)),
    );
    this.movedFrom = remembering((from) => {
      moved ??= range(positions.length - 1).map((move) => cardsIn(changesIn(positions, move)));
      return [...new Set(moved.slice(from).reverse().flat())];
    });
  }

  /** Counted back from the end if it is negative. A move that crashed or hung leaves no position. */
  zonesAt(position: number): Zones | undefined {
    return this.positions.at(position)?.zones;
  }
}
