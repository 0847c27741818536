import { type Aircraft, type Alliance, type Card, listCards } from './card.js';
import { Violation } from './violation.js';

/** Three cards: one to three of a single aircraft, the others wild. */
export type Squadron = readonly Card[];

export const SQUADRON_SIZE = 3;

const POINTS_LAID = { fighter: 15, bomber: 30 };
const POINTS_IN_HAND = { fighter: -5, bomber: -10 };

/** The aircraft of a squadron. Throws if the cards are not one. */
export function aircraftOf(cards: Squadron): Aircraft {
  const aircraft = cards.find((card) => card.aircraft)?.aircraft;
  const isOfOneKind = cards.every((card) => !card.aircraft || card.aircraft === aircraft);
  if (aircraft && isOfOneKind && cards.length === SQUADRON_SIZE) return aircraft;
  throw new Violation(
    'contract',
    `[${listCards(cards)}] is not three cards of one aircraft, with up to two wild`,
  );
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
