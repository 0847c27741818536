import type { Card } from './card.js';
import type { Deck } from './deck.js';
import type { Stack } from './stack.js';
import { Violation } from './violation.js';

/** Where a turn's cards were taken from. */
export type From = { readonly kind: 'deck' } | { readonly kind: 'stack'; readonly count: number };

export const SECOND_TAKE = 'a turn has exactly one take, and this is a second';
export const NO_TAKE = 'a turn starts with a take, and there was none';

export function takeCards(from: From, deck: Deck, stack: Stack): Card[] {
  if (from.kind === 'stack') return stack.take(from.count);
  if (deck.isEmpty()) throw new Violation('contract', 'cannot take from the empty deck');
  return [deck.draw()];
}
