import { BOOKMARK, DELAY, requireBound, type Rewindable, stream } from '../support/chance.js';
import { range } from '../support/lists.js';
import { labelsIfCards } from './cards.js';
import type { Engine } from './engine.js';
import { BOUND_OF_A_DELAY, isDelay, type Outcome } from './trace.js';

/** A call that draws this often is in a loop, and recording it would exhaust memory. */
const MAX_DRAWS = 500_000;
/** What one of those costs, in cards looked at. */
const WORK_OF_A_DRAW = 8;
/** Enough of them to hold the shuffle that came before the loop. */
const KEPT_DRAWS = 1000;

export class EndlessDrawing extends Error {}

/** Answers chance past a recording. It may look at the cards before it orders them, as a stacked deck does. */
export interface Luck extends Rewindable {
  readonly order?: (items: readonly unknown[], labels: readonly string[] | undefined) => readonly number[];
}

/** A `Chance` that answers from a recording while it lasts, then from `luck`, and notes each answer. */
export class Recorder implements Rewindable {
  readonly #engine: Engine;
  readonly #luck: Luck;
  #recording: readonly Outcome[] = [];
  #drawn: Outcome[] = [];
  readonly #labelsPiles: boolean;

  /**
   * The default luck is pseudo-random, because zeros would hang a retry loop. A game whose trace will not be edited or
   * saved has no need to label the piles that it shuffles.
   */
  constructor(engine: Engine, luck: Luck = stream(0, 0, 0), labelsPiles = true) {
    this.#engine = engine;
    this.#luck = luck;
    this.#labelsPiles = labelsPiles;
  }

  /** In this step, so far. */
  get draws(): number {
    return this.#drawn.length;
  }

  /** Starts a step. The array returned fills up as the engine draws. */
  begin(recording: readonly Outcome[]): readonly Outcome[] {
    this.#recording = recording;
    this.#drawn = [];
    return this.#drawn;
  }

  readonly int = (bound: number): number => {
    const next = this.#next();
    const int = next && 'int' in next ? next.int % requireBound(bound) : this.#luck.int(bound);
    this.#note({ int, of: bound });
    return int;
  };

  readonly float = (): number => {
    const next = this.#next();
    const float = next && 'float' in next ? next.float : this.#luck.float();
    this.#note({ float });
    return float;
  };

  readonly shuffle = <T>(given: readonly T[]): T[] => {
    const next = this.#next();
    const items = [...given];
    const pile = this.#labelsPiles ? labelsIfCards(this.#engine.game, items) : undefined;
    const shuffle =
      next && 'shuffle' in next
        ? refit(next.shuffle, items.length)
        : (this.#luck.order?.(items, pile) ?? this.#luck.shuffle(range(items.length)));
    this.#note(pile ? { shuffle, pile } : { shuffle });
    return shuffle.map((item) => items[item]!);
  };

  [DELAY](milliseconds: number): number {
    const next = this.#next();
    const int = Math.max(Math.ceil(milliseconds), isDelay(next) ? next.int : 0);
    if (int > 0 || isDelay(next)) this.#note({ int, of: BOUND_OF_A_DELAY });
    // What is on record for this step comes after it.
    if (int > 0 && !isDelay(next)) this.#recording = [...this.#drawn, ...this.#recording];
    return int;
  }

  /** A journal cannot take back what it has been told. */
  [BOOKMARK](): (() => void) | undefined {
    const rewind = this.#engine.host.journal?.draw ? undefined : this.#luck[BOOKMARK]?.();
    const { length } = this.#drawn;
    return rewind && (() => (rewind(), void (this.#drawn.length = length)));
  }

  #next(): Outcome | undefined {
    if (this.#drawn.length < MAX_DRAWS) return this.#recording[this.#drawn.length];
    this.#drawn.length = KEPT_DRAWS;
    this.#engine.meter.work += MAX_DRAWS * WORK_OF_A_DRAW;
    throw new EndlessDrawing(`one call drew from chance ${MAX_DRAWS} times and was still drawing`);
  }

  #note(outcome: Outcome): void {
    this.#drawn.push(outcome);
    this.#engine.host.journal?.draw?.(outcome);
  }
}

/** Keeps as much of a recorded order as fits a pile of another size. */
function refit(order: readonly number[], size: number): readonly number[] {
  if (order.length === size) return order;
  return [...order.filter((item) => item < size), ...range(size).slice(order.length)];
}
