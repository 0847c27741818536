import type { AsyncBot, Settings } from '../../engine/definition.js';
import type { Driver } from '../../engine/driver.js';
import { type Engine, engineOf } from '../../engine/engine.js';
import type { Host } from '../../engine/host.js';
import type { Choice } from '../../engine/play.js';
import type { Routine } from '../../engine/routine.js';
import type { Teams } from '../../engine/teams.js';
import type { Trace } from '../../engine/trace.js';
import { type Chance, pick } from '../../support/chance.js';
import { differences } from '../../support/data.js';
import { sum } from '../../support/lists.js';
import { ownBotsOf } from '../catalogue.js';
import { Judge } from './judge.js';
import { unfit } from './needs.js';
import { type Ending, Playouts } from './playouts.js';
import { searchSettings } from './settings.js';
import { sightOf } from './world.js';
import { Worlds } from './worlds.js';

/** The work of one choice at an effort of 1. It is about 8,000 moves. */
const WORK_OF_A_CHOICE = 400_000;
/** A choice is worthless until each move has been tried once, so the first world may take this many times the work. */
const FIRST_WORLD_ALLOWANCE = 4;
/** At each of these shares of the work, the worse half of the moves is dropped. */
const HALVINGS = [0.4, 0.7];
/** One deal may draw a little less than another, as when it is shuffled by a sort. */
const LEAST_OF_A_DEAL = 0.85;

/** The bot `search`, in one seat of one game. The driver that it is handed must record. */
export class Searcher {
  /** For each choice, 1 if it found no world to play out and moved at random, and otherwise 0. */
  readonly guesses: number[] = [];
  readonly #engine: Engine;
  readonly #work: number;
  readonly #playout: AsyncBot;
  #worlds: Worlds;
  /** Once the game has been seen to deal again, the least that a new deal draws. */
  #sizeOfADeal = Infinity;
  readonly #judge: Judge;

  constructor(
    engine: Engine,
    settings: Settings,
    teams: Teams | undefined,
    private readonly seat: number,
    private readonly chance: Chance,
  ) {
    const bots = ownBotsOf(engine.game);
    const { effort, playout, goal } = searchSettings(settings, Object.keys(bots));
    this.#engine = imagined(engine);
    this.#work = effort * WORK_OF_A_CHOICE;
    this.#playout = bots[playout]!;
    this.#worlds = new Worlds(this.#engine, seat, chance);
    this.#judge = new Judge(seat, goal, teams);
  }

  /** One of the driver's own moves. */
  *choose(driver: Driver): Routine<Choice> {
    if (driver.moves.length === 1) return { move: driver.moves[0] };
    const { trace } = driver;
    const sight = sightOf(driver, this.seat);
    const start = this.#engine.meter.work;
    yield* this.#passDeals(trace);
    const best = yield* this.#think(driver, sight, start);
    if (differences(sight, sightOf(driver, this.seat)).length > 0)
      throw unfit(driver.game, 'playing another game changed this one; have setup make a state of its own');
    this.guesses.push(Number(best === undefined));
    return { move: best === undefined ? pick(this.chance, driver.moves) : best };
  }

  /** Leaves behind each deal that has ended. */
  *#passDeals(real: Trace): Routine {
    while (this.#worlds.mayHaveDealt(real)) yield* this.#worlds.lend(this.#passDeal(real));
  }

  *#passDeal(real: Trace): Routine {
    const worlds = this.#worlds;
    const deal = yield* worlds.nextDeal(real);
    const drawn = deal?.steps.at(-1)!.chance.map((each) => ('shuffle' in each ? each.shuffle.length : 1));
    if (drawn) this.#sizeOfADeal = sum(drawn) * LEAST_OF_A_DEAL;
    this.#worlds = (deal && (yield* worlds.from(deal, this.#work))) ?? worlds;
  }

  /** Undefined if it finds no world. In a later deal, all work since `start` counts, so that a choice costs no more there. */
  *#think(driver: Driver, sight: unknown, start: number): Routine<unknown> {
    const worlds = this.#worlds;
    const thought = yield* worlds.lend(this.#catchUpAndChoose(driver, sight, start));
    if (thought) return thought.best;
    if (!worlds.since)
      throw unfit(
        driver.game,
        'the same chance and moves gave another game; take all luck from chance, or wrap the game in hermetic()',
      );
    // The guess at an earlier deal was wrong about something that has only now come to light.
    this.#worlds = new Worlds(this.#engine, this.seat, this.chance);
    this.#worlds.ignoreDeals(driver);
    return yield* this.#think(driver, sight, start);
  }

  /** Undefined if a replay does not show the seat what it sees. */
  *#catchUpAndChoose(
    { trace, moves }: Driver,
    sight: unknown,
    start: number,
  ): Routine<{ best: unknown } | undefined> {
    const worlds = this.#worlds;
    if (!(yield* worlds.catchUp(trace, (seen) => differences(sight, seen).length === 0))) return undefined;
    return {
      best: yield* this.#bestOf(this.chance.shuffle(moves), worlds.since ? start : this.#engine.meter.work),
    };
  }

  *#bestOf(offered: readonly unknown[], start: number): Routine<unknown> {
    const { meter } = this.#engine;
    const spent = (): number => (meter.work - start) / this.#work;
    const endings = new Map<unknown, Ending[]>(offered.map((move) => [move, []]));
    const worthOf = (move: unknown): number =>
      sum(endings.get(move)!.map((ending) => this.#judge.worthOf(ending)));
    const bestFirst = (moves: readonly unknown[]): unknown[] =>
      moves
        .map((move) => ({ move, worth: worthOf(move) }))
        .toSorted((a, b) => b.worth - a.worth)
        .map(({ move }) => move);
    let moves = offered;
    let [worlds, halvings] = [0, 0];
    const hasWorkLeft = (): boolean => spent() < (worlds === 0 ? FIRST_WORLD_ALLOWANCE : 1);
    while (hasWorkLeft() && moves.length > 1) {
      const world = yield* this.#worlds.next(hasWorkLeft);
      if (!world) break;
      const playouts = new Playouts(
        this.#worlds.engine,
        world,
        this.#playout,
        this.chance,
        this.#judge.hasLearnt ? this.#sizeOfADeal : Infinity,
      );
      yield* playouts.tryEach(moves, hasWorkLeft);
      // The first world weeds out the moves that the engine refuses. A later one counts only if it tried them all.
      const tried = moves.filter((move) => playouts.endings.has(move));
      if (tried.length < (worlds === 0 ? 1 : moves.length)) continue;
      moves = tried;
      worlds++;
      for (const [move, ending] of playouts.endings) {
        endings.get(move)!.push(ending);
        this.#judge.learnFrom(ending);
      }
      if (spent() < (HALVINGS[halvings] ?? Infinity)) continue;
      moves = bestFirst(moves).slice(0, Math.max(2, Math.ceil(moves.length / 2)));
      halvings++;
    }
    return worlds === 0 ? undefined : bestFirst(moves)[0];
  }
}

const imaginedEngines = new WeakMap<Engine, Engine>();

/** The same engine, for games that are not the real one. They keep no journal. */
function imagined(engine: Engine): Engine {
  const real = engine.host;
  const host: Host = {
    enter: (bot) => real.enter(bot),
    leave: () => real.leave(),
    wait: (promise) => real.wait(promise),
    isDue: () => real.isDue(),
    pause: () => real.pause(),
    settle: () => undefined,
  };
  // It is kept, since what is learnt of the deal is kept by engine.
  if (!imaginedEngines.has(engine)) imaginedEngines.set(engine, engineOf(engine, host));
  return imaginedEngines.get(engine)!;
}
