import type { Definition } from './definition.js';
import { requireList } from './validate.js';
import { type Cards, labelOf, type Zones } from './zones.js';

/** One zone as it last stood: the engine's own cards, and their labels. */
interface Pile {
  readonly name: string;
  cards: readonly unknown[];
  labels: readonly string[];
}

/**
 * Follows the cards of one game by identity, and labels only those that have moved. A zone that did not change
 * keeps its array of labels, so the positions of a log share all but what each move changed.
 */
export class ZoneTracker {
  /** How many cards the zones hold. */
  size = 0;
  #piles: Pile[] = [];
  #zones: Zones = {};
  /** By card. It is made only for a game that is asked about cards outside `zones`. */
  #labels: Map<unknown, string> | undefined;

  constructor(private readonly game: Definition) {}

  follow(given: Cards): Zones {
    if (!this.#hasSameNames(given)) this.#rename(given);
    let changed: Record<string, readonly string[]> | undefined;
    let at = 0;
    for (const name in given) {
      const pile = this.#piles[at++]!;
      const cards = given[name]!;
      if (this.#update(pile, Array.isArray(cards) ? cards : requireList(`zones.${name}`, cards)))
        (changed ??= { ...this.#zones })[name] = pile.labels;
    }
    return (this.#zones = changed ?? this.#zones);
  }

  /** Has every card labelled again, which shows one that has changed where it lies. */
  forget(): void {
    this.#piles = [];
    this.#zones = {};
    this.#labels = undefined;
    this.size = 0;
  }

  labelsOf(cards: readonly unknown[]): string[] {
    if (this.game.label && !this.#labels) {
      this.#labels = new Map();
      for (const { cards: held, labels } of this.#piles)
        for (let at = 0; at < held.length; at++) this.#labels.set(held[at], labels[at]!);
    }
    const labels = new Array<string>(cards.length);
    for (let at = 0; at < cards.length; at++)
      labels[at] = this.#labels?.get(cards[at]) ?? this.#label(cards[at]);
    return labels;
  }

  #label(card: unknown): string {
    const label = labelOf(this.game, card);
    this.#labels?.set(card, label);
    return label;
  }

  #hasSameNames(given: Cards): boolean {
    let at = 0;
    for (const name in given) if (name !== this.#piles[at++]?.name) return false;
    return at === this.#piles.length;
  }

  #rename(given: Cards): void {
    const old = this.#piles;
    this.#piles = [];
    for (const name in given)
      this.#piles.push(old.find((pile) => pile.name === name) ?? { name, cards: [], labels: [] });
    this.#zones = Object.fromEntries(this.#piles.map(({ name, labels }) => [name, labels]));
    this.size = this.#piles.reduce((size, { cards }) => size + cards.length, 0);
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
    for (let at = head; at < end; at++) labels[at] = this.#label(now[at]);
    for (let at = end; at < now.length; at++) labels[at] = old[at + shift]!;
    pile.cards = now.slice();
    pile.labels = labels;
    this.size -= shift;
    return true;
  }
}
