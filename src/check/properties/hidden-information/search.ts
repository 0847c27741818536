import { type Chance, odds, pick, pickWeighted } from '../../../core/chance.js';
import type { Engine } from '../../../core/engine.js';
import { kindOf } from '../../../core/moves.js';
import { firstMoves, type Step, type Trace } from '../../../core/trace.js';
import { type Shuffle, shufflingPositions } from '../../../deal/shuffle.js';
import { shufflesAt } from '../../../deal/shuffles.js';
import { countEach, groupBy, range } from '../../../support/lists.js';
import type { Complaint } from '../../counterexample.js';
import { count, noteSpot, suspect } from '../../evidence.js';
import type { Scrutiny } from '../../property.js';
import { contrast } from '../../snapshot.js';
import { tellingPaths } from './opaque.js';
import { hiddenThroughout, mentionsByField, mentionsIn, whollyHidden, zonesHolding } from './sight.js';
import { type Comparison, Spyglass } from './spyglass.js';

export const HIDDEN_INFORMATION = 'hidden-information';

/** So many positions are compared, up to the last one that is followed. */
const WINDOW = { explore: 12, shrink: 8, replay: 400 };
/** Long replays would eat the run, so most stop by here. */
const USUAL_HORIZON = 300;
/** Dice may look like a shuffle, so up to this many steps are tried for one. */
const STEPS_TRIED = 4;
const MAX_EXCHANGES = 60;
/** A lead's card is looked for in so many of the last shuffles, and exchanged with so many others at most. */
const CHASE = { shuffles: 16, partners: 8 };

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
};

export async function searchForLeak(
  engine: Engine,
  whole: Trace,
  seats: number[],
  lead: Lead | undefined,
  scrutiny: Scrutiny,
): Promise<Complaint | undefined> {
  const { chance, purpose } = scrutiny;
  const clue = scrutiny.clue as ExchangeClue | undefined;
  const horizon =
    purpose === 'explore' ? (lead?.position ?? someHorizon(whole.steps, chance)) : whole.steps.length;
  const trace = firstMoves(whole, horizon);
  const positions = shufflingPositions(trace);
  const open = async (seat: number, position: number): Promise<Search | undefined> => {
    const shuffles = await shufflesAt(engine, trace, position);
    if (shuffles.length === 0) return undefined;
    const isCompared = (at: number): boolean => at === position || at > horizon - WINDOW[purpose];
    return new Search(await Spyglass.on(engine, trace, seat, position, isCompared), shuffles, scrutiny);
  };

  if (clue && seats.includes(clue.seat) && positions.length > 0) {
    // Moves may have been dropped since, so it is the last shuffle that is no later.
    const position = positions.findLast((each) => each <= (clue.position ?? 0)) ?? positions[0]!;
    const search = await open(clue.seat, position);
    const leak = search && ((await search.follow(clue)) ?? (await search.tryPairs()));
    if (leak) return leak;
  }
  for (const position of lead ? positions.toReversed().slice(0, CHASE.shuffles) : []) {
    const shuffles = await shufflesAt(engine, trace, position);
    if (!shuffles.some(({ labels }) => labels.includes(lead!.card))) continue;
    const leak = await (await open(lead!.seat, position))!.chase(lead!);
    if (leak || !scrutiny.audits) return leak;
    break;
  }
  const seat = lead?.seat ?? pick(chance, seats);
  const order = odds(chance, 0.5) ? positions.toReversed() : chance.shuffle(positions);
  for (const position of new Set([...order.slice(0, STEPS_TRIED), ...positions.slice(0, 1)])) {
    const search = await open(seat, position);
    if (search?.hasHiddenCards) return (await search.tryPairs()) ?? search.tryAll();
  }
  return undefined;
}

/** How many moves to follow. Often it is up to a move of some kind, since rare kinds are the least tested. */
function someHorizon(all: readonly Step[], chance: Chance): number {
  const steps = odds(chance, 0.8) ? all.slice(0, USUAL_HORIZON) : all.slice(0, USUAL_HORIZON * 10);
  if (steps.length === 0 || odds(chance, 0.5)) return chance.int(steps.length + 1);
  const moves = pick(chance, [...groupBy(range(steps.length), (at) => kindOf(steps[at]!.move)).values()]);
  // Early ones cost less to reach, and more is still hidden there.
  return 1 + pick(chance, odds(chance, 0.6) ? moves.slice(0, 6) : moves);
}

/** Chooses what to exchange, among the cards of one step's shuffles that stay hidden from one seat. */
class Search {
  readonly #hidden: ReadonlyMap<string | undefined, number>;
  /** The shuffles that have two or more such cards. */
  readonly #useful: readonly Shuffle[];
  #hasMetIds = false;
  /** How far the last exchange could be compared. */
  #reached: number | undefined;

  constructor(
    private readonly spyglass: Spyglass,
    private readonly shuffles: readonly Shuffle[],
    private readonly scrutiny: Scrutiny,
  ) {
    this.#hidden = hiddenThroughout(spyglass.sights);
    this.#useful = shuffles.filter((shuffle) => this.#hiddenPlaces(shuffle).length > 1);
  }

  get hasHiddenCards(): boolean {
    return this.#useful.length > 0;
  }

  async follow({ places: [a = 0, b = 0], cards, start }: ExchangeClue): Promise<Complaint | undefined> {
    const shuffle =
      this.shuffles.find((each) => each.start === start) ??
      this.shuffles.toSorted((one, other) => other.size - one.size)[0]!;
    const dealt = shuffle.cards(this.spyglass.trace);
    const byPlace = await this.#exchange(shuffle, a, b);
    if (byPlace || !cards || (dealt[a] === cards[0] && dealt[b] === cards[1])) return byPlace;
    return this.#exchange(shuffle, dealt.indexOf(cards[0]), dealt.lastIndexOf(cards[1]));
  }

  /** A card that was never shown, and yet is named, stays a blind spot until some exchange clears its field. */
  async chase({ card, field, position, hasTwinInSight }: Lead): Promise<Complaint | undefined> {
    const { chance, evidence } = this.scrutiny;
    const shuffle = this.#useful.find(({ labels }) => labels.includes(card));
    if (!shuffle || !this.#hidden.get(card)) {
      if (!hasTwinInSight && this.#isNewlyNamed(card, field))
        noteSpot(evidence, HIDDEN_INFORMATION, field, false);
      return undefined;
    }
    const own = this.spyglass.placesOf(shuffle, (each) => each === card);
    const others = chance.shuffle(this.#hiddenPlaces(shuffle).filter((place) => !own.includes(place)));
    for (const other of others.slice(0, CHASE.partners)) {
      const leak = await this.#exchange(shuffle, pick(chance, own), other);
      if (!hasTwinInSight) noteSpot(evidence, HIDDEN_INFORMATION, field, this.#reached === position);
      if (leak || this.#reached === position) return leak;
    }
    return undefined;
  }

  /** Exchanges a card that the view names, if it names any, and a card of some zone. */
  async tryPairs(): Promise<Complaint | undefined> {
    const { chance } = this.scrutiny;
    const last = this.spyglass.sights.at(-1);
    if (!last || !this.hasHiddenCards) return undefined;
    const hidden = new Set(
      this.#useful.flatMap(({ labels }) =>
        labels.filter((card): card is string => Boolean(this.#hidden.get(card))),
      ),
    );
    const zones = zonesHolding(hidden, last.zones);
    const ofSomeZone =
      zones.length > 0 ? last.zones[pick(chance, zones)]!.filter((card) => hidden.has(card)) : [];
    for (const suspects of [mentionsIn(last.told, hidden, true), ofSomeZone]) {
      if (suspects.length === 0) continue;
      const card = pick(chance, suspects);
      const shuffle = pick(
        chance,
        this.#useful.filter(({ labels }) => labels.includes(card)),
      );
      const own = this.spyglass.placesOf(shuffle, (each) => each === card);
      const others = this.#hiddenPlaces(shuffle).filter((place) => !own.includes(place));
      const leak =
        others.length > 0 && (await this.#exchange(shuffle, pick(chance, own), pick(chance, others)));
      if (leak) return leak;
    }
    return undefined;
  }

  /** One pair seldom holds the card that leaks. Moving all hidden cards at once shows whether to look for it. */
  async tryAll(): Promise<Complaint | undefined> {
    const { chance } = this.scrutiny;
    const shuffle = pickWeighted(chance, this.#useful, ({ size }) => size);
    const copies = countEach(shuffle.labels);
    const places = chance.shuffle(
      this.spyglass.placesOf(shuffle, (card) => this.#hidden.get(card)! >= copies.get(card)!),
    );
    if (places.length < 3 || this.#hasMetIds) return undefined;
    const { notice } = this.#noted(await this.spyglass.rotate(shuffle, places));
    for (let at = 0; notice && at < Math.min(places.length, MAX_EXCHANGES * 2) && !this.#hasMetIds; at += 2) {
      const leak = await this.#exchange(
        shuffle,
        places[at]!,
        places[(at + 1) % places.length]!,
        notice.position,
      );
      if (leak) return leak;
    }
    return undefined;
  }

  /** A card that was once seen cannot be exchanged. A public log would have named it since then, without a gap. */
  #isNewlyNamed(card: string, field: string): boolean {
    const before = this.spyglass.sights.at(-2);
    if (!before?.told || field === 'moves' || !whollyHidden(before).has(card)) return false;
    return mentionsByField(before.told, new Set([card])).length === 0;
  }

  #hiddenPlaces(shuffle: Shuffle): number[] {
    return this.spyglass.placesOf(shuffle, (card) => Boolean(this.#hidden.get(card)));
  }

  #noted(comparison: Comparison): Comparison {
    const { evidence } = this.scrutiny;
    if (comparison.tested.size > 0) count(evidence, HIDDEN_INFORMATION);
    for (const zone of comparison.tested) noteSpot(evidence, HIDDEN_INFORMATION, zone, true);
    return comparison;
  }

  async #exchange(shuffle: Shuffle, a: number, b: number, until?: number): Promise<Complaint | undefined> {
    const { spyglass } = this;
    const { [a]: first, [b]: second } = shuffle.cards(spyglass.trace);
    if (first === undefined || second === undefined || first === second) return undefined;
    const { notice, reached } = this.#noted(await spyglass.exchange(shuffle, a, b, until));
    this.#reached = reached;
    if (!notice) return undefined;
    const { original, sight, position } = notice;
    const dealing = this.shuffles.filter(
      (each) => each === shuffle || each.labels.some((card) => card === first || card === second),
    );
    const [path] = await tellingPaths(spyglass, dealing, [first, second], notice);
    if (!path) {
      this.#hasMetIds = true;
      this.#noted({ tested: new Set(zonesHolding(new Set([first, second]), original.zones)) });
      return undefined;
    }
    const { seat } = spyglass;
    const change = `exchanging ${first} and ${second}, both hidden from seat ${seat}, changed ${contrast(original.told!, sight.told!, path)}`;
    if (notice.isUnsure) {
      const warning = `${change}. Another seat's move had named one of them; that is a leak unless such moves are public`;
      suspect(
        this.scrutiny.evidence,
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
    };
    return { message, clue, trace: spyglass.upTo(position) };
  }
}
