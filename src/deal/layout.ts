import { sameCards, type Zones } from '../engine/cards.js';
import type { Chance } from '../engine/chance.js';
import { maxBy, range, remembering, sum } from '../support/lists.js';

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

/** Below this, a sum of weights is rounding. */
const NOTHING = 1e-6;
/** Deals looked at, beyond one for each zone. Few enough that it is quick, and enough that a small zone varies. */
const SPARE_DEALS = 60;

/**
 * Groups the zones that luck fills by the deck that they are dealt from. The zones of one deck hold the same
 * cards between them in every deal. So with a random weight for each card, their weights add up to a constant.
 */
export function decksOf(all: readonly Zones[], chance: Chance): string[][] {
  const names = [...new Set(all.flatMap((deal) => Object.keys(deal)))];
  const varying = names.filter((zone) =>
    all.some((deal) => !sameCards(deal[zone] ?? [], all[0]![zone] ?? [])),
  );
  const deals = all.slice(0, varying.length + SPARE_DEALS);
  const weightOf = remembering(() => 1 + chance.float());
  const decks: string[][] = [];
  // Gaussian elimination. Each row keeps, past its weights, how much of each zone it is made of.
  const basis: { row: number[]; pivot: number }[] = [];
  for (const [at, zone] of varying.entries()) {
    const weights = deals.map((deal) => sum((deal[zone] ?? []).map(weightOf)));
    let row = [
      ...weights.map((weight) => weight - weights[0]!),
      ...varying.map((_, other) => Number(other === at)),
    ];
    for (const { row: known, pivot } of basis) {
      const factor = row[pivot]! / known[pivot]!;
      row = row.map((value, column) => value - factor * known[column]!);
    }
    const pivot = maxBy(range(deals.length), (column) => Math.abs(row[column]!));
    if (Math.abs(row[pivot]!) > NOTHING) basis.push({ row, pivot });
    else decks.push(varying.filter((_, other) => Math.abs(row[deals.length + other]!) > NOTHING));
  }
  const rest = varying.filter((zone) => !decks.flat().includes(zone));
  return [...decks, ...bySharedCards(rest, all)];
}

/** Where some cards show in no zone, all that can be said is that zones which hold the same cards go together. */
function bySharedCards(zones: readonly string[], deals: readonly Zones[]): string[][] {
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
