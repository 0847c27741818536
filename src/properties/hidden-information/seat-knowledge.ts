// What a position tells one seat, and what it keeps from that seat.
import { REST_OF_VIEW } from '../../engine/adapter-hooks.js';
import { addDifferingStretch, allCards, sameCards, type Zones } from '../../engine/cards.js';
import type { Parts } from '../../engine/diff.js';
import type { Driver } from '../../engine/driver.js';
import { hiddenFrom, movesOf, renderOf, viewOf } from '../../engine/position.js';
import type { Position } from '../../engine/trace.js';
import { isRecord } from '../../support/json.js';
import { addCount, countEach, remembering, without } from '../../support/lists.js';

export const HIDDEN_INFORMATION = 'hidden-information';
/** The field of a lead that `render` gave. */
export const RENDER = 'render';

/** A position that has been looked at from a seat. */
export type Seen = Position & Required<Pick<Position, 'zones' | 'seat' | 'hidden'>>;

/** What the seat is told is taken only at the positions that are compared. */
export function lookFrom(driver: Driver, seat: number, isCompared: boolean): Seen {
  const { position } = driver;
  position.zones = driver.zones;
  position.seat = driver.seat ?? null;
  hiddenFrom(driver, seat);
  if (isCompared) viewOf(driver, seat);
  if (isCompared && position.seat === seat) movesOf(driver);
  return position as Seen;
}

/** Takes what the seat is shown beside its view and its moves. A `render` that is the same for all is left out. */
export function lookBesideView(driver: Driver, seat: number, isRendered: boolean): void {
  const parts: Record<string, unknown> = {};
  if (isRendered) parts[`render for seat ${seat}`] = renderOf(driver, seat).split('\n');
  const rest = restOfView(driver.state)?.(seat);
  if (rest) parts[`objects in the view of seat ${seat}`] = rest;
  (driver.position.shown ??= {})[seat] = parts;
}

function restOfView(state: unknown): ((seat: number) => unknown) | undefined {
  return (state as { [REST_OF_VIEW]?: (seat: number) => unknown } | null)?.[REST_OF_VIEW]?.bind(state);
}

/** Some labels. A set is one such thing. */
export interface Labels {
  has(label: string): boolean;
}

const namesOfParts = remembering(
  (seat: number) => [`view of seat ${seat}`, `moves of seat ${seat}`] as const,
);

/** Undefined where it was not taken. */
export function toldTo(seat: number, { views, moves, shown, seat: mover }: Seen): Parts | undefined {
  if (!views || !(seat in views) || (mover === seat && !moves)) return undefined;
  const [ofView, ofMoves] = namesOfParts(seat);
  const parts: Record<string, unknown> = {};
  parts[ofView] = views[seat];
  parts[ofMoves] = mover === seat ? moves : [];
  return Object.assign(parts, shown?.[seat]);
}

/** An engine may give its cards new labels in each game. */
const MAX_LABELS_KEPT = 10_000;

/**
 * The labels of which every copy is hidden, in the position that it last read. With two packs, a label may be both
 * hidden and in sight. It keeps its table between positions, since making one takes longer than filling it.
 */
export class WhollyHidden implements Labels {
  readonly #copies = new Map<string, { reading: number; hidden: number; inZones: number }>();
  #reading = 0;
  /** The zones of that position, until their cards have been counted, which is seldom needed. */
  #uncounted: Zones | undefined;
  /** The labels of which any copy is hidden. */
  readonly partly: Labels = { has: (label) => this.#copies.get(label)?.reading === this.#reading };

  read(seat: number, { zones, hidden }: Seen): this {
    const reading = ++this.#reading;
    if (this.#copies.size > MAX_LABELS_KEPT) this.#copies.clear();
    for (const label of hidden[seat]!) {
      const copies = this.#copies.get(label);
      if (!copies) this.#copies.set(label, { reading, hidden: 1, inZones: 0 });
      else if (copies.reading === reading) copies.hidden++;
      else {
        copies.reading = reading;
        copies.hidden = 1;
        copies.inZones = 0;
      }
    }
    this.#uncounted = zones;
    return this;
  }

  has(label: string): boolean {
    return this.partly.has(label) && this.copiesInSight(label) <= 0;
  }

  /** Of a label that is partly hidden. */
  copiesInSight(label: string): number {
    if (this.#uncounted) this.#count(this.#uncounted);
    const { inZones, hidden } = this.#copies.get(label)!;
    return inZones - hidden;
  }

  #count(zones: Zones): void {
    this.#uncounted = undefined;
    for (const zone in zones) {
      for (const label of zones[zone]!) {
        const copies = this.#copies.get(label);
        if (copies) copies.inZones++;
      }
    }
  }
}

/** The zones that surely hold a hidden card. */
export function zonesHolding(cards: Labels, zones: Zones): string[] {
  return Object.keys(zones).filter((zone) => zones[zone]!.some((card) => cards.has(card)));
}

const BETWEEN_WORDS = /[\s,:;.()[\]{}"'|-]+/;
/** A view holds the same few texts again and again. */
const wordsOf = remembering(
  (text: string) => text.split(BETWEEN_WORDS).filter((word) => word !== text),
  MAX_LABELS_KEPT,
);

/** The labels that some data spells out. It is a hint, and no proof: a public log may name a card that is hidden again. */
export function mentionsIn(
  data: unknown,
  labels: Labels,
  readsNumbers: boolean,
  found: string[] = [],
): string[] {
  if (Array.isArray(data))
    for (let at = 0; at < data.length; at++) mentionsIn(data[at], labels, readsNumbers, found);
  else if (isRecord(data)) for (const key in data) mentionsIn(data[key], labels, readsNumbers, found);
  else if (typeof data === 'string' || (readsNumbers && typeof data === 'number')) {
    const text = String(data);
    if (labels.has(text)) found.push(text);
    else if (text.length > 3) for (const word of wordsOf(text)) if (labels.has(word)) found.push(word);
  }
  return found;
}

/** As `mentionsIn`, for each field of what a seat is told: those of its view, such as `history`, and its moves. */
export function mentionsByField(
  seat: number,
  seen: Seen,
  labels: Labels,
): [field: string, cards: string[]][] {
  const fields: [string, string[]][] = [];
  const read = (part: unknown, name: string, key?: string): void => {
    const cards = mentionsIn(part, labels, false);
    if (cards.length > 0) fields.push([key === undefined ? name : `${name}.${key}`, cards]);
  };
  const view = seen.views?.[seat];
  if (isRecord(view)) for (const key in view) read(view[key], 'view', key);
  else read(view, 'view');
  if (seen.seat === seat) read(seen.moves, 'moves');
  const drawn = seen.renders?.[seat]?.split(BETWEEN_WORDS).filter((word) => labels.has(word));
  if (drawn?.length) fields.push([RENDER, drawn]);
  return fields;
}

/** For each label, the fewest copies of it that any of these lists holds. */
export function hiddenThroughout(hidden: readonly (readonly string[])[]): Map<string | undefined, number> {
  const fewest = countEach<string | undefined>(hidden[0] ?? []);
  const copies = new Map(fewest);
  for (let at = 1; at < hidden.length; at++) {
    const [left, came]: [string[], string[]] = [[], []];
    addDifferingStretch(hidden[at - 1]!, hidden[at]!, left, came);
    for (const card of came) addCount(copies, card);
    for (const card of left) copies.set(card, copies.get(card)! - 1);
    for (const card of left) fewest.set(card, Math.min(fewest.get(card) ?? 0, copies.get(card)!));
  }
  return fewest;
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
  apart: readonly string[],
): boolean {
  const isOfPair = (card: string): boolean => card === first || card === second;
  let crossings = 0;
  for (const zone of apart) {
    const [was = [], now = []] = [a.zones[zone], b.zones[zone]];
    if (was.length !== now.length) return false;
    let firstsGained = 0;
    let secondsGained = 0;
    for (let at = 0, other = 0; at < was.length || other < now.length;) {
      const card = was[at];
      const twin = now[other];
      if (card === twin) {
        at++;
        other++;
      } else if (card !== undefined && isOfPair(card)) {
        if (card === first) firstsGained--;
        else secondsGained--;
        at++;
      } else if (twin !== undefined && isOfPair(twin)) {
        if (twin === first) firstsGained++;
        else secondsGained++;
        other++;
      } else return false;
    }
    crossings += Math.max(0, -firstsGained) + Math.max(0, -secondsGained);
  }
  if (a.seat !== b.seat || crossings > 2) return false;

  const [hiddenA, hiddenB] = [a.hidden[seat]!.filter(isOfPair), b.hidden[seat]!.filter(isOfPair)];
  const firstsIn = (cards: readonly string[]): number => cards.filter((card) => card === first).length;
  const firsts = firstsIn(hiddenA);
  if (
    firsts === 0 ||
    firsts === hiddenA.length ||
    hiddenA.length !== hiddenB.length ||
    firsts !== firstsIn(hiddenB)
  )
    return false;
  // With two packs, a label can be both hidden and in sight. The copies that were exchanged are the
  // hidden ones if the hidden cards changed places, or if no copy is in sight at all.
  return !sameCards(hiddenA, hiddenB) || without(allCards(a.zones).filter(isOfPair), hiddenA).length === 0;
}
