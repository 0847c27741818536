import {
  allCards,
  cardsIn,
  cardsOf,
  zonesThatDiffer,
  changesBetween,
  sameCards,
  sameZones,
  type Zones,
} from '../engine/cards.js';
import type { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { replay } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import { type Outcome, outcomesAt, redraw, type Trace, withOutcomes } from '../engine/trace.js';
import { type Chance, stream } from '../support/chance.js';
import { range, sum, without } from '../support/lists.js';
import type { Labels, Shuffle } from './shuffle.js';

/** So many exchanges must move just two cards, out of three times as many, for a loop to be believed. */
const CLEAN_EXCHANGES = 8;
/** So many must move the two cards that were expected, for labels to be believed. */
const PROOFS_OF_LABELS = 3;

/** The zones at one position of a game. Undefined if the game does not get there. */
export function* zonesAt(
  engine: Engine,
  trace: Trace,
  position: number,
  luck?: Chance,
): Routine<Zones | undefined> {
  let zones: Zones | undefined;
  const after = (driver: Driver): void => void (zones = driver.zones);
  yield* replay(engine, trace, { from: position, to: position, luck, after });
  return zones;
}

/** Learning a shuffle has taken all the work that it was allowed. */
export class OverBudget extends Error {}

/** Learns about one step's luck by changing it, playing again, and seeing which cards moved. */
export class Experiment {
  readonly outcomes: readonly Outcome[];

  constructor(
    readonly engine: Engine,
    readonly trace: Trace,
    readonly position: number,
    /** At that position, with nothing changed. */
    readonly zones: Zones,
    /** It throws an `OverBudget` once the engine's meter has passed this. */
    private readonly lastWork = Infinity,
  ) {
    this.outcomes = outcomesAt(trace, position);
  }

  /** The first bare number from `from` on that has a say in where the cards lie. Ids and dice have none. */
  *firstThatMatters(from: number): Routine<number | undefined> {
    let [low, high] = [from, this.outcomes.length];
    if (low >= high || !(yield* this.anyMatters(low, high))) return undefined;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (yield* this.anyMatters(low, middle)) high = middle;
      else low = middle;
    }
    return low;
  }

  /** A wrong guess at the engine's loop scatters the pile. The right one moves just the two cards. */
  *movesTwoCards(shuffle: Shuffle): Routine<boolean> {
    let [clean, messy] = [0, 0];
    const pairs = somePairs(shuffle, CLEAN_EXCHANGES * 3);
    // Draws with too few values, such as the tosses of a riffle, cannot hold the order that is written to them.
    if (!pairs.slice(0, CLEAN_EXCHANGES).every(([a, b]) => this.#canExchange(shuffle, a, b))) return false;
    for (const [a, b] of pairs) {
      const { length } = yield* this.#moved(shuffle, a, b);
      if (length === 2) clean++;
      if (length > 2) messy++;
      // One upset is allowed: an exchange can trigger a rule, such as dealing again after a bad start.
      if (messy > 1 || clean === CLEAN_EXCHANGES) break;
    }
    return clean === CLEAN_EXCHANGES;
  }

  /** Whether exchanging two places moves the cards that the shuffle's labels say. */
  *bearsOut(shuffle: Shuffle): Routine<boolean> {
    const cards = shuffle.cards(this.trace);
    let proofs = 0;
    for (const [a, b] of somePairs(shuffle, PROOFS_OF_LABELS * 4)) {
      const moved = yield* this.#moved(shuffle, a, b);
      if (moved.length === 0 || moved.length > 2) continue;
      if (moved.some((card) => card !== cards[a] && card !== cards[b])) return false;
      if (++proofs === PROOFS_OF_LABELS) break;
    }
    return proofs > 0;
  }

  /** The labels, if most of the pile is left in one zone just as it fell. Two deals then show all of it. */
  *labelsByTheStock(shuffle: Shuffle): Routine<Labels | undefined> {
    const { size } = shuffle;
    const zone = Object.keys(this.zones).find(
      (name) => this.zones[name]!.length * 2 >= size && this.zones[name]!.length <= size,
    );
    if (zone === undefined || shuffle.algorithm.dealt !== undefined) return undefined;
    const deals = [{ order: shuffle.order(this.trace), stock: this.zones[zone]! }];
    for (const turn of [size >> 1, size >> 2]) {
      const order = range(size).map((place) => deals[0]!.order[(place + turn) % size]!);
      deals.push({ order, stock: (yield* this.#zonesIn(shuffle.stack(this.trace, order)))?.[zone] ?? [] });
    }
    for (const [isReversed, isAtTheEnd] of [
      [false, true],
      [false, false],
      [true, true],
      [true, false],
    ]) {
      const labels: (string | undefined)[] = range(size).map(() => undefined);
      const agrees = deals.every(({ order, stock }) =>
        (isReversed ? stock.toReversed() : stock).every(
          (card, at) => (labels[order[at + (isAtTheEnd ? size - stock.length : 0)]!] ??= card) === card,
        ),
      );
      if (agrees && !labels.includes(undefined)) return labels;
    }
    return undefined;
  }

  /** Exchanging one anchor with every other place moves the anchor's card each time, and one more. */
  *learnLabels(shuffle: Shuffle): Routine<Labels> {
    const { size } = shuffle;
    const cards: (string | undefined)[] = range(size).map(() => undefined);
    for (const anchor of new Set([0, size - 1, size >> 1, 1, size - 2])) {
      if (!cards.includes(undefined)) break;
      const pairs: string[][] = [];
      for (const place of range(size))
        pairs.push(place === anchor ? [] : yield* this.#moved(shuffle, anchor, place));
      const clean = pairs.filter((pair) => pair.length === 2);
      const common = clean[0]?.filter((card) => clean.every((pair) => pair.includes(card))) ?? [];
      if (common.length !== 1) continue;
      cards[anchor] = common[0];
      pairs.forEach((pair, place) => {
        if (pair.length === 2) cards[place] ??= pair.find((card) => card !== common[0]);
      });
    }
    const labels: (string | undefined)[] = [];
    shuffle.order(this.trace).forEach((card, place) => (labels[card] = cards[place]));
    return labels;
  }

  /** Whether other draws before a shuffle leave most cards in the same company, as a cut for the deal does. */
  *isDealtOnlyBy(shuffle: Shuffle): Routine<boolean> {
    const [start] = shuffle.spanIn(this.trace);
    const chance = stream(0, 0, 2);
    const redrawn = this.outcomes.map((outcome, at) => (at < start ? redraw(outcome, chance) : outcome));
    const trace = shuffle.stack(withOutcomes(this.trace, this.position, redrawn), shuffle.order(this.trace));
    const neighbours = (zones: Zones = {}): string[] =>
      Object.values(zones).flatMap((cards) => cards.slice(1).map((card, at) => `${cards[at]} ${card}`));
    const was = neighbours(this.zones);
    return without(was, neighbours(yield* this.#zonesIn(trace))).length < was.length / 4;
  }

  /** How many of these labels show in the zones. */
  explained(labels: Labels): number {
    return labels.length - without(labels, allCards(this.zones)).length;
  }

  *anyMatters(from: number, to: number): Routine<boolean> {
    const zones = yield* this.zonesWith(from, this.outcomes.slice(from, to).map(opposite));
    return !zones || !sameZones(zones, this.zones);
  }

  /** How many cards there are in the zones that the bare numbers fill, which leaves out a supply that is never shuffled. */
  *cardsDealt(): Routine<number> {
    const zones = (yield* this.zonesWith(0, this.outcomes.map(opposite))) ?? {};
    return sum(zonesThatDiffer(this.zones, zones).map((zone) => cardsOf(this.zones, zone).length));
  }

  /** The zones once these outcomes have taken the place of as many from `start` on. */
  zonesWith(start: number, run: readonly Outcome[]): Routine<Zones | undefined> {
    const changed = this.outcomes.map((outcome, at) => run[at - start] ?? outcome);
    return this.#zonesIn(withOutcomes(this.trace, this.position, changed));
  }

  /** How many more draws the engine makes than it is given, once this run has taken the place of so many outcomes. */
  *extraDraws(start: number, replaced: number, run: readonly Outcome[]): Routine<number> {
    const changed = this.outcomes.toSpliced(start, replaced, ...run);
    const trace = withOutcomes(this.trace, this.position, changed);
    const { driver } = yield* replay(this.engine, trace, { to: this.position });
    return outcomesAt(driver, this.position).length - changed.length;
  }

  #zonesIn(trace: Trace): Routine<Zones | undefined> {
    if (this.engine.meter.work > this.lastWork) throw new OverBudget();
    return zonesAt(this.engine, trace, this.position);
  }

  #canExchange(shuffle: Shuffle, a: number, b: number): boolean {
    return shuffle.order(shuffle.exchange(this.trace, a, b))[a] === shuffle.order(this.trace)[b];
  }

  /** The labels that change zone or, if there are none or others move too, that change place. */
  *#moved(shuffle: Shuffle, a: number, b: number): Routine<string[]> {
    const after = yield* this.#zonesIn(shuffle.exchange(this.trace, a, b));
    if (!after) return [];
    const changes = changesBetween(this.zones, after);
    const crossed = cardsIn(changes);
    const others = (cards: readonly string[] = []): string[] =>
      cards.filter((card) => !crossed.includes(card));
    if (
      crossed.length > 0 &&
      changes.every(({ zone }) => sameCards(others(this.zones[zone]), others(after[zone])))
    )
      return crossed;
    const shifted = changes.flatMap(
      ({ zone }) => this.zones[zone]?.filter((card, at) => card !== after[zone]?.[at]) ?? [],
    );
    return [...new Set([...crossed, ...shifted])];
  }
}

function opposite(outcome: Outcome): Outcome {
  if ('shuffle' in outcome) return outcome;
  if ('float' in outcome) return { float: (outcome.float + 0.5) % 1 };
  return { int: (outcome.int + Math.ceil(outcome.of / 2)) % outcome.of, of: outcome.of };
}

function somePairs({ size, algorithm }: Shuffle, count: number): [number, number][] {
  const chance = stream(0, 0, 2);
  return range(count).map(() => {
    const first = chance.int(algorithm.dealt ?? size);
    return [first, (first + 1 + chance.int(size - 1)) % size];
  });
}
