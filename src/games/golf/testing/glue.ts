import assert from 'node:assert/strict';
import * as fc from 'fast-check';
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

/** Says what was asked and both answers, on one line. */
export function expectSame(what: string, actual: unknown, expected: unknown): void {
  // By ===, so that -0 passes for 0.
  assert.ok(actual === expected, `${what} gave ${String(actual)}, not ${String(expected)}`);
}

const MIN_COMMANDS = 50;

/** From 50 to 100 commands, which can shrink to none: `minLength` counts slots, and a slot can be emptied. */
export function sequences<Command>(command: fc.Arbitrary<Command>): fc.Arbitrary<Command[]> {
  // `freq` is how rarely a slot starts out empty.
  const slot = fc.option(command, { freq: Number.MAX_SAFE_INTEGER, nil: undefined });
  const slots = fc.array(slot, { minLength: MIN_COMMANDS, maxLength: 2 * MIN_COMMANDS, size: 'max' });
  return fc.noBias(slots).map((commands) => commands.filter((each) => each !== undefined));
}
