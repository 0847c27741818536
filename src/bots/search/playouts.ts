import type { AsyncBot } from '../../engine/definition.js';
import { Driver } from '../../engine/driver.js';
import type { Engine } from '../../engine/engine.js';
import { matchExactly } from '../../engine/match.js';
import { following, play, playOn, type Script } from '../../engine/play.js';
import { runningScores } from '../../engine/position.js';
import { resolved, type Routine } from '../../engine/routine.js';
import type { Trace } from '../../engine/trace.js';
import { type Chance, stream } from '../../support/chance.js';
import { BotError, SeatedBot } from '../seated.js';

/** A game that is still going after so many more moves is judged by its scores so far. */
const HORIZON = 250;
const SEEDS = 2 ** 32;

/** How a game that was played out ended. */
export interface Ending {
  /** Undefined if it was cut off, or names no winners. */
  readonly winners: readonly number[] | undefined;
  readonly scores: readonly number[];
  readonly moves: number;
  /** It was stopped at the start of the next deal. */
  readonly isBetweenDeals: boolean;
}

/** Makes each move in one world, and plays on from it. Every move meets the same luck, so that they compare fairly. */
export class Playouts {
  /** For each move that has been tried, how the game ended. A move that the engine refuses has no entry. */
  readonly endings = new Map<unknown, Ending>();
  readonly #seed: number;
  #untried: unknown[] = [];
  /** In the move in hand. */
  #drawn = 0;

  constructor(
    private readonly engine: Engine,
    private readonly world: Trace,
    private readonly bot: AsyncBot,
    chance: Chance,
    /** A move that shuffles so many cards or draws so many numbers makes a new deal, and ends a playout. */
    private readonly sizeOfADeal: number,
  ) {
    this.#seed = chance.int(SEEDS);
  }

  /** A crash is let pass, since it is not in the real game. It leaves the remaining moves untried. */
  *tryEach(moves: readonly unknown[], hasWorkLeft: () => boolean): Routine {
    const { engine, world } = this;
    this.#untried = moves.toReversed();
    const isDone = (): boolean => this.#untried.length === 0 || !hasWorkLeft();
    // Without a way to copy the position, the world is played again for each move.
    for (let replays = 0; replays < moves.length && !isDone(); replays++) {
      const detour = (driver: Driver): Routine | undefined =>
        driver.moveCount === world.steps.length ? this.#fromWorld(driver, isDone) : undefined;
      const script = { ...following(world), luck: this.#luck() };
      try {
        const { status } = yield* play(engine, script, world.steps.length, { detour });
        if (status === 'threw' || status === 'illegal') return;
      } catch (error) {
        if (error instanceof BotError) return;
        throw error;
      }
    }
  }

  *#fromWorld(driver: Driver, isDone: () => boolean): Routine {
    const { engine, world } = this;
    const [name, copyOf] = Object.entries(engine.game.copies ?? {})[0] ?? [];
    if (!copyOf) yield* this.#playOut(driver);
    while (copyOf && !isDone()) {
      const copy = new Driver(engine, world.options, this.#luck());
      try {
        copy.continueFrom(`copies.${name}`, () => copyOf(driver.state, copy.chance));
        yield* this.#playOut(copy);
      } finally {
        if (copy.state !== driver.state) yield* copy.close();
      }
    }
  }

  /** Plays the next move that the engine does not refuse, and then the rest of the game. */
  *#playOut(driver: Driver): Routine {
    const start = driver.moveCount;
    let move: unknown;
    while (driver.moveCount === start) {
      if (this.#untried.length === 0) return;
      move = this.#untried.pop();
      const offered = matchExactly(driver.moves, move);
      this.#drawn = 0;
      if (offered !== undefined) yield* resolved(driver.play(offered));
    }
    const bots: SeatedBot[] = [];
    const next: Script['next'] = ({ seat = 0 }) => {
      this.#drawn = 0;
      bots[seat] ??= new SeatedBot('search', this.bot, {}, seat, stream(this.#seed, 0, 1 + seat));
      return bots[seat].choose(driver);
    };
    const after = (): boolean => this.#drawn < this.sizeOfADeal;
    const { status, error } = yield* playOn(driver, { ...this.world, next }, start + HORIZON, { after });
    if (status === 'threw') throw error;
    const winners = driver.over ? driver.game.winners?.(driver.state).slice() : undefined;
    this.endings.set(move, {
      winners,
      scores: runningScores(driver)?.slice() ?? [],
      moves: driver.moveCount - start,
      isBetweenDeals: !driver.over && this.#drawn >= this.sizeOfADeal,
    });
  }

  #luck(): Chance {
    const luck = stream(this.#seed, 0, 0);
    if (this.sizeOfADeal === Infinity) return luck;
    return {
      int: (bound) => (this.#drawn++, luck.int(bound)),
      float: () => (this.#drawn++, luck.float()),
      shuffle: (items) => ((this.#drawn += items.length), luck.shuffle(items)),
    };
  }
}
