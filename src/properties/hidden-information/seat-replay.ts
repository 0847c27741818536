import { mayShuffle, type Shuffle } from '../../deal/shuffle.js';
import { dealsAgain } from '../../edit/draft.js';
import { languageOf } from '../../engine/adapter-hooks.js';
import {
  cardsIn,
  cardsOf,
  changesBetween,
  sameCards,
  sameZones,
  type ZoneChange,
  zonesThatDiffer,
} from '../../engine/cards.js';
import type { Driver } from '../../engine/driver.js';
import type { Engine } from '../../engine/engine.js';
import { match, namesIn } from '../../engine/match.js';
import { type Played, replay } from '../../engine/play.js';
import { hiddenFrom } from '../../engine/position.js';
import type { Routine } from '../../engine/routine.js';
import { firstMoves, type Log, type Position, type Step, type Trace } from '../../engine/trace.js';
import { differences, type Path, valueAt } from '../../support/data.js';
import { maxBy, range, swap } from '../../support/lists.js';
import {
  hasSameShape,
  isSameBut,
  type Labels,
  lookBesideView,
  lookFrom,
  mentionsIn,
  type Seen,
  toldTo,
} from './seat-knowledge.js';

const LEAST_KEPT = 3;

/** Two places of a shuffle. */
export type Pair = readonly [number, number];

/** Where a seat was told something else in the twin game. */
export interface ViewDifference {
  readonly position: number;
  readonly paths: readonly Path[];
  /** What differs there names one of the cards that were moved. */
  readonly spellsCard: boolean;
  readonly original: Seen;
  readonly changed: Seen;
  /** The twin game, as it was played. */
  readonly twin: Trace;
  /** Another seat's move was changed to name the other card, though the card stayed put or joined it. It may be public. */
  readonly isUnsure: boolean;
}

/** What one twin game showed. */
export interface Comparison {
  /** It may be only ids that differ, so each later position that differs in a new way is here too. */
  readonly differences: readonly ViewDifference[];
  /** The zones that held other cards while the seat was told the same. */
  readonly tested: ReadonlySet<string>;
  /** The last position at which the two games were compared. */
  readonly reached?: number | undefined;
  /** The position at which the twin was given up. */
  readonly partedAt: number;
  /** The twin, if the engine threw in it. */
  readonly crash?: Played | undefined;
}

/** Who watches a game, from which position on, and where what it is told is compared. */
export interface Viewpoint {
  readonly seat: number;
  readonly from: number;
  readonly isCompared: (position: number) => boolean;
  /** Whether `render` is part of what it is told. */
  readonly isRendered: boolean;
}

/** Watches one game from one seat, from a shuffle on, and then twins of it in which hidden cards have moved. */
export class SeatReplay {
  readonly seat: number;
  readonly from: number;
  /** One for each position from `from` on. */
  seen: readonly Seen[] = [];
  /** The replay, if the engine threw as it was looked at. */
  crash: Played | undefined;

  private constructor(
    readonly engine: Engine,
    readonly trace: Trace,
    private readonly viewpoint: Viewpoint,
  ) {
    this.seat = viewpoint.seat;
    this.from = viewpoint.from;
  }

  /** It plays the game again only if the log was not looked at from this seat. */
  static *on(engine: Engine, { trace, positions }: Log, viewpoint: Viewpoint): Routine<SeatReplay> {
    const { seat, from, isCompared, isRendered } = viewpoint;
    const watched = new SeatReplay(engine, trace, viewpoint);
    const logged = range(trace.steps.length + 1 - from)
      .map((at) => positions[from + at])
      .filter((position) => !position?.over);
    const isSeen = (position: Position | undefined, at: number): position is Seen =>
      position?.hidden?.[seat] !== undefined &&
      position.seat !== undefined &&
      (!isCompared(from + at) || toldTo(seat, position as Seen) !== undefined);
    const hasOnlyAView = !isRendered && languageOf(engine.game) !== 'python';
    if (hasOnlyAView && logged.every(isSeen)) return Object.assign(watched, { seen: logged });
    const seen: Seen[] = [];
    const after = (driver: Driver): void => {
      if (!driver.over) seen.push(watched.look(driver, isCompared(driver.moveCount)));
    };
    const played = yield* replay(engine, trace, { from, isExact: true, after });
    return Object.assign(watched, { seen, crash: played.status === 'threw' ? played : undefined });
  }

  /** Takes a position of this game, or of one like it, as the seat finds it. */
  look(driver: Driver, isCompared: boolean): Seen {
    if (isCompared) lookBesideView(driver, this.seat, this.viewpoint.isRendered);
    return lookFrom(driver, this.seat, isCompared);
  }

  /** The last position that was seen. */
  get horizon(): number {
    return this.from + this.seen.length - 1;
  }

  /** Exchanges two places. What the seat notices then is a leak. */
  exchange(shuffle: Shuffle, a: number, b: number, until = this.horizon): Routine<Comparison> {
    const cards = shuffle.cards(this.trace);
    const pair = [cards[a]!, cards[b]!] as const;
    const renames = new Map([pair, [pair[1], pair[0]]]);
    return this.#compare(shuffle, shuffle.exchange(this.trace, a, b), renames, until, (one, other, apart) =>
      isSameBut(this.seat, pair, one, other, apart),
    );
  }

  /** Exchanges many pairs of places at once. What the seat notices then is a hint, and no proof. */
  exchangeAll(shuffle: Shuffle, pairs: readonly Pair[], until = this.horizon): Routine<Comparison> {
    const order = shuffle.order(this.trace);
    const changed = [...order];
    for (const [a, b] of pairs) swap(changed, a, b);
    const renames = new Map(
      pairs.flat().map((place) => [shuffle.labels[order[place]!]!, shuffle.labels[changed[place]!]!]),
    );
    return this.#compare(shuffle, shuffle.stack(this.trace, changed), renames, until, hasSameShape);
  }

  /** Plays the twin for as long as the two games correspond, and notes where the seat is told otherwise. */
  *#compare(
    shuffle: Shuffle,
    twin: Trace,
    renames: ReadonlyMap<string, string>,
    until: number,
    corresponds: (original: Seen, changed: Seen, apart: readonly string[]) => boolean,
  ): Routine<Comparison> {
    const { seat, from } = this;
    const tested = new Set<string>();
    let reached: number | undefined;
    let apart: string[] = [];
    const found: ViewDifference[] = [];
    const fields = new Set<string>();
    let [isRenamed, isUnsure] = [false, false];
    const moveFor = (driver: Driver, step: Step): unknown => {
      const isAfterShuffle = driver.moveCount >= from;
      if (isAfterShuffle && this.#gathers(driver.moveCount, shuffle, renames)) return undefined;
      const same = match(driver, step);
      isRenamed = same === undefined;
      return same ?? (isAfterShuffle ? this.#renamed(driver, step, renames) : undefined);
    };
    /** False once the two games no longer correspond. */
    const after = (driver: Driver): boolean => {
      const position = driver.moveCount;
      const original = this.seen[position - from];
      if (!original || driver.over) return false;
      const told = this.viewpoint.isCompared(position) ? toldTo(seat, original) : undefined;
      const changed = this.look(driver, told !== undefined);
      const before = apart;
      const now = zonesThatDiffer(original.zones, changed.zones);
      const isSame = now.length === 0;
      // A pile that is kept for a later round may show in no zone yet. Once gone again, the exchange is spent.
      if (isSame && !isRenamed) return before.length === 0 && original.seat === changed.seat;
      if (!corresponds(original, changed, now)) return false;
      apart = now;
      isUnsure ||=
        isRenamed && (isSame || (String(before) === String(apart) && !this.#moves(position, renames)));
      if (told) {
        reached = position;
        const retold = toldTo(seat, changed)!;
        const all = differences(told, retold);
        const spellsCard = (path: Path): boolean =>
          [told, retold].some((parts) => namesOneOf(valueAt(parts, path), renames));
        const spelt = all.filter(spellsCard);
        const paths = spelt.length > 0 ? spelt : all.filter((path) => !fields.has(fieldOf(path)));
        for (const path of paths) fields.add(fieldOf(path));
        if (paths.length > 0)
          found.push({
            position,
            paths,
            spellsCard: spelt.length > 0,
            original,
            changed,
            twin: driver.trace,
            isUnsure,
          });
        if (spelt.length > 0) return false;
        for (const zone of apart) tested.add(zone);
      }
      return !isSame;
    };
    const played = yield* replay(this.engine, twin, { from, to: until, moveFor, after });
    const crash = played.status === 'threw' ? played : undefined;
    return { differences: found, tested, reached, partedAt: played.driver.moveCount, crash };
  }

  /** Another seat's move follows its card, as long as that seat can see the card or the move shifts it. */
  #renamed(driver: Driver, step: Step, renames: ReadonlyMap<string, string>): unknown {
    const { game, seat: mover, moveCount } = driver;
    const named = [...new Set(namesIn(game, step.move))].filter((name) => renames.has(name));
    if (mover === undefined || mover === this.seat || named.length === 0) return undefined;
    const cards = named.map((name) => renames.get(name)!);
    const unseen = hiddenFrom(driver, mover);
    const isItsOwn = cards.every((card) => !unseen.includes(card) && Number.isNaN(Number(card)));
    return isItsOwn || this.#moves(moveCount + 1, new Map(named.map((name) => [name, name])))
      ? match(driver, { ...step, cards })
      : undefined;
  }

  /** Whether one of these cards changes zone on the way to a position. */
  #moves(position: number, cards: ReadonlyMap<string, string>): boolean {
    const [before, after] = [this.seen[position - this.from - 1], this.seen[position - this.from]];
    return (
      before !== undefined &&
      after !== undefined &&
      cardsIn(changesBetween(before.zones, after.zones)).some((card) => cards.has(card))
    );
  }

  /** Whether a move shuffles these cards again. A hand may be shown and scored first, all within that one move. */
  #gathers(at: number, shuffle: Shuffle, cards: ReadonlyMap<string, string>): boolean {
    const step = this.trace.steps[at]!;
    if (step.chance.length === 0 || this.#onlyRenewsTheStock(at, cards)) return false;
    if (step.chance.some((outcome) => 'shuffle' in outcome && outcome.pile?.some((card) => cards.has(card))))
      return true;
    const [before, after] = [this.seen[at - this.from], this.seen[at + 1 - this.from]];
    if (!before || !after) return dealsAgain(step, shuffle.size);
    // Dice draw as often as the shuffle of a small pack does, but they move no card.
    if (dealsAgain(step, shuffle.size)) return !sameZones(before.zones, after.zones);
    // A smaller pile that the engine shuffles for itself does not name its cards, so it is known by its effect.
    const isStirred = ({ zone, lost, gained }: ZoneChange): boolean =>
      lost.some((card) => cards.has(card)) ||
      (lost.length > 0 === gained.length > 0 && before.zones[zone]!.some((card) => cards.has(card)));
    const numbers = step.chance.filter((outcome) => !('shuffle' in outcome));
    return mayShuffle(numbers) && changesBetween(before.zones, after.zones).some(isStirred);
  }

  /** Whether a move leaves some of these cards in a hand that it does not touch, and the rest in the stock. */
  #onlyRenewsTheStock(at: number, cards: ReadonlyMap<string, string>): boolean {
    const [before, after] = [this.seen[at - this.from]?.zones, this.seen[at + 1 - this.from]?.zones];
    if (!before || !after) return false;
    const stock = maxBy(['', ...Object.keys(before)], (zone) => cardsOf(before, zone).length);
    const hands = Object.keys(before).filter(
      (zone) => zone !== stock && before[zone]!.some((card) => cards.has(card)),
    );
    // A new deal may by luck give a smaller hand the same cards again.
    const isUntouched = (zone: string): boolean =>
      before[zone]!.length >= LEAST_KEPT && sameCards(before[zone]!, cardsOf(after, zone));
    const lost = changesBetween(before, after).flatMap((change) =>
      change.zone === stock ? [] : change.lost,
    );
    // Where many cards are exchanged, some are bound to move. That twin gives only a hint.
    return hands.some(isUntouched) && (cards.size > 2 || !lost.some((card) => cards.has(card)));
  }

  /** The game as far as a position, for a counterexample. */
  upTo(position: number): Trace {
    return firstMoves(this.trace, position);
  }

  /** The places of a shuffle that hold these cards. */
  placesOf(shuffle: Shuffle, isWanted: (card: string) => boolean): number[] {
    const cards = shuffle.cards(this.trace);
    return range(shuffle.size).filter((place) => cards[place] !== undefined && isWanted(cards[place]));
  }
}

/** The same for each item of a list. */
export function fieldOf(path: Path): string {
  return path.filter((key) => typeof key === 'string').join('.');
}

/** A random id may hold a label by luck, between two dashes. */
function namesOneOf(data: unknown, cards: Labels): boolean {
  const mayBeId = typeof data === 'string' && /^[\w-]+$/.test(data);
  return mayBeId ? cards.has(data) : mentionsIn(data, cards, false).length > 0;
}
