// Statistics of many deals, for a shuffle that is not recognised. They cannot tell a bias from a deal that is stacked by rule.
import { sameCards, type Zones } from '../engine/cards.js';
import type { Chance } from '../support/chance.js';
import { addCount, maxBy, range, remembering, sum } from '../support/lists.js';

/**
 * In a fair deal the test's terms are as likely to be negative as positive, so by Hoeffding's inequality
 * its statistic passes this with a probability below exp(-5.3² / 2), which is 8 in ten million.
 */
const THRESHOLD = 5.3;
/** The order of a zone counts only if it holds more than this share of its deck: a hand's order is no luck. */
const SHARE_OF_A_STOCK = 0.25;
/** If which card it is explains this much of where it lies in a zone, the engine sorts that zone. */
const SORTEDNESS = 0.15;

/** The card that most favours, or shuns, a place. Both numbers are shares of the deals. */
export interface Bias {
  readonly card: string;
  readonly place: string;
  readonly seen: number;
  readonly fair: number;
}

/** One deck of one deal: each card, and the place where it lies. */
interface Layout {
  readonly cards: readonly string[];
  readonly places: readonly string[];
}

/** The first half of the deals suggests which cards lean. The rest are scored by that, against a fair shuffle of their own. */
export function biasIn(deals: readonly Zones[], chance: Chance): Bias | undefined {
  const half = deals.length >> 1;
  const decks = decksOf(deals.slice(0, half)).map((zones) => layingOut(zones, deals.slice(0, half)));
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

/** Gives the way to read a deck's zones off a deal. */
function layingOut(zones: readonly string[], deals: readonly Zones[]): (deal: Zones) => Layout {
  const sizeOf = (zone: string): number => deals[0]![zone]?.length ?? 0;
  const isStock = (zone: string): boolean =>
    zones.length === 1 ||
    (sizeOf(zone) > sum(zones.map(sizeOf)) * SHARE_OF_A_STOCK &&
      !isSorted(deals.map((deal) => deal[zone] ?? [])));
  const namers = zones.map((zone) =>
    isStock(zone) ? remembering((index: number) => `${zone}[${index}]`) : () => zone,
  );
  return (deal) => {
    const layout = { cards: [] as string[], places: [] as string[] };
    zones.forEach((zone, at) =>
      deal[zone]?.forEach((card, index) => {
        layout.cards.push(card);
        layout.places.push(namers[at]!(index));
      }),
    );
    return layout;
  };
}

function isSorted(piles: readonly (readonly string[])[]): boolean {
  const byCard = new Map<string, { total: number; times: number }>();
  let spread = 0;
  for (const pile of piles) {
    pile.forEach((card, index) => {
      const offset = (index + 0.5) / pile.length - 0.5;
      const seen = byCard.get(card) ?? byCard.set(card, { total: 0, times: 0 }).get(card)!;
      seen.total += offset;
      seen.times++;
      spread += offset ** 2;
    });
  }
  return sum([...byCard.values()].map(({ total, times }) => total ** 2 / times)) > spread * SORTEDNESS;
}

/** The zones that luck fills. Those that hold the same cards are taken to be dealt from one deck. */
function decksOf(deals: readonly Zones[]): string[][] {
  const zones = [...new Set(deals.flatMap((deal) => Object.keys(deal)))].filter((zone) =>
    deals.some((deal) => !sameCards(deal[zone] ?? [], deals[0]![zone] ?? [])),
  );
  let groups: { zones: string[]; cards: Set<string> }[] = [];
  for (const zone of zones) {
    const cards = new Set(deals.flatMap((deal) => deal[zone] ?? []));
    const kin = groups.filter((group) => [...cards].some((card) => group.cards.has(card)));
    const merged = {
      zones: [...kin.flatMap((group) => group.zones), zone],
      cards: new Set([...cards, ...kin.flatMap((group) => [...group.cards])]),
    };
    groups = [...groups.filter((group) => !kin.includes(group)), merged];
  }
  return groups.map((group) => group.zones);
}
