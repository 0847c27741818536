import type { Chance } from '../core/chance.js';
import { keyOfMove } from '../core/compare.js';
import type { Settings } from '../core/definition.js';
import { Crash } from '../core/drive.js';
import { Driver } from '../core/driver.js';
import type { Engine } from '../core/engine.js';
import { showMove } from '../core/moves.js';
import { type Choice, play } from '../core/script.js';
import type { Trace } from '../core/trace.js';
import type { Zones } from '../core/zones.js';
import { show, UsageError } from '../support/errors.js';
import { type Json, sameJson } from '../support/json.js';
import { groupBy, range, without } from '../support/lists.js';
import { fold, nearest } from '../support/names.js';
import { Feeds, type Place } from './feeds.js';
import { badScenario, type NamedCard, namedCardsOf, type Scenario } from './scenario.js';
import { drawsOutside, Shuffle } from './shuffle.js';
import { openingOf, sampleDeal, shufflesAt } from './shuffles.js';

/** The moves of a scenario may be legal under only some deals of the other cards. */
const MAX_DEALS = 1000;
/** If none of so many deals has the named cards where they are wanted, they cannot be put there. */
const MAX_MISDEALS = 30;

/** The card that each of some places is to hold. */
type Stacking = ReadonlyMap<Place, string>;

const starts = new WeakMap<Engine, Map<string, Start>>();

/** What is learnt of a scenario is kept for the engine. */
export async function startOf(engine: Engine, scenario: Scenario, options: Settings): Promise<Start> {
  const known = starts.get(engine) ?? starts.set(engine, new Map()).get(engine)!;
  const key = JSON.stringify([scenario, options]);
  if (!known.has(key)) known.set(key, await Start.learn(engine, scenario, options));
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

  static async learn(engine: Engine, scenario: Scenario, options: Settings): Promise<Start> {
    const { deal = {}, moves = [] } = scenario;
    const plain = new Start(engine, options, moves, [], new Set(), new Map());
    if (Object.keys(deal).length === 0) return plain;
    if (!engine.game.zones) throw badScenario('a deal needs zones, which the game lacks');
    const feeds = await Feeds.of(engine, await sampleDeal(engine, options, 0));
    // It never gets through its deal, and playing will say why.
    if (feeds.deals.length === 0) return plain;
    const shuffled = feeds.shuffles.flatMap(({ labels }) => labels.filter((label) => label !== undefined));
    const named = namedCardsOf(scenario, feeds.deals, shuffled);
    const sorted = new Set<string>();
    for (const zone of new Set(named.map((each) => each.zone)))
      if (await feeds.isSorted(zone)) sorted.add(zone);
    return new Start(engine, options, moves, named, sorted, stackingOf(feeds, named, sorted));
  }

  /** A game as far as the scenario goes. If the engine crashes on the way, it ends there. */
  async begin(chance: Chance): Promise<Trace> {
    let [misdeals, stuck]: [number, Driver | undefined] = [0, undefined];
    try {
      for (let deals = 0; deals < MAX_DEALS && (stuck || misdeals < MAX_MISDEALS); deals++) {
        const driver = await this.#try(chance);
        if (driver?.moveCount === this.moves.length) return driver.trace;
        if (!driver) misdeals++;
        else if (driver.moveCount >= (stuck?.moveCount ?? 0)) stuck = driver;
      }
    } catch (error) {
      if (error instanceof Crash) return error.driver.trace;
      throw error;
    }
    throw stuck ? this.#notOnOffer(stuck) : await this.#notStacked();
  }

  /** Whether a game was dealt as the scenario says, and kept to its moves as far as it went. */
  allows({ steps }: Trace, dealt: Zones | undefined): boolean {
    const isKept = (move: unknown, at: number): boolean =>
      !steps[at] || meantAmong([steps[at].move], move) !== undefined;
    return this.#fits(dealt ?? {}) && this.moves.every(isKept);
  }

  /** Undefined if the named cards were not dealt. Otherwise it plays as many of the moves as are legal. */
  async #try(luck: Chance): Promise<Driver | undefined> {
    const { engine, options, named, sorted } = this;
    if (named.length === 0) return this.#play({ options, deal: [], steps: [] }, luck);
    const { trace } = await play(engine, { options, deal: [], luck, next: () => undefined }, 0);
    const shuffles = await shufflesAt(engine, { trace }, 0);
    const driver = await this.#play(stacked(trace, shuffles, this.usual, luck), luck);
    if (driver || drawsOutside(shuffles, trace, 0).length === 0) return driver;
    // Other luck, such as who deals, may have changed which places feed which zones.
    const stacking = stackingOf(await Feeds.of(engine, trace), named, sorted);
    return this.#play(stacked(trace, shuffles, stacking, luck), luck);
  }

  async #play({ options, deal }: Trace, luck: Chance): Promise<Driver | undefined> {
    let fits = true;
    const next = ({ moves, moveCount }: Driver): Choice | undefined => {
      const move = meantAmong(moves, this.moves[moveCount]);
      return move === undefined ? undefined : { move };
    };
    const isDealtRight = (driver: Driver): boolean =>
      driver.moveCount > 0 || this.named.length === 0 || (fits = this.#fits(driver.zones));
    const driver = await play(this.engine, { options, deal, luck, next }, this.moves.length, isDealtRight);
    return fits ? driver : undefined;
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

  async #notStacked(): Promise<UsageError> {
    const { sample } = await openingOf(this.engine, this.options);
    const cause =
      (await shufflesAt(this.engine, { trace: sample }, 0)).length === 0
        ? 'setup makes no shuffle that is recognised; deal from chance.shuffle'
        : 'the rules never leave those cards there, or they come from another deck';
    return badScenario(`the deal cannot be stacked: ${cause}`);
  }
}

/** The move that a scenario means. One in another letter case, or in the words that a report gives it, will do if only one matches. */
function meantAmong(moves: readonly unknown[], typed: unknown): unknown {
  const same = moves.find((move) => sameJson(typed, move));
  if (same !== undefined) return same;
  const spell = (move: unknown): string =>
    fold(typeof typed === 'string' ? showMove(move as Json) : keyOfMove(move)).replaceAll(' ', '');
  const alike = moves.filter((move) => spell(move) === spell(typed));
  return alike.every((move) => sameJson(move, alike[0])) ? alike[0] : undefined;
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
