import type { Zones } from '../core/zones.js';
import { addCount, countEach, maxBy, remembering, sum } from '../support/lists.js';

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
export function surpriseNeeded(counts: number): number {
  return Math.log((2 * counts) / FALSE_ALARMS);
}

/** By Chernoff's bound, a share of so many trials strays this far from `fair` with a probability below exp(-surprise). */
export function surpriseOf(trials: number, seen: number, fair: number): number {
  const part = (own: number, other: number): number => (own > 0 ? own * Math.log(own / other) : 0);
  return trials * (part(seen, fair) + part(1 - seen, 1 - fair));
}

/** Whether some card lies in some zone far more or less often than its copies and the zone's size allow. */
export function oneCardBiasIn(deals: readonly Zones[], decks: readonly string[][]): Bias | undefined {
  const counts = decks.flatMap((zones) => countsOf(deals, zones));
  const strongest = counts.length > 0 ? maxBy(counts, ({ surprise }) => surprise) : undefined;
  return strongest && strongest.surprise > surpriseNeeded(counts.length) ? strongest.bias : undefined;
}

/** For one card and one zone, sums over the deals. */
interface Sums {
  seen: number;
  fair: number;
  /** The square of how far the count was from fair, and what that is if the card's copies are dealt independently. */
  squares: number;
  fairSquares: number;
}

function countsOf(deals: readonly Zones[], zones: readonly string[]): { surprise: number; bias: Bias }[] {
  const copies = new Map<string, number>();
  const sumsOf = remembering<string, Sums[]>(() =>
    zones.map(() => ({ seen: 0, fair: 0, squares: 0, fairSquares: 0 })),
  );
  for (const deal of deals) {
    const piles = zones.map((zone) => deal[zone] ?? []);
    const [cards, held] = [piles.flat(), piles.map(countEach)];
    for (const [card, times] of countEach(cards)) {
      addCount(copies, card, times);
      sumsOf(card).forEach((sums, at) => {
        const [seen, share] = [held[at]!.get(card) ?? 0, piles[at]!.length / cards.length];
        sums.seen += seen;
        sums.fair += times * share;
        sums.squares += (seen - times * share) ** 2;
        sums.fairSquares += times * share * (1 - share);
      });
    }
  }
  return [...copies].flatMap(([card, trials]) => {
    const all = sumsOf(card);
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
