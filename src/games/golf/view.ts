import type { Card } from './card.js';
import type { Game, Phase } from './game.js';
import type { Hand } from './hand.js';
import type { Match } from './scoring.js';

/** A grid as it lies on the table: null is a face-down card. */
export type OpenGrid = readonly (Card | null)[];

/** What one seat can see. */
export interface GolfView {
  readonly seat: number;
  readonly phase: Phase;
  /** One for each seat. */
  readonly grids: readonly OpenGrid[];
  /** Top first. Everyone saw each of them go down. */
  readonly discards: readonly Card[];
  /** The drawn card, if there is one and this seat saw it. */
  readonly held: Card | null;
  readonly deckSize: number;
  readonly packs: number;
  readonly match: Match;
}

export function openGrid(hand: Hand): OpenGrid {
  const grid: (Card | null)[] = hand.cards();
  for (const position of hand.positions('down')) grid[position] = null;
  return grid;
}

export function viewOf(game: Game, seat: number): GolfView {
  return {
    seat,
    phase: game.phase,
    grids: game.hands.map(openGrid),
    discards: game.discards.cards(),
    held: isHeldInSecret(game, seat) ? null : (game.held ?? null),
    deckSize: game.deck.size(),
    packs: game.packs,
    match: game.match,
  };
}

export function hiddenFrom(game: Game, seat: number): Card[] {
  const hidden = game.deck.cards();
  for (const hand of game.hands)
    for (const position of hand.positions('down')) hidden.push(hand.peek(position));
  if (isHeldInSecret(game, seat)) hidden.push(game.held!);
  return hidden;
}

function isHeldInSecret(game: Game, seat: number): boolean {
  return game.heldFrom === 'deck' && game.seat !== seat;
}
