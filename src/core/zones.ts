import type { GameDefinition } from './definition.js';
import { show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { without } from '../support/lists.js';
import { requireList, settled } from './validate.js';

/** The labels of the cards in each zone. */
export type Zones = Readonly<Record<string, readonly string[]>>;

export function labelOf(game: GameDefinition, card: unknown): string {
  // A hole in a zone is the engine's fault, to be reported as a card that came from nowhere.
  if (card === undefined || card === null) return String(card);
  const label: unknown = game.label ? game.label(card) : card;
  return typeof label === 'string' ? label : spell(game, label, card);
}

function spell(game: GameDefinition, label: unknown, card: unknown): string {
  if (typeof label === 'number') return String(label);
  if (!game.label && typeof label !== 'object') return show(label);
  throw new UsageError(
    game.label
      ? `'label' must give a string, not ${show(label)}, for the card ${show(card)}`
      : `cards such as ${show(card)} are objects: add label(card) to the game to name them`,
  );
}

export function labelsOf(game: GameDefinition, member: string, cards: readonly unknown[]): string[] {
  // Not `map`, which would skip a hole.
  const labels = new Array<string>(requireList(member, cards).length);
  for (let at = 0; at < cards.length; at++) labels[at] = labelOf(game, cards[at]);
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
  const changes: ZoneChange[] = [];
  for (const zone of Object.keys({ ...before, ...after })) {
    const [was, now] = differingStretch(before[zone] ?? [], after[zone] ?? []);
    if (was.length + now.length > 0)
      changes.push({ zone, lost: without(was, now), gained: without(now, was) });
  }
  return changes;
}

/** Two lists of cards, less the start and the end that they share. Most moves leave little. */
export function differingStretch(was: readonly string[], now: readonly string[]): [string[], string[]] {
  const shorter = Math.min(was.length, now.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && was[head] === now[head]) head++;
  while (head + tail < shorter && was[was.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
  return [was.slice(head, was.length - tail), now.slice(head, now.length - tail)];
}

/** The labels that left or entered a zone. */
export function cardsIn(changes: readonly ZoneChange[]): string[] {
  return [...new Set(changes.flatMap(({ lost, gained }) => [...lost, ...gained]))];
}
