import type { AsyncGameDefinition } from './engine/definition.js';
import { requireGame } from './engine/members.js';
import { localPool } from './host/local-worker.js';
import { Pool } from './host/pool.js';
import type { CompareResult } from './simulate/comparison.js';
import { type CompareOptions, Run, type SimulateOptions } from './simulate/runner.js';
import type { SimulateResult } from './simulate/summary.js';
import { Sweep, type SweepOptions, type SweepResult } from './simulate/sweep.js';
import { unlessDebugged } from './support/clock.js';
import { requireOptions, requirePositive } from './support/errors.js';
import { DEFAULT_HANG_SECONDS, LIMITS } from './support/limits.js';

const OPTIONS = [
  'games',
  'seed',
  'bots',
  'options',
  'from',
  'moveLimit',
  'hangSeconds',
  'signal',
  'onProgress',
];

/** Simulates each value of an option, or of a bot's setting, on the same deals. */
export function simulate<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  options: SweepOptions<NoInfer<Options>>,
): Promise<SweepResult>;
/** Plays many games between bots, and gives scores, win rates and measures with their intervals. */
export function simulate<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  options?: SimulateOptions<NoInfer<Options>>,
): Promise<SimulateResult>;
export async function simulate(
  game: unknown,
  options: Partial<SweepOptions<object>> = {},
): Promise<SimulateResult | SweepResult> {
  const { sweep } = requireOptions(options, [...OPTIONS, 'sweep']);
  const pool = poolFor(game, options);
  const run = await (sweep === undefined
    ? Run.simulation(pool, options)
    : Sweep.prepare(pool, { ...options, sweep }));
  return run.summarise();
}

/** Plays each deal with the seats rotated, and ranks the bots. */
export async function compare<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  options: CompareOptions<NoInfer<Options>>,
): Promise<CompareResult> {
  requireOptions(options, [...OPTIONS, 'confidence', 'untilClear']);
  return (await Run.comparison(poolFor(game, options), options)).compare();
}

function poolFor(game: unknown, { hangSeconds }: SimulateOptions<object>): Pool {
  const seconds =
    hangSeconds === undefined
      ? unlessDebugged(DEFAULT_HANG_SECONDS.simulate)
      : requirePositive('hangSeconds', hangSeconds, LIMITS.seconds);
  return localPool({ definition: requireGame(game) }, seconds);
}
