import { drawsOutside, positionsToStudy, type Shuffle } from '../deal/shuffle.js';
import { shufflesAt } from '../deal/shuffles.js';
import type { Draft } from '../edit/draft.js';
import { following } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import { type Outcome, outcomesAt, type Trace, withOutcomes } from '../engine/trace.js';
import { now } from '../support/clock.js';
import { sameJson } from '../support/json.js';
import { range } from '../support/lists.js';
import type { FailingCase, StillFails } from './attempts.js';
import { type EssentialCards, markCards, placesThatMatter, withOrder } from './essential-cards.js';
import { TIDYING } from './tuning.js';

/** Makes a failing game easy to read: usual options, early choices, low numbers, and the cards that do not matter in order. */
export function* tidy<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  failing: Q,
  deadline: number,
): Routine<{ tidied: Q; matter: EssentialCards[] }> {
  const tidier = new Tidier(stillFails, failing, deadline);
  yield* tidier.preferUsualOptions();
  yield* tidier.preferEarlyMoves();
  yield* tidier.lowerOutcomes();
  const places = new Map<string, number[] | undefined>();
  const keyOf = ({ position, start }: Shuffle): string => `${position} ${start}`;
  for (const position of positionsToStudy(tidier.trace)) {
    for (const shuffle of yield* shufflesAt(stillFails.engine, tidier, position))
      places.set(keyOf(shuffle), yield* tidier.sort(shuffle));
  }
  return {
    tidied: tidier.failing,
    matter: yield* markCards(stillFails, tidier.failing, (shuffle) => places.get(keyOf(shuffle))),
  };
}

class Tidier<Q extends FailingCase> {
  readonly #lastWork: number;

  constructor(
    private readonly stillFails: StillFails<Q>,
    public failing: Q,
    private readonly deadline: number,
  ) {
    this.#lastWork = stillFails.engine.meter.work + TIDYING.work;
  }

  get trace(): Trace {
    return this.failing.trace;
  }

  *preferUsualOptions(): Routine {
    const { space } = this.stillFails;
    for (const [name, values] of Object.entries(space.values)) {
      const place = values.findIndex((value) => sameJson(value, this.trace.options[name]));
      for (const value of values.slice(0, Math.max(0, place))) {
        const options = { ...this.trace.options, [name]: value };
        if ((yield* space.allows(options)) && (yield* this.#try({ ...this.trace, options }))) break;
      }
    }
  }

  *preferEarlyMoves(): Routine {
    for (let at = 0; at < this.trace.steps.length; at++) {
      const { steps }: Draft = this.trace;
      for (const index of range(Math.min(TIDYING.choices, steps[at]!.index ?? 0))) {
        if (
          yield* this.#try({
            ...this.trace,
            steps: steps.with(at, { ...steps[at]!, index, isByIndex: true }),
          })
        )
          break;
      }
    }
  }

  /** Every outcome but the deal's shuffles goes to 0, or to no shuffle at all, if it can. */
  *lowerOutcomes(): Routine {
    const loose = drawsOutside(yield* shufflesAt(this.stillFails.engine, this, 0), this.trace, 0);
    const lower = (position: number, isLowered: (at: number) => boolean): Routine<boolean> => {
      const outcomes = outcomesAt(this.trace, position).map((outcome, at) =>
        isLowered(at) ? lowest(outcome) : outcome,
      );
      return this.#try(withOutcomes(this.trace, position, outcomes));
    };
    for (const [, each] of loose) yield* lower(0, (at) => at === each);
    for (let position = 1; position <= this.trace.steps.length; position++) {
      if (outcomesAt(this.trace, position).length > 0) yield* lower(position, () => true);
    }
  }

  /** Gives the places that matter, if it had to work them out. */
  *sort(shuffle: Shuffle): Routine<number[] | undefined> {
    const reorder = (order: readonly number[]): Routine<boolean> =>
      this.#keep(() => withOrder(this.stillFails, shuffle, this.failing, order));
    const places = range(shuffle.size);
    if (yield* reorder(places)) return undefined;
    const matter = yield* placesThatMatter(this.stillFails, shuffle, this.failing);
    const rest = places.filter((place) => !matter?.includes(place));
    const sorted = shuffle.order(this.trace);
    rest
      .map((place) => sorted[place]!)
      .sort((a, b) => a - b)
      .forEach((item, at) => (sorted[rest[at]!] = item));
    if (yield* reorder(sorted)) return matter;
    for (const [done, place] of rest.entries()) {
      const order = shuffle.order(this.trace);
      const earlier = rest.slice(done).filter((other) => order[other]! < order[place]!);
      for (const other of earlier.toSorted((a, b) => order[a]! - order[b]!).slice(0, TIDYING.choices)) {
        if (yield* reorder(order.with(place, order[other]!).with(other, order[place]!))) break;
      }
    }
    return matter;
  }

  #try(draft: Draft): Routine<boolean> {
    const { stillFails, failing } = this;
    return this.#keep(function* () {
      return (yield* stillFails.judge(following(draft), draft.steps.length, failing)).found;
    });
  }

  *#keep(attempt: () => Routine<Q | undefined>): Routine<boolean> {
    const hasWorkLeft = this.stillFails.engine.meter.work < this.#lastWork && now() < this.deadline;
    const found = hasWorkLeft ? yield* attempt() : undefined;
    this.failing = found ?? this.failing;
    return found !== undefined;
  }
}

function lowest(outcome: Outcome): Outcome {
  if ('shuffle' in outcome) return { shuffle: range(outcome.shuffle.length) };
  return 'int' in outcome ? { int: 0, of: outcome.of } : { float: 0 };
}
