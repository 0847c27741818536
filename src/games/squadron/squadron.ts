import { type Aircraft, type Alliance, type Card, listCards } from './card.js';
import { Violation } from './violation.js';

/** Three cards: one to three of a single aircraft, the others wild. */
export type Squadron = readonly Card[];

export const SQUADRON_SIZE = 3;

const POINTS_LAID = { fighter: 15, bomber: 30 };
const POINTS_IN_HAND = { fighter: -5, bomber: -10 };
const NO_CARDS: readonly Card[] = [];

/** The aircraft of a squadron. Throws if the cards are not one. */
export function aircraftOf(cards: Squadron): Aircraft {
  // By index: squadrons on the table are frozen, and V8's array methods are slow on those.
  const aircraft =
    cards.length === SQUADRON_SIZE && (cards[0]!.aircraft ?? cards[1]!.aircraft ?? cards[2]!.aircraft);
  if (aircraft && fits(cards[1]!, aircraft) && fits(cards[2]!, aircraft)) return aircraft;
  throw new Violation(
    'contract',
    `[${listCards(cards)}] is not three cards of one aircraft, with up to two wild`,
  );
}

function fits(card: Card, aircraft: Aircraft): boolean {
  return !card.aircraft || card.aircraft === aircraft;
}

export function isTargetOf(alliance: Alliance, bombers: Squadron): boolean {
  return aircraftOf(bombers).alliance !== alliance;
}

export function pointsLaid({ role }: Aircraft): number {
  return POINTS_LAID[role];
}

export function pointsInHand({ aircraft }: Card): number {
  return aircraft ? POINTS_IN_HAND[aircraft.role] : 0;
}

/** The cards that could go into a squadron. Most turns have none, and this finds that out quickly. */
export function layable(hand: readonly Card[]): readonly Card[] {
  // Each has a bit for every one of the 31 aircraft that is held at least so often.
  let once = 0;
  let twice = 0;
  let thrice = 0;
  let wilds = 0;
  for (let at = 0; at < hand.length; at++) {
    const { aircraft } = hand[at]!;
    const bit = aircraft ? 1 << aircraft.index : 0;
    thrice |= twice & bit;
    twice |= once & bit;
    once |= bit;
    if (!aircraft) wilds++;
  }
  const enough = wilds === 0 ? thrice : wilds === 1 ? twice : once;
  if (enough === 0) return NO_CARDS;
  return hand.filter(({ aircraft }) => !aircraft || enough & (1 << aircraft.index));
}

/** Adds the bombers among some squadrons on the table to a list. It goes by index, as `aircraftOf` does. */
export function addBombers(laid: readonly Squadron[], bombers: Squadron[]): void {
  for (let at = 0; at < laid.length; at++)
    if (aircraftOf(laid[at]!).role === 'bomber') bombers.push(laid[at]!);
}

/** A hand's cards by aircraft, and its wild cards, each in the hand's order. */
export function sortOut(hand: readonly Card[]): { flights: Map<Aircraft, Card[]>; wilds: Card[] } {
  const flights = new Map<Aircraft, Card[]>();
  const wilds: Card[] = [];
  for (const card of hand) {
    const pile = card.aircraft ? flights.get(card.aircraft) : wilds;
    if (pile) pile.push(card);
    else flights.set(card.aircraft!, [card]);
  }
  return { flights, wilds };
}
