import { type Chance, requireChance } from '../../core/chance.js';
import { type Card, PACK } from './card.js';

/** The face-down pile. */
export class Deck {
  #cards: Card[];

  /** From cards listed top first. The default is all 100, in pack order. */
  constructor(cards: readonly Card[] = PACK) {
    this.#cards = [...cards];
  }

  shuffle(chance: Chance): void {
    this.#cards = requireChance(chance).shuffle(this.#cards);
  }

  /** Takes the top card. */
  draw(): Card {
    const card = this.#cards.shift();
    if (card === undefined) throw new RangeError('cannot draw from an empty deck');
    return card;
  }

  size(): number {
    return this.#cards.length;
  }

  isEmpty(): boolean {
    return this.#cards.length === 0;
  }

  /** A copy, top first. */
  cards(): Card[] {
    return [...this.#cards];
  }
}
