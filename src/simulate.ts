import type { GameDefinition } from './core/definition.js';
import { requireGame, requireOptions } from './core/validate.js';
import type { CompareResult } from './simulate/comparison.js';
import { type CompareOptions, type SimulateOptions, Simulation } from './simulate/runner.js';
import type { SimulateResult } from './simulate/summary.js';

const OPTIONS = ['games', 'seed', 'bots', 'options', 'moveLimit', 'signal', 'onProgress'];

/** Plays many games between bots, and gives scores, win rates and measures with their intervals. */
export async function simulate<State, Move, Card, View, Options extends object>(
  game: GameDefinition<State, Move, Card, View, Options>,
  options: SimulateOptions<NoInfer<Options>> = {},
): Promise<SimulateResult> {
  return new Simulation(requireGame(game), requireOptions(options, OPTIONS)).summarise();
}

/** Plays each deal with the seats rotated, and says which bots are better than which. */
export async function compare<State, Move, Card, View, Options extends object>(
  game: GameDefinition<State, Move, Card, View, Options>,
  options: CompareOptions<NoInfer<Options>>,
): Promise<CompareResult> {
  const { confidence } = requireOptions(options, [...OPTIONS, 'confidence']);
  return new Simulation(requireGame(game), options).compare(confidence);
}
