import { range } from '../../support/lists.js';
import { type Card, noCardAt, requireCard } from './card.js';
import { GRID_SIZE, LINES, type Match, matchedLines, requireMatch, scoreGrid } from './scoring.js';

export const FULL_GRID = (1 << GRID_SIZE) - 1;

/** The positions in each set of positions, where a set has one bit for each. */
export const POSITIONS = range(1 << GRID_SIZE).map((set) =>
  range(GRID_SIZE).filter((position) => set & (1 << position)),
);

/** A player's 3×3 grid. Positions run from 0 to 8, row by row. */
export class Hand {
  readonly #cards: Card[] = [];
  #faceUp = 0;
  // A check asks for these after every move, and most moves leave a hand as it was.
  #scoredBy: Match | undefined;
  #lines: typeof LINES = LINES;
  #score = 0;

  /** Lays a card face down at the next position. */
  add(card: Card): void {
    if (this.#cards.length === GRID_SIZE) throw new RangeError('cannot add a tenth card to a hand');
    this.#cards.push(requireCard(card));
  }

  /** The card at a position, face up or not. */
  peek(position: number): Card {
    const card = typeof position === 'number' ? this.#cards[position] : undefined;
    if (card === undefined) throw noCardAt(position, 'hand', this.#cards.length);
    return card;
  }

  turnUp(position: number): void {
    if (this.isFaceUp(position)) throw new RangeError(`the card at position ${position} is already face up`);
    this.#faceUp |= 1 << position;
  }

  isFaceUp(position: number): boolean {
    this.peek(position);
    return (this.#faceUp & (1 << position)) !== 0;
  }

  /** Lays a card face up at a position, and returns the one that was there. */
  replace(position: number, card: Card): Card {
    const old = this.peek(position);
    this.#cards[position] = requireCard(card);
    this.#scoredBy = undefined;
    this.#faceUp |= 1 << position;
    return old;
  }

  /** Whether all nine cards are face up. */
  isDone(): boolean {
    return this.#faceUp === FULL_GRID;
  }

  /** All nine cards count, face up or not. */
  score(match: Match = 'rank'): number {
    if (this.#scoredBy !== match) this.#scoreBy(match);
    return this.#score;
  }

  /** The rows, columns and diagonals of three alike, face up or not. */
  matchedLines(match: Match): typeof LINES {
    if (this.#scoredBy !== match) this.#scoreBy(match);
    return this.#lines;
  }

  /** The positions of the cards that face this way. */
  positions(facing: 'up' | 'down'): readonly number[] {
    const dealt = (1 << this.#cards.length) - 1;
    return POSITIONS[facing === 'up' ? this.#faceUp : dealt ^ this.#faceUp]!;
  }

  /** A copy, in order of position. */
  cards(): Card[] {
    return this.#cards.slice();
  }

  #scoreBy(match: Match): void {
    if (this.#cards.length < GRID_SIZE) throw tooFewToScore(this.#cards.length);
    this.#lines = matchedLines(this.#cards, requireMatch(match));
    this.#score = scoreGrid(this.#cards, this.#lines);
    this.#scoredBy = match;
  }
}

function tooFewToScore(cards: number): Error {
  return new RangeError(`cannot score a hand of ${cards} cards; it needs nine`);
}
