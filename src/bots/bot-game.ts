import { startOf } from '../deal/start.js';
import { type Chance, Generator } from '../core/chance.js';
import { Crash, drive, isFatal, type Routine } from '../core/drive.js';
import { Driver } from '../core/driver.js';
import type { Engine } from '../core/engine.js';
import { Recorder } from '../core/recorder.js';
import { following } from '../core/script.js';
import { HangOrExit, UncaughtError, UNTRACED } from '../core/supervisor.js';
import type { Trace } from '../core/trace.js';
import { messageOf, UsageError } from '../support/errors.js';
import { type Awaitable, isPromise } from '../support/promises.js';
import { onlyReads } from '../support/snapshot.js';
import { isSearch, uniformly } from './catalogue.js';
import { GameError, type GameKey, NO_GAME } from './game-error.js';
import { hasSearch } from './lineup.js';
import { Searcher } from './search/index.js';
import { BotError, SeatedBot } from './seated.js';

/** The deal and each seat draw from separate streams, so that changing a bot does not change the cards. */
export function dealChance(seed: number, index: number, generator = new Generator()): Chance {
  return generator.restart(seed, index, 0);
}

export function seatChance(seed: number, index: number, seat: number, generator = new Generator()): Chance {
  return generator.restart(seed, index, 1 + seat);
}

interface Onlooker {
  look(move?: unknown): void;
}

/** One game between bots. Its driver records nothing, which makes it fast, unless it follows a scenario or `search` is to replay it. */
export class BotGame {
  readonly driver: Driver;
  readonly #luck: Chance;
  /** The deal and the moves of the scenario, once `drive` has begun. */
  start: Trace | undefined;
  readonly #bots: (SeatedBot | Searcher)[] = [];

  constructor(
    engine: Engine,
    private readonly key: GameKey,
  ) {
    const luck = (this.#luck = dealChance(key.seed, key.index));
    const chance = key.lineup.from || hasSearch(engine.game, key.lineup) ? new Recorder(engine, luck) : luck;
    this.driver = new Driver(engine, key.lineup.options, chance);
  }

  /** For each choice that `search` has made, 1 if it had to move at random, and otherwise 0. */
  get guesses(): number[] {
    return this.#bots.flatMap((bot) => (bot instanceof Searcher ? bot.guesses : []));
  }

  /** Who is to move. It throws if nobody can. */
  get seat(): number {
    const { moves, seat = 0 } = this.driver;
    if (moves.length === 0) throw new Error('the game is not over, but there is no move');
    return seat;
  }

  /** The move of the bot whose turn it is. */
  choose(): Awaitable<unknown> {
    const { seat } = this;
    return (this.#bots[seat] ??= this.#seatBot(seat)).choose(this.driver);
  }

  /** Deals, plays to the end or to the limit, and gives what `finish` makes of it. A bot whose move is refused chooses again. */
  *playing<T>(moveLimit: number, finish: (state: unknown) => T, onlooker?: Onlooker): Routine<T> {
    const { driver } = this;
    yield driver.setUp(this.start?.deal);
    onlooker?.look();
    for (const step of this.start?.steps ?? []) if (yield* following(driver, step)) onlooker?.look(step.move);
    while (!driver.over && driver.moveCount < moveLimit) {
      const rest = this.#playOn(moveLimit, onlooker);
      if (rest) yield* rest;
    }
    return finish(driver.state);
  }

  /** Plays until there is something to wait for, and gives the rest of that move. V8 is slower inside a generator. */
  #playOn(moveLimit: number, onlooker: Onlooker | undefined): Routine | undefined {
    const { driver } = this;
    const { supervisor } = driver.engine;
    while (!driver.over && driver.moveCount < moveLimit) {
      const { moveCount } = driver;
      const choice = this.choose();
      if (isPromise(choice)) return this.#awaitChoice(choice, onlooker);
      const step = driver.play(choice);
      if (step !== undefined || supervisor.isDue()) return this.#awaitStep(step, choice, moveCount, onlooker);
      if (driver.moveCount > moveCount) onlooker?.look(choice);
    }
    return undefined;
  }

  *#awaitChoice(choice: Promise<unknown>, onlooker: Onlooker | undefined): Routine {
    const { moveCount } = this.driver;
    const move = yield choice;
    yield* this.#awaitStep(this.driver.play(move), move, moveCount, onlooker);
  }

  *#awaitStep(step: unknown, move: unknown, moveCount: number, onlooker: Onlooker | undefined): Routine {
    yield step;
    if (this.driver.moveCount > moveCount) onlooker?.look(move);
  }

  /** Runs a routine on this game. What a bot or the engine throws becomes a `GameError`. */
  async drive<T>(routine: Routine<T>): Promise<T> {
    try {
      const { from, options } = this.key.lineup;
      if (from) this.start = await (await startOf(this.driver.engine, from, options)).begin(this.#luck);
      return await drive(this.driver, routine);
    } catch (error) {
      throw blame(error, this.key);
    }
  }

  #seatBot(seat: number): SeatedBot | Searcher {
    const { seed, index, lineup } = this.key;
    const entrant = lineup.seats[seat];
    if (!entrant)
      throw new UsageError(`seat ${seat} is to move, but has no bot; seats count from 0, and each needs one`);
    const { engine, game } = this.driver;
    const { bot, label, settings } = entrant;
    const chance = seatChance(seed, index, seat);
    if (isSearch(game, bot)) return new Searcher(engine, settings, lineup.teams, seat, chance);
    const maker = game.bots?.[bot] ?? uniformly;
    return new SeatedBot(label, maker, settings, seat, chance, !onlyReads(maker));
  }
}

/** Whatever is thrown in a game is the engine's fault, unless it is a bot's or the user's. */
export function blame(error: unknown, key: GameKey): unknown {
  if (isFatal(error) || error instanceof GameError) return error;
  const cause = error instanceof Crash ? error.cause : error;
  if (cause instanceof UncaughtError && cause.isUntraced)
    return new GameError(`the engine ${cause.message} ${messageOf(cause.cause)}. ${UNTRACED}`, {
      ...key,
      index: NO_GAME,
    });
  if (!(cause instanceof BotError)) return new GameError(`the engine failed: ${messageOf(cause)}`, key);
  return new GameError(
    `the bot ${key.lineup.seats[cause.seat]!.label} in seat ${cause.seat} ${cause.message}`,
    key,
  );
}

/** A halt as the error of the game that `keyOf` says it was in. */
export function blameHalt(error: unknown, keyOf: (halt: HangOrExit) => GameKey): unknown {
  if (!(error instanceof HangOrExit)) return error;
  const advice = error.death ? '' : '; if it is only slow, raise --hang-seconds';
  return new GameError(error.message + advice, keyOf(error));
}
