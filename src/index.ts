export { hermetic } from './adapters/hermetic.js';
export { fromLoop } from './adapters/loop.js';
export { routeMathRandom } from './adapters/math-random.js';
export { botFromProcess, fromProcess, type ProcessOptions } from './adapters/process/from-process.js';
export { toSeedrandom } from './adapters/seedrandom.js';
export { assertGame, check } from './check.js';
export type { Failure } from './check/failure.js';
export type { CheckOptions } from './check/plan.js';
export type { CheckResult } from './check/result.js';
export { type Chance, createChance } from './core/chance.js';
export {
  type AsyncBot,
  type AsyncGameDefinition,
  type Bot,
  defineGame,
  type GameDefinition,
} from './core/definition.js';
export { replay, type Replayed } from './replay.js';
export { scenario } from './scenario.js';
export { compare, simulate } from './simulate.js';
export type { CompareResult } from './simulate/comparison.js';
export type { CompareOptions, SimulateOptions } from './simulate/runner.js';
export type { SimulateResult } from './simulate/summary.js';
export type { SweepOptions, SweepResult } from './simulate/sweep.js';
