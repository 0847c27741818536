import { show } from '../../support/errors.js';
import type { Card } from './card.js';
import { Violation } from './violation.js';

/** The face-up pile. */
export class Stack {
  readonly #cards: Card[];

  /** From cards listed top first. */
  constructor(cards: readonly Card[] = []) {
    this.#cards = [...cards];
  }

  /** Puts a card on top. */
  add(card: Card): void {
    this.#cards.unshift(card);
  }

  /** Takes one or more cards off the top, and gives them top first. */
  take(count: number): Card[] {
    if (Number.isInteger(count) && count >= 1 && count <= this.size()) return this.#cards.splice(0, count);
    throw new Violation('contract', `cannot take ${show(count)} cards from a stack of ${this.size()}`);
  }

  size(): number {
    return this.#cards.length;
  }

  /** A copy, top first. */
  cards(): Card[] {
    return [...this.#cards];
  }
}
