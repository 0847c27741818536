import { requireList } from './answers.js';
import type { Definition } from './definition.js';
import { type Cards, emptyZones, labelOf, type Zones } from './zones.js';

/** An engine may make its cards anew at each call, so only so many are known by identity. */
const MAX_KNOWN = 4000;

/** One zone as it last stood: the engine's own cards, and their labels. */
interface Pile {
  readonly name: string;
  readonly cards: unknown[];
  labels: readonly string[];
}

/**
 * Follows the cards of one game by identity, and labels only those that have moved. A zone that did not change
 * keeps its array of labels, so the positions of a log share all but what each move changed.
 */
export class ZoneTracker {
  /** How many cards the zones hold. */
  size = 0;
  /** The zones before the last `follow`, if all that it saw was a few of their cards changing place. */
  rearranged: Zones | undefined;
  #piles: Pile[] = [];
  #zones: Zones = emptyZones();
  /** By card. It is made only for a game that is asked about cards outside `zones`. */
  #labels: Map<unknown, string> | undefined;
  /** The labels that the last `follow` saw leave a place, and come to one. */
  #left: string[] = [];
  #came: string[] = [];

  constructor(private readonly game: Definition) {}

  /** If it `relabels`, every card is labelled again, which shows one that has changed where it lies. */
  follow(given: Cards, relabels = false): Zones {
    const before = this.#zones;
    const zones = emptyZones();
    let isChanged = false;
    let at = 0;
    this.#left = [];
    this.#came = [];
    for (const name in given) {
      const pile = this.#piles[at++];
      if (name !== pile?.name) return this.#followRenamed(given, relabels);
      const listed = given[name]!;
      const cards = Array.isArray(listed) ? listed : requireList(`zones.${name}`, listed);
      if (relabels ? this.#relabel(pile, cards) : this.#update(pile, cards)) isChanged = true;
      zones[name] = pile.labels;
    }
    if (at < this.#piles.length) return this.#followRenamed(given, relabels);
    this.rearranged = !relabels && areFewAndAlike(this.#left, this.#came) ? before : undefined;
    return (this.#zones = isChanged ? zones : before);
  }

  labelsOf(cards: readonly unknown[]): string[] {
    if (this.game.label && (!this.#labels || this.#labels.size > MAX_KNOWN)) {
      this.#labels = new Map();
      for (const { cards: held, labels } of this.#piles)
        for (let at = 0; at < held.length; at++) this.#labels.set(held[at], labels[at]!);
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

  #followRenamed(given: Cards, relabels: boolean): Zones {
    const old = this.#piles;
    const zones = emptyZones();
    this.#piles = [];
    this.size = 0;
    for (const name in given) {
      const pile = old.find((each) => each.name === name) ?? { name, cards: [], labels: [] };
      this.#piles.push(pile);
      this.size += pile.cards.length;
      zones[name] = pile.labels;
    }
    this.#zones = zones;
    this.follow(given, relabels);
    this.rearranged = undefined;
    return this.#zones;
  }

  #relabel(pile: Pile, now: readonly unknown[]): boolean {
    const { cards, labels: old } = pile;
    const labels = new Array<string>(now.length);
    let isChanged = now.length !== old.length;
    for (let at = 0; at < now.length; at++) {
      const label = labelOf(this.game, now[at]);
      labels[at] = label;
      if (label !== old[at] || now[at] !== cards[at]) this.#labels?.set(now[at], label);
      isChanged ||= label !== old[at];
      cards[at] = now[at];
    }
    cards.length = now.length;
    this.size += now.length - old.length;
    if (isChanged) pile.labels = labels;
    return isChanged;
  }

  // Not `sharedHead`: V8 compares cards several times as fast in a loop that never sees labels.
  #update(pile: Pile, now: readonly unknown[]): boolean {
    const { cards: was, labels: old } = pile;
    const shift = was.length - now.length;
    const shorter = shift > 0 ? now.length : was.length;
    let head = 0;
    while (head < shorter && was[head] === now[head]) head++;
    if (shift === 0 && head === shorter) return false;
    let end = now.length;
    while (end > head && end + shift > head && was[end + shift - 1] === now[end - 1]) end--;
    const labels = new Array<string>(now.length);
    for (let at = 0; at < head; at++) labels[at] = old[at]!;
    for (let at = head; at < end + shift; at++) this.#left.push(old[at]!);
    for (let at = head; at < end; at++) this.#came.push((labels[at] = this.#label(now[at])));
    for (let at = end; at < now.length; at++) labels[at] = old[at + shift]!;
    for (let at = head; at < now.length; at++) was[at] = now[at];
    while (was.length > now.length) was.pop();
    pile.labels = labels;
    this.size -= shift;
    return true;
  }
}

/** Beyond this many labels, searching one list for each of the other's is slower than counting them. */
const FEW = 12;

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
