import { isDeepStrictEqual } from 'node:util';
import type { Definition, Settings } from '../../engine/definition.js';
import { WORK_OF_A_MOVE } from '../../engine/driver.js';
import { awaited, type Engine } from '../../engine/engine.js';
import { Ids } from '../../engine/ids.js';
import { Recorder } from '../../engine/recorder.js';
import type { Routine } from '../../engine/routine.js';
import type { Step, Trace } from '../../engine/trace.js';
import type { Chance } from '../../support/chance.js';
import { sameJson, toJson } from '../../support/json.js';
import { type Awaitable, isPromise } from '../../support/promises.js';

/**
 * A game from one of its later deals on, as a game of its own whose `setup` makes that deal. `past` leads up to it and
 * ends with the move that deals. It is a guess at how the game went, never the real game, and is not guessed again.
 */
export class LaterDeal {
  readonly engine: Engine;
  /** Copies the state just before the deal, while a choice is being made, if that can be done. */
  #copy: ((chance: Chance) => unknown) | undefined;

  constructor(
    private readonly whole: Engine,
    readonly past: Trace,
  ) {
    const setup = (chance: Chance): unknown =>
      then(this.#copy ? this.#copy(chance) : this.#replay(chance), (state) =>
        this.#apply(state, past.steps.at(-1)!, chance),
      );
    this.engine = { ...whole, game: { ...whole.game, setup }, ids: new Ids(whole.game) };
  }

  /** The whole of a game that was played from this deal on. */
  joined({ deal, steps }: Trace): Trace {
    const earlier = this.past.steps;
    return { ...this.past, steps: [...earlier.with(-1, { ...earlier.at(-1)!, chance: deal }), ...steps] };
  }

  /** Plays the past once for all the games that `use` sets up. */
  *lend<T>(use: Routine<T>): Routine<T> {
    const { game } = this.whole;
    const state = yield* awaited(this.whole, this.#replay(new Recorder(this.whole, undefined, false)));
    this.#copy = copierOf(game, state);
    try {
      return yield* use;
    } finally {
      this.#copy = undefined;
      yield* awaited(this.whole, game.close?.(state));
    }
  }

  /** The state just before the deal. An engine may keep the chance that it was set up with, so that one goes on as `later`. */
  #replay(later: Chance): Awaitable<unknown> {
    const { game, meter } = this.whole;
    const { options, deal, steps } = this.past;
    const recorder = new Recorder(this.whole, undefined, false);
    let now: Chance = recorder;
    const chance: Chance = {
      int: (bound) => now.int(bound),
      float: () => now.float(),
      shuffle: (items) => now.shuffle(items),
    };
    recorder.begin(deal);
    let state = game.setup(chance, toJson(options) as Settings);
    for (const step of steps.slice(0, -1))
      state = then(state, (before) => (recorder.begin(step.chance), this.#apply(before, step, chance)));
    meter.work += steps.length * WORK_OF_A_MOVE;
    return then(state, (last) => ((now = later), last));
  }

  #apply(state: unknown, { move, index = 0 }: Step, chance: Chance): unknown {
    const { game } = this.whole;
    const moves = game.moves(state);
    return game.apply(state, moves.find((each) => sameJson(move, each)) ?? moves[index], chance);
  }
}

/** The game's own way to copy a state or, if the state is plain data, the usual one. */
function copierOf(game: Definition, state: unknown): ((chance: Chance) => unknown) | undefined {
  const [declared] = Object.values(game.copies ?? {});
  if (declared) return (chance) => declared(state, chance);
  try {
    // A game that must be closed has more to it than its state.
    return !game.close && isDeepStrictEqual(structuredClone(state), state)
      ? () => structuredClone(state)
      : undefined;
  } catch {
    return undefined;
  }
}

/** A promise only if the engine gives one. */
function then(value: unknown, next: (value: unknown) => unknown): unknown {
  return isPromise(value) ? value.then(next) : next(value);
}
