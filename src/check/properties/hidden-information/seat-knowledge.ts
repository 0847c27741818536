// What a position tells one seat, and what it keeps from that seat.
import type { Parts } from '../../../core/compare.js';
import type { Driver } from '../../../core/driver.js';
import type { Position } from '../../../core/log.js';
import { hiddenFrom, movesOf, viewOf } from '../../../core/look.js';
import { addDifferingStretch, allCards, sameCards, type Zones } from '../../../core/zones.js';
import { findIn } from '../../../support/data.js';
import { isRecord } from '../../../support/json.js';
import { countEach, without } from '../../../support/lists.js';

/** A position that has been looked at from a seat. */
export type Seen = Position & Required<Pick<Position, 'zones' | 'seat' | 'hidden'>>;

/** What the seat is told is taken only at the positions that are compared. */
export function lookFrom(driver: Driver, seat: number, isCompared: boolean): Seen {
  const { position } = driver;
  position.zones = driver.zones;
  position.seat = driver.seat ?? null;
  driver.engine.meter.work += hiddenFrom(driver, seat).length * (isCompared ? 4 : 1);
  if (isCompared) viewOf(driver, seat);
  if (isCompared && position.seat === seat) movesOf(driver);
  return position as Seen;
}

/** Undefined where it was not taken. */
export function toldTo(seat: number, { views = {}, moves, seat: mover }: Seen): Parts | undefined {
  if (!(seat in views) || (mover === seat && !moves)) return undefined;
  return { [`view of seat ${seat}`]: views[seat], [`moves of seat ${seat}`]: mover === seat ? moves : [] };
}

/** The labels of which every copy is hidden. With two packs, a label may be both hidden and in sight. */
export function whollyHidden(seat: number, { zones, hidden }: Seen): Set<string> {
  const labels = new Set(hidden[seat]);
  for (const card of without(allCards(zones), hidden[seat]!)) labels.delete(card);
  return labels;
}

/** The zones that surely hold a hidden card. */
export function zonesHolding(cards: ReadonlySet<string>, zones: Zones): string[] {
  return Object.keys(zones).filter((zone) => zones[zone]!.some((card) => cards.has(card)));
}

/** The labels that some data spells out. It is a hint, and no proof: a public log may name a card that is hidden again. */
export function mentionsIn(data: unknown, labels: ReadonlySet<string>, readsNumbers: boolean): string[] {
  const found = new Set<string>();
  findIn(data, (leaf) => {
    if (typeof leaf === 'number' ? !readsNumbers : typeof leaf !== 'string') return false;
    const text = String(leaf);
    if (labels.has(text)) found.add(text);
    else if (text.length > 3)
      for (const word of text.split(/[\s,:;.()-]+/)) if (labels.has(word)) found.add(word);
    return false;
  });
  return [...found];
}

/** As `mentionsIn`, for each field of a view, such as `history`, and for the moves. */
export function mentionsByField(
  told: Parts,
  labels: ReadonlySet<string>,
): [field: string, cards: string[]][] {
  if (mentionsIn(told, labels, false).length === 0) return [];
  const [view, moves] = Object.values(told);
  const fields = isRecord(view)
    ? Object.entries(view).map(([key, part]) => [`view.${key}`, part] as const)
    : [['view', view] as const];
  return [...fields, ['moves', moves] as const]
    .map(([field, part]): [string, string[]] => [field, mentionsIn(part, labels, false)])
    .filter(([, cards]) => cards.length > 0);
}

/** For each label, the fewest copies of it that any of these lists holds. */
export function hiddenThroughout(hidden: readonly (readonly string[])[]): Map<string | undefined, number> {
  const fewest = countEach<string | undefined>(hidden[0] ?? []);
  const copies = new Map(fewest);
  for (let at = 1; at < hidden.length; at++) {
    const [left, came]: [string[], string[]] = [[], []];
    addDifferingStretch(hidden[at - 1]!, hidden[at]!, left, came);
    for (const card of came) copies.set(card, (copies.get(card) ?? 0) + 1);
    for (const card of left) copies.set(card, copies.get(card)! - 1);
    for (const card of left) fewest.set(card, Math.min(fewest.get(card) ?? 0, copies.get(card)!));
  }
  return fewest;
}

/** The zones in which two games hold other cards, or hold them in another order. */
export function zonesThatDiffer(a: Seen, b: Seen): string[] {
  const apart: string[] = [];
  for (const zone in a.zones) if (!sameCards(a.zones[zone]!, b.zones[zone] ?? [])) apart.push(zone);
  for (const zone in b.zones) if (!a.zones[zone] && b.zones[zone]!.length > 0) apart.push(zone);
  return apart;
}

export function hasSameShape(a: Seen, b: Seen): boolean {
  return (
    a.seat === b.seat && Object.keys(a.zones).every((zone) => a.zones[zone]!.length === b.zones[zone]?.length)
  );
}

/**
 * Whether two games differ in nothing but one exchange of two hidden cards. Without this, a sound game raises
 * false alarms: in Go Fish the exchange changes the answer to a question, and in Hearts who leads.
 */
export function isSameBut(
  seat: number,
  [first, second]: readonly [string, string],
  a: Seen,
  b: Seen,
): boolean {
  const isOfPair = (card: string): boolean => card === first || card === second;
  const others = (cards: readonly string[]): string[] => cards.filter((card) => !isOfPair(card));
  let crossings = 0;
  for (const zone of zonesThatDiffer(a, b)) {
    const [was, now]: [string[], string[]] = [[], []];
    addDifferingStretch(a.zones[zone] ?? [], b.zones[zone] ?? [], was, now);
    if (was.length !== now.length || !sameCards(others(was), others(now))) return false;
    crossings += without(was.filter(isOfPair), now.filter(isOfPair)).length;
  }
  if (a.seat !== b.seat || crossings > 2) return false;

  const [hiddenA, hiddenB] = [a.hidden[seat]!.filter(isOfPair), b.hidden[seat]!.filter(isOfPair)];
  if (
    !hiddenA.includes(first) ||
    !hiddenA.includes(second) ||
    !sameCards(hiddenA.toSorted(), hiddenB.toSorted())
  )
    return false;
  // With two packs, a label can be both hidden and in sight. The copies that were exchanged are the
  // hidden ones if the hidden cards changed places, or if no copy is in sight at all.
  return !sameCards(hiddenA, hiddenB) || without(allCards(a.zones).filter(isOfPair), hiddenA).length === 0;
}
