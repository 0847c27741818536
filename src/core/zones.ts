import type { GameDefinition } from './definition.js';
import { show, UsageError } from './errors.js';
import { isRecord } from './json.js';
import { without } from './lists.js';
import { requireList, settled } from './validate.js';

/** The labels of the cards in each zone. */
export type Zones = Readonly<Record<string, readonly string[]>>;

export function labelOf(game: GameDefinition, card: unknown): string {
  // A hole in a zone is the engine's fault, to be reported as a card that came from nowhere.
  if (card === undefined || card === null) return String(card);
  if (game.label) {
    const label: unknown = game.label(card);
    if (typeof label === 'string') return label;
    if (typeof label === 'number') return String(label);
    throw new UsageError(`'label' must give a string, not ${show(label)}, for the card ${show(card)}`);
  }
  if (typeof card === 'string') return card;
  if (typeof card !== 'object') return show(card);
  throw new UsageError(`cards such as ${show(card)} are objects: add label(card) to the game to name them`);
}

export function labelsOf(game: GameDefinition, member: string, cards: readonly unknown[]): string[] {
  const labels: string[] = [];
  for (const card of requireList(member, cards)) labels.push(labelOf(game, card));
  return labels;
}

export function zonesOf(game: GameDefinition, state: unknown): Zones {
  const cards = game.zones ? settled('zones', game.zones(state)) : {};
  if (!isRecord(cards)) throw new UsageError(`'zones' must give an object of arrays, not ${show(cards)}`);
  const zones: Record<string, string[]> = {};
  for (const zone in cards) zones[zone] = labelsOf(game, `zones.${zone}`, cards[zone]!);
  return zones;
}

export function allCards(zones: Zones): string[] {
  return ([] as string[]).concat(...Object.values(zones));
}

export function sameCards(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((card, at) => card === b[at]);
}

/** A zone whose cards, or their order, changed. */
export interface ZoneChange {
  readonly zone: string;
  readonly lost: readonly string[];
  readonly gained: readonly string[];
}

export function changesBetween(before: Zones, after: Zones): ZoneChange[] {
  return Object.keys({ ...before, ...after }).flatMap((zone) => {
    const [was, now] = [before[zone] ?? [], after[zone] ?? []];
    return sameCards(was, now) ? [] : [{ zone, lost: without(was, now), gained: without(now, was) }];
  });
}

/** The labels that left or entered a zone. */
export function cardsIn(changes: readonly ZoneChange[]): string[] {
  return [...new Set(changes.flatMap(({ lost, gained }) => [...lost, ...gained]))];
}
