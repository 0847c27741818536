import { HAS_OWN_CLOCK, IDS_MAY_REPEAT } from '../engine/adapter-hooks.js';
import { CRYPTO, MATH_RANDOM, TIME } from '../engine/ambient.js';
import type { AsyncGameDefinition, Definition } from '../engine/definition.js';
import { requireGame } from '../engine/members.js';
import { type Chance, stream } from '../support/chance.js';
import { type Awaitable, isPromise } from '../support/promises.js';
import { aroundBots, aroundCopies, aroundLooking, membersOf } from './members.js';
import { World } from './world.js';

/**
 * The same game, with `Math.random`, `crypto`'s random values, the clock and timers following its `Chance`,
 * across awaits. Time passes, at no cost, only while a call's promise is pending or nobody has a move.
 */
export function hermetic<State, Move, Card, View, Options>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
): AsyncGameDefinition<State, Move, Card, View, Options>;
export function hermetic(given: Definition): Definition {
  const game = membersOf(requireGame(given));
  const worlds = new Worlds();
  /** Routing anew for each call would cost more than the call, so each open game holds the routes. */
  const holds: (() => void)[][] = [];
  const release = (): void => holds.pop()?.forEach((letGo) => letGo());

  const isReady = (state: unknown): boolean => {
    try {
      return game.isOver(state) || game.moves(state).length > 0;
    } catch {
      // An engine may be unable to say between two turns. If it stays so, the driver meets the same error.
      return false;
    }
  };
  const step = (world: World, chance: Chance, call: () => unknown): Awaitable<unknown> => {
    const state = world.act(chance, call, isReady);
    return isPromise(state)
      ? state.then((settled) => worlds.note(settled, world))
      : worlds.note(state, world);
  };

  const sealed: Definition = {
    ...game,
    ...aroundLooking(game, (state, call) => worlds.of(state).look(call)),
    setup(chance, options) {
      holds.push([MATH_RANDOM, CRYPTO, TIME].map((routes) => routes.hold()));
      return onFailure(() => step(worlds.open(chance), chance, () => game.setup(chance, options)), release);
    },
    apply: (state, move, chance) =>
      step(worlds.of(state, chance), chance, () => game.apply(state, move, chance)),
    close(state) {
      const closed = onFailure(() => game.close && worlds.of(state).end(() => game.close!(state)), release);
      return isPromise(closed) ? closed.then(release) : release();
    },
    // It plays a whole game in one call, so no time could pass between its moves.
    playOut: undefined,
  };
  if (game.undo) {
    sealed.undo = (state) =>
      worlds.note(
        worlds.of(state).takeBack(() => game.undo!(state)),
        worlds.of(state),
      );
  }
  if (game.copies) {
    sealed.copies = aroundCopies(game.copies, (state, chance, copy) => {
      const world = worlds.open(chance, worlds.of(state));
      return worlds.note(world.look(copy), world);
    });
  }
  if (game.bots) {
    sealed.bots = aroundBots(game.bots, (chance) => {
      const world = new World(chance);
      return (call) => world.act(chance, call) as ReturnType<typeof call>;
    });
  }
  return Object.assign(sealed, { [IDS_MAY_REPEAT]: () => worlds.hasFilledAPool, [HAS_OWN_CLOCK]: true });
}

/** Finds the world of a state, so that the state itself can stay the engine's own. */
class Worlds {
  hasFilledAPool = false;
  readonly #byState = new WeakMap<object, World>();
  readonly #byChance = new WeakMap<Chance, World>();

  open(chance: Chance, original?: World): World {
    const world = new World(chance, original, () => (this.hasFilledAPool = true));
    this.#byChance.set(chance, world);
    return world;
  }

  note<State>(state: State, world: World): State {
    if (typeof state === 'object' && state !== null) this.#byState.set(state, world);
    return state;
  }

  /** A state that is a number, or a constant that all games share, does not say whose it is. Its chance does. */
  of(state: unknown, chance?: Chance): World {
    const world = this.#byState.get(state as object);
    if (world && (!chance || world.chance === chance)) return world;
    return (chance && this.#byChance.get(chance)) ?? world ?? new World(stream(0, 0, 0));
  }
}

/** Makes a call, and `cleanUp` if it throws or its promise is rejected. */
function onFailure<T>(call: () => Awaitable<T>, cleanUp: () => void): Awaitable<T> {
  const fail = (error: unknown): never => {
    cleanUp();
    throw error;
  };
  try {
    const result = call();
    return isPromise(result) ? result.catch(fail) : result;
  } catch (error) {
    return fail(error);
  }
}
