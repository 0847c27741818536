import { stream } from '../core/chance.js';
import { range } from '../support/lists.js';
import { type Pack, packOf } from '../deal/pack.js';
import type { Outcome, Trace } from '../core/trace.js';
import { type Draft, following } from '../edit/draft.js';
import type { Failing, Hunt } from '../edit/hunt.js';
import { placesThatMatter, withDeal } from './matter.js';

/** Tidying takes a replay for each thing tidied, which a very long game cannot afford. */
const BUDGET = 20_000_000;
const PLAINER_MOVES = 3;

/** Makes a failing game easy to read: early choices, low numbers, and the cards that do not matter in order. */
export function tidy<F extends Failing>(hunt: Hunt<F>, failure: F): F {
  const tidier = new Tidier(hunt, failure);
  const pack = packOf(hunt.dealer, failure.trace.options);
  tidier.preferEarlyMoves();
  tidier.lowerOutcomes(pack);
  if (pack) tidier.sortPack(pack);
  return tidier.failure;
}

class Tidier<F extends Failing> {
  readonly #lastWork: number;

  constructor(
    private readonly hunt: Hunt<F>,
    public failure: F,
  ) {
    this.#lastWork = hunt.dealer.work + BUDGET;
  }

  get #trace(): Trace {
    return this.failure.trace;
  }

  preferEarlyMoves(): void {
    for (let at = 0; at < this.#trace.steps.length; at++) {
      const { steps }: Draft = this.#trace;
      range(PLAINER_MOVES).some((index) =>
        this.#try({ ...this.#trace, steps: steps.with(at, { ...steps[at]!, index }) }),
      );
    }
  }

  /** Every outcome but the pack's shuffle goes to 0, or to no shuffle at all, if it can. */
  lowerOutcomes(pack: Pack | undefined): void {
    for (let at = 0; at < this.#trace.deal.length; at++) {
      const { deal } = this.#trace;
      if (!pack?.isShuffledBy(deal, at))
        this.#try({ ...this.#trace, deal: deal.with(at, lowest(deal[at]!)) });
    }
    for (let at = 0; at < this.#trace.steps.length; at++) {
      const step = this.#trace.steps[at]!;
      if (step.chance.length === 0) continue;
      this.#try({
        ...this.#trace,
        steps: this.#trace.steps.with(at, { ...step, chance: step.chance.map(lowest) }),
      });
    }
  }

  sortPack(pack: Pack): void {
    const redeal = (deal: readonly Outcome[]): boolean =>
      this.#keep(() => withDeal(this.hunt, pack, this.failure, deal));
    if (redeal(pack.stack(this.#trace.deal, range(pack.size)))) return;
    // A clumped deal may hold the cause twice over, and then no one card seems to matter. Stirring leaves one.
    const chance = stream(0, 0, 0);
    for (const place of [...range(pack.size), ...range(pack.size)]) {
      redeal(pack.exchange(this.#trace.deal, place, chance.int(pack.size)));
    }
    const matter = placesThatMatter(this.hunt, pack, this.failure) ?? [];
    const rest = range(pack.size).filter((place) => !matter.includes(place));
    rest.forEach((place, done) => {
      const order = pack.order(this.#trace.deal);
      const earlier = rest.slice(done).filter((other) => order[other]! < order[place]!);
      const choices = earlier.toSorted((a, b) => order[a]! - order[b]!).slice(0, PLAINER_MOVES);
      choices.some((other) => redeal(pack.exchange(this.#trace.deal, place, other)));
    });
  }

  #try(draft: Draft): boolean {
    return this.#keep(() => this.hunt.judge(following(draft), draft.steps.length, this.failure).failure);
  }

  #keep(attempt: () => F | undefined): boolean {
    const failure = this.hunt.dealer.work < this.#lastWork ? attempt() : undefined;
    this.failure = failure ?? this.failure;
    return failure !== undefined;
  }
}

function lowest(outcome: Outcome): Outcome {
  if ('shuffle' in outcome) return { shuffle: range(outcome.shuffle.length) };
  return 'int' in outcome ? { int: 0, of: outcome.of } : { float: 0 };
}
