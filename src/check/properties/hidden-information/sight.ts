import type { Driver } from '../../../core/driver.js';
import { addDifferingStretch, allCards, labelsOf, sameCards, type Zones } from '../../../core/zones.js';
import { findIn, toData } from '../../../support/data.js';
import { isRecord } from '../../../support/json.js';
import { countEach, without } from '../../../support/lists.js';
import { type Snapshot, viewOf } from '../../snapshot.js';

/** A position, as far as one seat is concerned. */
export interface Sight {
  readonly mover: number | undefined;
  readonly zones: Zones;
  readonly hidden: readonly string[];
  /** What the seat is told. Taken only at the positions that are compared. */
  readonly told: Snapshot | undefined;
}

export function sightOf(driver: Driver, seat: number, isCompared: boolean): Sight {
  const { game, state, seat: mover, zones } = driver;
  const hidden = labelsOf(game, 'hidden', game.hidden!(state, seat));
  const told = isCompared
    ? {
        [`view of seat ${seat}`]: toData(viewOf(driver, seat), true),
        [`moves of seat ${seat}`]: mover === seat ? toData(driver.moves) : [],
      }
    : undefined;
  driver.engine.meter.work += hidden.length * (isCompared ? 4 : 1);
  return { mover, zones, hidden, told };
}

/** The labels of which every copy is hidden. With two packs, a label may be both hidden and in sight. */
export function whollyHidden({ zones, hidden }: Sight): Set<string> {
  const labels = new Set(hidden);
  for (const card of without(allCards(zones), hidden)) labels.delete(card);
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
  told: Snapshot,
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

/** For each label, the fewest copies of it that any of these sights has hidden. */
export function hiddenThroughout(sights: readonly Sight[]): Map<string | undefined, number> {
  const fewest = countEach<string | undefined>(sights[0]?.hidden ?? []);
  const copies = new Map(fewest);
  for (let at = 1; at < sights.length; at++) {
    const [left, came]: [string[], string[]] = [[], []];
    addDifferingStretch(sights[at - 1]!.hidden, sights[at]!.hidden, left, came);
    for (const card of came) copies.set(card, (copies.get(card) ?? 0) + 1);
    for (const card of left) copies.set(card, copies.get(card)! - 1);
    for (const card of left) fewest.set(card, Math.min(fewest.get(card) ?? 0, copies.get(card)!));
  }
  return fewest;
}

/** The zones in which two games hold other cards, or hold them in another order. */
export function zonesThatDiffer(a: Sight, b: Sight): string[] {
  const apart: string[] = [];
  for (const zone in a.zones) if (!sameCards(a.zones[zone]!, b.zones[zone] ?? [])) apart.push(zone);
  for (const zone in b.zones) if (!a.zones[zone] && b.zones[zone]!.length > 0) apart.push(zone);
  return apart;
}

export function hasSameShape(a: Sight, b: Sight): boolean {
  return (
    a.mover === b.mover &&
    Object.keys(a.zones).every((zone) => a.zones[zone]!.length === b.zones[zone]?.length)
  );
}

/**
 * Whether two games differ in nothing but one exchange of two hidden cards. Without this, a sound game raises
 * false alarms: in Go Fish the exchange changes the answer to a question, and in Hearts who leads.
 */
export function isSameBut([first, second]: readonly [string, string], a: Sight, b: Sight): boolean {
  const isOfPair = (card: string): boolean => card === first || card === second;
  const others = (cards: readonly string[]): string[] => cards.filter((card) => !isOfPair(card));
  let crossings = 0;
  for (const zone of zonesThatDiffer(a, b)) {
    const [was, now]: [string[], string[]] = [[], []];
    addDifferingStretch(a.zones[zone] ?? [], b.zones[zone] ?? [], was, now);
    if (was.length !== now.length || !sameCards(others(was), others(now))) return false;
    crossings += without(was.filter(isOfPair), now.filter(isOfPair)).length;
  }
  if (a.mover !== b.mover || crossings > 2) return false;

  const [hiddenA, hiddenB] = [a.hidden.filter(isOfPair), b.hidden.filter(isOfPair)];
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
