import { type Outcome, outcomesAt, type Trace, withOutcomes } from '../core/trace.js';
import { range, swap } from '../support/lists.js';
import { drawsOf, type ShuffleAlgorithm } from './algorithms.js';

/** Undefined stands for a card that never showed in a zone. */
export type Labels = readonly (string | undefined)[];

/** One shuffle of a game: which card it puts in each place, and how to stack it. */
export class Shuffle {
  constructor(
    /** 0 for a shuffle in `setup`, and otherwise the number of the move that makes it. */
    readonly position: number,
    /** Where it starts among the outcomes of that step. */
    readonly start: number,
    readonly algorithm: ShuffleAlgorithm,
    /** In the order before the shuffle. */
    readonly labels: Labels,
  ) {}

  get size(): number {
    return this.algorithm.size;
  }

  /** Where it ends among the outcomes of its step. */
  get end(): number {
    return this.start + drawsOf(this.algorithm);
  }

  labelled(labels: Labels): Shuffle {
    return new Shuffle(this.position, this.start, this.algorithm, labels);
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
    const run = this.algorithm.write(order, this.#run(trace));
    return withOutcomes(
      trace,
      this.position,
      outcomesAt(trace, this.position).toSpliced(this.start, run.length, ...run),
    );
  }

  exchange<T extends Trace>(trace: T, a: number, b: number): T {
    const order = this.order(trace);
    swap(order, a, b);
    return this.stack(trace, order);
  }

  #run(trace: Trace): readonly Outcome[] {
    return outcomesAt(trace, this.position).slice(this.start);
  }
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
