import { type Outcome, outcomesAt, type Trace, withOutcomes } from '../engine/trace.js';
import { range, swap } from '../support/lists.js';
import { drawsOf, type ShuffleAlgorithm } from './algorithms.js';

/** Undefined stands for a card that never showed in a zone. */
export type Labels = readonly (string | undefined)[];

/** One shuffle of a game: which card it puts in each place, and how to stack it. */
export class Shuffle {
  constructor(
    /** 0 for a shuffle in `setup`, and otherwise the number of the move that makes it. */
    readonly position: number,
    /** Where it starts among the outcomes of that step, in the game where it was found. */
    readonly start: number,
    readonly algorithm: ShuffleAlgorithm,
    /** In the order before the shuffle. */
    readonly labels: Labels,
    /** The shuffle before it in that step, whose draws may be more or fewer in another game, and the draws between. */
    readonly after?: { readonly shuffle: Shuffle; readonly gap: number },
  ) {}

  get size(): number {
    return this.algorithm.size;
  }

  /** Where it starts and ends among the outcomes of its step. */
  spanIn(trace: Trace): [start: number, end: number] {
    const start = this.#startIn(trace);
    return [start, start + drawsOf(this.algorithm, outcomesAt(trace, this.position).slice(start))];
  }

  labelled(labels: Labels): Shuffle {
    return new Shuffle(this.position, this.start, this.algorithm, labels, this.after);
  }

  /** The same shuffle, made in another step. */
  movedTo(position: number): Shuffle {
    const after = this.after && { ...this.after, shuffle: this.after.shuffle.movedTo(position) };
    return new Shuffle(position, this.start, this.algorithm, this.labels, after);
  }

  /** For each place in the shuffled pile, where its card lay before the shuffle. */
  order(trace: Trace): number[] {
    const order = this.algorithm.read(this.#run(trace));
    return order.length === this.size ? order : range(this.size);
  }

  /** The label at each place of the shuffled pile. */
  cards(trace: Trace): Labels {
    return this.order(trace).map((card) => this.labels[card]);
  }

  /** The same game, with the pile shuffled into another order. */
  stack<T extends Trace>(trace: T, order: readonly number[]): T {
    const [outcomes, start] = [outcomesAt(trace, this.position), this.#startIn(trace)];
    const old = outcomes.slice(start);
    const run = this.algorithm.write(order, old);
    return withOutcomes(
      trace,
      this.position,
      outcomes.toSpliced(start, this.algorithm.drawsIn?.(old) ?? run.length, ...run),
    );
  }

  exchange<T extends Trace>(trace: T, a: number, b: number): T {
    const order = this.order(trace);
    swap(order, a, b);
    return this.stack(trace, order);
  }

  #run(trace: Trace): readonly Outcome[] {
    return outcomesAt(trace, this.position).slice(this.#startIn(trace));
  }

  #startIn(trace: Trace): number {
    return this.after ? this.after.shuffle.spanIn(trace)[1] + this.after.gap : this.start;
  }
}

/** An outcome of a game: the position that it leads to, and its place among that step's outcomes. */
export type Draw = readonly [position: number, at: number];

/** The outcomes of one step that belong to none of these shuffles, such as dice and ids. */
export function drawsOutside(shuffles: readonly Shuffle[], trace: Trace, position: number): Draw[] {
  const spans = shuffles.filter((each) => each.position === position).map((each) => each.spanIn(trace));
  return range(outcomesAt(trace, position).length)
    .filter((at) => !spans.some(([start, end]) => at >= start && at < end))
    .map((at) => [position, at]);
}

/** Whether a step with these outcomes can have shuffled. One number alone is a die, or a card picked blind. */
export function mayShuffle(outcomes: readonly Outcome[]): boolean {
  return outcomes.length > 1 || (outcomes.length === 1 && 'shuffle' in outcomes[0]!);
}

/** The positions of a game that may follow a shuffle. */
export function shufflingPositions(trace: Trace): number[] {
  return range(trace.steps.length + 1).filter((position) => mayShuffle(outcomesAt(trace, position)));
}

/** Of a game with more shuffling steps than this, a report studies only the first and the last few. */
const MAX_STUDIED = 4;

export function positionsToStudy(trace: Trace): number[] {
  const all = shufflingPositions(trace);
  return all.length > MAX_STUDIED ? [all[0]!, ...all.slice(1 - MAX_STUDIED)] : all;
}
