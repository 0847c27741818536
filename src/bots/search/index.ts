import { type Chance, pick, stream } from '../../core/chance.js';
import type { AsyncBot, Settings } from '../../core/definition.js';
import type { Driver } from '../../core/driver.js';
import { type Engine, engineOf } from '../../core/engine.js';
import { BEATS, PULSE, type Supervisor } from '../../core/supervisor.js';
import { differences } from '../../support/data.js';
import { UsageError } from '../../support/errors.js';
import { sum } from '../../support/lists.js';
import { ownBotsOf } from '../catalogue.js';
import { Judge } from './judge.js';
import { Knowledge } from './knowledge.js';
import { type Ending, Playouts } from './playouts.js';
import { Sampler } from './sampler.js';
import { searchSettings } from './settings.js';
import { sightOf, Witness } from './world.js';

/** The work of one choice at an effort of 1. It is about 8,000 moves. */
const WORK_OF_A_CHOICE = 400_000;
/** A choice is worthless until each move has been tried once, so the first world may take this many times the work. */
const FIRST_WORLD_ALLOWANCE = 4;
/** At each of these shares of the work, the worse half of the moves is dropped. */
const HALVINGS = [0.4, 0.7];

/** The bot `search`, in one seat of one game. The driver that it is handed must record. */
export class Searcher {
  /** For each choice, 1 if it found no world to play out and moved at random, and otherwise 0. */
  readonly guesses: number[] = [];
  readonly #engine: Engine;
  readonly #work: number;
  readonly #playout: AsyncBot;
  readonly #witness: Witness;
  readonly #knowledge: Knowledge;
  readonly #sampler: Sampler;
  readonly #judge: Judge;

  constructor(
    engine: Engine,
    settings: Settings,
    private readonly seat: number,
    private readonly chance: Chance,
  ) {
    const bots = ownBotsOf(engine.game);
    const { effort, playout, goal } = searchSettings(settings, Object.keys(bots));
    this.#engine = imagined(engine);
    this.#work = effort * WORK_OF_A_CHOICE;
    this.#playout = bots[playout]!;
    this.#witness = new Witness(this.#engine, seat);
    // What is drawn while looking at the real game must not shift the luck that makes the worlds.
    this.#knowledge = new Knowledge(this.#witness, stream(chance.int(2 ** 32), 0, 0));
    this.#sampler = new Sampler(this.#witness, this.#knowledge, chance);
    this.#judge = new Judge(seat, goal);
  }

  /** One of the driver's own moves. */
  async choose(driver: Driver): Promise<unknown> {
    if (driver.moves.length === 1) return driver.moves[0];
    const { trace } = driver;
    const isFirstAsked = this.#witness.sights.length <= trace.steps.length;
    const sight = sightOf(driver, this.seat);
    if (isFirstAsked) {
      await this.#knowledge.catchUp(trace);
      if (differences(sight, this.#witness.sights[trace.steps.length]).length > 0)
        throw unfit(
          driver,
          'the same chance and moves gave another game; take all luck from chance, or wrap the game in hermetic()',
        );
      await this.#sampler.catchUp(trace);
    }
    const best = await this.#bestOf(this.chance.shuffle(driver.moves));
    if (differences(sight, sightOf(driver, this.seat)).length > 0)
      throw unfit(driver, 'playing another game changed this one; have setup make a state of its own');
    this.guesses.push(Number(best === undefined));
    return best === undefined ? pick(this.chance, driver.moves) : best;
  }

  async #bestOf(offered: readonly unknown[]): Promise<unknown> {
    const { meter } = this.#engine;
    const start = meter.work;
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
      const world = await this.#sampler.next(hasWorkLeft);
      if (!world) break;
      const playouts = new Playouts(this.#engine, world, this.#playout, this.chance);
      await playouts.tryEach(moves, hasWorkLeft);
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

function unfit({ game }: Driver, cause: string): UsageError {
  return new UsageError(`the bot search cannot play ${game.name}: ${cause}`);
}

const imaginedEngines = new WeakMap<Engine, Engine>();

/** The same engine, for games that are not the real one. They keep no journal, and each call shows that the choice has not hung. */
function imagined(engine: Engine): Engine {
  const real = engine.supervisor;
  const supervisor: Supervisor = {
    beat(bot) {
      PULSE[BEATS]!++;
      real.beat(bot);
    },
    run: (stretch) => real.run(stretch),
    wait: (promise) => real.wait(promise),
    isDue: () => real.isDue(),
    pause: () => real.pause(),
  };
  // It is kept, since what is learnt of the deal is kept by engine.
  if (!imaginedEngines.has(engine)) imaginedEngines.set(engine, engineOf(engine.game, supervisor));
  return imaginedEngines.get(engine)!;
}
