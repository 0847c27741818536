import type { Chance } from '../core/chance.js';
import type { Zones } from '../core/zones.js';
import { countEach, sum } from '../support/lists.js';
import { THRESHOLD } from './bias.js';
import { decksOf } from './decks.js';
import { layingOut, type Layout } from './layout.js';
import { surpriseNeeded, surpriseOf } from './one-card-bias.js';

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
