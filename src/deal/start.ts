import { sameCards, type Zones } from '../engine/cards.js';
import type { Settings } from '../engine/definition.js';
import { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { matchTyped } from '../engine/match.js';
import { showMove } from '../engine/moves.js';
import { following, play, type Played, type Script } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import { outcomesAt, type Trace, withOutcomes } from '../engine/trace.js';
import { type Chance, pick, stream } from '../support/chance.js';
import { show, UsageError } from '../support/errors.js';
import type { Json } from '../support/json.js';
import { DEFAULT_MOVE_LIMIT } from '../support/limits.js';
import { groupBy, range, without } from '../support/lists.js';
import { nearest } from '../support/names.js';
import { zonesAt } from './experiment.js';
import { badScenario, type NamedCard, namedCardsOf, type Scenario } from './scenario.js';
import { drawsOutside, type Labels, mayShuffle, Shuffle } from './shuffle.js';
import { learningFreely, sampleDeal, shufflesAt } from './shuffles.js';
import type { Trial } from './stack.js';

/** The moves of a scenario may be legal under only some deals of the other cards. */
const MAX_DEALS = 1000;
/** If none of so many deals has the named cards where they are wanted, they cannot be put there. */
const MAX_MISDEALS = 30;

/** A later round is reached in one of so many games, or else is out of reach. Each serves for so many deals. */
const MAX_LEADS = 30;
const DEALS_A_LEAD = 10;

/** A game, and how many of the scenario's moves it made. */
type Attempt = Played & { readonly made: number };

/** The card that each of some places is to hold. */
type Stacking = ReadonlyMap<Place, string>;

const starts = new WeakMap<Engine, Map<string, Start>>();

/** What is learnt of a scenario is kept for the engine. */
export function* startOf(engine: Engine, scenario: Scenario, options: Settings): Routine<Start> {
  const known = starts.get(engine) ?? starts.set(engine, new Map()).get(engine)!;
  const key = JSON.stringify([scenario, options]);
  if (!known.has(key)) known.set(key, yield* learningFreely(engine, Start.learn(engine, scenario, options)));
  return known.get(key)!;
}

/** Begins games as a scenario says, by stacking the engine's own shuffles. */
export class Start {
  #named: readonly NamedCard[] = [];
  readonly #sorted = new Set<string>();
  #usual: Stacking = new Map();
  readonly #moves: readonly unknown[];
  readonly #namesCards: boolean;

  private constructor(
    private readonly engine: Engine,
    private readonly options: Settings,
    private readonly scenario: Scenario,
  ) {
    this.#moves = scenario.moves ?? [];
    this.#namesCards = Object.keys(scenario.deal ?? {}).length > 0;
  }

  static *learn(engine: Engine, scenario: Scenario, options: Settings): Routine<Start> {
    const start = new Start(engine, options, scenario);
    if (scenario.round !== undefined && !engine.game.round)
      throw badScenario('a round needs the member round, which the game lacks');
    if (!start.#namesCards) return start;
    if (!engine.game.zones) throw badScenario('a deal needs zones, which the game lacks');
    const feeds = yield* Feeds.of(engine, yield* start.#sample());
    // It never gets through its deal, and playing will say why.
    if (feeds.deals.length === 0) return start;
    const shuffled = feeds.shuffles.flatMap(({ labels }) => labels.filter((label) => label !== undefined));
    start.#named = namedCardsOf(scenario, feeds.deals, shuffled);
    for (const zone of new Set(start.#named.map((each) => each.zone)))
      if (yield* feeds.isSorted(zone)) start.#sorted.add(zone);
    start.#usual = stackingOf(feeds, start.#named, start.#sorted);
    return start;
  }

  /** A game as far as the scenario goes. If the engine crashes on the way, it ends there. */
  *begin(chance: Chance): Routine<Trace> {
    let misdeals = 0;
    let stuck: Attempt | undefined;
    let lead: Trace = { options: this.options, deal: [], steps: [] };
    for (let deals = 0; deals < MAX_DEALS && (stuck || misdeals < MAX_MISDEALS); deals++) {
      if (this.scenario.round !== undefined && deals % DEALS_A_LEAD === 0) {
        const { driver, status } = yield* this.#reachRound(chance);
        if (status === 'threw') return driver.trace;
        lead = withOutcomes(driver.trace, driver.moveCount, []);
      }
      const tried = yield* learningFreely(this.engine, this.#try(lead, chance));
      if (!tried) misdeals++;
      else if (tried.status === 'threw' || tried.made === this.#moves.length) return tried.driver.trace;
      else if (tried.made >= (stuck?.made ?? 0)) stuck = tried;
    }
    throw stuck ? this.#notOnOffer(stuck) : yield* this.#notStacked();
  }

  /**
   * Plays a script as far as the scenario goes, and no further. Undefined if it is dealt other cards or makes other moves.
   * Otherwise it says how many of the scenario's moves were made, which is -1 if the game did not get to its deal.
   */
  *follow(
    script: Script,
    moveLimit = DEFAULT_MOVE_LIMIT,
  ): Routine<(Attempt & { isWhole: boolean }) | undefined> {
    let made = -1;
    let hasStrayed = false;
    const after = (driver: Driver): boolean => {
      if (made >= 0) hasStrayed = matchTyped([driver.steps.at(-1)!.move], this.#moves[made++]) === undefined;
      else if (this.#isAtTheDeal(driver))
        [made, hasStrayed] = [0, this.#named.length > 0 && !this.#fits(driver.zones)];
      return !hasStrayed && made < this.#moves.length;
    };
    const played = yield* play(this.engine, script, moveLimit, { after });
    return hasStrayed ? undefined : { ...played, made, isWhole: made === this.#moves.length };
  }

  /** A round may begin some moves before its cards are dealt. */
  #isAtTheDeal(driver: Driver): boolean {
    const { round } = this.scenario;
    const { game, state, moveCount } = driver;
    if (round === undefined) return true;
    return (
      game.round!(state) === round &&
      (!this.#namesCards || moveCount === 0 || mayShuffle(outcomesAt(driver, moveCount)))
    );
  }

  /** Plays at random up to the deal of the scenario's round, or to a crash. */
  *#reachRound(luck: Chance): Routine<Played> {
    const { engine, options } = this;
    const met = new Set<number>();
    const script: Script = { options, deal: [], luck, next: ({ moves }) => ({ move: pick(luck, moves) }) };
    for (let left = MAX_LEADS; left > 0; left--) {
      let isThere = false;
      const after = (driver: Driver): boolean => {
        met.add(driver.game.round!(driver.state));
        return !(isThere = !driver.over && this.#isAtTheDeal(driver));
      };
      const played = yield* play(engine, script, DEFAULT_MOVE_LIMIT, { after });
      if (isThere || played.status === 'threw') return played;
    }
    const { round } = this.scenario;
    throw badScenario(
      met.has(round!)
        ? `round ${round} is reached, but has no shuffle to stack or no move to make`
        : `round ${round} was not reached in ${MAX_LEADS} games of random play; they reached ${show([...met])}`,
    );
  }

  /** A game up to the deal that is to be stacked. */
  *#sample(): Routine<Trace> {
    if (this.scenario.round === undefined) return yield* sampleDeal(this.engine, this.options, 0);
    return (yield* this.#reachRound(stream(0, 0, LANE))).driver.trace;
  }

  /** `lead` goes up to the deal, whose luck it leaves open. Undefined if the named cards were not dealt. */
  *#try(lead: Trace, luck: Chance): Routine<Attempt | undefined> {
    const { engine } = this;
    const position = lead.steps.length;
    if (this.#named.length === 0) return yield* this.#play(lead, luck);
    const dealt = yield* play(engine, { ...following(lead), luck }, position);
    if (dealt.status === 'threw') return { ...dealt, made: 0 };
    const { trace } = dealt.driver;
    const shuffles = yield* shufflesAt(engine, { trace }, position);
    const played = yield* this.#play(stacked(trace, shuffles, this.#usual, luck), luck);
    if (played || (position === 0 && drawsOutside(shuffles, trace, 0).length === 0)) return played;
    // Other luck, or the earlier rounds, may have changed who deals, and so which places feed which zones.
    const stacking = stackingOf(yield* Feeds.of(engine, trace), this.#named, this.#sorted);
    return yield* this.#play(stacked(trace, shuffles, stacking, luck), luck);
  }

  /** Makes as many of the scenario's moves as are legal. */
  *#play(lead: Trace, luck: Chance): Routine<Attempt | undefined> {
    const typed = this.#moves.map((move) => ({ move: move as Json, chance: [], isTyped: true }));
    const steps = [...lead.steps, ...typed];
    const played = yield* this.follow({ ...following({ ...lead, steps }), luck }, steps.length);
    return played?.made === -1 && played.status !== 'threw' ? undefined : played;
  }

  #fits(zones: Zones): boolean {
    return [...groupBy(this.#named, ({ zone }) => zone)].every(([zone, own]) =>
      this.#sorted.has(zone)
        ? without(
            own.map(({ card }) => card),
            zones[zone] ?? [],
          ).length === 0
        : own.every(({ card, index }) => zones[zone]?.at(index) === card),
    );
  }

  #notOnOffer({ made, driver: { moves, over, refused } }: Attempt): UsageError {
    const typed = showMove(this.#moves[made] as Json);
    const offered = moves.map((move) => JSON.stringify(move));
    const why = over
      ? 'comes after the end of the game'
      : `${refused.length > 0 ? 'is refused' : 'is not on offer'}; nearest: ${nearest(JSON.stringify(this.#moves[made]), offered)}`;
    return badScenario(`move ${made + 1}, ${show(typed)}, ${why}`);
  }

  *#notStacked(): Routine<UsageError> {
    const sample = yield* this.#sample();
    const { length } = sample.steps;
    const cause =
      (yield* shufflesAt(this.engine, { trace: sample }, length)).length === 0
        ? `${length === 0 ? 'setup' : 'that round'} makes no shuffle that is recognised; deal from chance.shuffle`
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

  /** The deal is the game's last step. The rest of its luck, such as who deals, stays as it is. */
  static *of(engine: Engine, deal: Trace): Routine<Feeds> {
    const shuffles = yield* shufflesAt(engine, { trace: deal }, deal.steps.length);
    const chance = stream(0, 0, LANE);
    const samples: Sample[] = [];
    for (let left = shuffles.length > 0 ? TRIALS : 1; left > 0; left--) {
      const trace = shuffles.reduce(
        (stacked, each) => each.stack(stacked, chance.shuffle(range(each.size))),
        deal,
      );
      const zones = yield* zonesAt(engine, trace, deal.steps.length);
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
      const now = yield* zonesAt(this.engine, shuffle.exchange(trace, first.at, second.at), shuffle.position);
      if (sameCards(zones[zone] ?? [], now?.[zone] ?? [])) unchanged++;
    }
    return unchanged > tried.length / 2;
  }
}
