import type { Chance } from '../../core/chance.js';
import { show } from '../../core/errors.js';
import { type Card, PACK, requireCard } from './card.js';

const MAX_PACKS = 100;
const PACK_FROM_BOTTOM = PACK.toReversed();

/** A pile of cards. Position 0 is the top. */
export class Deck {
  // Bottom first, so that drawing and adding move no other card.
  #cards: Card[];

  /** From a number of packs in pack order, or from cards listed top first. */
  constructor(from: number | readonly Card[] = 1) {
    if (Array.isArray(from)) {
      this.#cards = from.map(requireCard).reverse();
      return;
    }
    const packs = from as number;
    if (!Number.isInteger(packs) || packs < 1 || packs > MAX_PACKS) {
      throw new RangeError(`packs must be a whole number from 1 to ${MAX_PACKS}, not ${show(packs)}`);
    }
    this.#cards = PACK_FROM_BOTTOM.slice();
    for (let pack = 1; pack < packs; pack++) this.#cards.push(...PACK_FROM_BOTTOM);
  }

  shuffle(chance: Chance): void {
    // Shuffled top first, so that a recorded order reads in the order of the deal.
    this.#cards = chance.shuffle(this.cards()).reverse();
  }

  /** Takes the top card. */
  draw(): Card {
    const card = this.#cards.pop();
    if (card === undefined) throw new RangeError('cannot draw from an empty deck');
    return card;
  }

  size(): number {
    return this.#cards.length;
  }

  /** Puts a card on top. */
  add(card: Card): void {
    this.#cards.push(requireCard(card));
  }

  isEmpty(): boolean {
    return this.#cards.length === 0;
  }

  peek(position = 0): Card {
    const card = Number.isInteger(position) && this.#cards[this.#cards.length - 1 - position];
    if (!card) throw new RangeError(`no card at position ${show(position)} of a deck of ${this.size()}`);
    return card;
  }

  /** A copy, top first. */
  cards(): Card[] {
    return this.#cards.toReversed();
  }
}
