import { show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { mapValues, without } from '../support/lists.js';
import { requireList, settled } from './answers.js';
import type { Definition } from './definition.js';

/** The labels of the cards in each zone. */
export type Zones = Readonly<Record<string, readonly string[]>>;

/** The engine's own cards in each zone. */
export type Cards = Readonly<Record<string, readonly unknown[]>>;

/** Inherits nothing, so that a zone may be called `constructor` or `__proto__`. V8 keeps it fast, unlike `Object.create(null)`. */
const NOTHING_INHERITED: object = Object.create(null) as object;

export function emptyZones(): Record<string, readonly string[]> {
  return Object.create(NOTHING_INHERITED) as Record<string, readonly string[]>;
}

/** For zones that may have come from a file or from another process, and so are a plain object. */
export function cardsOf(zones: Zones | undefined, zone: string): readonly string[] {
  return zones && Object.hasOwn(zones, zone) ? zones[zone]! : [];
}

const NO_LABEL = '[object Object]';

export function labelOf(game: Definition, card: unknown): string {
  // A hole in a zone is the engine's fault, to be reported as a card that came from nowhere.
  if (card === undefined || card === null) return String(card);
  const label: unknown = game.label ? game.label(card) : card;
  return typeof label === 'string' && label !== NO_LABEL ? label : spell(game, label, card);
}

function spell(game: Definition, label: unknown, card: unknown): string {
  if (typeof label === 'number') return String(label);
  if (label === NO_LABEL) {
    throw new UsageError(
      `cards such as ${show(card)} are labelled ${NO_LABEL}; have 'label' tell cards apart`,
    );
  }
  if (!game.label && typeof label !== 'object') return show(label);
  throw new UsageError(
    game.label
      ? `'label' must give a string, not ${show(label)}, for the card ${show(card)}`
      : `cards such as ${show(card)} are objects: add label(card) to the game to name them`,
  );
}

export function labelsOf(game: Definition, member: string, cards: readonly unknown[]): string[] {
  // Not `map`, which would skip a hole.
  const labels = new Array<string>(requireList(member, cards).length);
  for (let at = 0; at < cards.length; at++) labels[at] = labelOf(game, cards[at]);
  return labels;
}

/** An engine may shuffle things that are not cards, such as seats, or the names that it makes cards from. */
export function labelsIfCards(game: Definition, items: readonly unknown[]): string[] | undefined {
  const isPlain = typeof items[0] === 'string' || typeof items[0] === 'number';
  const spelt = (): string[] | undefined => (isPlain ? items.map(String) : undefined);
  if (!game.label) return spelt();
  try {
    const first: unknown = game.label(items[0]);
    return first === undefined || /undefined|NaN/.test(first as string)
      ? spelt()
      : labelsOf(game, 'a pile', items);
  } catch {
    return spelt();
  }
}

export function cardsInZones(game: Definition, state: unknown): Cards {
  const given: unknown = game.zones ? settled('zones', game.zones(state)) : {};
  const cards: unknown = given instanceof Map ? Object.fromEntries(given) : given;
  if (isRecord(cards)) return cards as Record<string, unknown[]>;
  throw new UsageError(`'zones' must give an object of arrays, not ${show(cards)}`);
}

export function zonesOf(game: Definition, state: unknown): Zones {
  return mapValues(cardsInZones(game, state), (cards, zone) => labelsOf(game, `zones.${zone}`, cards));
}

function sharedHead(a: readonly unknown[], b: readonly unknown[]): number {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  return head;
}

function sharedTail(a: readonly unknown[], b: readonly unknown[], head: number): number {
  const most = Math.min(a.length, b.length) - head;
  let tail = 0;
  while (tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return tail;
}

export function allCards(zones: Zones): string[] {
  return ([] as string[]).concat(...Object.values(zones));
}

export function sameCards(a: readonly string[], b: readonly string[]): boolean {
  return a === b || (a.length === b.length && sharedHead(a, b) === a.length);
}

/** The zones that hold other cards, or hold them in another order. */
export function zonesThatDiffer(a: Zones, b: Zones): string[] {
  const apart: string[] = [];
  for (const zone in a) if (!sameCards(a[zone]!, cardsOf(b, zone))) apart.push(zone);
  for (const zone in b) if (!Object.hasOwn(a, zone) && b[zone]!.length > 0) apart.push(zone);
  return apart;
}

export function sameZones(a: Zones, b: Zones): boolean {
  return zonesThatDiffer(a, b).length === 0;
}

/** A zone whose cards, or their order, changed. */
export interface ZoneChange {
  readonly zone: string;
  readonly lost: readonly string[];
  readonly gained: readonly string[];
}

export function changesBetween(before: Zones, after: Zones): ZoneChange[] {
  return zonesThatDiffer(before, after).map((zone) => {
    const was: string[] = [];
    const now: string[] = [];
    addDifferingStretch(cardsOf(before, zone), cardsOf(after, zone), was, now);
    return { zone, lost: without(was, now), gained: without(now, was) };
  });
}

/** Adds what each list holds, less the start and the end that they share. */
export function addDifferingStretch(
  was: readonly string[],
  now: readonly string[],
  left: string[],
  came: string[],
): void {
  const head = sharedHead(was, now);
  const tail = sharedTail(was, now, head);
  for (let at = head; at < was.length - tail; at++) left.push(was[at]!);
  for (let at = head; at < now.length - tail; at++) came.push(now[at]!);
}

/** The labels that left or entered a zone. */
export function cardsIn(changes: readonly ZoneChange[]): string[] {
  return [...new Set(changes.flatMap(({ lost, gained }) => [...lost, ...gained]))];
}
