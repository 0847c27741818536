import { type Chance, requireChance } from '../../support/chance.js';
import { show } from '../../support/errors.js';
import { type Card, PACK } from './card.js';
import { Violation } from './violation.js';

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
    return this.#cards.slice();
  }
}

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
    return this.#cards.slice();
  }
}

/** Where a turn's cards were taken from. */
export type From = { readonly kind: 'deck' } | { readonly kind: 'stack'; readonly count: number };

export const SECOND_TAKE = 'a turn has exactly one take, and this is a second';
export const NO_TAKE = 'a turn starts with a take, and there was none';

export function takeCards(from: From, deck: Deck, stack: Stack): Card[] {
  if (from.kind === 'stack') return stack.take(from.count);
  if (deck.isEmpty()) throw new Violation('contract', 'cannot take from the empty deck');
  return [deck.draw()];
}
