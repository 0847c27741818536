import { type Chance, stream } from '../core/chance.js';
import { logOf } from '../core/look.js';
import { Original } from '../edit/original.js';
import { now } from '../support/clock.js';
import { sameJson } from '../support/json.js';
import { sum } from '../support/lists.js';
import { Attempts } from './attempts.js';
import { guessMeasure, leadOf, type Measure, measuresOf, stillSteady } from './early-progress.js';
import { Patience } from './patience.js';
import { rebuild } from './rebuild.js';
import type { FailingCase, StillFails } from './still-fails.js';
import { type Shrinking, STOPS } from './stops.js';
import { ROUNDS } from './tuning.js';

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
 * Progress is a smaller game. But the way to one is often a change that shortens nothing by itself, so the search
 * also steps to games of equal length, and among those it favours the ones that do their work earlier. It goes in
 * rounds. Each starts from the best game, and ends when its attempts have long been in vain.
 *
 * It stops when no game can be smaller, when its `Patience` ends, or at the deadline. Only the last depends on the
 * clock, so a seed gives one answer. It never plays the same edited game twice.
 */
export class Search<Q extends FailingCase> {
  #best!: Candidate<Q>;
  /** The best since the search last set out from the first game. Each round begins there. */
  #base!: Candidate<Q>;
  /** The game that is being edited. */
  #current!: Candidate<Q>;
  /** The amounts that every failing game so far ends with. */
  #steady: readonly Measure[] = [];
  /** What this round wants done early. */
  #guide: Measure | 'steady' | undefined = 'steady';
  /** Since the base last got smaller. */
  #rounds = 0;
  /** Since the round began, or last made progress. */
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

  async minimise(
    failing: Q,
    tellGain: (best: Q) => Promise<unknown>,
  ): Promise<{ best: Q; shrinking: Shrinking }> {
    const first = await this.#candidateOf(failing);
    this.#best = this.#base = this.#current = first;
    this.#steady = measuresOf(first.original);
    for (let attempt = this.order.attempt; ; attempt++) {
      const [best, shrinking] = [this.#best, this.#reasonToStop()];
      if (shrinking) return { best: best.failing, shrinking };
      const chance = stream(this.order.seed, attempt, LANE);
      this.stillFails.engine.supervisor.journal?.mark(attempt);
      if (this.#inVain++ >= ROUNDS.attempts) this.#beginRound(first, chance);
      const found = await this.#attempt(attempt, chance);
      this.#patience.noteAttempt();
      if (found) this.#consider(await this.#candidateOf(found));
      if (this.#compare(this.#best, best) < 0) await tellGain(this.#best.failing);
    }
  }

  #reasonToStop(): Shrinking | undefined {
    const { trace, halts } = this.#best.failing;
    const { values } = this.stillFails.space;
    // With no luck and no options there is just one deal, and it does not fail.
    const hasOneDeal = trace.deal.length === 0 && Object.values(values).every(({ length }) => length === 1);
    if (trace.steps.length <= (hasOneDeal ? 1 : 0) && (halts || this.#oddness(this.#best) === 0))
      return STOPS.shortest;
    const needsAScore = this.#steady.some(({ of }) => typeof of === 'string');
    return (
      this.#patience.ended(trace.steps.length, needsAScore) ??
      (now() >= this.order.deadline ? STOPS.time : undefined)
    );
  }

  #beginRound(first: Candidate<Q>, chance: Chance): void {
    if (this.#rounds >= ROUNDS.beforeStartingOver) [this.#base, this.#rounds] = [first, 0];
    const isSteadyNext = this.#guide !== 'steady' && this.#steady.length > 0;
    this.#guide = isSteadyNext ? 'steady' : guessMeasure(this.#base.original, chance);
    this.#current = this.#base;
    this.#inVain = 0;
    this.#rounds++;
  }

  #attempt(attempt: number, chance: Chance): Promise<Q | undefined> {
    const [{ failing: best, original }, { length }] = [this.#best, this.#base.failing.trace.steps];
    const rebuilds =
      this.#guide === 'steady' && this.#inVain === ROUNDS.rebuildAt && this.#rounds % 4 < 2 && !best.halts;
    if (rebuilds && this.#steady.length > 0)
      return rebuild(this.stillFails, best, original, this.#steady, chance);
    const wanders = !this.#guide && this.#rounds > 0 && this.#inVain < ROUNDS.wandering;
    const usual = wanders ? Math.ceil(length * 1.25) + 2 : this.#current.failing.trace.steps.length;
    // A step to another hang of the same length is not worth the wait.
    const limit = best.halts ? Math.max(0, best.trace.steps.length - 1) : usual;
    return this.#attempts.make(attempt, this.#current.failing, this.#current.original, limit, chance);
  }

  #consider(next: Candidate<Q>): void {
    const [was, now] = [this.#current.original, next.original];
    this.#steady = stillSteady(this.#steady, now);
    const guides = this.#guide === 'steady' ? this.#steady : this.#guide ? [this.#guide] : [];
    const lead = now.trace.steps.length === was.trace.steps.length ? leadOf(now, was, guides) : 0;
    if (lead < 0) return;
    const [toBase, toBest] = [this.#compare(next, this.#base), this.#compare(next, this.#best)];
    if (toBest < 0) this.#patience.noteGain(this.#best.original.trace.steps.length, now.trace.steps.length);
    else if (lead > 0 && this.#guide === 'steady') this.#patience.noteLead();
    if (toBest < 0 || lead > 0) this.#attempts.reward();
    if (toBase < 0 || lead > 0) this.#inVain = 0;
    if (toBase < 0) this.#rounds = 0;
    this.#current = next;
    if (toBase <= 0) this.#base = next;
    if (toBest <= 0) this.#best = next;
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

  async #candidateOf(failing: Q): Promise<Candidate<Q>> {
    const { engine } = this.stillFails;
    return { failing, original: new Original(engine, await logOf(engine, failing)) };
  }
}
