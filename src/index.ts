export * from './adapters/index.js';
export * from './adapters/process/index.js';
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
export * from './replay.js';
export { compare, simulate } from './simulate.js';
export type { CompareResult } from './simulate/comparison.js';
export type { CompareOptions, SimulateOptions } from './simulate/runner.js';
export type { SimulateResult } from './simulate/summary.js';
