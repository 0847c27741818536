import type { Shuffle } from '../../deal/shuffle.js';
import { showDifference } from '../../engine/diff.js';
import type { Played } from '../../engine/play.js';
import type { Routine } from '../../engine/routine.js';
import { odds, pick, pickWeighted } from '../../support/chance.js';
import { type Path, valueAt } from '../../support/data.js';
import { countEach, range, remembering, without } from '../../support/lists.js';
import type { Complaint } from '../counterexample.js';
import { count, noteSpot, suspect } from '../evidence.js';
import type { Context } from '../property.js';
import { crashOf } from '../thrown.js';
import { tellingPaths } from './ids.js';
import { compareRefusals } from './refusal-messages.js';
import {
  HIDDEN_INFORMATION,
  hiddenThroughout,
  mentionsByField,
  mentionsIn,
  toldTo,
  WhollyHidden,
  zonesHolding,
} from './seat-knowledge.js';
import { type Comparison, fieldOf, type Pair, type SeatReplay, type ViewDifference } from './seat-replay.js';

/** A hint may come of ids, and so may the next. So many are followed. */
const MAX_HINTS = 6;
/** So many copies of a lead's card are exchanged at most, each with so many others. */
const MAX_COPIES = 4;
const MAX_PARTNERS = 8;
/** A leak may show for only one value of a card, so a probe has two twins, and one more for every so many cards. */
const CARDS_A_TWIN = 110;
/** A stretch of a shuffle that is this long lies in a zone by no accident. */
const LEAST_STOCK = 8;
const MAX_HOLE_CARDS = 2;

/** Where a seat's view seemed to name a hidden card. */
export interface Lead {
  readonly seat: number;
  readonly position: number;
  readonly field: string;
  readonly card: string;
  readonly hasTwinInSight: boolean;
}

/** The exchange that showed a leak. Its cards outlive a restacked shuffle, and its places a changed one. */
export type ExchangeClue = {
  readonly seat: number;
  readonly places: readonly number[];
  readonly cards?: readonly string[];
  /** Which shuffle: the position that it leads to, and where it starts. The default is the deal's largest. */
  readonly position?: number;
  readonly start?: number;
  /** The seats that had been seen to move, for a game that does not say how many it has. */
  readonly seats?: readonly number[];
};

/** Chooses what to exchange, among the cards of one step's shuffles that stay hidden from one seat. */
export class Exchanger {
  readonly #hidden: ReadonlyMap<string | undefined, number>;
  /** The shuffles that have two or more such cards. */
  readonly #useful: readonly Shuffle[];
  /** The fields that have differed only by ids. */
  readonly #ofIds = new Set<string>();
  /** What the last twin showed. */
  #last: Comparison | undefined;

  constructor(
    private readonly replay: SeatReplay,
    private readonly shuffles: readonly Shuffle[],
    private readonly seats: readonly number[],
    private readonly context: Context,
  ) {
    this.#hidden = hiddenThroughout(replay.seen.map(({ hidden }) => hidden[replay.seat]!));
    this.#useful = shuffles.filter((shuffle) => this.#hiddenPlaces(shuffle).length > 1);
  }

  get crash(): Played | undefined {
    return this.replay.crash;
  }

  get hasHiddenCards(): boolean {
    return this.#useful.length > 0;
  }

  *follow({ places: [a = 0, b = 0], cards, start }: ExchangeClue): Routine<Complaint | undefined> {
    const shuffle =
      this.shuffles.find((each) => each.start === start) ??
      this.shuffles.toSorted((one, other) => other.size - one.size)[0]!;
    const dealt = shuffle.cards(this.replay.trace);
    const byPlace = yield* this.#exchange(shuffle, a, b);
    if (byPlace || !cards || (dealt[a] === cards[0] && dealt[b] === cards[1])) return byPlace;
    return yield* this.#exchange(shuffle, dealt.indexOf(cards[0]), dealt.lastIndexOf(cards[1]));
  }

  /** A card that was never shown, and yet is named, stays a blind spot until some exchange clears its field. */
  *chase({ card, field, position, hasTwinInSight }: Lead): Routine<Complaint | undefined> {
    const { chance, evidence } = this.context;
    const shuffle = this.#useful.find(({ labels }) => labels.includes(card));
    const neverShown = this.#hidden.get(card) ?? 0;
    if (shuffle && neverShown > 0) {
      const own = this.replay.placesOf(shuffle, (each) => each === card);
      const others = this.#partnersFor(shuffle, own);
      let isCleared = others.length > 0;
      // With two packs, the view may be naming either copy, so to clear one clears nothing.
      for (const place of this.#likeliestFirst(shuffle, own).slice(0, MAX_COPIES)) {
        const partings = new Set<number | undefined>();
        for (const other of chance.shuffle(others).slice(0, MAX_PARTNERS)) {
          const leak = yield* this.#exchange(shuffle, place, other);
          if (leak) return leak;
          // If the games part at the same move with another partner, it is this copy that is shown there.
          if (this.#last?.reached === position || partings.has(this.#last?.partedAt)) break;
          partings.add(this.#last?.partedAt);
        }
        isCleared &&= this.#last?.reached === position;
      }
      if (neverShown >= own.length) {
        if (!hasTwinInSight) noteSpot(evidence, HIDDEN_INFORMATION, field, isCleared);
        return undefined;
      }
    }
    if (!hasTwinInSight && this.#isNewlyNamed(card, field))
      noteSpot(evidence, HIDDEN_INFORMATION, field, false);
    return undefined;
  }

  /** Moving all the hidden cards at once tests the most for one replay, as long as the game still goes the same way. */
  *probe(): Routine<Complaint | undefined> {
    if (this.context.like) return (yield* this.tryPairs()) ?? (yield* this.#tryAll());
    let leak: Complaint | undefined;
    // The game itself has been replayed for them, so a second twin costs less than the first.
    const twins = 1 + Math.max(...this.#useful.map(({ size }) => size)) / CARDS_A_TWIN;
    for (let left = twins; left > 0 && !leak; left--) leak = yield* this.#tryAll();
    // A card whose twin is in sight may have been left where it was.
    const hasMovedAll = this.#useful.every(
      (each) => this.#surelyHiddenPlaces(each).length === this.#hiddenPlaces(each).length,
    );
    const isEnough = this.#last?.reached === this.replay.horizon && hasMovedAll;
    return leak ?? (isEnough ? undefined : yield* this.tryPairs());
  }

  /** Exchanges a card that the view names, if it names any, and a card of some zone. */
  *tryPairs(): Routine<Complaint | undefined> {
    const { chance } = this.context;
    const last = this.replay.seen.at(-1);
    if (!last || !this.hasHiddenCards) return undefined;
    const hidden = new Set(
      this.#useful.flatMap(({ labels }) =>
        labels.filter((card): card is string => Boolean(this.#hidden.get(card))),
      ),
    );
    const zones = zonesHolding(hidden, last.zones);
    const ofSomeZone =
      zones.length > 0 ? last.zones[pick(chance, zones)]!.filter((card) => hidden.has(card)) : [];
    for (const suspects of [mentionsIn(toldTo(this.replay.seat, last), hidden, true), ofSomeZone]) {
      if (suspects.length === 0) continue;
      const card = pick(chance, suspects);
      const shuffle = pick(
        chance,
        this.#useful.filter(({ labels }) => labels.includes(card)),
      );
      const own = this.replay.placesOf(shuffle, (each) => each === card);
      const others = this.#partnersFor(shuffle, own);
      const place = pick(
        chance,
        this.#likeliestFirst(shuffle, own).slice(0, odds(chance, 0.5) ? 2 : undefined),
      );
      const leak = others.length > 0 && (yield* this.#exchange(shuffle, place, pick(chance, others)));
      if (leak) return leak;
    }
    return undefined;
  }

  /** One pair seldom holds the card that leaks. Moving all hidden cards at once shows whether to look for it. */
  *#tryAll(): Routine<Complaint | undefined> {
    const { chance } = this.context;
    const shuffle = pickWeighted(chance, this.#useful, ({ size }) => size);
    const places = chance.shuffle([
      ...new Set([...this.#surelyHiddenPlaces(shuffle), ...this.#holeCardsOf(shuffle)]),
    ]);
    const pairs = range(places.length >> 1).map((at): Pair => [places[2 * at]!, places[2 * at + 1]!]);
    if (pairs.length === 0) return undefined;
    const whole = this.#noted(yield* this.replay.exchangeAll(shuffle, pairs));
    if (whole.crash) return crashOf(whole.crash);
    for (const [field, position] of [...this.#hintsIn(whole)].slice(0, MAX_HINTS)) {
      const [a, b] = yield* this.#pairBehind(shuffle, pairs, field, position);
      const leak = yield* this.#exchange(shuffle, a, b, position);
      if (leak) return leak;
    }
    return undefined;
  }

  /** Each field of a view that differs, and not only by ids, with the first position where it does. */
  #hintsIn({ differences }: Comparison): Map<string, number> {
    const hints = new Map<string, number>();
    for (const difference of differences.toReversed())
      for (const path of this.#unexplained(difference))
        hints.set(fieldOf(path.slice(0, 2)), difference.position);
    return hints;
  }

  /** Halves the pairs until one is left, keeping the half whose exchange shows in a field. */
  *#pairBehind(shuffle: Shuffle, pairs: readonly Pair[], field: string, position: number): Routine<Pair> {
    if (pairs.length === 1) return pairs[0]!;
    const half = pairs.slice(0, pairs.length >> 1);
    const shows = this.#hintsIn(yield* this.replay.exchangeAll(shuffle, half, position)).has(field);
    return yield* this.#pairBehind(shuffle, shows ? half : pairs.slice(half.length), field, position);
  }

  #unexplained({ paths, spellsCard }: ViewDifference): readonly Path[] {
    return spellsCard ? paths : paths.filter((path) => !this.#ofIds.has(fieldOf(path)));
  }

  /** The first difference that is not one of ids, with the path that tells. */
  *#firstTelling(
    differences: readonly ViewDifference[],
    dealing: readonly Shuffle[],
  ): Routine<[ViewDifference, Path] | undefined> {
    for (const difference of differences) {
      const paths = this.#unexplained(difference);
      const [path] =
        paths.length > 0 ? yield* tellingPaths(this.replay, dealing, { ...difference, paths }) : [];
      if (path) return [difference, path];
      for (const each of paths) this.#ofIds.add(fieldOf(each));
    }
    return undefined;
  }

  /** A card that was once seen cannot be exchanged. A public log would have named it since then, without a gap. */
  #isNewlyNamed(card: string, field: string): boolean {
    const before = this.replay.seen.at(-2);
    const told = before && toldTo(this.replay.seat, before);
    if (!told || field === 'moves' || !new WhollyHidden().read(this.replay.seat, before).has(card))
      return false;
    return mentionsByField(this.replay.seat, before, new Set([card])).length === 0;
  }

  #hiddenPlaces(shuffle: Shuffle): number[] {
    return this.replay.placesOf(shuffle, (card) => Boolean(this.#hidden.get(card)));
  }

  /** Of a card with a twin in sight, it is not known which copy is the hidden one, unless it is in the stock. */
  #surelyHiddenPlaces(shuffle: Shuffle): number[] {
    const copies = countEach(shuffle.labels);
    const [first, end] = this.#stockOf(shuffle);
    const cards = shuffle.cards(this.replay.trace);
    return this.#hiddenPlaces(shuffle).filter(
      (place) =>
        (place >= first && place < end) || this.#hidden.get(cards[place])! >= copies.get(cards[place])!,
    );
  }

  /** Where just a few cards beside the stock are hidden, each is likely the copy that was dealt last. */
  #holeCardsOf(shuffle: Shuffle): number[] {
    const { trace, seen, seat } = this.replay;
    const [first, end] = this.#stockOf(shuffle);
    const holeCards = without(seen.at(-1)!.hidden[seat]!, shuffle.cards(trace).slice(first, end));
    if (end === 0 || holeCards.length > MAX_HOLE_CARDS) return [];
    return holeCards.flatMap((card) => {
      const dealt = this.replay
        .placesOf(shuffle, (each) => each === card)
        .filter((place) => place < first || place >= end);
      return this.#likeliestFirst(shuffle, dealt).slice(0, 1);
    });
  }

  /** The copies that were last dealt, or are next to be, are the likeliest to be hidden and yet in play. */
  #likeliestFirst(shuffle: Shuffle, copies: readonly number[]): number[] {
    const [first, end] = this.#stockOf(shuffle);
    const top = first > 0 ? first - 0.5 : end - 0.5;
    const mixed = this.context.chance.shuffle(copies);
    return end === 0 ? mixed : mixed.sort((a, b) => Math.abs(a - top) - Math.abs(b - top));
  }

  /** The stretch of a shuffle that still lies in one hidden zone, just as it fell. It is empty if there is none. */
  readonly #stockOf = remembering((shuffle: Shuffle): Pair => {
    const { trace, seen, seat } = this.replay;
    const { zones, hidden } = seen.at(-1)!;
    const cards = shuffle.cards(trace);
    for (const zone of Object.values(zones)) {
      if (zone.length < LEAST_STOCK || without(zone, hidden[seat]!).length > 0) continue;
      for (const pile of [zone, zone.toReversed()]) {
        const first = cards.findIndex((_, start) => pile.every((card, at) => cards[start + at] === card));
        if (first >= 0) return [first, first + pile.length];
      }
    }
    return [0, 0];
  });

  #partnersFor(shuffle: Shuffle, own: readonly number[]): number[] {
    const sure = without(this.#surelyHiddenPlaces(shuffle), own);
    return sure.length >= MAX_PARTNERS ? sure : without(this.#hiddenPlaces(shuffle), own);
  }

  #noted(comparison: Comparison): Comparison {
    const { evidence } = this.context;
    if (comparison.tested.size > 0) count(evidence, HIDDEN_INFORMATION);
    for (const zone of comparison.tested) noteSpot(evidence, HIDDEN_INFORMATION, zone, true);
    return (this.#last = comparison);
  }

  *#exchange(shuffle: Shuffle, a: number, b: number, until?: number): Routine<Complaint | undefined> {
    const { replay } = this;
    const { [a]: first, [b]: second } = shuffle.cards(replay.trace);
    if (first === undefined || second === undefined || first === second) return undefined;
    const { differences, reached, crash } = this.#noted(yield* replay.exchange(shuffle, a, b, until));
    if (crash) return crashOf(crash);
    const dealing = this.shuffles.filter(
      (each) => each === shuffle || each.labels.some((card) => card === first || card === second),
    );
    const [difference, path] = (yield* this.#firstTelling(differences, dealing)) ?? [];
    if (!difference || !path) {
      if (reached !== undefined)
        yield* compareRefusals(
          replay,
          shuffle.exchange(replay.trace, a, b),
          [first, second],
          reached,
          this.context,
        );
      return undefined;
    }
    const { original, changed, position } = difference;
    const { seat } = replay;
    const [was, now] = [original, changed].map((seen) => valueAt(toldTo(seat, seen), path));
    const change = `exchanging ${first} and ${second}, both hidden from seat ${seat}, changed ${showDifference({ path, was, now })}`;
    if (difference.isUnsure) {
      const warning = `${change}. Another seat's move had named one of them; that is a leak unless such moves are public`;
      suspect(
        this.context.evidence,
        HIDDEN_INFORMATION,
        'a view shows a hidden card that a move named, which may be public',
        warning,
      );
      return undefined;
    }
    const message = `${change}\nIf the rules reveal this, as a hint does in Hanabi, leave such cards out of hidden(state, ${seat}).`;
    const clue: ExchangeClue = {
      seat,
      places: [a, b],
      cards: [first, second],
      position: shuffle.position,
      start: shuffle.start,
      seats: this.seats,
    };
    return { message, clue, leak: { seat, cards: [first, second] }, trace: replay.upTo(position) };
  }
}
