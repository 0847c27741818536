import { type Chance, pick } from '../core/chance.js';
import type { Driver } from '../core/driver.js';
import { seatsOf } from '../core/look.js';
import type { Json } from '../support/json.js';
import { type Evidence, noEvidence } from './evidence.js';
import { LONG_GAME, WEIGHT_OF_THE_DEAL } from './tuning.js';

/** Exploring samples positions. Shrinking and replaying do not, and shrinking may cut a long proof short. */
export type Purpose = 'explore' | 'shrink' | 'replay';

/** How closely one game is looked at. */
export class Sampling {
  readonly evidence: Evidence = noEvidence();
  /** Whether the properties that take replays look at this game. */
  readonly audits: boolean = true;
  /** Positions are sampled so many times less often than usual. At 0, every one is looked at. */
  readonly sparseness: number = 1;
  /** Whether experiments may be made to learn how the engine shuffles. */
  readonly mayLearn: boolean = true;
  /** Whether the log is to have the cards at every position, for edits to go by. */
  readonly logsCards: boolean = false;
  /** These two are from the counterexample that this game is like. */
  readonly clue: Json | undefined;
  readonly origin: string | undefined;
  #rarity = 0;
  #seats: readonly number[] | undefined;

  constructor(
    readonly purpose: Purpose,
    /** For sampling. It is not the game's. */
    readonly chance: Chance,
    settings: Partial<
      Pick<Sampling, 'evidence' | 'audits' | 'sparseness' | 'mayLearn' | 'logsCards' | 'clue' | 'origin'>
    > = {},
  ) {
    Object.assign(this, settings);
  }

  /** Draws once for a new position. So the properties look at the same positions, and share what they take. */
  moveOn({ moveCount, over }: Driver): void {
    const scale = moveCount === 0 ? 1 / WEIGHT_OF_THE_DEAL : Math.max(1, moveCount / LONG_GAME);
    this.#rarity = this.purpose !== 'explore' || over ? 0 : this.chance.float() * this.sparseness * scale;
    this.#seats = undefined;
  }

  /** Whether to look closely at this position. Exploring does so at one in `gap`, by luck, and at the end. */
  includes(gap: number): boolean {
    return this.#rarity * gap < 1;
  }

  /** The seats to look from in this position. Exploring takes one. */
  seats(driver: Driver): readonly number[] {
    if (this.#seats) return this.#seats;
    const all = seatsOf(driver);
    return (this.#seats = this.purpose === 'explore' && all.length > 1 ? [pick(this.chance, all)] : all);
  }
}
