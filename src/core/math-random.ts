import type { Chance } from './chance.js';
import type { Bot, GameDefinition } from './definition.js';

/**
 * The same game, with `Math.random` answered by the game's `Chance` during `setup`, `apply` and `playOut`,
 * and by a bot's own during its calls. The real one is put back after each call, even one that throws.
 */
export function routeMathRandom<State, Move, Card, View, Options>(
  game: GameDefinition<State, Move, Card, View, Options>,
): GameDefinition<State, Move, Card, View, Options> {
  const routed: typeof game = {
    ...game,
    setup: (chance, options) => withChance(chance, () => game.setup(chance, options)),
    apply: (state, move, chance) => withChance(chance, () => game.apply(state, move, chance)),
  };
  if (game.playOut)
    routed.playOut = (chance, ...rest) => withChance(chance, () => game.playOut!(chance, ...rest));
  if (game.bots) {
    routed.bots = Object.fromEntries(Object.entries(game.bots).map(([name, bot]) => [name, routeBot(bot)]));
  }
  return routed;
}

function routeBot<Move, View>(bot: Bot<Move, View>): Bot<Move, View> {
  return (chance, settings) => {
    const choose = withChance(chance, () => bot(chance, settings));
    // What is no function is handed on, for the caller to refuse by the bot's name.
    if (typeof choose !== 'function') return choose;
    return (view, moves) => withChance(chance, () => choose(view, moves));
  };
}

export function withChance<T>(chance: Chance, call: () => T): T {
  const real = Math.random;
  Math.random = chance.float;
  try {
    return call();
  } finally {
    Math.random = real;
  }
}
