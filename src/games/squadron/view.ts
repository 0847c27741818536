import type { Card } from './card.js';
import type { Squadron } from './squadron.js';
import type { War } from './war.js';

/** What one seat can see. */
export interface SquadronView {
  readonly seat: number;
  /** Whether the seat that moves has made its take. */
  readonly hasTaken: boolean;
  readonly hand: readonly Card[];
  /** Top first. */
  readonly stack: readonly Card[];
  readonly deckSize: number;
  /** One for each seat. The bombers among `laid` are open to attack; `downed` are those that it shot down. */
  readonly sides: readonly {
    readonly handSize: number;
    readonly laid: readonly Squadron[];
    readonly downed: readonly Squadron[];
    /** From earlier battles. */
    readonly total: number;
  }[];
}

export function viewOf({ battle, totals }: War, seat: number): SquadronView {
  return {
    seat,
    hasTaken: battle.hasTaken,
    hand: battle.sides[seat]!.hand.cards(),
    stack: battle.stack.cards(),
    deckSize: battle.deck.size(),
    sides: battle.sides.map(({ hand, laid, downed }, owner) => ({
      handSize: hand.size(),
      laid,
      downed,
      total: totals[owner]!,
    })),
  };
}

export function hiddenFrom({ battle }: War, seat: number): Card[] {
  return battle.deck
    .cards()
    .concat(...battle.sides.map(({ hand }, owner) => (owner === seat ? [] : hand.cards())));
}
