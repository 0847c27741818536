import { Original } from '../edit/original.js';
import { logOf } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import { type Chance, stream } from '../support/chance.js';
import { now } from '../support/clock.js';
import { sameJson } from '../support/json.js';
import { sum } from '../support/lists.js';
import { Attempts, type FailingCase, type StillFails, type Verdict } from './attempts.js';
import {
  buildsAScore,
  guessMeasure,
  leadOf,
  type Measure,
  measuresOf,
  stillSteady,
} from './early-progress.js';
import { type Shrinking, STOPS } from './stops.js';
import { PATIENCE, ROUNDS } from './tuning.js';

const LANE = 3;

export interface SearchOrder {
  readonly seed: number;
  readonly effort: number;
  /** The number of the first attempt. */
  readonly attempt: number;
  readonly deadline: number;
}

/** A failing game, with its log. */
interface Candidate<Q> {
  readonly failing: Q;
  readonly original: Original;
}

/**
 * Searches for the smallest game that still fails.
 *
 * One game is smaller than another if it has fewer moves or, with as many, options nearer the front of their lists.
 *
 * Progress is a smaller game. But the way to one is often a change that shortens nothing by itself. So the search
 * also steps to failing games of equal length, and favours those that do their work earlier. It goes in rounds,
 * each with its own guess at what that work is, and after many rounds in vain it sets out again from the first game.
 *
 * It stops when no game can be smaller, when its `Patience` ends, or at the deadline. Only the last depends on the
 * clock, so a seed gives one answer. It does not play an edited game that it has played before.
 */
export class Search<Q extends FailingCase> {
  /** The smallest so far and, of those, the earliest. */
  #best!: Candidate<Q>;
  /** The latest of the smallest, since the search last set out. Each round begins there. */
  #base!: Candidate<Q>;
  /** The game that is being edited. */
  #current!: Candidate<Q>;
  /** The amounts that every failing game so far ends with. */
  #steady: readonly Measure[] = [];
  #buildsAScore = false;
  /** What this round wants done early. */
  #guide: Measure | 'steady' | undefined = 'steady';
  /** Since the base last got smaller. */
  #rounds = 0;
  /** The attempts since the round began, or last made progress. */
  #inVain = 0;
  readonly #attempts: Attempts<Q>;
  readonly #patience: Patience;

  constructor(
    private readonly stillFails: StillFails<Q>,
    private readonly order: SearchOrder,
  ) {
    this.#attempts = new Attempts(stillFails);
    this.#patience = new Patience(stillFails.engine.meter, order.effort);
  }

  *minimise(failing: Q, tellGain: (best: Q) => Promise<unknown>): Routine<{ best: Q; shrinking: Shrinking }> {
    const first = yield* this.#candidateOf(failing);
    this.#best = this.#base = this.#current = first;
    this.#steady = measuresOf(first.original);
    for (let attempt = this.order.attempt; ; attempt++) {
      const [best, shrinking] = [this.#best, this.#reasonToStop()];
      if (shrinking) return { best: best.failing, shrinking };
      const chance = stream(this.order.seed, attempt, LANE);
      this.stillFails.engine.host.journal?.mark(attempt);
      if (this.#inVain++ >= ROUNDS.attempts) this.#beginRound(first, chance);
      const start = { ...this.#current, limit: this.#moveLimit(), steady: this.#steady };
      const verdict = yield* this.#attempts.make(attempt, start, chance);
      this.#patience.noteAttempt();
      if (verdict?.found) this.#consider(yield* this.#candidateOf(verdict.found, verdict));
      if (this.#compare(this.#best, best) < 0) yield tellGain(this.#best.failing);
    }
  }

  #reasonToStop(): Shrinking | undefined {
    const { trace, halts } = this.#best.failing;
    const { values } = this.stillFails.space;
    // With no luck and no options there is just one deal, and it does not fail.
    const hasOneDeal = trace.deal.length === 0 && Object.values(values).every(({ length }) => length === 1);
    if (trace.steps.length <= (hasOneDeal ? 1 : 0) && (halts || this.#oddness(this.#best) === 0))
      return STOPS.shortest;
    const ended = this.#patience.ended(trace.steps.length, this.#buildsAScore);
    return ended ?? (now() >= this.order.deadline ? STOPS.time : undefined);
  }

  #beginRound(first: Candidate<Q>, chance: Chance): void {
    if (this.#rounds++ >= ROUNDS.beforeStartingOver) [this.#base, this.#rounds] = [first, 0];
    const isSteadyNext = this.#guide !== 'steady' && this.#steady.length > 0;
    this.#guide = isSteadyNext ? 'steady' : guessMeasure(this.#base.original, chance);
    [this.#current, this.#inVain] = [this.#base, 0];
  }

  #moveLimit(): number {
    const lengthOf = ({ failing }: Candidate<Q>): number => failing.trace.steps.length;
    // A step to another hang of the same length is not worth the wait.
    if (this.#best.failing.halts) return Math.max(0, lengthOf(this.#best) - 1);
    const wanders = !this.#guide && this.#inVain < ROUNDS.wandering;
    return wanders ? Math.ceil(lengthOf(this.#base) * 1.25) + 2 : lengthOf(this.#current);
  }

  #consider(next: Candidate<Q>): void {
    this.#steady = stillSteady(this.#steady, next.original);
    const guides = this.#guide === 'steady' ? this.#steady : this.#guide ? [this.#guide] : [];
    const lead = leadOf(next.original, this.#current.original, guides);
    if (lead < 0) return;
    const order = this.#compare(next, this.#best);
    const leadOnBest = leadOf(next.original, this.#best.original, this.#steady);
    if (order < 0) this.#patience.noteGain();
    else if (leadOnBest > 0) this.#patience.noteEarlier();
    const toBase = this.#compare(next, this.#base);
    if (toBase < 0) this.#rounds = 0;
    if (toBase <= 0) this.#base = next;
    if (toBase < 0 || lead > 0) {
      this.#attempts.reward();
      this.#inVain = 0;
    }
    if (order < 0 || (order === 0 && leadOnBest >= 0)) this.#best = next;
    this.#current = next;
    this.#buildsAScore = buildsAScore(this.#best.original, this.#steady);
  }

  /** Negative if the first is smaller. */
  #compare(a: Candidate<Q>, b: Candidate<Q>): number {
    return a.failing.trace.steps.length - b.failing.trace.steps.length || this.#oddness(a) - this.#oddness(b);
  }

  /** How far the game's options are from the front of their lists. */
  #oddness({ failing: { trace } }: Candidate<Q>): number {
    return sum(
      Object.entries(this.stillFails.space.values).map(([key, listed]) =>
        listed.findIndex((value) => sameJson(value, trace.options[key])),
      ),
    );
  }

  /** The game that showed it may have gone on for longer. */
  *#candidateOf(failing: Q, verdict?: Verdict<Q>): Routine<Candidate<Q>> {
    const { engine } = this.stillFails;
    const { trace } = failing;
    const fits = verdict?.positions && trace.steps.every((step, at) => step === verdict.driver.steps[at]);
    const log = fits
      ? { trace, positions: verdict.positions.slice(0, trace.steps.length + 1) }
      : yield* logOf(engine, failing);
    return { failing, original: new Original(engine, log) };
  }
}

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
