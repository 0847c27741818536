import { withChance } from '../engine/ambient.js';
import type { AsyncGameDefinition, Definition, GameDefinition } from '../engine/definition.js';
import { requireGame } from '../engine/members.js';
import type { Chance } from '../support/chance.js';
import { show, UsageError } from '../support/errors.js';
import { aroundBots, aroundCopies, membersOf } from './members.js';

/**
 * The same game, with `Math.random` answered by the game's `Chance` during `setup`, `apply` and `playOut`,
 * and by a bot's own during its calls, across awaits. The real one is put back after each call.
 */
export function routeMathRandom<State, Move, Card, View, Options>(
  game: GameDefinition<State, Move, Card, View, Options>,
): GameDefinition<State, Move, Card, View, Options>;
export function routeMathRandom<State, Move, Card, View, Options>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
): AsyncGameDefinition<State, Move, Card, View, Options>;
export function routeMathRandom(given: Definition): Definition {
  const game = membersOf(requireGame(given));
  const routed: Definition = {
    ...game,
    setup: (chance, options) => withChance(chance, () => game.setup(chance, options)),
    apply: (state, move, chance) => withChance(chance, () => game.apply(state, move, chance)),
  };
  if (game.playOut)
    routed.playOut = (chance, ...rest) => withChance(chance, () => game.playOut!(chance, ...rest));
  if (game.bots) routed.bots = aroundBots(game.bots, (chance) => (call) => withChance(chance, call));
  if (game.copies)
    routed.copies = aroundCopies(game.copies, (_state, chance, copy) => withChance(chance, copy));
  return routed;
}

/** The shape of seedrandom's generators. */
interface Seedrandom {
  (): number;
  quick(): number;
  double(): number;
  int32(): number;
}

/** A generator for an engine that takes one of seedrandom's. Each of its numbers is one draw from `chance`. */
export function toSeedrandom(chance: Chance): Seedrandom {
  if (typeof (chance as Chance | undefined)?.float !== 'function') {
    throw new UsageError(`toSeedrandom takes the chance that setup is given, not ${show(chance)}`);
  }
  const float = (): number => chance.float();
  return Object.assign(() => float(), { quick: float, double: float, int32: () => (float() * 2 ** 32) | 0 });
}
