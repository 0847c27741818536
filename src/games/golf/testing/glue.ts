import assert from 'node:assert/strict';
import { type Card, parseCard } from '../card.js';

/** How to get between cardcheck's cards and yours. */
export interface CardGlue<YourCard> {
  /** Your card for a label such as `10H`, `AS` or `Jk`. */
  card(label: string): YourCard;
  /** Any text that `parseCard` reads. The default is `String`. */
  label?(card: YourCard): string;
}

export function labelOf<YourCard>(glue: CardGlue<YourCard>, card: YourCard): string {
  assert.ok(card !== undefined && card !== null, `got ${String(card)} where a card was due`);
  return String(parseCard(glue.label?.(card) ?? String(card)));
}

export function yours<YourCard>(glue: CardGlue<YourCard>, cards: readonly Card[]): YourCard[] {
  return cards.map((card) => glue.card(String(card)));
}
