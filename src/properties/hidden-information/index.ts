// A seat must be told the same whichever way the cards that are hidden from it lie. Each inspected view is read for the
// names of hidden cards, which gives leads. The proof is a twin game in which two hidden cards have changed places.
import { mayShuffle, type Shuffle, shufflingPositions } from '../../deal/shuffle.js';
import { DRAWS_OF_A_SHUFFLE, openingOf, placesCards, shufflesAt } from '../../deal/shuffles.js';
import { odds, pick } from '../../engine/chance.js';
import type { Definition } from '../../engine/definition.js';
import type { Driver } from '../../engine/driver.js';
import type { Engine } from '../../engine/engine.js';
import { seatCount, seatsOf } from '../../engine/position.js';
import type { Routine } from '../../engine/routine.js';
import { firstMoves, type Log, outcomesAt } from '../../engine/trace.js';
import type { Complaint } from '../counterexample.js';
import { doubt, noteSpot } from '../evidence.js';
import { type Context, lacking, type Property } from '../property.js';
import { crashOf } from '../thrown.js';
import { type ExchangeClue, Exchanger, type Lead } from './exchanger.js';
import { HIDDEN_INFORMATION, lookFrom, mentionsByField, WhollyHidden } from './seat-knowledge.js';
import { SeatReplay } from './seat-replay.js';

/** So many positions are compared, up to the one that is probed. */
const WINDOW = { exploring: 6, shrinking: 8, replaying: 400 };
/** The share of a shrinker's attempts that try other exchanges when the last one no longer shows a leak. */
const BEYOND_THE_CLUE = 0.7;
/** Dice may look like a shuffle, so up to this many steps are tried for one. */
const STEPS_TRIED = 4;
/** A lead's card is looked for in so many of the last shuffles. */
const SHUFFLES_CHASED = 16;

const UNRECOGNISED =
  "the engine's way of shuffling was not recognised, so the cards that it deals were never exchanged; shuffle with chance.shuffle";
const LATER_SHUFFLES = 'a shuffle during play';

export function hiddenInformation(game: Definition): Property {
  const hidden = new WhollyHidden();
  return {
    name: HIDDEN_INFORMATION,
    lacks: lacking(game, 'zones', 'seat', 'view', 'hidden'),
    reasonIfUntested:
      'no two hidden cards could be exchanged; have hidden give cards as zones does, and deal from chance.shuffle',
    isHarmless: true,
    usesShuffles: true,
    blindTo: 'never tested cards in',
    watch(driver, context) {
      const clue = context.like?.clue as ExchangeClue | undefined;
      const seats = new Set<number>();
      const leads = new Map<string, Lead>();
      return {
        after() {
          if (driver.moveCount === 0) for (const seat of seatsOf(driver)) seats.add(seat);
          // A game that does not say how many seats it has may be cut short before that seat moves.
          if (driver.moveCount === 0 && clue && seatCount(driver) === undefined) seats.add(clue.seat);
          if (!driver.over) seats.add(driver.seat!);
          return undefined;
        },
        inspect(viewers) {
          if (driver.over) return undefined;
          // The search would otherwise replay the game to see this.
          if (context.isShrinking && clue && seats.has(clue.seat)) lookFrom(driver, clue.seat, true);
          if (context.like) return undefined;
          for (const seat of seatCount(driver) === undefined ? seats : viewers)
            readView(driver, seat, hidden, leads, context);
          return undefined;
        },
        audit: (log) =>
          seats.size > 0 && context.probes.length + leads.size > 0
            ? new LeakSearch(driver.engine, log, [...seats], context).run([...leads.values()])
            : undefined,
      };
    },
  };
}

/** Notes the zones that hold secrets, and the fields of the view that name one. A sound view may, as a public log does. */
function readView(
  driver: Driver,
  seat: number,
  hidden: WhollyHidden,
  leads: Map<string, Lead>,
  context: Context,
): void {
  const seen = lookFrom(driver, seat, true);
  hidden.read(seat, seen);
  const noted = context.evidence.spots.get(HIDDEN_INFORMATION);
  for (const zone in seen.zones)
    if (!noted?.has(zone) && seen.zones[zone]!.some((card) => hidden.has(card)))
      noteSpot(context.evidence, HIDDEN_INFORMATION, zone, false);
  for (const [field, named] of mentionsByField(seat, seen, hidden.partly)) {
    // With two packs, views name the twins of hidden cards all the time, so those are a kind of lead apart.
    const secrets = named.filter((card) => hidden.has(card));
    const hasTwinInSight = secrets.length === 0;
    const kind = `${hasTwinInSight ? 'twin' : 'secret'} in ${field}`;
    if (leads.has(kind) || !context.affords(kind)) continue;
    const card = pick(context.chance, hasTwinInSight ? named : secrets);
    leads.set(kind, { seat, position: driver.moveCount, field, card, hasTwinInSight });
  }
}

/** Looks for a leak in one game that has been played. */
class LeakSearch {
  readonly #shuffles = new Map<number, Shuffle[]>();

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
    for (const from of this.#shufflingUpTo(lead.position).reverse().slice(0, SHUFFLES_CHASED)) {
      const shuffles = yield* this.#shufflesAt(from);
      if (shuffles.some(({ labels }) => labels.includes(lead.card)))
        return yield* (yield* this.#exchanger(lead.seat, from, lead.position))!.chase(lead);
    }
    return undefined;
  }

  *#probe(horizon: number): Routine<Complaint | undefined> {
    const { chance } = this.context;
    const seat = pick(chance, this.seats);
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
    return new Exchanger(
      yield* SeatReplay.on(engine, upToHorizon, seat, from, isCompared),
      shuffles,
      context,
    );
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
    if (shuffles.length > 0 && position > 0) noteSpot(evidence, HIDDEN_INFORMATION, LATER_SHUFFLES, true);
    const opening = shuffles.length === 0 && (yield* openingOf(engine, trace.options));
    if (!opening) return;
    if (position === 0 && opening.isUnrecognised) doubt(evidence, HIDDEN_INFORMATION, UNRECOGNISED);
    const mayBeShuffle = position > 0 && outcomesAt(trace, position).length >= DRAWS_OF_A_SHUFFLE;
    if (mayBeShuffle && (yield* placesCards(engine, trace, position)))
      noteSpot(evidence, HIDDEN_INFORMATION, LATER_SHUFFLES, false);
  }
}
