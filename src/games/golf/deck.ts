import { type Chance, requireChance } from '../../support/chance.js';
import { show } from '../../support/errors.js';
import { type Card, noCardAt, PACK, requireCard } from './card.js';

const MAX_PACKS = 100;
const PACK_FROM_BOTTOM = [...PACK].reverse();

/** A pile of cards. Position 0 is the top. */
export class Deck {
  // Bottom first, so that drawing and adding move no other card.
  #cards: Card[] = [];

  /** From a number of packs in pack order, or from cards listed top first. */
  constructor(from: number | readonly Card[] = 1) {
    if (Array.isArray(from)) {
      for (let at = from.length - 1; at >= 0; at--) this.add(from[at] as Card);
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
    this.#cards = requireChance(chance).shuffle(this.#cards);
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
    const card = typeof position === 'number' ? this.#cards[this.#cards.length - 1 - position] : undefined;
    if (card === undefined) throw noCardAt(position, 'deck', this.size());
    return card;
  }

  /** A copy, top first. */
  cards(): Card[] {
    return this.#cards.toReversed();
  }
}
