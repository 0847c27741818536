import { mayShuffle, type Shuffle, shufflingPositions } from '../../deal/shuffle.js';
import { DRAWS_OF_A_SHUFFLE, isReshuffle, openingOf, placesCards, shufflesAt } from '../../deal/shuffles.js';
import type { Engine } from '../../engine/engine.js';
import { replay } from '../../engine/play.js';
import { rendersAlike } from '../../engine/position.js';
import type { Routine } from '../../engine/routine.js';
import { firstMoves, type Log, outcomesAt } from '../../engine/trace.js';
import { odds, pick } from '../../support/chance.js';
import type { Complaint } from '../counterexample.js';
import { doubt, noteSpot } from '../evidence.js';
import type { Context } from '../property.js';
import { crashOf } from '../thrown.js';
import { type ExchangeClue, Exchanger, type Lead } from './exchanger.js';
import { HIDDEN_INFORMATION, RENDER } from './seat-knowledge.js';
import { SeatReplay } from './seat-replay.js';

/** So many positions are compared, up to the one that is probed. */
const WINDOW = { exploring: 6, shrinking: 8, replaying: 400 };
/** The share of a shrinker's attempts that try other exchanges when the last one no longer shows a leak. */
const BEYOND_THE_CLUE = 0.7;
const MOVER_SHARE = 0.3;
/** Dice may look like a shuffle, so up to this many steps are tried for one. */
const STEPS_TRIED = 4;
/** A lead's card is looked for in so many of the last shuffles. */
const SHUFFLES_CHASED = 16;

const UNRECOGNISED =
  "the engine's way of shuffling was not recognised, so the cards that it deals were never exchanged; shuffle with chance.shuffle";

/** Looks for a leak in one game that has been played. */
export class LeakSearch {
  readonly #shuffles = new Map<number, Shuffle[]>();
  #rendersBySeat = false;

  constructor(
    private readonly engine: Engine,
    private readonly log: Log,
    private readonly seats: readonly number[],
    private readonly context: Context,
  ) {}

  *run(leads: readonly Lead[]): Routine<Complaint | undefined> {
    const { chance, like, isShrinking, probes } = this.context;
    const clue = like?.clue as ExchangeClue | undefined;
    const exchanger = clue && this.seats.includes(clue.seat) ? yield* this.#asIn(clue) : undefined;
    if (exchanger) {
      const leak = yield* exchanger.follow(clue!);
      if (leak || (isShrinking && !odds(chance, BEYOND_THE_CLUE))) return leak;
      const other = yield* exchanger.tryPairs();
      if (other) return other;
    }
    for (const lead of leads) {
      const leak = yield* this.#chase(lead);
      if (leak) return leak;
    }
    for (const position of probes) {
      const leak = yield* this.#probe(position);
      if (leak) return leak;
    }
    return undefined;
  }

  /** Moves may have been dropped since the clue was left, so its shuffle is the last that is no later. */
  *#asIn({ seat, position = 0 }: ExchangeClue): Routine<Exchanger | undefined> {
    const horizon = this.log.trace.steps.length;
    const shuffling = this.#shufflingUpTo(horizon);
    const from = shuffling.findLast((each) => each <= position) ?? shuffling[0];
    return from === undefined ? undefined : yield* this.#exchanger(seat, from, horizon);
  }

  *#chase(lead: Lead): Routine<Complaint | undefined> {
    if (lead.field === RENDER && !(yield* this.#isRendered(lead.position))) return undefined;
    for (const from of this.#shufflingUpTo(lead.position).reverse().slice(0, SHUFFLES_CHASED)) {
      const shuffles = yield* this.#shufflesAt(from);
      if (shuffles.some(({ labels }) => labels.includes(lead.card)))
        return yield* (yield* this.#exchanger(lead.seat, from, lead.position))!.chase(lead);
    }
    return undefined;
  }

  *#probe(horizon: number): Routine<Complaint | undefined> {
    const { chance } = this.context;
    // What a rare phase shows, it mostly shows to the seat that moves.
    const mover = this.log.positions[horizon]?.seat;
    const seat = typeof mover === 'number' && odds(chance, MOVER_SHARE) ? mover : pick(chance, this.seats);
    const shuffling = this.#shufflingUpTo(horizon);
    const order = odds(chance, 0.5) ? shuffling.toReversed() : chance.shuffle(shuffling);
    for (const from of new Set([...order.slice(0, STEPS_TRIED), ...shuffling.slice(0, 1)])) {
      const exchanger = yield* this.#exchanger(seat, from, horizon);
      if (exchanger?.crash) return crashOf(exchanger.crash);
      if (exchanger?.hasHiddenCards) return yield* exchanger.probe();
    }
    return undefined;
  }

  #shufflingUpTo(horizon: number): number[] {
    return shufflingPositions(firstMoves(this.log.trace, horizon));
  }

  /** For the cards that are shuffled on the way to `from`, and are still hidden from a seat at `horizon`. */
  *#exchanger(seat: number, from: number, horizon: number): Routine<Exchanger | undefined> {
    const { engine, log, context } = this;
    const shuffles = yield* this.#shufflesAt(from);
    if (shuffles.length === 0) return undefined;
    let window: number = WINDOW.exploring;
    if (context.like) window = context.isShrinking ? WINDOW.shrinking : WINDOW.replaying;
    const isCompared = (at: number): boolean => at === from || at > horizon - window;
    const upToHorizon = { trace: firstMoves(log.trace, horizon), positions: log.positions };
    const viewpoint = { seat, from, isCompared, isRendered: yield* this.#isRendered(horizon) };
    return new Exchanger(yield* SeatReplay.on(engine, upToHorizon, viewpoint), shuffles, this.seats, context);
  }

  /** Whether `render` is meant for a seat. One that gives all the same table, at the deal and here, is for debugging. */
  *#isRendered(horizon: number): Routine<boolean> {
    const { engine, log, seats } = this;
    if (!engine.game.render || this.#rendersBySeat) return this.#rendersBySeat;
    yield* replay(engine, log.trace, {
      to: horizon,
      isObserved: (position) => position === 0 || position === horizon,
      after: (driver) => !(this.#rendersBySeat = !driver.over && !rendersAlike(driver, seats)),
    });
    return this.#rendersBySeat;
  }

  *#shufflesAt(position: number): Routine<Shuffle[]> {
    if (!this.#shuffles.has(position)) {
      const shuffles = yield* shufflesAt(this.engine, this.log, position);
      this.#shuffles.set(position, shuffles);
      if (!this.context.like) yield* this.#noteBlindSpots(position, shuffles);
    }
    return this.#shuffles.get(position)!;
  }

  /** Cards can be exchanged only in a shuffle that is recognised, so any other luck that places them is a blind spot. */
  *#noteBlindSpots(position: number, shuffles: readonly Shuffle[]): Routine {
    const { engine, log, context } = this;
    const { trace } = log;
    const { evidence } = context;
    const isFromABag = shuffles.some(({ algorithm }) => algorithm.dealt !== undefined);
    if (isFromABag && trace.steps.some(({ chance }) => chance.length === 1 && !mayShuffle(chance)))
      doubt(
        evidence,
        HIDDEN_INFORMATION,
        'cards that a move draws at random, one at a time, were never exchanged',
      );
    const opening = yield* openingOf(engine, trace.options);
    if (!opening) return;
    const isRecognised = shuffles.length > 0;
    if (position === 0) {
      if (!isRecognised && opening.isUnrecognised) doubt(evidence, HIDDEN_INFORMATION, UNRECOGNISED);
      return;
    }
    const outcomes = outcomesAt(trace, position);
    if (outcomes.length < DRAWS_OF_A_SHUFFLE) return;
    // A later deal is far easier to know than a reshuffle, and so must not vouch for one.
    const spot = isReshuffle(outcomes, opening) ? 'a reshuffle during play' : 'a shuffle during play';
    if (isRecognised || (yield* placesCards(engine, trace, position)))
      noteSpot(evidence, HIDDEN_INFORMATION, spot, isRecognised);
  }
}
