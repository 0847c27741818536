import * as fc from 'fast-check';
import { requireWhole, show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { range } from '../support/lists.js';
import { printedAs } from './laws.js';

/** What makes cards a set or a run. The defaults read `rank` and `suit` fields, or text such as `10H`. */
export interface MeldReading<Card> extends CardReading<Card> {
  /** Cards of one rank make a set. Ranks follow each other in the order in which the pack first has them. */
  readonly rank?: (card: Card) => unknown;
  /** Cards of one suit, whose ranks follow each other, make a run. */
  readonly suit?: (card: Card) => unknown;
}

/** A whole pack, dealt. */
export interface Deal<Card> {
  readonly hands: Card[][];
  /** The cards that are left, shuffled. */
  readonly stock: Card[];
}

/** How a card goes with the one before it. `again` repeats the last tie, so that melds grow past pairs. */
const TIES = ['none', 'set', 'run', 'again', 'again'] as const;
const DEFAULT_MAX_SIZE = 13;

/** The choices for one card of a hand. All zeros take the pack's next card, and put it last. */
interface Slot {
  readonly tie: (typeof TIES)[number];
  readonly pick: number;
  readonly fromEnd: number;
}

/** The whole pack, shuffled. Shrinks toward pack order. */
export function decks<Card>(pack: readonly Card[], reading: CardReading<Card> = {}): fc.Arbitrary<Card[]> {
  return picks(requirePack(pack)).map((cards) => printedAs(cards, showCards(cards, reading)));
}

/** Hands that the pack could give, rich in sets and runs. Shrinks toward fewer cards, and the pack's first. */
export function hands<Card>(
  pack: readonly Card[],
  options: MeldReading<Card> & { size?: number; minSize?: number; maxSize?: number } = {},
): fc.Arbitrary<Card[]> {
  const cards = requirePack(pack);
  const { size, minSize = size ?? 0 } = options;
  const least = requireWhole(size === undefined ? 'minSize' : 'size', minSize, 0, cards.length);
  const { maxSize = size ?? Math.min(Math.max(DEFAULT_MAX_SIZE, least), cards.length) } = options;
  const take = handTaker(cards, options);
  return slots(cards.length, least, requireWhole('maxSize', maxSize, least, cards.length)).map((chosen) => {
    const hand = take(chosen, range(cards.length));
    return printedAs(hand, showCards(hand, options));
  });
}

/** The whole pack as hands that are rich in sets and runs, and a stock. Shrinks toward pack order. */
export function deals<Card>(
  pack: readonly Card[],
  options: MeldReading<Card> & { players: number; size: number },
): fc.Arbitrary<Deal<Card>> {
  const cards = requirePack(pack);
  const players = requireWhole('players', options?.players, 1, cards.length);
  const size = requireWhole('size', options.size, 0, Math.floor(cards.length / players));
  const take = handTaker(cards, options);
  const choices = fc.tuple(...range(players).map(() => slots(cards.length, size, size)));
  return fc.tuple(choices, picks(range(cards.length - players * size))).map(([chosen, order]) => {
    const left = range(cards.length);
    const dealt = chosen.map((own) => take(own, left));
    const stock = order.map((at) => cards[left[at]!]!);
    const shown = dealt.map((hand) => showCards(hand, options));
    return printedAs({ hands: dealt, stock }, `hands ${shown.join(' ')}, stock ${showCards(stock, options)}`);
  });
}

function slots(packSize: number, minLength: number, maxLength: number): fc.Arbitrary<Slot[]> {
  const slot = fc.record({
    tie: fc.constantFrom(...TIES),
    pick: fc.nat(packSize - 1),
    fromEnd: fc.nat(maxLength),
  });
  return fc.array(fc.noBias(slot), { minLength, maxLength, size: 'max' });
}

/** Gives a function that takes a hand out of `left`, which lists places in the pack, since cards may repeat. */
function handTaker<Card>(
  pack: readonly Card[],
  { rank = rankOf, suit = suitOf }: MeldReading<Card>,
): (chosen: readonly Slot[], left: number[]) => Card[] {
  const rankOrder = [...new Set(pack.map((card) => rank(card)))];
  const ranks = pack.map((card) => rankOrder.indexOf(rank(card)));
  const suits = pack.map((card) => suit(card));
  // A run goes round the corner, because that is where code for runs goes wrong.
  const follows = (card: number, last: number): boolean =>
    suits[card] === suits[last] && ranks[card] === (ranks[last]! + 1) % rankOrder.length;

  return (chosen, left) => {
    const hand: Card[] = [];
    let last: number | undefined;
    let tie: Slot['tie'] = 'none';
    const isTied = (card: number): boolean =>
      last !== undefined &&
      (tie === 'set' ? ranks[card] === ranks[last] : tie === 'run' && follows(card, last));
    for (const slot of chosen) {
      if (slot.tie !== 'again') tie = slot.tie;
      const tied = left.filter(isTied);
      const choice = tied.length > 0 ? tied : left;
      last = choice[slot.pick % choice.length]!;
      left.splice(left.indexOf(last), 1);
      hand.splice(hand.length - (slot.fromEnd % (hand.length + 1)), 0, pack[last]!);
    }
    return hand;
  };
}

/** A card that shows no rank is a rank of its own, so that its copies are a set and its neighbours a run. */
function rankOf(card: unknown): unknown {
  if (typeof card === 'string') return card.slice(0, -1) || card;
  return isRecord(card) ? (card.rank ?? card) : card;
}

function suitOf(card: unknown): unknown {
  if (typeof card === 'string') return card.slice(1).at(-1);
  return isRecord(card) ? card.suit : undefined;
}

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

/**
 * `count` of the items, in random order. Each pick is a place among the items that are left and shrinks
 * toward 0, so the whole shrinks toward the items' own order. A full `shuffledSubarray` does not shrink.
 */
export function picks<T>(items: readonly T[], count = items.length): fc.Arbitrary<T[]> {
  const places = range(count).map((taken) => fc.noBias(fc.nat(items.length - 1 - taken)));
  return fc.tuple(...places).map((chosen) => {
    const left = [...items];
    return chosen.map((place) => left.splice(place, 1)[0]!);
  });
}

/** From `least` to `most` of the items. Shrinks toward fewer, and toward the items' own order. */
export function somePicks<T>(items: readonly T[], least: number, most: number): fc.Arbitrary<T[]> {
  return fc
    .array(fc.nat(items.length - 1), { minLength: least, maxLength: most, size: 'max' })
    .map((chosen) => {
      const left = [...items];
      return chosen.map((place) => left.splice(place % left.length, 1)[0]!);
    });
}
