import type { Zones } from '../engine/cards.js';
import type { Chance } from '../engine/chance.js';
import { addCount, countEach, maxBy, range, sum } from '../support/lists.js';
import { decksOf, layingOut, type Layout } from './layout.js';

/**
 * In a fair deal the test's terms are as likely to be negative as positive, so by Hoeffding's inequality
 * its statistic passes this with a probability below exp(-5.3² / 2), which is 8 in ten million.
 */
const THRESHOLD = 5.3;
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

/** The chance that this test finds a bias in a fair deal is below this. */
const FALSE_ALARMS = 1e-7;

/** The card that most favours, or shuns, a place. Both numbers are shares of the deals. */
export interface Bias {
  readonly card: string;
  readonly place: string;
  readonly seen: number;
  readonly fair: number;
}

/** The surprise that one of so many counts must pass. Each may be too high or too low. */
function surpriseNeeded(counts: number): number {
  return Math.log((2 * counts) / FALSE_ALARMS);
}

/** By Chernoff's bound, a share of so many trials strays this far from `fair` with a probability below exp(-surprise). */
function surpriseOf(trials: number, seen: number, fair: number): number {
  const part = (own: number, other: number): number => (own > 0 ? own * Math.log(own / other) : 0);
  return trials * (part(seen, fair) + part(1 - seen, 1 - fair));
}

/** Whether some card lies in some zone far more or less often than its copies and the zone's size allow. */
function oneCardBiasIn(deals: readonly Zones[], decks: readonly string[][]): Bias | undefined {
  const counts = decks.flatMap((zones) => countsOf(deals, zones));
  const strongest = counts.length > 0 ? maxBy(counts, ({ surprise }) => surprise) : undefined;
  return strongest && strongest.surprise > surpriseNeeded(counts.length) ? strongest.bias : undefined;
}

/** For one card and one zone, sums over the deals. */
class Sums {
  /** In the deal that is being counted. */
  now = 0;
  seen = 0;
  fair = 0;
  /** The square of how far the count was from fair, and what that is if the card's copies are dealt independently. */
  squares = 0;
  fairSquares = 0;

  /** Ends a deal, in which the card had so many copies and the zone had this share of the cards. */
  add(copies: number, share: number): void {
    this.seen += this.now;
    this.fair += copies * share;
    this.squares += (this.now - copies * share) ** 2;
    this.fairSquares += copies * share * (1 - share);
    this.now = 0;
  }
}

function countsOf(deals: readonly Zones[], zones: readonly string[]): { surprise: number; bias: Bias }[] {
  const sumsByCard = new Map<string, Sums[]>();
  for (const deal of deals) {
    const piles = zones.map((zone) => deal[zone] ?? []);
    const size = sum(piles.map(({ length }) => length));
    const dealt: Sums[][] = [];
    for (const [at, pile] of piles.entries()) {
      for (const card of pile) {
        const all =
          sumsByCard.get(card) ??
          sumsByCard
            .set(
              card,
              zones.map(() => new Sums()),
            )
            .get(card)!;
        all[at]!.now++;
        dealt.push(all);
      }
    }
    for (const all of dealt) {
      let copies = 0;
      for (const { now } of all) copies += now;
      for (let at = 0; copies > 0 && at < all.length; at++) all[at]!.add(copies, piles[at]!.length / size);
    }
  }
  return [...sumsByCard].flatMap(([card, all]) => {
    const trials = sum(all.map(({ seen }) => seen));
    // The rules may keep a card's copies together, as in a pile for sale. They then count as fewer trials.
    const together =
      trials > deals.length
        ? sum(all.map(({ squares }) => squares)) / sum(all.map(({ fairSquares }) => fairSquares))
        : 1;
    return all.map(({ seen, fair }, at) => ({
      surprise: surpriseOf(trials / (together > 1 ? together : 1), seen / trials, fair / trials) || 0,
      bias: { card, place: zones[at]!, seen: seen / deals.length, fair: fair / deals.length },
    }));
  });
}

/** A slip counts as seen if it would pass a test's threshold by so many standard deviations: 99 times in 100. */
const MARGIN = 2.33;

/**
 * How many deals like these it takes to see both classic slips of a shuffle: a card that never stays in its place, and
 * a place that is never drawn. It is infinite if some cards are in no zone, since a slip may keep a card among those.
 */
export function dealsNeeded(sample: readonly Zones[], chance: Chance): number {
  const decks = decksOf(sample, chance);
  const cardsOf = (deal: Zones, zones: readonly string[]): string[] =>
    zones.flatMap((zone) => deal[zone] ?? []);
  const labels = decks.map((zones) => new Set(sample.flatMap((deal) => cardsOf(deal, zones))).size);
  if (decks.some((zones, at) => labels[at]! > cardsOf(sample[0]!, zones).length)) return Infinity;
  const counts = sum(decks.map((zones, at) => zones.length * labels[at]!));
  const neverDrawn = decks.map((zones) =>
    dealsForAPlaceNeverDrawn(
      zones.map((zone) => sample[0]![zone] ?? []),
      counts,
    ),
  );
  return Math.ceil(
    Math.max(
      dealsForACardThatNeverStays(decks.map((zones) => layingOut(zones, sample)(sample[0]!))),
      ...neverDrawn,
    ),
  );
}

/** Each card is then a little too rare where it started, which the test of all the cards together sees. */
function dealsForACardThatNeverStays(decks: readonly Layout[]): number {
  let [signal, noise] = [0, 0];
  for (const { cards, places } of decks) {
    const [size, labels, sizes] = [cards.length, new Set(cards).size, [...countEach(places).values()]];
    // The chi-square of one deal. Copies of a card dilute it.
    signal += ((sizes.length - 1) * labels) / (size - 1) ** 2 || 0;
    noise += (sizes.length - 1) * (labels - 1);
  }
  // Solves x / sqrt(2 (x + noise)) = score, where x is the signal of the half of the deals that is scored.
  const squared = (THRESHOLD + MARGIN) ** 2;
  return signal > 0 ? (2 * (squared + Math.sqrt(squared ** 2 + 2 * squared * noise))) / signal : 0;
}

/** One copy of one card then never leaves the largest zone. It is hardest to see of the card with the most copies. */
function dealsForAPlaceNeverDrawn(piles: readonly (readonly string[])[], counts: number): number {
  const copies = Math.max(...countEach(piles.flat()).values());
  const dealt = 1 - Math.max(...piles.map(({ length }) => length)) / piles.flat().length;
  const needed = (Math.sqrt(2 * surpriseNeeded(counts)) + MARGIN) ** 2 / 2;
  return dealt > 0 ? needed / surpriseOf(copies, (dealt * (copies - 1)) / copies, dealt) : 0;
}
