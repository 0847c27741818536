import type { Chance } from '../core/chance.js';
import type { Zones } from '../core/zones.js';
import { addCount, maxBy, range, sum } from '../support/lists.js';
import { decksOf } from './decks.js';
import { layingOut, type Layout } from './layout.js';
import { type Bias, oneCardBiasIn } from './one-card-bias.js';

/**
 * In a fair deal the test's terms are as likely to be negative as positive, so by Hoeffding's inequality
 * its statistic passes this with a probability below exp(-5.3² / 2), which is 8 in ten million.
 */
export const THRESHOLD = 5.3;
/**
 * Whether cards favour places. One test adds up small leanings of many cards, and the other looks for one card that
 * leans far. Between them, they find a bias in a fair deal less than nine times in ten million.
 */
export function biasIn(deals: readonly Zones[], chance: Chance): Bias | undefined {
  const decks = decksOf(deals.slice(0, deals.length >> 1), chance);
  return commonBiasIn(deals, decks, chance) ?? oneCardBiasIn(deals, decks);
}

/** The first half of the deals suggests which cards lean. The rest are scored by that, against a fair shuffle of their own. */
function commonBiasIn(
  deals: readonly Zones[],
  zonesOfDecks: readonly string[][],
  chance: Chance,
): Bias | undefined {
  const half = deals.length >> 1;
  const decks = zonesOfDecks.map((zones) => layingOut(zones, deals.slice(0, half)));
  const censuses = decks.map((layOut) => new Census(deals.slice(0, half), layOut));
  const terms = deals.slice(half).map((deal) =>
    sum(
      decks.map((layOut, deck) => {
        const { cards, places } = layOut(deal);
        return censuses[deck]!.score(cards, places) - censuses[deck]!.score(chance.shuffle(cards), places);
      }),
    ),
  );
  if (!(sum(terms) > THRESHOLD * Math.sqrt(sum(terms.map((term) => term ** 2))))) return undefined;
  const suspects = decks.map((layOut) => new Census(deals, layOut).strongest());
  return maxBy(suspects, ({ surprise }) => surprise).bias;
}

/** How often each card of a deck lay in each place. */
class Census {
  readonly #deals: number;
  readonly #seen = new Map<string, Map<string, number>>();
  readonly #ofCard = new Map<string, number>();
  readonly #ofPlace = new Map<string, number>();
  #total = 0;

  constructor(deals: readonly Zones[], layOut: (deal: Zones) => Layout) {
    this.#deals = deals.length;
    for (const deal of deals) {
      const { cards, places } = layOut(deal);
      places.forEach((place, at) => {
        addCount(this.#seen.get(place) ?? this.#seen.set(place, new Map()).get(place)!, cards[at]!);
        addCount(this.#ofCard, cards[at]!);
        addCount(this.#ofPlace, place);
      });
      this.#total += cards.length;
    }
  }

  /** How well these cards in these places agree with what was counted. */
  score(cards: readonly string[], places: readonly string[]): number {
    return sum(
      range(cards.length).map((at) => {
        const [seen, fair] = this.#counts(cards[at]!, places[at]!);
        return (seen - fair) / (fair + 1);
      }),
    );
  }

  strongest(): { bias: Bias; surprise: number } {
    const cells = [...this.#ofPlace.keys()].flatMap((place) =>
      [...this.#ofCard.keys()].map((card) => ({ card, place })),
    );
    const surpriseOf = ({ card, place }: (typeof cells)[number]): number => {
      const [seen, fair] = this.#counts(card, place);
      return (seen - fair) ** 2 / (fair + 1);
    };
    const cell = maxBy(cells, surpriseOf);
    const [seen, fair] = this.#counts(cell.card, cell.place);
    return {
      bias: { ...cell, seen: seen / this.#deals, fair: fair / this.#deals },
      surprise: surpriseOf(cell),
    };
  }

  #counts(card: string, place: string): [seen: number, fair: number] {
    const fair = ((this.#ofCard.get(card) ?? 0) * (this.#ofPlace.get(place) ?? 0)) / this.#total;
    return [this.#seen.get(place)?.get(card) ?? 0, fair];
  }
}
