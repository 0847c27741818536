import { countEach, range, without } from '../../support/lists.js';
import type { Pack } from '../../deal/pack.js';
import type { Table } from '../../core/table.js';
import type { Outcome, Trace } from '../../core/trace.js';
import { allCards, labelsOf, sameCards, type Zones } from '../../core/zones.js';
import type { Finding, Scrutiny } from '../property.js';
import { asText, difference, type Snapshot, viewText } from '../snapshot.js';

export const HIDDEN_INFORMATION = 'hidden-information';

/** A position, as far as one seat is concerned. */
interface Sight {
  readonly mover: number | undefined;
  readonly zones: Zones;
  readonly hidden: readonly string[];
  /** What the seat is told. Taken only at the positions that are compared. */
  readonly told: Snapshot | undefined;
}

/** Watches one game from one seat, and then the same game with hidden cards moved. */
export class Spyglass {
  readonly #sights: Sight[] = [];
  readonly #cards: readonly (string | undefined)[];

  constructor(
    private readonly scrutiny: Scrutiny,
    private readonly pack: Pack,
    private readonly trace: Trace,
    private readonly seat: number,
    /** For each position, whether to compare what the seat is told. */
    private readonly compared: readonly boolean[],
  ) {
    scrutiny.dealer.walk(trace, (table) => !table.over && this.#sights.push(this.#look(table)) > 0);
    this.#cards = pack.cards(trace.deal);
  }

  /**
   * The places in the pack whose cards stay hidden from the deal through so many moves. With two packs a
   * label does not say which copy is hidden: `maybe` has the labels with some copy hidden, `surely` with all.
   */
  hiddenPlaces(moves: number): { maybe: number[]; surely: number[] } {
    const fewest = countEach<string | undefined>(this.#sights[0]?.hidden ?? []);
    this.#sights.slice(1, moves + 1).forEach(({ hidden }, before) => {
      if (sameCards(hidden, this.#sights[before]!.hidden)) return;
      const now = countEach<string | undefined>(hidden);
      for (const [card, copies] of fewest) fewest.set(card, Math.min(copies, now.get(card) ?? 0));
    });
    const inPack = countEach(this.#cards);
    const maybe = range(this.pack.size).filter((place) => fewest.get(this.#cards[place]));
    return {
      maybe,
      surely: maybe.filter((place) => fewest.get(this.#cards[place])! >= inPack.get(this.#cards[place])!),
    };
  }

  /** The leak that exchanging two places shows, if any. */
  exchange(a: number, b: number): Finding | undefined {
    const [first, second] = [this.#cards[a], this.#cards[b]];
    if (first === undefined || second === undefined || first === second) return undefined;
    const leak = this.#compare(this.pack.exchange(this.trace.deal, a, b), (original, sight) => {
      const counts = isSameBut([first, second], original, sight);
      if (counts && sight.told) this.scrutiny.exercised.add(HIDDEN_INFORMATION);
      return counts;
    });
    if (!leak) return undefined;
    const message = `exchanging ${first} and ${second}, both hidden from seat ${this.seat}, changed ${leak.change}`;
    return { message, moves: leak.moves, exchange: { seat: this.seat, places: [a, b] } };
  }

  /** Whether the seat can tell when each of these places takes the next one's card. A hint, and no proof. */
  noticesRotating(places: readonly number[]): boolean {
    const order = this.pack.order(this.trace.deal);
    const rotated = [...order];
    places.forEach((place, at) => (rotated[place] = order[places[(at + 1) % places.length]!]!));
    const hasSameShape = (a: Sight, b: Sight): boolean =>
      a.mover === b.mover &&
      Object.keys(a.zones).every((zone) => a.zones[zone]!.length === b.zones[zone]?.length);
    return this.#compare(this.pack.stack(this.trace.deal, rotated), hasSameShape) !== undefined;
  }

  /** Replays the moves on another deal for as long as the games correspond, until the seat is told otherwise. */
  #compare(
    deal: readonly Outcome[],
    corresponds: (original: Sight, sight: Sight) => boolean,
  ): { change: string; moves: number } | undefined {
    let leak: { change: string; moves: number } | undefined;
    this.scrutiny.dealer.walk({ ...this.trace, deal }, (table) => {
      const moves = table.steps.length;
      const original = this.#sights[moves];
      const sight = original && !table.over && this.#look(table);
      if (!sight || !corresponds(original, sight)) return false;
      const change = original.told && difference(original.told, sight.told!);
      if (change) leak = { change, moves };
      return !change;
    });
    return leak;
  }

  #look(table: Table): Sight {
    const { seat } = this;
    const { game, state, seat: mover } = table;
    const told = (): Snapshot => ({
      [`view of seat ${seat}`]: viewText(table, seat),
      [`moves of seat ${seat}`]: mover === seat ? asText('moves', table.moves) : '',
    });
    const hidden = labelsOf(game, 'hidden', game.hidden!(state, seat));
    return {
      mover,
      zones: table.zones,
      hidden,
      told: this.compared[table.steps.length] ? told() : undefined,
    };
  }
}

/**
 * Whether two games differ in nothing but a pair of hidden cards. Without this, a sound game raises false
 * alarms: in Go Fish the exchange changes the answer to a question, and in Hearts who leads.
 */
function isSameBut([first, second]: readonly [string, string], a: Sight, b: Sight): boolean {
  const isOfPair = (card: string): boolean => card === first || card === second;
  const others = (cards: readonly string[]): string[] => cards.filter((card) => !isOfPair(card));
  const zonesMatch = Object.keys({ ...a.zones, ...b.zones }).every((zone) => {
    const [was = [], now = []] = [a.zones[zone], b.zones[zone]];
    return sameCards(was, now) || (was.length === now.length && sameCards(others(was), others(now)));
  });
  if (a.mover !== b.mover || !zonesMatch) return false;

  const [hiddenA, hiddenB] = [a.hidden.filter(isOfPair), b.hidden.filter(isOfPair)];
  if (
    !hiddenA.includes(first) ||
    !hiddenA.includes(second) ||
    !sameCards(hiddenA.toSorted(), hiddenB.toSorted())
  )
    return false;
  // With two packs, a label can be both hidden and in sight. The copies that were exchanged are the
  // hidden ones if the hidden cards changed places, or if no copy is in sight at all.
  return !sameCards(hiddenA, hiddenB) || without(allCards(a.zones).filter(isOfPair), hiddenA).length === 0;
}
