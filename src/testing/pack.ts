import { show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';

/** How to read your cards. */
export interface CardReading<Card> {
  /** Tells cards apart, and prints them. The default is the card's own `toString`, or else its fields. */
  readonly label?: (card: Card) => string;
}

export function requirePack<Card>(pack: readonly Card[]): readonly Card[] {
  const given: unknown = pack;
  if (Array.isArray(given) && pack.length > 0) return [...pack];
  throw new UsageError(`the pack must be an array of your cards, not ${show(pack)}`);
}

export function labeller<Card>({ label }: CardReading<Card>): (card: Card) => string {
  return label ?? plainLabel;
}

function plainLabel(card: unknown): string {
  const hasText =
    !isRecord(card) || (card.toString !== undefined && card.toString !== Object.prototype.toString);
  return hasText ? String(card) : show(card);
}

/** One card for each label. Laws would hold of any deck if they could not tell the cards apart. */
export function distinctCards<Card>(pack: readonly Card[], label: (card: Card) => string): Map<string, Card> {
  const cards = new Map(pack.map((card) => [label(card), card]));
  if (cards.size > 1) return cards;
  throw new UsageError(
    `every card of the pack reads as ${label(pack[0]!)}; give a label(card) that tells them apart`,
  );
}

export function showCards<Card>(cards: Iterable<Card>, reading: CardReading<Card>): string {
  const label = labeller(reading);
  const labels = Array.from(cards, (card) => label(card));
  return `[${labels.join(labels.some((each) => each.includes(' ')) ? ', ' : ' ')}]`;
}
