import { type Shrinking, STOPS } from './stops.js';
import { PATIENCE } from './tuning.js';

/** Says when a search has gone on long enough. It counts attempts and the engine's work, and never seconds. */
export class Patience {
  /** In attempts of the usual cost. */
  #spent = 0;
  /** What had been spent when the game last got smaller, and when it last got smaller or earlier. */
  #atGain = 0;
  #atProgress = 0;
  #work: number;

  constructor(
    private readonly meter: { readonly work: number },
    private readonly effort: number,
  ) {
    this.#work = meter.work;
  }

  noteAttempt(): void {
    this.#spent += Math.max(
      PATIENCE.leastCost,
      ((this.meter.work - this.#work) / PATIENCE.workOfAnAttempt) ** 0.5,
    );
    this.#work = this.meter.work;
  }

  noteGain(): void {
    this.#atGain = this.#atProgress = this.#spent;
  }

  noteEarlier(): void {
    this.#atProgress = this.#spent;
  }

  /** Why to stop, if it is time to, when the best game has so many moves. */
  ended(moves: number, buildsAScore: boolean): Shrinking | undefined {
    const usual =
      moves <= 1 ? PATIENCE.atOneMove : PATIENCE.attempts * (buildsAScore ? PATIENCE.forAScore : 1);
    const most = moves === 2 && !buildsAScore ? PATIENCE.atTwoMoves * Math.max(1, this.effort) : Infinity;
    const patience = Math.min(most, usual * this.effort);
    const sinceGain =
      this.#spent - this.#atGain - (moves <= 1 ? 0 : this.#atGain * PATIENCE.ofTheWayHere * this.effort);
    const isIdle = this.#spent - this.#atProgress >= patience;
    if (sinceGain >= patience * (isIdle ? 1 : PATIENCE.whileGettingEarlier)) return STOPS.noGain;
    return this.#spent >= PATIENCE.most * this.effort ? STOPS.work : undefined;
  }
}
