// Judges the shuffles of one step, and not where the rules then put the cards.
//
// A method is the engine's if draws that it takes for the same leave the cards where they were, and draws that it takes
// for only just another move some. Neither test asks where a card goes, so a deal that is stacked by rule passes both.
import { allCards, cardsOf, sameZones, type Zones } from '../engine/cards.js';
import type { Routine } from '../engine/routine.js';
import { type Outcome, redraw } from '../engine/trace.js';
import { type Chance, stream } from '../support/chance.js';
import { countEach, maxBy, range, sum, without } from '../support/lists.js';
import type { Experiment } from './experiment.js';
import { composed, declaredMethod, type Method, methodsFor, type Slip, SURELY_A_PILE } from './methods.js';
import { MAX_CARDS, MAX_DECKS, MAX_STRAYS } from './recognise.js';

/** A shuffle is biased if it puts some card in some place this much more or less often than is fair. */
const TOLERANCE = 0.1;
/** So many pairs of runs that a method takes for the same must each give one deal. */
const TWINS = 10;
/** Of so many nudges, so many must move a card. Most of a shuffle's do, and few of a cut for the deal. */
const NUDGES = { tried: 24, felt: 6 };
/** So many deals show which cards some draws move: nearly all, and then all. */
const REDRAWS = { few: 5, many: 40 };
/** A sort that is read from the wrong start often ends at the right draw by luck, so it takes many runs to tell. */
const OTHER_RUNS = { tried: 20, missed: 1, misdealt: 10 };
const MIN_CARDS = 3;

/** A shuffle that is known to be biased. */
export interface Biased {
  readonly slip: string;
  /** Where its draws start among those of its step. */
  readonly start: number;
  /** How often the worst card lands in its worst place, where 1 is fair. */
  readonly ratio: number;
}

interface Reading {
  readonly method: Method;
  readonly start: number;
}

/** `sizes` are those of piles that the engine is known to shuffle. */
export function* fairnessOf(
  experiment: Experiment,
  sizes: readonly number[],
): Routine<Biased | 'fair' | 'unrecognised'> {
  const reader = new Reader(experiment);
  const stirred = yield* reader.cardsStirredBy(0, experiment.outcomes.length, REDRAWS.few);
  const { readings, isWhole } = yield* reader.readAll(sizes, stirred);
  const judged: (Reading & { slip: Slip | undefined })[] = [];
  for (const reading of readings) {
    const slip = yield* reader.slipOf(reading);
    const isSole = readings.length === 1 && isWhole;
    if ((isSole && !slip) || (yield* reader.isFelt(reading))) judged.push({ ...reading, slip });
    // Before the deal it may be a cut. After a shuffle it may be anything, and may mend that shuffle.
    else if (judged.some((earlier) => earlier.slip) && (yield* reader.matters(reading)))
      return 'unrecognised';
  }
  for (const own of judged) {
    // Shuffles of one size are passes over one pile, unless there are cards enough for two.
    const { size } = own.method;
    const passes = stirred < 2 * size ? judged.filter(({ method }) => method.size === size) : [own];
    if (passes[0] !== own || passes.some(({ slip }) => !slip)) continue;
    const odds = passes.map(({ slip }) => slip!.odds()).reduce(composed);
    const ratio = maxBy(odds.flat(), (share) => Math.abs(share * odds.length - 1)) * odds.length;
    if (Math.abs(ratio - 1) < TOLERANCE) continue;
    return isWhole ? { slip: own.slip!.name, start: own.start, ratio } : 'unrecognised';
  }
  const coversAll = judged.some(({ method, slip }) => !slip && method.size >= stirred);
  return coversAll || (isWhole && sum(judged.map(({ method }) => method.size)) * 2 >= stirred)
    ? 'fair'
    : 'unrecognised';
}

class Reader {
  readonly #chance: Chance = stream(0, 0, 0);

  constructor(private readonly experiment: Experiment) {}

  /** The shuffles in order, and whether they explain all but a few of the draws that place cards. */
  *readAll(sizes: readonly number[], stirred: number): Routine<{ readings: Reading[]; isWhole: boolean }> {
    const { experiment } = this;
    const { outcomes } = experiment;
    const readings = outcomes.flatMap((outcome, start) =>
      'shuffle' in outcome ? [{ method: declaredMethod(outcome.shuffle), start }] : [],
    );
    let cursor = 0;
    let strays = 0;
    while (strays <= MAX_STRAYS) {
      const first = yield* experiment.firstThatMatters(cursor);
      if (first === undefined) break;
      // A loop's first draws may change nothing that shows, as when they stay within one sorted hand.
      const starts = new Set([first, first - 1, cursor].filter((start) => start >= cursor));
      // A sort that only cuts for the deal may hide many, so it is also looked for just after any strays.
      const earlier = range(MAX_STRAYS)
        .map((skipped) => cursor + 1 + skipped)
        .filter((start) => start < first - 1);
      const next = yield* this.#firstThatFits([...starts], earlier, sizes, stirred);
      if (next) readings.push(next);
      else strays++;
      cursor = Math.max(first + 1, next ? next.start + next.method.run.length : 0);
    }
    return { readings: readings.sort((a, b) => a.start - b.start), isWhole: strays <= MAX_STRAYS };
  }

  *slipOf({ method, start }: Reading): Routine<Slip | undefined> {
    const { size, run, slip, slipIfOneMore, stopsEarly } = method;
    const { zones } = this.experiment;
    const cards = allCards(zones).length;
    if (stopsEarly && (cards < size || Object.values(zones).some(({ length }) => length === 2)))
      return undefined;
    const end = start + run.length;
    const mayBeShort = slipIfOneMore && cards > size;
    const isShort =
      mayBeShort && (yield* this.cardsStirredBy(start, end, REDRAWS.many, size + 1)) === size + 1;
    if (isShort) return size + 1 < SURELY_A_PILE && cards > size + 1 ? undefined : slipIfOneMore;
    return slip;
  }

  *isFelt({ method, start }: Reading): Routine<boolean> {
    let felt = 0;
    for (let left = NUDGES.tried; left > 0 && felt < NUDGES.felt; left--)
      if (yield* this.#moves(start, method.nudged(this.#chance))) felt++;
    return felt === NUDGES.felt;
  }

  matters({ method, start }: Reading): Routine<boolean> {
    return this.#moves(start, this.#redrawn(start, start + method.run.length));
  }

  /** How many cards some draws have a say in placing. It stops counting once it has more than `most`. */
  *cardsStirredBy(from: number, to: number, deals: number, most = Infinity): Routine<number> {
    const seen = [this.experiment.zones];
    for (let left = deals; left > 0; left--) {
      const zones = yield* this.experiment.zonesWith(from, this.#redrawn(from, to));
      if (zones) seen.push(zones);
      if (left === deals - REDRAWS.few && cardsThatVary(seen) > most) break;
    }
    return cardsThatVary(seen);
  }

  *#firstThatFits(
    starts: readonly number[],
    startsOfSorts: readonly number[],
    known: readonly number[],
    stirred: number,
  ): Routine<Reading | undefined> {
    const { outcomes, zones } = this.experiment;
    const cards = allCards(zones).length;
    const left = outcomes.length - starts[0]!;
    const first = outcomes[starts[0]!]!;
    const bound = 'of' in first ? first.of : 0;
    const decks = range(MAX_DECKS).map((more) => cards / (more + 1));
    const piles = Object.values(zones).map(({ length }) => length);
    const sizes = [...known, cards, stirred, bound, ...decks, left + 1, left, left - 1, bound + 1, ...piles];
    // A loop whose range is one too short passes for a sound one over a card fewer.
    for (const size of new Set([...sizes, ...sizes.map((each) => each - 1)])) {
      if (!Number.isInteger(size) || size < MIN_CARDS || size > MAX_CARDS) continue;
      const readingsAt = (start: number): Reading[] =>
        methodsFor(size, outcomes.slice(start)).map((method) => ({ method, start }));
      const sorts = startsOfSorts.flatMap(readingsAt).filter(({ method }) => method.otherRun);
      const readings = [...starts.flatMap(readingsAt), ...sorts].filter(
        ({ method, start }) => start + method.run.length > starts[0]!,
      );
      // The tosses of a sort can pass for the draws of a loop, but not the other way round.
      readings.sort((a, b) => Number(!a.method.otherRun) - Number(!b.method.otherRun));
      for (const reading of readings) if (yield* this.#fits(reading)) return reading;
    }
    return undefined;
  }

  *#fits({ method, start }: Reading): Routine<boolean> {
    // A few draws of any loop would pass for a shuffle of a few cards.
    const rest = this.experiment.outcomes.length - start;
    const isSmall = method.size < SURELY_A_PILE;
    if (isSmall && method.run.length * MAX_DECKS * 2 < rest) return false;
    if (isSmall && method.slip && !method.otherRun && !(yield* this.#isOfAllCards(method, start)))
      return false;
    if (method.otherRun && !(yield* this.#drawsAsForeseen(method, start))) return false;
    for (let left = TWINS; left > 0; left--) {
      const [run, twin] = method.twins(this.#chance);
      const zones = yield* this.experiment.zonesWith(start, run);
      if (!zones || (yield* this.#moves(start, twin, zones))) return false;
    }
    return true;
  }

  /** A run may lead to a misdeal, and so to a whole shuffle more. */
  *#drawsAsForeseen({ run, otherRun }: Method, start: number): Routine<boolean> {
    let [missed, misdealt] = [0, 0];
    for (let left = OTHER_RUNS.tried; left > 0; left--) {
      const extra = yield* this.experiment.extraDraws(start, run.length, otherRun!(this.#chance));
      if (extra > run.length / 2) misdealt++;
      else if (extra !== 0) missed++;
      if (missed > OTHER_RUNS.missed || misdealt > OTHER_RUNS.misdealt) return false;
    }
    return true;
  }

  /** Whether these draws do nothing but rearrange all the cards that there are. */
  *#isOfAllCards({ size, run }: Method, start: number): Routine<boolean> {
    const cards = allCards(this.experiment.zones);
    for (let left = REDRAWS.few; left > 0 && cards.length === size; left--) {
      const zones = yield* this.experiment.zonesWith(start, this.#redrawn(start, start + run.length));
      if (without(cards, allCards(zones ?? {})).length > 0) return false;
    }
    return cards.length === size;
  }

  *#moves(start: number, run: readonly Outcome[], from = this.experiment.zones): Routine<boolean> {
    const zones = yield* this.experiment.zonesWith(start, run);
    return !zones || !sameZones(zones, from);
  }

  #redrawn(from: number, to: number): Outcome[] {
    return this.experiment.outcomes.slice(from, to).map((outcome) => redraw(outcome, this.#chance));
  }
}

/** The cards that change zone or, in the stock, that change place. A card of a hand may be only sorted differently. */
function cardsThatVary(deals: readonly Zones[]): number {
  const names = [...new Set(deals.flatMap((deal) => Object.keys(deal)))];
  const sizeOf = (zone: string): number => cardsOf(deals[0], zone).length;
  const stock = names.find((zone) => names.every((other) => other === zone || sizeOf(other) < sizeOf(zone)));
  const spotsOf = (deal: Zones): Map<string, number> =>
    countEach(
      names.flatMap((zone) =>
        cardsOf(deal, zone).map((card, at) => `${zone === stock ? at : zone}\n${card}`),
      ),
    );
  const [first, ...others] = deals.map(spotsOf);
  const fixed = [...first!].map(([spot, copies]) =>
    Math.min(copies, ...others.map((spots) => spots.get(spot) ?? 0)),
  );
  return allCards(deals[0]!).length - sum(fixed);
}
