import type { AsyncBot, Settings } from '../engine/definition.js';
import type { Driver } from '../engine/driver.js';
import { HangOrExit } from '../engine/host.js';
import { matchExactly } from '../engine/match.js';
import type { Choice } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import type { Chance } from '../support/chance.js';
import { isUsageError, messageOf, show, UsageError } from '../support/errors.js';
import { isPromise } from '../support/promises.js';
import { Snapshot } from '../support/snapshot.js';
import { uniformly } from './catalogue.js';

/** A bot, and not the engine, is at fault. The message goes on from the bot's name. */
export class BotError extends Error {
  constructor(
    message: string,
    readonly seat: number,
  ) {
    super(message);
  }
}

/** One bot in one seat of one game. It is made when it is first asked. */
export class SeatedBot {
  #choose: ReturnType<AsyncBot> | undefined;

  constructor(
    private readonly label: string,
    private readonly bot: AsyncBot,
    private readonly settings: Settings,
    private readonly seat: number,
    private readonly chance: Chance,
    /** Whether to make sure that it changes nothing of the game through its view or its moves. */
    private readonly isWatched = false,
  ) {}

  /** One of the driver's own moves. */
  choose(driver: Driver): Choice | Routine<Choice> {
    const { host } = driver.engine;
    const choose = this.#choose ?? this.#make(driver);
    // Building views is half the time of a game.
    const view = this.bot === uniformly ? undefined : driver.game.view?.(driver.state, this.seat);
    const watch = this.isWatched ? this.#watch(driver, view) : undefined;
    let choice: unknown;
    host.enter(this.label);
    try {
      choice = choose(view, driver.moves.slice());
    } catch (error) {
      throw this.#threw(error);
    } finally {
      host.leave();
    }
    return isPromise(choice)
      ? this.#waitFor(choice, driver, watch)
      : this.#onOffer(driver, watch ? watch(choice) : choice);
  }

  *#waitFor(
    promise: Promise<unknown>,
    driver: Driver,
    watch?: (choice: unknown) => unknown,
  ): Routine<Choice> {
    const threw = (error: unknown): Promise<never> => Promise.reject(this.#threw(error));
    const choice = yield driver.engine.host.wait(Promise.resolve(promise).catch(threw));
    return this.#onOffer(driver, watch ? watch(choice) : choice);
  }

  /**
   * Gives what to pass the bot's choice through. A bot may change what was made just for it, as by sorting a copy of
   * its hand. The engine then makes the same again, which it would not if the bot had changed the game.
   */
  #watch(driver: Driver, view: unknown): (choice: unknown) => unknown {
    const { game, state, listed } = driver;
    const zones = (): unknown => game.zones?.(state);
    const [viewBefore, movesBefore] = [new Snapshot(view, zones), new Snapshot(listed)];
    return (choice) => {
      if (!viewBefore.isIntact() && !viewBefore.matches(game.view!(state, this.seat)))
        throw this.#meddled('view');
      if (movesBefore.isIntact()) return choice;
      const fresh = game.moves(state);
      if (!movesBefore.matches(fresh)) throw this.#meddled('moves');
      const unchanged = (move: unknown): unknown => fresh[listed.indexOf(move)];
      driver.listed = fresh;
      driver.moves = driver.moves.map(unchanged);
      return matchExactly(driver.moves, choice) ?? unchanged(choice) ?? choice;
    };
  }

  #meddled(member: string): UsageError {
    return new UsageError(
      `the bot ${this.label} changed the game through its ${member}; have '${member}' give copies`,
    );
  }

  #make({ engine }: Driver): ReturnType<AsyncBot> {
    engine.host.enter(this.label);
    try {
      return (this.#choose = this.bot(this.chance, this.settings));
    } catch (error) {
      throw this.#threw(error);
    } finally {
      engine.host.leave();
    }
  }

  #onOffer(driver: Driver, choice: unknown): Choice {
    const move = driver.moves.includes(choice) ? choice : matchExactly(driver.moves, choice);
    if (move === undefined)
      throw new BotError(`picked ${show(choice)}, which is not a legal move`, this.seat);
    return { move };
  }

  #threw(error: unknown): Error {
    // A bot in another process may end that process, and the engine's games with it.
    if (error instanceof HangOrExit) return new HangOrExit(error.death, error.seconds, { bot: this.label });
    return isUsageError(error) ? error : new BotError(`threw: ${messageOf(error)}`, this.seat);
  }
}
