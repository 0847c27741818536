import type { Chance } from '../../support/chance.js';
import { range, sum } from '../../support/lists.js';
import { type Card, listCards } from './card.js';
import { Hand } from './hand.js';
import { Deck, type From, NO_TAKE, SECOND_TAKE, Stack, takeCards } from './piles.js';
import { addBombers, aircraftOf, isTargetOf, pointsLaid, type Squadron } from './squadron.js';
import { Violation } from './violation.js';

export const HAND_SIZE = 7;
export const MAX_PLAYERS = 14;
const FEWEST_TO_RESHUFFLE = 3;

const NONE: readonly Squadron[] = Object.freeze([]);

const HANDS = range(MAX_PLAYERS).map((seat) => `hand ${seat}`);
const TABLES = range(MAX_PLAYERS).map((seat) => `table ${seat}`);

/** One player's part of a battle. Its lists of squadrons are frozen, so that views and copies can share them. */
export interface Side {
  readonly hand: Hand;
  /** The squadrons that it laid and still has. The bombers among them are open to attack. */
  laid: readonly Squadron[];
  /** The bomber squadrons that it shot down. They cannot be taken again. */
  downed: readonly Squadron[];
  /** Its cards are out of play, though they still count among the hundred. */
  isOut: boolean;
}

/** Why a battle is over. */
export type Ending = 'empty-hand' | 'empty-deck';

/** One battle, a step at a time. A step that breaks a rule throws a `Violation`, and changes nothing. */
export class Battle {
  hasTaken = false;
  turns = 0;
  reshuffles = 0;
  ending: Ending | undefined;

  constructor(
    private readonly chance: Chance,
    public deck: Deck,
    readonly stack: Stack,
    readonly sides: readonly Side[],
    /** Who moves. */
    public seat: number,
  ) {}

  /** Seats that are out of the war get no cards. */
  static deal(chance: Chance, isOut: readonly boolean[]): Battle {
    const deck = new Deck();
    deck.shuffle(chance);
    const sides = isOut.map((out) => {
      const hand = new Hand(range(out ? 0 : HAND_SIZE).map(() => deck.draw()));
      return { hand, laid: NONE, downed: NONE, isOut: out };
    });
    const seats = range(sides.length).filter((seat) => !isOut[seat]);
    return new Battle(chance, deck, new Stack([deck.draw()]), sides, seats[chance.int(seats.length)]!);
  }

  /** A battle to try a whole turn on, and to throw away if any step of it is refused. */
  copy(): Battle {
    const sides = this.sides.map((side) => ({ ...side, hand: new Hand(side.hand.cards()) }));
    const copy = new Battle(
      this.chance,
      new Deck(this.deck.cards()),
      new Stack(this.stack.cards()),
      sides,
      this.seat,
    );
    return Object.assign(copy, {
      hasTaken: this.hasTaken,
      turns: this.turns,
      reshuffles: this.reshuffles,
      ending: this.ending,
    });
  }

  get side(): Side {
    return this.sides[this.seat]!;
  }

  /** The bomber squadrons that the other seats have on the table, and that were never shot down. */
  openBombers(seat = this.seat): Squadron[] {
    const open: Squadron[] = [];
    for (const side of this.sides) if (side !== this.sides[seat] && !side.isOut) addBombers(side.laid, open);
    return open;
  }

  take(from: From): void {
    if (this.hasTaken) throw new Violation('timing', SECOND_TAKE);
    this.side.hand.add(takeCards(from, this.deck, this.stack));
    this.hasTaken = true;
  }

  lay(squadron: Squadron): void {
    this.#requireTake();
    aircraftOf(squadron);
    this.side.hand.remove(squadron);
    this.side.laid = Object.freeze([...this.side.laid, Object.freeze([...squadron])]);
  }

  /** Lays the fighters and takes the bombers. Returns the seat that lost them. */
  attack(fighters: Squadron, bombers: Squadron): number {
    this.#requireTake();
    const { role, alliance } = aircraftOf(fighters);
    if (role !== 'fighter')
      throw new Violation('contract', `[${listCards(fighters)}] are bombers, and cannot attack`);
    if (!isTargetOf(alliance, bombers))
      throw new Violation('contract', `[${listCards(bombers)}] are of the attackers' own alliance`);
    const target = this.openBombers().find((open) => open.every((card) => bombers.includes(card)));
    if (!target) throw new Violation('cheating', `[${listCards(bombers)}] is not a target on offer`);

    this.lay(fighters);
    const owner = this.sides.findIndex(({ laid }) => laid.includes(target));
    const loser = this.sides[owner]!;
    loser.laid = Object.freeze(loser.laid.filter((squadron) => squadron !== target));
    this.side.downed = Object.freeze([...this.side.downed, target]);
    return owner;
  }

  /** Returns a card to the stack, as a player with any card left must. */
  finishTurn(card: Card | null): void {
    this.#requireTake();
    const { hand } = this.side;
    if (card) {
      hand.remove([card]);
      this.stack.add(card);
    } else if (hand.size() > 0) {
      throw new Violation('cheating', `no card was returned, though the hand holds ${hand.size()}`);
    }
    this.hasTaken = false;
    this.turns++;
    if (hand.size() === 0) this.ending = 'empty-hand';
    else if (this.deck.isEmpty() && this.stack.size() < FEWEST_TO_RESHUFFLE) this.ending = 'empty-deck';
    else if (this.deck.isEmpty()) this.#reshuffle();
    if (!this.ending) this.#passTurn();
  }

  /** At least one other seat must still be in. */
  putOut(seat: number): void {
    this.sides[seat]!.isOut = true;
    if (seat === this.seat) this.#passTurn();
  }

  /** As things stand. A seat that is out scores nothing. */
  scores(): number[] {
    return this.sides.map(({ hand, laid, downed, isOut }) =>
      isOut
        ? 0
        : hand.score() + sum([...laid, ...downed].map((squadron) => pointsLaid(aircraftOf(squadron)))),
    );
  }

  /** Where all 100 cards are. Piles list their top card first. */
  zones(): Record<string, Card[]> {
    const zones: Record<string, Card[]> = {};
    for (let seat = 0; seat < this.sides.length; seat++) {
      const { hand, laid, downed } = this.sides[seat]!;
      zones[HANDS[seat]!] = hand.cards();
      zones[TABLES[seat]!] = addCards(downed, addCards(laid, []));
    }
    zones.stack = this.stack.cards();
    zones.deck = this.deck.cards();
    return zones;
  }

  #reshuffle(): void {
    this.deck = new Deck(this.stack.take(this.stack.size()));
    this.deck.shuffle(this.chance);
    this.stack.add(this.deck.draw());
    this.reshuffles++;
  }

  #passTurn(): void {
    do this.seat = (this.seat + 1) % this.sides.length;
    while (this.side.isOut);
  }

  #requireTake(): void {
    if (!this.hasTaken) throw new Violation('timing', NO_TAKE);
  }
}

/** By index: squadrons on the table are frozen, and V8's array methods are slow on those. */
function addCards(squadrons: readonly Squadron[], cards: Card[]): Card[] {
  for (let at = 0; at < squadrons.length; at++)
    cards.push(squadrons[at]![0]!, squadrons[at]![1]!, squadrons[at]![2]!);
  return cards;
}
