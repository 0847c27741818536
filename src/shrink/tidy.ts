import { type Outcome, outcomesAt, type Trace, withOutcomes } from '../core/trace.js';
import { drawsOutside, positionsToStudy, type Shuffle } from '../deal/shuffle.js';
import { shufflesAt } from '../deal/shuffles.js';
import { type Draft, sticking } from '../edit/draft.js';
import { now } from '../support/clock.js';
import { range } from '../support/lists.js';
import {
  type EssentialCards,
  markCards,
  placesThatMatter,
  withExchange,
  withOrder,
} from './essential-cards.js';
import type { FailingCase, StillFails } from './still-fails.js';
import { TIDYING } from './tuning.js';

/** Makes a failing game easy to read: early choices, low numbers, and the cards that do not matter in order. */
export async function tidy<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  failing: Q,
  deadline: number,
): Promise<{ tidied: Q; matter: EssentialCards[] }> {
  const tidier = new Tidier(stillFails, failing, deadline);
  await tidier.preferEarlyMoves();
  await tidier.lowerOutcomes();
  const places = new Map<string, number[] | undefined>();
  const keyOf = ({ position, start }: Shuffle): string => `${position} ${start}`;
  for (const position of positionsToStudy(tidier.trace)) {
    for (const shuffle of await shufflesAt(stillFails.engine, tidier, position))
      places.set(keyOf(shuffle), await tidier.sort(shuffle));
  }
  return {
    tidied: tidier.failing,
    matter: await markCards(stillFails, tidier.failing, (shuffle) => places.get(keyOf(shuffle))),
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

  async preferEarlyMoves(): Promise<void> {
    for (let at = 0; at < this.trace.steps.length; at++) {
      const { steps }: Draft = this.trace;
      for (const index of range(Math.min(TIDYING.choices, steps[at]!.index ?? 0))) {
        if (
          await this.#try({ ...this.trace, steps: steps.with(at, { ...steps[at]!, index, isByIndex: true }) })
        )
          break;
      }
    }
  }

  /** Every outcome but the deal's shuffles goes to 0, or to no shuffle at all, if it can. */
  async lowerOutcomes(): Promise<void> {
    const loose = drawsOutside(await shufflesAt(this.stillFails.engine, this, 0), this.trace, 0);
    const lower = (position: number, isLowered: (at: number) => boolean): Promise<boolean> => {
      const outcomes = outcomesAt(this.trace, position).map((outcome, at) =>
        isLowered(at) ? lowest(outcome) : outcome,
      );
      return this.#try(withOutcomes(this.trace, position, outcomes));
    };
    for (const [, each] of loose) await lower(0, (at) => at === each);
    for (let position = 1; position <= this.trace.steps.length; position++) {
      if (outcomesAt(this.trace, position).length > 0) await lower(position, () => true);
    }
  }

  /** Gives the places that matter, if it had to work them out. */
  async sort(shuffle: Shuffle): Promise<number[] | undefined> {
    const exchange = (a: number, b: number): Promise<boolean> =>
      this.#keep(() => withExchange(this.stillFails, shuffle, this.failing, a, b));
    const places = range(shuffle.size);
    if (await this.#keep(() => withOrder(this.stillFails, shuffle, this.failing, places))) return undefined;
    const matter = await placesThatMatter(this.stillFails, shuffle, this.failing);
    const rest = places.filter((place) => !matter?.includes(place));
    const sorted = shuffle.order(this.trace);
    rest
      .map((place) => sorted[place]!)
      .sort((a, b) => a - b)
      .forEach((item, at) => (sorted[rest[at]!] = item));
    if (await this.#keep(() => withOrder(this.stillFails, shuffle, this.failing, sorted))) return matter;
    for (const [done, place] of rest.entries()) {
      const order = shuffle.order(this.trace);
      const earlier = rest.slice(done).filter((other) => order[other]! < order[place]!);
      for (const other of earlier.toSorted((a, b) => order[a]! - order[b]!).slice(0, TIDYING.choices)) {
        if (await exchange(place, other)) break;
      }
    }
    return matter;
  }

  #try(draft: Draft): Promise<boolean> {
    return this.#keep(
      async () => (await this.stillFails.judge(sticking(draft), draft.steps.length, this.failing)).found,
    );
  }

  async #keep(attempt: () => Promise<Q | undefined>): Promise<boolean> {
    const found =
      this.stillFails.engine.meter.work < this.#lastWork && now() < this.deadline
        ? await attempt()
        : undefined;
    this.failing = found ?? this.failing;
    return found !== undefined;
  }
}

function lowest(outcome: Outcome): Outcome {
  if ('shuffle' in outcome) return { shuffle: range(outcome.shuffle.length) };
  return 'int' in outcome ? { int: 0, of: outcome.of } : { float: 0 };
}
