import { startOf } from '../deal/start.js';
import { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { HangOrExit, isFatal, UncaughtError, UNTRACED } from '../engine/host.js';
import {
  type Choice,
  goingOn,
  type Observer,
  playAndClose,
  type Played,
  type Script,
} from '../engine/play.js';
import { Recorder } from '../engine/recorder.js';
import type { Routine } from '../engine/routine.js';
import { type Chance, Generator } from '../support/chance.js';
import { messageOf, UsageError } from '../support/errors.js';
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

/** One game between bots. Its driver records nothing, which makes it fast, unless it follows a scenario or `search` is to replay it. */
export class BotGame {
  readonly driver: Driver;
  readonly #luck: Chance;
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

  /** The move of the bot whose turn it is. One whose move is refused is asked again. */
  choose(): Choice | Routine<Choice> {
    const { seat = 0 } = this.driver;
    return (this.#bots[seat] ??= this.#seatBot(seat)).choose(this.driver);
  }

  /**
   * Plays to the end or to the limit. `through` may change the script, as to seat a person after the moves that the scenario gives. What a bot or the engine throws
   * becomes a `GameError`.
   */
  *play(
    moveLimit: number,
    observer: Observer,
    through?: (script: Script, given: number) => Script,
  ): Routine<Played> {
    const { driver, key } = this;
    const { from, options } = key.lineup;
    try {
      const bots: Script = { options, deal: [], next: () => this.choose() };
      const start = from && (yield* (yield* startOf(driver.engine, from, options)).begin(this.#luck));
      const script = start ? goingOn(start, bots) : bots;
      const limit = Math.max(moveLimit, start?.steps.length ?? 0);
      const played = yield* playAndClose(
        driver,
        through?.(script, start?.steps.length ?? 0) ?? script,
        limit,
        observer,
      );
      if (played.status === 'threw') throw played.error;
      if (!driver.over && driver.moves.length === 0 && driver.moveCount < limit)
        throw new Error('the game is not over, but there is no move');
      return played;
    } catch (error) {
      throw blame(error, key);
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
export function blame(cause: unknown, key: GameKey): unknown {
  if (isFatal(cause) || cause instanceof GameError) return cause;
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
