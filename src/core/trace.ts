import { type Chance, requireBound } from './chance.js';
import type { Settings } from './definition.js';
import type { Json } from '../support/json.js';
import { range } from '../support/lists.js';

/** One answer from `Chance`. A shuffle lists, for each place in its result, which item went there. */
export type Outcome =
  | { readonly int: number; readonly of: number }
  | { readonly float: number }
  | { readonly shuffle: readonly number[] };

/** A move keeps the outcomes that it drew, so deleting it shifts no others. */
export interface Step {
  readonly move: Json;
  readonly chance: readonly Outcome[];
}

/** All that it takes to play a game again. */
export interface Trace {
  readonly options: Settings;
  /** The outcomes that `setup` drew. */
  readonly deal: readonly Outcome[];
  readonly steps: readonly Step[];
}

/** A call that draws this often is in a loop, and recording it would exhaust memory. */
const MAX_DRAWS = 500_000;
/** Enough of them to hold the shuffle that came before the loop. */
const KEPT_DRAWS = 1000;

export class EndlessDrawing extends Error {}

/** A `Chance` that answers from a recording while it lasts, then from `source`, and notes each answer. */
export class Recorder implements Chance {
  readonly #source: Chance;
  #recording: readonly Outcome[] = [];
  #drawn: Outcome[] = [];

  constructor(source: Chance) {
    this.#source = source;
  }

  /** Starts a step. The array returned fills up as the engine draws. */
  begin(recording: readonly Outcome[]): readonly Outcome[] {
    this.#recording = recording;
    return (this.#drawn = []);
  }

  readonly int = (bound: number): number => {
    const next = this.#next();
    const int = next && 'int' in next ? next.int % requireBound(bound) : this.#source.int(bound);
    this.#drawn.push({ int, of: bound });
    return int;
  };

  readonly float = (): number => {
    const next = this.#next();
    const float = next && 'float' in next ? next.float : this.#source.float();
    this.#drawn.push({ float });
    return float;
  };

  readonly shuffle = <T>(items: readonly T[]): T[] => {
    const next = this.#next();
    const pile = [...items];
    const order = next && 'shuffle' in next ? refit(next.shuffle, pile.length) : orderOf(pile, this.#source);
    this.#drawn.push({ shuffle: order });
    return order.map((item) => pile[item]!);
  };

  #next(): Outcome | undefined {
    if (this.#drawn.length < MAX_DRAWS) return this.#recording[this.#drawn.length];
    this.#drawn.length = KEPT_DRAWS;
    throw new EndlessDrawing(`one call drew from chance ${MAX_DRAWS} times and was still drawing`);
  }
}

/** A source may look at the cards before it orders them, as a stacked deck does. */
export interface Source extends Chance {
  readonly order?: (items: readonly unknown[]) => readonly number[];
}

function orderOf(items: readonly unknown[], source: Source): readonly number[] {
  return source.order?.(items) ?? source.shuffle(range(items.length));
}

/** Keeps as much of a recorded order as fits a pile of another size. */
function refit(order: readonly number[], size: number): readonly number[] {
  if (order.length === size) return order;
  return [...order.filter((item) => item < size), ...range(size).slice(order.length)];
}
