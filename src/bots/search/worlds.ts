import { type Labels, mayShuffle } from '../../deal/shuffle.js';
import { shufflesAt } from '../../deal/shuffles.js';
import { Driver } from '../../engine/driver.js';
import type { Engine } from '../../engine/engine.js';
import { following, goingOn, play } from '../../engine/play.js';
import type { Routine } from '../../engine/routine.js';
import { firstMoves, type Outcome, outcomesAt, type Trace, withOutcomes } from '../../engine/trace.js';
import { type Chance, pick } from '../../support/chance.js';
import { differences } from '../../support/data.js';
import { range, without } from '../../support/lists.js';
import { LaterDeal } from './later-deal.js';
import { Sampler } from './sampler.js';
import { hiddenFrom, sightOf, Witness } from './world.js';

/** A deal that is ended at random is played again from at most so many moves before the first that does not fit. */
const MOVES_REDONE = 12;

/** A later deal of the real game: the moves that it came after, and the outcomes that deal the same cards in `game`. */
interface Start {
  readonly game: LaterDeal;
  readonly moves: number;
  readonly deal: readonly Outcome[];
}

/** The worlds that one seat may be in, from the start of the game or from a later deal on. */
export class Worlds {
  readonly engine: Engine;
  readonly #witness: Witness;
  readonly #sampler: Sampler;
  /** The moves of the real game that have been searched for a new deal. */
  #searched: number;

  constructor(
    private readonly whole: Engine,
    private readonly seat: number,
    private readonly chance: Chance,
    readonly since?: Start,
  ) {
    this.engine = since?.game.engine ?? whole;
    this.#searched = since?.moves ?? 0;
    this.#witness = new Witness(this.engine, seat, chance);
    this.#sampler = new Sampler(this.#witness, chance);
  }

  /** Games may be played only within this. */
  lend<T>(use: Routine<T>): Routine<T> {
    return this.since ? this.since.game.lend(use) : use;
  }

  /** Takes in the real game so far. False if playing it again does not show the seat what it `sees` now. */
  *catchUp(real: Trace, sees?: (sight: unknown) => boolean): Routine<boolean> {
    const trace = this.#partOf(real);
    const { sights } = this.#witness;
    if (sights.length > trace.steps.length) return true;
    yield* this.#witness.catchUp(trace);
    if (sights.length <= trace.steps.length || sees?.(sights[trace.steps.length]) === false) return false;
    yield* this.#sampler.catchUp(trace);
    return true;
  }

  next(hasWorkLeft: () => boolean): Routine<Trace | undefined> {
    return this.#sampler.next(hasWorkLeft);
  }

  mayHaveDealt({ steps }: Trace): boolean {
    return steps.slice(this.#searched).some(({ chance }) => mayShuffle(chance));
  }

  /** The deals so far stay open to guessing. */
  ignoreDeals({ steps }: Trace): void {
    this.#searched = steps.length;
  }

  /** The moves up to the next one that has shuffled every card which the seat cannot see, if there has been one. */
  *nextDeal(real: Trace): Routine<Trace | undefined> {
    while (this.#searched < real.steps.length) {
      if (!mayShuffle(real.steps[this.#searched++]!.chance)) continue;
      const upTo = firstMoves(real, this.#searched);
      const trace = this.#partOf(upTo);
      let hidden: string[] = [];
      const last = (driver: Driver): void => {
        if (!driver.over) hidden = hiddenFrom(driver, this.seat);
      };
      const {
        driver: played,
        status,
        error,
      } = yield* play(this.engine, following(trace, true), trace.steps.length, { last });
      if (status === 'threw') throw error;
      const shuffles = yield* shufflesAt(this.engine, { trace: played }, played.steps.length);
      const shuffled = shuffles.flatMap(({ labels }) => labels);
      if (hidden.length > 0 && without<string | undefined>(hidden, shuffled).length === 0) return upTo;
    }
    return undefined;
  }

  /**
   * The worlds from a new deal on, after one guess at how the game got there. That is a world that agrees throughout
   * or, failing that, one that ends with the seat told the same. Undefined if there is neither in time.
   */
  *from(real: Trace, work: number): Routine<Worlds | undefined> {
    if (!(yield* this.catchUp(real))) return undefined;
    const { meter } = this.engine;
    const start = meter.work;
    const trace = this.#partOf(real);
    const shuffles = yield* shufflesAt(this.engine, { trace }, trace.steps.length);
    const cards = shuffles.map((shuffle) => shuffle.cards(trace));
    let world = yield* this.next(() => meter.work < start + work / 2);
    while (world || meter.work < start + work) {
      const found = yield* this.#startIn(
        world ?? (yield* this.#endedAtRandom(trace.steps.length)),
        real,
        cards,
      );
      if (found) return new Worlds(this.whole, this.seat, this.chance, found);
      world = undefined;
    }
    return undefined;
  }

  /** The world that fits best, with its last moves made at random until one shuffles. */
  *#endedAtRandom(moves: number): Routine<Trace | undefined> {
    const { chance } = this;
    const { nearest } = this.#sampler;
    const kept = firstMoves(nearest, Math.max(0, nearest.steps.length - 1 - chance.int(MOVES_REDONE)));
    const hasDealt = ({ steps }: Trace): boolean =>
      steps.length > kept.steps.length && mayShuffle(steps.at(-1)!.chance);
    const script = goingOn(kept, {
      ...kept,
      luck: chance,
      next: (driver) => ({ move: pick(chance, driver.moves) }),
    });
    const { driver, status } = yield* play(this.engine, script, 2 * moves, {
      after: (each) => !hasDealt(each),
    });
    return status !== 'threw' && hasDealt(driver) ? driver.trace : undefined;
  }

  /** The deal that a world ends with, if it shows the seat what the real one does once it is given the real `cards`. */
  *#startIn(world: Trace | undefined, real: Trace, cards: readonly Labels[]): Routine<Start | undefined> {
    if (!world) return undefined;
    const { engine, since } = this;
    const { length } = world.steps;
    const shuffles = yield* shufflesAt(engine, { trace: world }, length);
    if (shuffles.length !== cards.length) return undefined;
    // The pile may have been gathered in another order, so the real outcomes would not give the real cards.
    const dealt = shuffles.reduce(
      (trace, shuffle, at) => shuffle.stack(trace, orderOf(cards[at]!, shuffle.labels)),
      withOutcomes(firstMoves(world, length), length, real.steps.at(-1)!.chance),
    );
    let sight: unknown;
    const last = (driver: Driver): void => {
      if (driver.moveCount === length) sight = sightOf(driver, this.seat);
    };
    const { driver: played, status } = yield* play(engine, following(dealt, true), length, { last });
    if (status === 'threw' || differences(sight, this.#witness.sights.at(-1)).length > 0) return undefined;
    const past = firstMoves(world, length);
    return {
      game: new LaterDeal(this.whole, since?.game.joined(past) ?? past),
      moves: real.steps.length,
      deal: outcomesAt(played, length),
    };
  }

  #partOf(real: Trace): Trace {
    const { since } = this;
    return since ? { options: real.options, deal: since.deal, steps: real.steps.slice(since.moves) } : real;
  }
}

/** The order that gives these cards from a pile, as far as it has them. */
function orderOf(cards: Labels, pile: Labels): number[] {
  const left = range(pile.length);
  return pile.map(
    (_, place) =>
      left.splice(
        Math.max(
          0,
          left.findIndex((item) => pile[item] === cards[place]),
        ),
        1,
      )[0]!,
  );
}
