import * as fc from 'fast-check';
import { decks as decksOf, somePicks } from '../../../testing/cards.js';
import { printedAs } from '../../../testing/laws.js';
import { HAND_SIZE } from '../battle.js';
import { AIRCRAFT, type Card, listCards, PACK } from '../card.js';
import { type Squadron, SQUADRON_SIZE } from '../squadron.js';

const WILDS = PACK.filter((card) => !card.aircraft);
const BOMBERS = AIRCRAFT.filter(({ role }) => role === 'bomber');
const MAX_BOMBERS = 6;

const printed = (cards: Card[]): Card[] => printedAs(cards, `[${listCards(cards)}]`);

/** All 100 cards, shuffled and listed top first. Shrinks toward pack order. */
export function decks(): fc.Arbitrary<Card[]> {
  return decksOf(PACK);
}

/** From 1 to 20 different cards, listed top first. */
export function stacks(): fc.Arbitrary<Card[]> {
  return somePicks(PACK, 1, 20).map(printed);
}

/** From 1 to `maxSize` different cards, rich in pairs, squadrons and wild cards. */
export function hands({ maxSize = 12 }: { maxSize?: number } = {}): fc.Arbitrary<Card[]> {
  if (!Number.isInteger(maxSize) || maxSize < 1 || maxSize > PACK.length) {
    throw new RangeError(`maxSize must be a whole number from 1 to ${PACK.length}, not ${maxSize}`);
  }
  const flight = fc
    .tuple(fc.noBias(fc.constantFrom(...AIRCRAFT)), fc.integer({ min: 1, max: SQUADRON_SIZE }))
    .map(([aircraft, count]) => PACK.filter((card) => card.aircraft === aircraft).slice(0, count));
  const flights = fc.array(flight, { minLength: 1, maxLength: Math.ceil(maxSize / 2), size: 'max' });
  const wilds = fc.oneof(somePicks(WILDS, 0, 2), somePicks(WILDS, 0, WILDS.length));
  return fc
    .tuple(flights, wilds)
    .map(([own, wild]) => printed([...new Set([...wild, ...own.flat()])].slice(0, maxSize)));
}

/** For each open squadron: its aircraft, and how many wild cards it would like. */
const bomberWishes = fc.array(fc.tuple(fc.noBias(fc.constantFrom(...BOMBERS)), fc.nat(2)), {
  maxLength: MAX_BOMBERS,
  size: 'max',
});

/** Takes the squadrons out of `left`. One that `left` cannot supply is dropped. */
function takeBombers(
  placements: readonly (readonly [(typeof BOMBERS)[number], number])[],
  left: Card[],
): Squadron[] {
  return placements.flatMap(([aircraft, wanted]) => {
    const own = left.filter((card) => card.aircraft === aircraft).slice(0, SQUADRON_SIZE - wanted);
    const squadron = [...own, ...left.filter((card) => !card.aircraft)].slice(0, SQUADRON_SIZE);
    if (own.length === 0 || squadron.length < SQUADRON_SIZE) return [];
    for (const card of squadron) left.splice(left.indexOf(card), 1);
    return [squadron];
  });
}

/** Up to six bomber squadrons, of both alliances, with no card twice. */
export function openBombers(): fc.Arbitrary<Squadron[]> {
  return bomberWishes
    .map((placements) => takeBombers(placements, [...PACK]))
    .map((bombers) => printedAs(bombers, describeSquadrons(bombers)));
}

function describeSquadrons(squadrons: readonly Squadron[]): string {
  return `[${squadrons.map((squadron) => `[${listCards(squadron)}]`).join(', ')}]`;
}

/** The start of a turn: the player's hand, and the arguments of `createTurn`. No card is in it twice. */
export interface TurnSetup {
  readonly hand: readonly Card[];
  readonly deck: readonly Card[];
  readonly stack: readonly Card[];
  readonly bombers: readonly Squadron[];
}

/** Consistent turns. The stack always has a card, and the deck is now and then empty. */
export function turns({ maxHand = HAND_SIZE + 4 }: { maxHand?: number } = {}): fc.Arbitrary<TurnSetup> {
  const pile = (least: number, most: number): fc.Arbitrary<number[]> =>
    fc.array(fc.noBias(fc.nat(PACK.length)), { minLength: least, maxLength: most });
  return fc
    .tuple(hands({ maxSize: maxHand }), pile(1, 5), bomberWishes, pile(0, 6))
    .map(([held, onStack, placements, onDeck]) => {
      // One card is kept back, so that the largest hand still leaves a stack.
      const hand = held.slice(0, PACK.length - 1);
      const left = PACK.filter((card) => !hand.includes(card));
      const take = (places: number[]): Card[] =>
        places.flatMap((place) => left.splice(place % Math.max(1, left.length), 1));
      const [stack, bombers, deck] = [take(onStack), takeBombers(placements, left), take(onDeck)];
      const text = `hand [${listCards(hand)}], deck [${listCards(deck)}], stack [${listCards(stack)}], bombers ${describeSquadrons(bombers)}`;
      return printedAs({ hand, deck, stack, bombers }, text);
    });
}
