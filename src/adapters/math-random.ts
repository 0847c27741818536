import type { Chance } from '../core/chance.js';
import type { AsyncGameDefinition, Definition, GameDefinition } from '../core/definition.js';
import { requireGame } from '../core/validate.js';
import { answering, MATH_RANDOM } from './ambient.js';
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
    setup: (chance, options) => drawing(chance, () => game.setup(chance, options)),
    apply: (state, move, chance) => drawing(chance, () => game.apply(state, move, chance)),
  };
  if (game.playOut)
    routed.playOut = (chance, ...rest) => drawing(chance, () => game.playOut!(chance, ...rest));
  if (game.bots) routed.bots = aroundBots(game.bots, (chance) => (call) => drawing(chance, call));
  if (game.copies) routed.copies = aroundCopies(game.copies, (_state, chance, copy) => drawing(chance, copy));
  return routed;
}

function drawing<T>(chance: Chance, call: () => T): T {
  return MATH_RANDOM.during(() => answering({ random: () => chance.float() }, call));
}
