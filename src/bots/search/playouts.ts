import { type Chance, stream } from '../../core/chance.js';
import type { AsyncBot } from '../../core/definition.js';
import { drive, type Routine, unlessCrash } from '../../core/drive.js';
import { Driver } from '../../core/driver.js';
import type { Engine } from '../../core/engine.js';
import { playing, recording, replaying } from '../../core/script.js';
import { runningScores } from '../../core/look.js';
import type { Trace } from '../../core/trace.js';
import { SeatedBot } from '../seated.js';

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
  async tryEach(moves: readonly unknown[], hasWorkLeft: () => boolean): Promise<void> {
    const { engine, world } = this;
    this.#untried = moves.toReversed();
    const isDone = (): boolean => this.#untried.length === 0 || !hasWorkLeft();
    // Without a way to copy the position, the world is played again for each move.
    for (let replays = 0; replays < moves.length && !isDone(); replays++) {
      const driver = recording(engine, world.options, this.#luck());
      if (!(await unlessCrash(drive(driver, this.#fromWorld(driver, isDone))))) return;
    }
  }

  *#fromWorld(driver: Driver, isDone: () => boolean): Routine<true> {
    const { engine, world } = this;
    yield* playing(driver, replaying(world), world.steps.length);
    const [name, copyOf] = Object.entries(engine.game.copies ?? {})[0] ?? [];
    if (!copyOf) yield* this.#playOut(driver);
    while (copyOf && !isDone()) {
      const copy = new Driver(engine, world.options, this.#luck());
      try {
        copy.goOnFrom(`copies.${name}`, () => copyOf(driver.state, copy.chance));
        yield* this.#playOut(copy);
      } finally {
        if (copy.state !== driver.state) yield copy.close();
      }
    }
    return true;
  }

  /** Plays the next move that the engine does not refuse, and then the rest of the game. */
  *#playOut(driver: Driver): Routine {
    const start = driver.moveCount;
    let move: unknown;
    while (driver.moveCount === start) {
      if (this.#untried.length === 0) return;
      move = this.#untried.pop();
      const offered = driver.find(move);
      this.#drawn = 0;
      if (offered !== undefined) yield driver.play(offered);
    }
    const bots: SeatedBot[] = [];
    while (driver.moves.length > 0 && driver.moveCount < start + HORIZON && this.#drawn < this.sizeOfADeal) {
      this.#drawn = 0;
      const { seat = 0 } = driver;
      bots[seat] ??= new SeatedBot('search', this.bot, {}, seat, stream(this.#seed, 0, 1 + seat));
      yield driver.play(yield bots[seat].choose(driver));
    }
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
