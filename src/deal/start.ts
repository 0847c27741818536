import { sameCards, type Zones } from '../engine/cards.js';
import type { Settings } from '../engine/definition.js';
import { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { matchTyped } from '../engine/match.js';
import { showMove } from '../engine/moves.js';
import { dealOnly, following, play, type Played } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import type { Trace } from '../engine/trace.js';
import { type Chance, stream } from '../support/chance.js';
import { show, UsageError } from '../support/errors.js';
import type { Json } from '../support/json.js';
import { groupBy, range, without } from '../support/lists.js';
import { nearest } from '../support/names.js';
import { zonesAt } from './experiment.js';
import { badScenario, type NamedCard, namedCardsOf, type Scenario } from './scenario.js';
import { drawsOutside, type Labels, Shuffle } from './shuffle.js';
import { sampleDeal, shufflesAt } from './shuffles.js';
import type { Trial } from './stack.js';

/** The moves of a scenario may be legal under only some deals of the other cards. */
const MAX_DEALS = 1000;
/** If none of so many deals has the named cards where they are wanted, they cannot be put there. */
const MAX_MISDEALS = 30;

/** The card that each of some places is to hold. */
type Stacking = ReadonlyMap<Place, string>;

const starts = new WeakMap<Engine, Map<string, Start>>();

/** What is learnt of a scenario is kept for the engine. */
export function* startOf(engine: Engine, scenario: Scenario, options: Settings): Routine<Start> {
  const known = starts.get(engine) ?? starts.set(engine, new Map()).get(engine)!;
  const key = JSON.stringify([scenario, options]);
  if (!known.has(key)) known.set(key, yield* Start.learn(engine, scenario, options));
  return known.get(key)!;
}

/** Begins games as a scenario says, by stacking the engine's own shuffles. */
export class Start {
  private constructor(
    private readonly engine: Engine,
    private readonly options: Settings,
    private readonly moves: readonly unknown[],
    private readonly named: readonly NamedCard[],
    private readonly sorted: ReadonlySet<string>,
    private readonly usual: Stacking,
  ) {}

  static *learn(engine: Engine, scenario: Scenario, options: Settings): Routine<Start> {
    const { deal = {}, moves = [] } = scenario;
    const plain = new Start(engine, options, moves, [], new Set(), new Map());
    if (Object.keys(deal).length === 0) return plain;
    if (!engine.game.zones) throw badScenario('a deal needs zones, which the game lacks');
    const feeds = yield* Feeds.of(engine, yield* sampleDeal(engine, options, 0));
    // It never gets through its deal, and playing will say why.
    if (feeds.deals.length === 0) return plain;
    const shuffled = feeds.shuffles.flatMap(({ labels }) => labels.filter((label) => label !== undefined));
    const named = namedCardsOf(scenario, feeds.deals, shuffled);
    const sorted = new Set<string>();
    for (const zone of new Set(named.map((each) => each.zone)))
      if (yield* feeds.isSorted(zone)) sorted.add(zone);
    return new Start(engine, options, moves, named, sorted, stackingOf(feeds, named, sorted));
  }

  /** A game as far as the scenario goes. If the engine crashes on the way, it ends there. */
  *begin(chance: Chance): Routine<Trace> {
    let misdeals = 0;
    let stuck: Driver | undefined;
    for (let deals = 0; deals < MAX_DEALS && (stuck || misdeals < MAX_MISDEALS); deals++) {
      const { driver, status } = (yield* this.#try(chance)) ?? {};
      if (!driver) misdeals++;
      else if (status === 'threw' || driver.moveCount === this.moves.length) return driver.trace;
      else if (driver.moveCount >= (stuck?.moveCount ?? 0)) stuck = driver;
    }
    throw stuck ? this.#notOnOffer(stuck) : yield* this.#notStacked();
  }

  /** Whether a game was dealt as the scenario says, and kept to its moves as far as it went. */
  allows({ steps }: Trace, dealt: Zones | undefined): boolean {
    const isKept = (move: unknown, at: number): boolean =>
      !steps[at] || matchTyped([steps[at].move], move) !== undefined;
    return this.#fits(dealt ?? {}) && this.moves.every(isKept);
  }

  /** Undefined if the named cards were not dealt. Otherwise it plays as many of the moves as are legal. */
  *#try(luck: Chance): Routine<Played | undefined> {
    const { engine, options, named, sorted } = this;
    if (named.length === 0) return yield* this.#play({ options, deal: [], steps: [] }, luck);
    const dealt = yield* dealOnly(engine, options, luck);
    if (dealt.status === 'threw') return dealt;
    const { trace } = dealt.driver;
    const shuffles = yield* shufflesAt(engine, { trace }, 0);
    const played = yield* this.#play(stacked(trace, shuffles, this.usual, luck), luck);
    if (played || drawsOutside(shuffles, trace, 0).length === 0) return played;
    // Other luck, such as who deals, may have changed which places feed which zones.
    const stacking = stackingOf(yield* Feeds.of(engine, trace), named, sorted);
    return yield* this.#play(stacked(trace, shuffles, stacking, luck), luck);
  }

  *#play({ options, deal }: Trace, luck: Chance): Routine<Played | undefined> {
    const steps = this.moves.map((move) => ({ move: move as Json, chance: [], isTyped: true }));
    let fits = true;
    const after = (driver: Driver): boolean => {
      if (driver.moveCount === 0 && this.named.length > 0) fits = this.#fits(driver.zones);
      return fits;
    };
    const script = { ...following({ options, deal, steps }), luck };
    const played = yield* play(this.engine, script, steps.length, { after });
    return fits ? played : undefined;
  }

  #fits(zones: Zones): boolean {
    return [...groupBy(this.named, ({ zone }) => zone)].every(([zone, own]) =>
      this.sorted.has(zone)
        ? without(
            own.map(({ card }) => card),
            zones[zone] ?? [],
          ).length === 0
        : own.every(({ card, index }) => zones[zone]?.at(index) === card),
    );
  }

  #notOnOffer({ moveCount, moves, over, refused }: Driver): UsageError {
    const typed = showMove(this.moves[moveCount] as Json);
    const offered = moves.map((move) => JSON.stringify(move));
    const why = over
      ? 'comes after the end of the game'
      : `${refused.length > 0 ? 'is refused' : 'is not on offer'}; nearest: ${nearest(JSON.stringify(this.moves[moveCount]), offered)}`;
    return badScenario(`move ${moveCount + 1}, ${show(typed)}, ${why}`);
  }

  *#notStacked(): Routine<UsageError> {
    const sample = yield* sampleDeal(this.engine, this.options, 0);
    const cause =
      (yield* shufflesAt(this.engine, { trace: sample }, 0)).length === 0
        ? 'setup makes no shuffle that is recognised; deal from chance.shuffle'
        : 'the rules never leave those cards there, or they come from another deck';
    return badScenario(`the deal cannot be stacked: ${cause}`);
  }
}

function stackingOf(feeds: Feeds, named: readonly NamedCard[], sorted: ReadonlySet<string>): Stacking {
  const stacking = new Map<Place, string>();
  for (const { card, zone, index } of named) {
    const place = feeds
      .bestFor(zone, sorted.has(zone) ? undefined : index)
      .find((each) => !stacking.has(each));
    if (place) stacking.set(place, card);
  }
  return stacking;
}

/** A deal with these cards in these places, and all the others in a fair order. */
function stacked(deal: Trace, shuffles: readonly Shuffle[], stacking: Stacking, chance: Chance): Trace {
  return shuffles.reduce((trace, shuffle) => {
    const left = chance.shuffle(range(shuffle.size));
    const order = range(shuffle.size).map((): number | undefined => undefined);
    for (const [place, card] of stacking) {
      // Not the first copy that the shuffle turned up, or the other copies would tend to lie late.
      const item = chance.shuffle(left.filter((each) => shuffle.labels[each] === card))[0];
      if (place.shuffle.start === shuffle.start && item !== undefined)
        order[place.at] = left.splice(left.indexOf(item), 1)[0];
    }
    return shuffle.stack(
      trace,
      order.map((item) => item ?? left.pop()!),
    );
  }, deal);
}

/** Enough that a place which feeds a zone stands out, even among equal cards. */
const TRIALS = 24;
/** A zone is sorted if most of so many exchanges within it leave it as it was. */
const SORTING_TRIALS = 5;
const LANE = 11;

/** One place of one of the deal's shuffles. */
export interface Place {
  readonly shuffle: Shuffle;
  readonly at: number;
}

interface Sample extends Trial {
  readonly cards: ReadonlyMap<Shuffle, Labels>;
}

/** Which places of a deal's shuffles feed which zones, as some fair stackings of that deal show. */
class Feeds {
  readonly #places: readonly Place[];

  private constructor(
    private readonly engine: Engine,
    readonly shuffles: readonly Shuffle[],
    private readonly samples: readonly Sample[],
  ) {
    this.#places = shuffles.flatMap((shuffle) => range(shuffle.size).map((at) => ({ shuffle, at })));
  }

  /** The rest of the deal's luck, such as who deals, stays as it is. */
  static *of(engine: Engine, deal: Trace): Routine<Feeds> {
    const shuffles = yield* shufflesAt(engine, { trace: deal }, 0);
    const chance = stream(0, 0, LANE);
    const samples: Sample[] = [];
    for (let left = shuffles.length > 0 ? TRIALS : 1; left > 0; left--) {
      const trace = shuffles.reduce(
        (stacked, each) => each.stack(stacked, chance.shuffle(range(each.size))),
        deal,
      );
      const zones = yield* zonesAt(engine, trace, 0);
      if (zones)
        samples.push({ trace, zones, cards: new Map(shuffles.map((each) => [each, each.cards(trace)])) });
    }
    return new Feeds(engine, shuffles, samples);
  }

  get deals(): Zones[] {
    return this.samples.map(({ zones }) => zones);
  }

  /** The places, with those whose cards most often lie in this zone, or at this index of it, first. */
  bestFor(zone: string, index?: number): Place[] {
    const feeds = ({ shuffle, at }: Place, { cards, zones }: Sample): boolean => {
      const [card = '', pile = []] = [cards.get(shuffle)![at], zones[zone]];
      return index === undefined ? pile.includes(card) : pile.at(index) === card;
    };
    return this.#places
      .map((place) => ({ place, times: this.samples.filter((sample) => feeds(place, sample)).length }))
      .filter(({ times }) => times > 0)
      .sort((a, b) => b.times - a.times)
      .map(({ place }) => place);
  }

  *isSorted(zone: string): Routine<boolean> {
    const [first, ...others] = this.bestFor(zone);
    const second = others.find(({ shuffle }) => shuffle === first!.shuffle);
    if (!first || !second) return false;
    const { shuffle } = first;
    const differing = this.samples.filter(
      ({ cards }) => cards.get(shuffle)![first.at] !== cards.get(shuffle)![second.at],
    );
    const tried = differing.slice(0, SORTING_TRIALS);
    let unchanged = 0;
    for (const { trace, zones } of tried) {
      const now = yield* zonesAt(this.engine, shuffle.exchange(trace, first.at, second.at), 0);
      if (sameCards(zones[zone] ?? [], now?.[zone] ?? [])) unchanged++;
    }
    return unchanged > tried.length / 2;
  }
}
