import type { Chance } from '../../support/chance.js';
import { show } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';
import { type Card, PACK } from './card.js';
import { Deck } from './deck.js';
import { Hand } from './hand.js';
import type { Player } from './player.js';
import { GRID_SIZE, type Match, requireMatch } from './scoring.js';

export const OPENING_FLIPS = 3;

/** How the table is set. */
export interface GolfOptions {
  readonly players: number;
  /** `fewest` is the fewest that leave a draw pile. */
  readonly packs: number | 'fewest';
  readonly match: Match;
}

/** The draw pile or the discard pile. */
export type Pile = 'deck' | 'discard';

/** What the game waits for. */
export type Phase = 'flip' | 'draw' | 'replace' | 'over';

export function packsFor({ players, packs }: Pick<GolfOptions, 'players' | 'packs'>): number {
  // The grids, the first discard, and a card to draw.
  return packs === 'fewest' ? Math.ceil((players * GRID_SIZE + 2) / PACK.length) : packs;
}

/** One game of Nine Card Golf. A step that breaks a rule throws, and changes nothing. */
export class Game {
  readonly hands: readonly Hand[];
  readonly deck: Deck;
  readonly discards: Deck;
  readonly packs: number;
  readonly match: Match;
  readonly #chance: Chance;
  #phase: Phase = 'flip';
  #seat = 0;
  #turns = 0;
  #reshuffles = 0;
  #finalScores: readonly number[] | undefined;
  #held: Card | undefined;
  #heldFrom: Pile | undefined;

  /** Shuffles, deals, and turns over the first discard. Given a game, it takes up that position instead. */
  constructor(chance: Chance, from: Partial<GolfOptions> | Game = {}) {
    this.#chance = chance;
    if (from instanceof Game) {
      this.hands = from.hands.map(copyOf);
      this.deck = new Deck(from.deck.cards());
      this.discards = new Deck(from.discards.cards());
      this.packs = from.packs;
      this.match = from.match;
      this.#takeProgressOf(from);
      return;
    }
    const { players = 2, packs = 'fewest', match = 'rank' } = from;
    if (!Number.isInteger(players) || players < 2 || players > LIMITS.seats) {
      throw new RangeError(`players must be a whole number from 2 to ${LIMITS.seats}, not ${show(players)}`);
    }
    this.match = requireMatch(match);
    this.packs = packsFor({ players, packs });
    this.deck = new Deck(this.packs);
    const fewest = packsFor({ players, packs: 'fewest' });
    if (this.packs < fewest)
      throw new RangeError(`${players} players need ${fewest} packs or more, not ${packs}`);

    this.deck.shuffle(chance);
    const hands: Hand[] = [];
    while (hands.length < players) hands.push(this.#dealHand());
    this.hands = hands;
    this.discards = new Deck([this.deck.draw()]);
  }

  get phase(): Phase {
    return this.#phase;
  }

  /** Who moves or, once the game is over, who ended it. */
  get seat(): number {
    return this.#seat;
  }

  /** The hand of the seat that moves. */
  get hand(): Hand {
    return this.hands[this.#seat]!;
  }

  /** Turns completed. The opening flips are not turns. */
  get turns(): number {
    return this.#turns;
  }

  get reshuffles(): number {
    return this.#reshuffles;
  }

  /** The card that was drawn and is not yet placed. */
  get held(): Card | undefined {
    return this.#held;
  }

  get heldFrom(): Pile | undefined {
    return this.#heldFrom;
  }

  /** One of the three opening flips. */
  flip(position: number): void {
    if (this.#phase !== 'flip') throw this.#outOfTurn('flip');
    this.hand.turnUp(position);
    if (this.hand.positions('up').length < OPENING_FLIPS) return;
    this.#passTurn();
    if (this.#seat === 0) this.#phase = 'draw';
  }

  /** The first half of a turn. Returns the card drawn. */
  draw(from: Pile): Card {
    if (this.#phase !== 'draw') throw this.#outOfTurn('draw');
    if (from !== 'deck' && from !== 'discard') throw noSuchPile(from);
    if (from === 'deck' && this.deck.isEmpty()) this.#reshuffle();
    this.#held = (from === 'deck' ? this.deck : this.discards).draw();
    this.#heldFrom = from;
    this.#phase = 'replace';
    return this.#held;
  }

  /** The second half of a turn. */
  replace(position: number): void {
    if (this.#phase !== 'replace') throw this.#outOfTurn('replace');
    const { hand } = this;
    this.discards.add(hand.replace(position, this.#held!));
    this.#held = this.#heldFrom = undefined;
    this.#turns++;
    if (hand.isDone()) {
      this.#phase = 'over';
      this.#finalScores = this.scores();
    } else {
      this.#phase = 'draw';
      this.#passTurn();
    }
  }

  /** Plays to the end, or until `maxTurns` are complete. `afterTurn` is where to print. */
  play(players: readonly Player[], afterTurn?: (game: Game) => void, maxTurns = Infinity): void {
    if (players.length !== this.hands.length) {
      throw new RangeError(`this table seats ${this.hands.length} players, not ${players.length}`);
    }
    while (this.#phase === 'flip') this.flip(players[this.#seat]!.chooseFlip(this.hand));
    while (this.#phase !== 'over' && this.#turns < maxTurns) {
      players[this.#seat]!.takeTurn(this);
      afterTurn?.(this);
    }
  }

  scores(): number[] {
    return this.#finalScores?.slice() ?? this.hands.map((hand) => hand.score(this.match));
  }

  /** The seats with the lowest score. None before the end. */
  winners(): number[] {
    const scores = this.#finalScores ?? [];
    const lowest = scores.reduce((a, b) => Math.min(a, b), Infinity);
    const winners: number[] = [];
    scores.forEach((score, seat) => score === lowest && winners.push(seat));
    return winners;
  }

  #takeProgressOf(game: Game): void {
    this.#phase = game.#phase;
    this.#seat = game.#seat;
    this.#turns = game.#turns;
    this.#reshuffles = game.#reshuffles;
    this.#finalScores = game.#finalScores;
    this.#held = game.#held;
    this.#heldFrom = game.#heldFrom;
  }

  #dealHand(): Hand {
    const hand = new Hand();
    for (let dealt = 0; dealt < GRID_SIZE; dealt++) hand.add(this.deck.draw());
    return hand;
  }

  #reshuffle(): void {
    const top = this.discards.draw();
    while (!this.discards.isEmpty()) this.deck.add(this.discards.draw());
    this.deck.shuffle(this.#chance);
    this.discards.add(top);
    this.#reshuffles++;
  }

  #passTurn(): void {
    if (++this.#seat === this.hands.length) this.#seat = 0;
  }

  // Errors are made out of line, which keeps the steps small enough for V8 to inline.
  #outOfTurn(step: Phase): Error {
    const cause = this.#phase === 'over' ? 'the game is over' : `seat ${this.#seat} must ${this.#phase}`;
    return new Error(`cannot ${step} now: ${cause}`);
  }
}

function copyOf(hand: Hand): Hand {
  const copy = new Hand();
  for (const card of hand.cards()) copy.add(card);
  for (const position of hand.positions('up')) copy.turnUp(position);
  return copy;
}

function noSuchPile(from: unknown): Error {
  return new RangeError(`draw from 'deck' or 'discard', not ${show(from)}`);
}
