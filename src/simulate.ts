import type { AsyncGameDefinition } from './core/definition.js';
import { LocalWorker } from './core/local-worker.js';
import { Pool } from './core/pool.js';
import { requireGame, requireOptions } from './core/validate.js';
import type { CompareResult } from './simulate/comparison.js';
import { type CompareOptions, type SimulateOptions, Simulation } from './simulate/runner.js';
import type { SimulateResult } from './simulate/summary.js';
import { requirePositive } from './support/errors.js';
import { DEFAULT_HANG_SECONDS, LIMITS } from './support/limits.js';

const OPTIONS = ['games', 'seed', 'bots', 'options', 'moveLimit', 'hangSeconds', 'signal', 'onProgress'];

/** Plays many games between bots, and gives scores, win rates and measures with their intervals. */
export async function simulate<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  options: SimulateOptions<NoInfer<Options>> = {},
): Promise<SimulateResult> {
  return (await prepare(game, requireOptions(options, OPTIONS))).summarise();
}

/** Plays each deal with the seats rotated, and says which bots are better than which. */
export async function compare<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  options: CompareOptions<NoInfer<Options>>,
): Promise<CompareResult> {
  const { confidence } = requireOptions(options, [...OPTIONS, 'confidence']);
  return (await prepare(game, options)).compare(confidence);
}

function prepare(game: unknown, options: SimulateOptions<object>): Promise<Simulation> {
  const seconds = requirePositive(
    'hangSeconds',
    options.hangSeconds ?? DEFAULT_HANG_SECONDS.simulate,
    LIMITS.seconds,
  );
  const definition = requireGame(game);
  const worker = new LocalWorker(definition, Symbol.for('cardcheck.stoppable') in definition);
  return Simulation.prepare(new Pool([worker], seconds), options);
}
