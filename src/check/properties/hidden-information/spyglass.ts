import type { Driver } from '../../../core/driver.js';
import type { Engine } from '../../../core/engine.js';
import { type Choice, play, replay } from '../../../core/script.js';
import { firstMoves, type Step, type Trace } from '../../../core/trace.js';
import { cardsIn, changesBetween, labelsOf, sameZones, type ZoneChange } from '../../../core/zones.js';
import { mayShuffle, type Shuffle } from '../../../deal/shuffle.js';
import { dealsAgain, intended } from '../../../edit/draft.js';
import { namesIn } from '../../../edit/names.js';
import { differences, type Path } from '../../../support/data.js';
import { range } from '../../../support/lists.js';
import { hasSameShape, isSameBut, type Sight, sightOf, zonesThatDiffer } from './sight.js';

/** Where a seat was told something else in the twin game. */
export interface Notice {
  readonly position: number;
  readonly paths: readonly Path[];
  readonly original: Sight;
  readonly sight: Sight;
  /** The twin game, as it was played. */
  readonly twin: Trace;
  /** Another seat's move was changed to name the other card, though the card stayed put or joined it. It may be public. */
  readonly isUnsure: boolean;
}

/** What one twin game showed. */
export interface Comparison {
  readonly notice?: Notice;
  /** The zones that held other cards while the seat was told the same. */
  readonly tested: ReadonlySet<string>;
  /** The last position at which the two games were compared. */
  readonly reached?: number;
}

/** Watches one game from one seat, from a shuffle on, and then twins of it in which hidden cards have moved. */
export class Spyglass {
  private constructor(
    readonly engine: Engine,
    readonly trace: Trace,
    readonly seat: number,
    readonly from: number,
    /** One for each position from `from` on. */
    readonly sights: readonly Sight[],
  ) {}

  static async on(
    engine: Engine,
    trace: Trace,
    seat: number,
    from: number,
    isCompared: (position: number) => boolean,
  ): Promise<Spyglass> {
    const sights: Sight[] = [];
    await replay(engine, trace, (driver) => {
      if (!driver.over && driver.moveCount >= from)
        sights.push(sightOf(driver, seat, isCompared(driver.moveCount)));
    });
    return new Spyglass(engine, trace, seat, from, sights);
  }

  /** The last position that has a sight. */
  get horizon(): number {
    return this.from + this.sights.length - 1;
  }

  /** Exchanges two places. What the seat notices then is a leak. */
  exchange(shuffle: Shuffle, a: number, b: number, until = this.horizon): Promise<Comparison> {
    const cards = shuffle.cards(this.trace);
    const pair = [cards[a]!, cards[b]!] as const;
    const renames = new Map([pair, [pair[1], pair[0]]]);
    return this.#compare(shuffle, shuffle.exchange(this.trace, a, b), renames, until, (one, other) =>
      isSameBut(pair, one, other),
    );
  }

  /** Gives each of these places the next one's card. What the seat notices then is a hint, and no proof. */
  rotate(shuffle: Shuffle, places: readonly number[]): Promise<Comparison> {
    const order = shuffle.order(this.trace);
    const rotated = [...order];
    places.forEach((place, at) => (rotated[place] = order[places[(at + 1) % places.length]!]!));
    const renames = new Map(
      places.map((place) => [shuffle.labels[order[place]!]!, shuffle.labels[rotated[place]!]!]),
    );
    return this.#compare(shuffle, shuffle.stack(this.trace, rotated), renames, this.horizon, hasSameShape);
  }

  /** Plays the twin for as long as the two games correspond, until the seat is told otherwise. */
  async #compare(
    shuffle: Shuffle,
    twin: Trace,
    renames: ReadonlyMap<string, string>,
    until: number,
    corresponds: (original: Sight, sight: Sight) => boolean,
  ): Promise<Comparison> {
    const tested = new Set<string>();
    let notice: Notice | undefined;
    let reached: number | undefined;
    let apart: string[] = [];
    let [isRenamed, isUnsure] = [false, false];
    const next = (driver: Driver): Choice | undefined => {
      const step = twin.steps[driver.moveCount]!;
      const isAfterShuffle = driver.moveCount >= this.from;
      if (isAfterShuffle && this.#gathers(driver.moveCount, shuffle, renames)) return undefined;
      const same = driver.find(step.move);
      const move = same ?? (isAfterShuffle ? this.#renamed(driver, step, renames) : undefined);
      isRenamed = same === undefined;
      return move === undefined ? undefined : { move, chance: step.chance };
    };
    await play(this.engine, { options: twin.options, deal: twin.deal, next }, until, (driver) => {
      const position = driver.moveCount;
      if (position < this.from) return true;
      const original = this.sights[position - this.from];
      if (!original || driver.over) return false;
      const sight = sightOf(driver, this.seat, original.told !== undefined);
      // A pile that is kept for a later round may show in no zone yet. Once gone again, the exchange is spent.
      const isSame = sameZones(original.zones, sight.zones);
      if (isSame && !isRenamed) return apart.length === 0 && original.mover === sight.mover;
      if (!corresponds(original, sight)) return false;
      const before = apart;
      apart = zonesThatDiffer(original, sight);
      isUnsure ||=
        isRenamed && (isSame || (String(before) === String(apart) && !this.#moves(position, renames)));
      if (!original.told) return !isSame;
      reached = position;
      const paths = differences(original.told, sight.told);
      if (paths.length > 0) notice = { position, paths, original, sight, twin: driver.trace, isUnsure };
      else for (const zone of apart) tested.add(zone);
      return !notice && !isSame;
    });
    return { notice, tested, reached };
  }

  /** Another seat's move follows its card, as long as that seat can see the card or the move shifts it. */
  #renamed(driver: Driver, step: Step, renames: ReadonlyMap<string, string>): unknown {
    const { game, state, seat: mover, moveCount } = driver;
    const named = [...new Set(namesIn(game, step.move))].filter((name) => renames.has(name));
    if (mover === undefined || mover === this.seat || named.length === 0) return undefined;
    const cards = named.map((name) => renames.get(name)!);
    const unseen = labelsOf(game, 'hidden', game.hidden!(state, mover));
    const isItsOwn = cards.every((card) => !unseen.includes(card) && Number.isNaN(Number(card)));
    return isItsOwn || this.#moves(moveCount + 1, new Map(named.map((name) => [name, name])))
      ? intended(driver, { ...step, cards })
      : undefined;
  }

  /** Whether one of these cards changes zone on the way to a position. */
  #moves(position: number, cards: ReadonlyMap<string, string>): boolean {
    const [before, after] = [this.sights[position - this.from - 1], this.sights[position - this.from]];
    return (
      before !== undefined &&
      after !== undefined &&
      cardsIn(changesBetween(before.zones, after.zones)).some((card) => cards.has(card))
    );
  }

  /** Whether a move shuffles these cards again. A hand may be shown and scored first, all within that one move. */
  #gathers(at: number, shuffle: Shuffle, cards: ReadonlyMap<string, string>): boolean {
    const step = this.trace.steps[at]!;
    if (step.chance.length === 0) return false;
    if (step.chance.some((outcome) => 'shuffle' in outcome && outcome.pile?.some((card) => cards.has(card))))
      return true;
    const [before, after] = [this.sights[at - this.from], this.sights[at + 1 - this.from]];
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
