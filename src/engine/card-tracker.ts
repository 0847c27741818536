import { requireList } from './answers.js';
import { type Cards, emptyZones, labelOf, type Zones } from './cards.js';
import type { Definition } from './definition.js';

/** An engine may make its cards anew at each call, so only so many are known by identity. */
const MAX_KNOWN = 4000;
/** Beyond this many labels, searching one list for each of the other's is slower than counting them. */
const FEW = 12;

/** The zones of one position, as lists. They are quicker to make and to read than an object with a key for each. */
export interface Piles {
  /** The same array for as long as the game has the same zones. */
  readonly names: readonly string[];
  /** A zone that did not change keeps its array, so the positions of a game share all but what each move changed. */
  readonly labels: readonly (readonly string[])[];
  /** It stays the same while cards are only seen to change place. If it changes, they have to be counted. */
  readonly census: number;
}

export function zonesOfPiles({ names, labels }: Piles): Zones {
  const zones = emptyZones();
  for (let at = 0; at < names.length; at++) zones[names[at]!] = labels[at]!;
  return zones;
}

/** Follows the cards of one game by identity, and labels only those that have moved. */
export class CardTracker {
  /** How many cards the zones hold. */
  size = 0;
  #piles: Piles = { names: [], labels: [], census: 0 };
  /** The engine's own cards, as they last lay in each zone. */
  #cards: unknown[][] = [];
  /** By card. It is made only for a game that is asked about cards outside `zones`. */
  #labels: Map<unknown, string> | undefined;
  /** The labels that have been seen to leave a place, and to come to one, since the last position. */
  #left: string[] = [];
  #came: string[] = [];

  constructor(private readonly game: Definition) {}

  /** If it `relabels`, every card is labelled again, which shows one that has changed where it lies. */
  follow(given: Cards, relabels: boolean): Piles {
    const { names, labels: before, census } = this.#piles;
    let labels: (readonly string[])[] | undefined;
    let at = 0;
    for (const name in given) {
      if (name !== names[at]) return this.#followRenamed(given, relabels);
      const listed = given[name]!;
      const cards = Array.isArray(listed) ? listed : requireList(`zones.${name}`, listed);
      const old = before[at]!;
      const now = relabels ? this.#relabel(this.#cards[at]!, old, cards) : this.#update(at, old, cards);
      if (now !== old) (labels ??= before.slice())[at] = now;
      at++;
    }
    if (at < names.length) return this.#followRenamed(given, relabels);
    if (!labels) return this.#piles;
    const isRearranged = !relabels && areFewAndAlike(this.#left, this.#came);
    // Popping keeps an array's room, which setting its length does not.
    while (this.#left.length > 0) this.#left.pop();
    while (this.#came.length > 0) this.#came.pop();
    return (this.#piles = { names, labels, census: isRearranged ? census : census + 1 });
  }

  labelsOf(cards: readonly unknown[]): string[] {
    if (this.game.label && (!this.#labels || this.#labels.size > MAX_KNOWN)) {
      this.#labels = new Map();
      for (const [zone, held] of this.#cards.entries())
        for (let at = 0; at < held.length; at++) this.#labels.set(held[at], this.#piles.labels[zone]![at]!);
    }
    const known = this.#labels;
    const labels = new Array<string>(cards.length);
    for (let at = 0; at < cards.length; at++) labels[at] = known?.get(cards[at]) ?? this.#label(cards[at]);
    return labels;
  }

  #label(card: unknown): string {
    const label = labelOf(this.game, card);
    this.#labels?.set(card, label);
    return label;
  }

  /** The game has other zones than it had, so all are read afresh. */
  #followRenamed(given: Cards, relabels: boolean): Piles {
    const names: string[] = [];
    for (const name in given) names.push(name);
    this.#piles = { names, labels: names.map(() => []), census: this.#piles.census + 1 };
    this.#cards = names.map(() => []);
    this.size = 0;
    return this.follow(given, relabels);
  }

  #relabel(was: unknown[], old: readonly string[], now: readonly unknown[]): readonly string[] {
    const labels = new Array<string>(now.length);
    let isChanged = now.length !== old.length;
    for (let at = 0; at < now.length; at++) {
      const label = labelOf(this.game, now[at]);
      labels[at] = label;
      if (label !== old[at] || now[at] !== was[at]) this.#labels?.set(now[at], label);
      isChanged ||= label !== old[at];
      was[at] = now[at];
    }
    was.length = now.length;
    this.size += now.length - old.length;
    return isChanged ? labels : old;
  }

  // Not `sharedHead`: V8 compares cards several times as fast in a loop that never sees labels.
  #update(zone: number, old: readonly string[], now: readonly unknown[]): readonly string[] {
    const was = this.#cards[zone]!;
    const shift = was.length - now.length;
    const shorter = shift > 0 ? now.length : was.length;
    let head = 0;
    while (head < shorter && was[head] === now[head]) head++;
    if (shift === 0 && head === shorter) return old;
    let end = now.length;
    while (end > head && end + shift > head && was[end + shift - 1] === now[end - 1]) end--;
    if (shift !== 0) this.#cards[zone] = now.slice();
    else for (let at = head; at < end; at++) was[at] = now[at];
    const came = this.#came.length;
    for (let at = head; at < end + shift; at++) this.#left.push(old[at]!);
    for (let at = head; at < end; at++) this.#came.push(this.#label(now[at]));
    // V8 copies whole stretches of an array much faster than a loop does.
    const labels = shift > 0 ? old.toSpliced(head, shift) : old.slice();
    for (let at = head; at < end; at++) labels[at] = this.#came[came + at - head]!;
    if (shift < 0) for (let at = end; at < now.length; at++) labels[at] = old[at + shift]!;
    this.size -= shift;
    return labels;
  }
}

/** It uses up `others`. */
function areFewAndAlike(labels: readonly string[], others: string[]): boolean {
  if (labels.length !== others.length || labels.length > FEW) return false;
  for (const label of labels) {
    const at = others.indexOf(label);
    if (at < 0) return false;
    others[at] = others[others.length - 1]!;
    others.pop();
  }
  return true;
}
