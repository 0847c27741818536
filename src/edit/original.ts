import { type Shuffle, shufflingPositions } from '../deal/shuffle.js';
import { declaredShufflesAt, shufflesAt } from '../deal/shuffles.js';
import { cardsIn, type Zones } from '../engine/cards.js';
import type { Engine } from '../engine/engine.js';
import type { Routine } from '../engine/routine.js';
import { changesIn, type Log, outcomesAt, type Trace } from '../engine/trace.js';
import { range, remembering } from '../support/lists.js';

/** Learning a shuffle takes some twenty replays up to it. For the sake of an edit, that is too dear past this move. */
const LAST_LEARNT = 100;

/** As `shufflesAt`, where they are worth learning. One that draws as the deal does takes only a few replays. */
export function* shufflesToEdit(
  engine: Engine,
  game: Pick<Log, 'trace'>,
  position: number,
): Routine<Shuffle[]> {
  const { trace } = game;
  const isWorthLearning = position <= LAST_LEARNT || outcomesAt(trace, position).length === trace.deal.length;
  return isWorthLearning ? yield* shufflesAt(engine, game, position) : declaredShufflesAt(trace, position);
}

/** The game that edits start from: its log, with the cards at every position, and what follows from that. */
export class Original implements Log {
  readonly trace: Trace;
  readonly positions: Log['positions'];
  /** The positions that may follow a shuffle. */
  readonly shuffling: readonly number[];
  /** The cards that change zone in the moves from `from` on, the last to move first. */
  readonly movedFrom: (from: number) => readonly string[];
  readonly #shuffles = new Map<number, Shuffle[]>();

  constructor(
    private readonly engine: Engine,
    { trace, positions }: Log,
  ) {
    let moved: string[][] | undefined;
    this.trace = trace;
    this.positions = positions;
    this.shuffling = shufflingPositions(trace).filter((at) => at === 0 || at < positions.length);
    this.movedFrom = remembering((from) => {
      moved ??= range(positions.length - 1).map((move) => cardsIn(changesIn(positions, move)));
      return [...new Set(moved.slice(from).reverse().flat())];
    });
  }

  *shufflesAt(position: number): Routine<Shuffle[]> {
    if (!this.#shuffles.has(position))
      this.#shuffles.set(position, yield* shufflesToEdit(this.engine, this, position));
    return this.#shuffles.get(position)!;
  }

  /** Counted back from the end if it is negative. A move that crashed or hung leaves no position. */
  zonesAt(position: number): Zones | undefined {
    return this.positions.at(position)?.zones;
  }
}
