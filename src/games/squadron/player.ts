import { type Chance, requireChance } from '../../support/chance.js';
import type { Card } from './card.js';
import type { Done } from './done.js';
import { cardsLeft, type Targets } from './plan.js';
import type { Squadron } from './squadron.js';
import { randomStrategy, type Strategy } from './strategy.js';
import type { Turn } from './turn.js';

/** What the administrator needs of a player. */
export interface PlayerLike {
  readonly name: string;
  /** Starts each battle. */
  firstHand(cards: readonly Card[]): void;
  takeTurn(turn: Turn): Done;
  /** One of the player's bomber squadrons was shot down. */
  inform(lostBombers: Squadron): void;
}

/** Plays the `random` strategy: a random take, the most attacks, the most squadrons, a random return. */
export class Player implements PlayerLike {
  readonly #strategy: Strategy;
  #hand: readonly Card[] = [];

  constructor(
    readonly name: string,
    chance: Chance,
  ) {
    this.#strategy = randomStrategy(requireChance(chance));
  }

  /** A copy. */
  get hand(): Card[] {
    return [...this.#hand];
  }

  firstHand(cards: readonly Card[]): void {
    this.#hand = [...cards];
  }

  takeTurn(turn: Turn): Done {
    const targetsOf: Targets = (alliance) => turn.canAttack(alliance);
    const prospect = {
      hand: this.#hand,
      stack: turn.inspectStack(),
      hasDeck: turn.hasCardOnDeck(),
      targetsOf,
    };
    const from = this.#strategy.chooseTake(prospect);
    const hand = [
      ...this.#hand,
      ...(from.kind === 'deck' ? [turn.getCardFromDeck()] : turn.getCardsFromStack(from.count)),
    ];

    const laying = this.#strategy.chooseLaying(hand, targetsOf);
    const left = cardsLeft(hand, laying);
    const card = left.length > 0 ? this.#strategy.chooseReturn(left) : null;
    this.#hand = left.filter((each) => each !== card);
    return card && left.length > 1 ? { ...laying, kind: 'ret', card } : { ...laying, kind: 'end', card };
  }

  /** The strategy has no use for the news. */
  inform(_lostBombers: Squadron): void {}
}
