export { hermetic } from './adapters/hermetic.js';
export { fromLoop } from './adapters/loop.js';
export { routeMathRandom, toSeedrandom } from './adapters/generators.js';
export { botFromProcess, fromProcess, type ProcessOptions } from './adapters/process/from-process.js';
export { assertGame, check } from './check.js';
export type { Failure } from './check/describe.js';
export type { CheckOptions } from './check/options.js';
export type { CheckResult } from './check/result.js';
export { type Chance, createChance } from './support/chance.js';
export {
  type AsyncBot,
  type AsyncGameDefinition,
  type Bot,
  defineGame,
  type GameDefinition,
} from './engine/definition.js';
export { replay, type Replayed } from './replay.js';
export type { Claim } from './rules/index.js';
export { scenario } from './scenario.js';
export { compare, simulate } from './simulate.js';
export type { CompareResult } from './simulate/comparison.js';
export type { CompareOptions, SimulateOptions } from './simulate/runner.js';
export type { SimulateResult } from './simulate/summary.js';
export type { SweepOptions, SweepResult } from './simulate/sweep.js';
