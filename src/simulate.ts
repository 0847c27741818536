import type { GameDefinition } from './core/definition.js';
import { requireGame } from './core/validate.js';
import type { CompareResult } from './simulate/comparison.js';
import { type CompareOptions, type SimulateOptions, Simulation } from './simulate/runner.js';
import type { SimulateResult } from './simulate/summary.js';

/** Plays many games between bots, and gives scores, win rates and measures with their intervals. */
export async function simulate<State, Move, Card, View, Options extends object>(
  game: GameDefinition<State, Move, Card, View, Options>,
  options: SimulateOptions<NoInfer<Options>> = {},
): Promise<SimulateResult> {
  return new Simulation(requireGame(game), options).summarise();
}

/** Plays each deal with the seats rotated, and says which bots are better than which. */
export async function compare<State, Move, Card, View, Options extends object>(
  game: GameDefinition<State, Move, Card, View, Options>,
  options: CompareOptions<NoInfer<Options>>,
): Promise<CompareResult> {
  return new Simulation(requireGame(game), options).compare(options.confidence);
}
