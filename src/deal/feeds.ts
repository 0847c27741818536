import { stream } from '../core/chance.js';
import type { Engine } from '../core/engine.js';
import type { Trace } from '../core/trace.js';
import { sameCards, type Zones } from '../core/zones.js';
import { range } from '../support/lists.js';
import { zonesAt } from './experiment.js';
import { type Labels, Shuffle } from './shuffle.js';
import { shufflesAt } from './shuffles.js';
import type { Trial } from './stack.js';

/** Enough that a place which feeds a zone stands out, even among equal cards. */
const TRIALS = 24;
/** A zone is sorted if most of so many exchanges within it leave it as it was. */
const SORTING_TRIALS = 5;
const LANE = 11;

/** One place of one of the deal's shuffles. */
export interface Place {
  readonly shuffle: Shuffle;
  readonly at: number;
}

interface Sample extends Trial {
  readonly cards: ReadonlyMap<Shuffle, Labels>;
}

/** Which places of a deal's shuffles feed which zones, as some fair stackings of that deal show. */
export class Feeds {
  readonly #places: readonly Place[];

  private constructor(
    private readonly engine: Engine,
    readonly shuffles: readonly Shuffle[],
    private readonly samples: readonly Sample[],
  ) {
    this.#places = shuffles.flatMap((shuffle) => range(shuffle.size).map((at) => ({ shuffle, at })));
  }

  /** The rest of the deal's luck, such as who deals, stays as it is. */
  static async of(engine: Engine, deal: Trace): Promise<Feeds> {
    const shuffles = await shufflesAt(engine, { trace: deal }, 0);
    const chance = stream(0, 0, LANE);
    const samples: Sample[] = [];
    for (let left = shuffles.length > 0 ? TRIALS : 1; left > 0; left--) {
      const trace = shuffles.reduce(
        (stacked, each) => each.stack(stacked, chance.shuffle(range(each.size))),
        deal,
      );
      const zones = await zonesAt(engine, trace, 0);
      if (zones)
        samples.push({ trace, zones, cards: new Map(shuffles.map((each) => [each, each.cards(trace)])) });
    }
    return new Feeds(engine, shuffles, samples);
  }

  get deals(): Zones[] {
    return this.samples.map(({ zones }) => zones);
  }

  /** The places, with those whose cards most often lie in this zone, or at this index of it, first. */
  bestFor(zone: string, index?: number): Place[] {
    const feeds = ({ shuffle, at }: Place, { cards, zones }: Sample): boolean => {
      const [card = '', pile = []] = [cards.get(shuffle)![at], zones[zone]];
      return index === undefined ? pile.includes(card) : pile.at(index) === card;
    };
    return this.#places
      .map((place) => ({ place, times: this.samples.filter((sample) => feeds(place, sample)).length }))
      .filter(({ times }) => times > 0)
      .sort((a, b) => b.times - a.times)
      .map(({ place }) => place);
  }

  async isSorted(zone: string): Promise<boolean> {
    const [first, ...others] = this.bestFor(zone);
    const second = others.find(({ shuffle }) => shuffle === first!.shuffle);
    if (!first || !second) return false;
    const { shuffle } = first;
    const differing = this.samples.filter(
      ({ cards }) => cards.get(shuffle)![first.at] !== cards.get(shuffle)![second.at],
    );
    const tried = differing.slice(0, SORTING_TRIALS);
    let unchanged = 0;
    for (const { trace, zones } of tried) {
      const now = await zonesAt(this.engine, shuffle.exchange(trace, first.at, second.at), 0);
      if (sameCards(zones[zone] ?? [], now?.[zone] ?? [])) unchanged++;
    }
    return unchanged > tried.length / 2;
  }
}
