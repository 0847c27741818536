import { sum } from '../../support/lists.js';
import type { Card } from './card.js';
import { pointsInHand } from './squadron.js';
import { Violation } from './violation.js';

/** The cards that a player holds, in the order that they came. */
export class Hand {
  readonly #cards: Card[];

  constructor(cards: readonly Card[] = []) {
    this.#cards = [...cards];
  }

  add(cards: readonly Card[]): void {
    for (const card of cards) this.#cards.push(card);
  }

  /** Removes all of the cards or, if one is missing or named twice, none. */
  remove(cards: readonly Card[]): void {
    for (let at = 0; at < cards.length; at++) {
      const card = cards[at]!;
      if (!this.#cards.includes(card)) throw new Violation('cheating', `${card.label} is not in the hand`);
      if (cards.indexOf(card) !== at) throw new Violation('cheating', `${card.label} is used twice`);
    }
    for (const card of cards) this.#cards.splice(this.#cards.indexOf(card), 1);
  }

  size(): number {
    return this.#cards.length;
  }

  /** What the cards cost if the battle ends now: never above 0. */
  score(): number {
    return sum(this.#cards.map(pointsInHand));
  }

  /** A copy. */
  cards(): Card[] {
    return this.#cards.slice();
  }
}
