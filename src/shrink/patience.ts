import { type Shrinking, STOPS } from './stops.js';
import { PATIENCE } from './tuning.js';

/** Says when a search has gone on long enough. It counts the engine's work, and never seconds. */
export class Patience {
  readonly #start: number;
  /** The work done when the best game was found, and when a game last did its work earlier than the one before. */
  #atGain = 0;
  #atLead = 0;
  /** What the way to the best game took, as if each game on it had been no longer. */
  #toGain = 0;

  constructor(
    private readonly meter: { work: number },
    private readonly effort: number,
  ) {
    this.#start = meter.work;
  }

  get #work(): number {
    return this.meter.work - this.#start;
  }

  noteAttempt(): void {
    this.meter.work += PATIENCE.workOfAnAttempt;
  }

  noteGain(movesBefore: number, moves: number): void {
    const { movesOfADeal } = PATIENCE;
    this.#toGain =
      ((this.#toGain + this.#work - this.#atGain) * (moves + movesOfADeal)) / (movesBefore + movesOfADeal);
    this.#atGain = this.#atLead = this.#work;
  }

  noteLead(): void {
    this.#atLead = this.#work;
  }

  ended(moves: number, needsAScore: boolean): Shrinking | undefined {
    const usual = Math.max(
      PATIENCE.work * (needsAScore ? PATIENCE.scoreFactor : 1),
      PATIENCE.stallFactor * this.#toGain,
    );
    const patience = (moves <= 1 ? PATIENCE.lastWork : usual) * this.effort;
    if (this.#work - this.#atLead >= patience || this.#work - this.#atGain >= patience * PATIENCE.leadFactor)
      return STOPS.noGain;
    return this.#work >= PATIENCE.mostWork * this.effort ? STOPS.work : undefined;
  }
}
