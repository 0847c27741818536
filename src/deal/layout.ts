import type { Zones } from '../core/zones.js';
import { remembering, sum } from '../support/lists.js';

/** The order of a zone counts only if it holds more than this share of its deck: a hand's order is no luck. */
const SHARE_OF_A_STOCK = 0.25;
/** If which card it is explains this much of where it lies in a zone, the engine sorts that zone. */
const SORTEDNESS = 0.15;

/** One deck of one deal: each card, and the place where it lies. */
export interface Layout {
  readonly cards: readonly string[];
  readonly places: readonly string[];
}

/** Gives the way to read a deck's zones off a deal. */
export function layingOut(zones: readonly string[], deals: readonly Zones[]): (deal: Zones) => Layout {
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
