import { type Chance, pick, requireChance } from '../../support/chance.js';
import { show } from '../../support/errors.js';
import type { Card } from './card.js';
import type { Game } from './game.js';
import type { Hand } from './hand.js';

/** How soon the `random` strategy brings a game to its end. */
export interface PlayerSettings {
  /** The probability of replacing a face-down card. The default is 0.75. */
  readonly bias?: number;
  /** After this many face-up picks in a row, the next is face down. The default follows from the bias. */
  readonly patience?: number;
}

/** What a player needs to know of its own hand. */
export type Grid = Pick<Hand, 'positions'>;

const LEAST_BIAS_WITHOUT_PATIENCE = 0.01;
const LOG_ODDS_OF_LOSING_PATIENCE = Math.log(1e-15);

/** Plays the `random` strategy. Override the three choices for another. */
export class Player {
  readonly bias: number;
  readonly patience: number;
  readonly #chance: Chance;
  #faceUpPicks = 0;

  constructor(chance: Chance, { bias = 0.75, patience }: PlayerSettings = {}) {
    if (typeof bias !== 'number' || !(bias >= 0 && bias <= 1)) {
      throw new RangeError(`bias must be a number from 0 to 1, not ${show(bias)}`);
    }
    if (patience !== undefined && !(Number.isInteger(patience) && patience >= 0)) {
      throw new RangeError(`patience must be a whole number from 0 up, not ${show(patience)}`);
    }
    this.#chance = requireChance(chance);
    this.bias = bias;
    this.patience = patience ?? defaultPatience(bias);
  }

  takeTurn(game: Game): void {
    const { hand } = game;
    const card = game.draw(this.chooseDrawDiscard(hand, game.discards.peek()) ? 'discard' : 'deck');
    game.replace(this.chooseReplace(hand, card));
  }

  /** The position of an opening flip. */
  chooseFlip(grid: Grid): number {
    return pick(this.#chance, grid.positions('down'));
  }

  /** True for the discard pile, false for the draw pile. */
  chooseDrawDiscard(_grid?: Grid, _discard?: Card): boolean {
    return this.#chance.float() < 0.5;
  }

  /** The position for the drawn card. */
  chooseReplace(grid: Grid, _card?: Card): number {
    const faceDown = this.#faceUpPicks >= this.patience || this.#chance.float() < this.bias;
    this.#faceUpPicks = faceDown ? 0 : this.#faceUpPicks + 1;
    return pick(this.#chance, grid.positions(faceDown ? 'down' : 'up'));
  }
}

/** The shortest run of face-up picks that the bias alone would almost never make. */
function defaultPatience(bias: number): number {
  if (bias < LEAST_BIAS_WITHOUT_PATIENCE) {
    throw new RangeError(
      `a bias under ${LEAST_BIAS_WITHOUT_PATIENCE} needs a patience, or games may never end`,
    );
  }
  return Math.floor(LOG_ODDS_OF_LOSING_PATIENCE / Math.log(1 - bias)) + 1;
}
