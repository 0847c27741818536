import type { Chance } from '../core/chance.js';
import type { AsyncBot, Settings } from '../core/definition.js';
import type { Driver } from '../core/driver.js';
import { HangOrExit } from '../core/supervisor.js';
import { isUsageError, messageOf, show } from '../support/errors.js';
import { type Awaitable, isPromise } from '../support/promises.js';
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
  ) {}

  /** One of the driver's own moves. */
  choose(driver: Driver): Awaitable<unknown> {
    const { supervisor } = driver.engine;
    const choose = this.#choose ?? this.#make(driver);
    let view: unknown;
    // Building views is half the time of a game.
    if (this.bot !== uniformly) {
      supervisor.beat();
      view = driver.game.view?.(driver.state, this.seat);
    }
    let choice: unknown;
    try {
      supervisor.beat(this.label);
      choice = choose(view, driver.moves.slice());
    } catch (error) {
      throw this.#threw(error);
    }
    if (!isPromise(choice)) return this.#onOffer(driver, choice);
    return Promise.resolve(choice).then(
      (chosen) => this.#onOffer(driver, chosen),
      (error: unknown) => Promise.reject(this.#threw(error)),
    );
  }

  #make({ engine }: Driver): ReturnType<AsyncBot> {
    try {
      engine.supervisor.beat(this.label);
      return (this.#choose = this.bot(this.chance, this.settings));
    } catch (error) {
      throw this.#threw(error);
    }
  }

  #onOffer(driver: Driver, choice: unknown): unknown {
    const move = driver.moves.includes(choice) ? choice : driver.find(choice);
    if (move === undefined)
      throw new BotError(`picked ${show(choice)}, which is not a legal move`, this.seat);
    return move;
  }

  #threw(error: unknown): Error {
    // A bot in another process may end that process, and the engine's games with it.
    if (error instanceof HangOrExit) return new HangOrExit(error.death, error.seconds, { bot: this.label });
    return isUsageError(error) ? error : new BotError(`threw: ${messageOf(error)}`, this.seat);
  }
}
