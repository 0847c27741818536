import { show } from '../../support/errors.js';
import type { Alliance, Card } from './card.js';
import { Deck, type From, NO_TAKE, SECOND_TAKE, Stack, takeCards } from './piles.js';
import { isTargetOf, type Squadron } from './squadron.js';
import { Violation } from './violation.js';

/** What a player may know and do in its turn. A call that breaks a rule throws, and changes nothing. */
export interface Turn {
  readonly playerName: string;
  hasCardOnDeck(): boolean;
  getCardFromDeck(): Card;
  /** Top first. */
  inspectStack(): readonly Card[];
  getCardsFromStack(count: number): readonly Card[];
  /** The other players' open bomber squadrons that fighters of this alliance may shoot down. */
  canAttack(fighterAlliance: Alliance): readonly Squadron[];
}

/** The administrator's side of a turn. It works on copies of the piles, so there is nothing to undo. */
export class AdministeredTurn implements Turn {
  readonly #deck: Deck;
  readonly #stack: Stack;
  readonly #bombers: readonly Squadron[];
  readonly #onViolation: ((violation: Violation) => void) | undefined;
  #from: From | undefined;
  #hasEnded = false;

  constructor(
    readonly playerName: string,
    deck: readonly Card[],
    stack: readonly Card[],
    bombers: readonly Squadron[],
    /** Told of each refusal, since a player may catch what is thrown at it. */
    onViolation?: (violation: Violation) => void,
  ) {
    this.#deck = new Deck(deck);
    this.#stack = new Stack(stack);
    this.#bombers = bombers.map((squadron) => [...squadron]);
    this.#onViolation = onViolation;
  }

  /** What to hand a player: it leads neither to the deck's cards nor to `end`. */
  playerSide(): Turn {
    return Object.freeze({
      playerName: this.playerName,
      hasCardOnDeck: this.hasCardOnDeck.bind(this),
      getCardFromDeck: this.getCardFromDeck.bind(this),
      inspectStack: this.inspectStack.bind(this),
      getCardsFromStack: this.getCardsFromStack.bind(this),
      canAttack: this.canAttack.bind(this),
    });
  }

  hasCardOnDeck(): boolean {
    return this.#act(() => !this.#deck.isEmpty());
  }

  getCardFromDeck(): Card {
    return this.#take({ kind: 'deck' })[0]!;
  }

  inspectStack(): readonly Card[] {
    return this.#act(() => this.#stack.cards());
  }

  getCardsFromStack(count: number): readonly Card[] {
    return this.#take({ kind: 'stack', count });
  }

  canAttack(fighterAlliance: Alliance): readonly Squadron[] {
    return this.#act(() => {
      if (fighterAlliance !== 'Allies' && fighterAlliance !== 'Axis') {
        throw new Violation('contract', `an alliance is 'Allies' or 'Axis', not ${show(fighterAlliance)}`);
      }
      return this.#bombers
        .filter((bombers) => isTargetOf(fighterAlliance, bombers))
        .map((bombers) => [...bombers]);
    });
  }

  /** Closes the turn, and says what was taken. */
  end(): From {
    return this.#act(() => {
      this.#hasEnded = true;
      if (!this.#from) throw new Violation('timing', NO_TAKE);
      return this.#from;
    });
  }

  #take(from: From): Card[] {
    return this.#act(() => {
      if (this.#from) throw new Violation('timing', SECOND_TAKE);
      const cards = takeCards(from, this.#deck, this.#stack);
      this.#from = from;
      return cards;
    });
  }

  #act<T>(action: () => T): T {
    try {
      if (this.#hasEnded) throw new Violation('timing', 'the turn was used after it ended');
      return action();
    } catch (error) {
      if (error instanceof Violation) this.#onViolation?.(error);
      throw error;
    }
  }
}

/** Piles list their top card first, and `bombers` are the other players' open squadrons. */
export function createTurn(
  playerName: string,
  deck: readonly Card[],
  stack: readonly Card[],
  bombers: readonly Squadron[],
): AdministeredTurn {
  return new AdministeredTurn(playerName, deck, stack, bombers);
}
