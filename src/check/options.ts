import { statSync } from 'node:fs';
import { requireScenario, type Scenario } from '../deal/scenario.js';
import type { AsyncGameDefinition, Settings } from '../engine/definition.js';
import type { Costs } from '../engine/stats.js';
import { type Bug, type Counterexample, NO_HANG } from '../properties/counterexample.js';
import type { Batch } from '../support/batches.js';
import { type Seed, seedOrRandom } from '../support/chance.js';
import { now, unlessDebugged } from '../support/clock.js';
import { requireNames, requirePositive, requireWhole, show, UsageError } from '../support/errors.js';
import { DEFAULT_HANG_SECONDS, DEFAULT_MOVE_LIMIT, DEFAULT_RUNS, LIMITS } from '../support/limits.js';
import { fold } from '../support/names.js';

/** How to check a game. */
export interface CheckOptions<Options = Settings> {
  /** How many games to play. The default is 1,000. */
  readonly runs?: number;
  /** Play for this many seconds instead. */
  readonly time?: number;
  /** A whole number, or any text. One is picked if none is given. */
  readonly seed?: Seed;
  /** Pins options to one value each. The others are explored. */
  readonly options?: Partial<Options>;
  /** Properties to leave out. */
  readonly skip?: readonly string[];
  /** Properties that must run in full: the check fails if one is skipped or partial. */
  readonly require?: readonly string[];
  /** Reports each distinct failure, and what held, instead of stopping at the first. */
  readonly keepGoing?: boolean;
  /** Another engine of the same game. Under the same chance and moves, the two must agree. */
  readonly against?: AsyncGameDefinition<unknown, unknown, unknown, unknown, object>;
  /** Starts every game this way. Options that neither it nor `options` names take their defaults. */
  readonly from?: Scenario<unknown, Options>;
  /** A folder that `cardcheck record` wrote. The game's playthroughs there are replayed first. */
  readonly playthroughs?: string;
  /** A folder. Its counterexamples are replayed first, and new ones are saved in it. */
  readonly out?: string;
  /** A game that reaches this many moves is unfinished. The default is 10,000. */
  readonly moveLimit?: number;
  /** A call that takes this many seconds has hung. The default is 2, or no limit under a debugger. */
  readonly hangSeconds?: number;
  /** Scales the work spent on shrinking. The default is 1, and 0 turns shrinking off. */
  readonly shrinkEffort?: number;
  /** Stops the check early, with what it has. */
  readonly signal?: AbortSignal;
  /** Told the number of games played so far and, while a failure is being shrunk, its number of moves. */
  readonly onProgress?: (games: number, shortest?: number) => void;
}

/** A check's options, with those that are not the library's users' to give. */
export interface RunOptions extends Omit<CheckOptions<object>, 'against'> {
  /** Told of a failure as it is found, before it is shrunk. */
  readonly onFound?: (found: Counterexample, seed: number) => void;
  readonly onPhase?: (phase: Phase) => void;
  /** Has the engine's calls counted, and is told of them at the end. */
  readonly onCosts?: (costs: Costs) => void;
  /** Plays just these of the run's games. */
  readonly batch?: Batch;
  /** The other games of the same command, whose files may lie in the same folder. */
  readonly siblings?: readonly string[];
}

/** What a worker needs to do any part of a run. It is plain data, with names as they were typed. */
export interface Plan {
  readonly seed: number;
  readonly pins: object;
  readonly from?: Scenario;
  readonly playthroughs?: string;
  readonly skip: readonly string[];
  readonly require: readonly string[];
  readonly moveLimit: number;
  /** Whether a call that hangs is stopped. */
  readonly isTimed?: boolean;
  readonly keepGoing?: boolean;
  readonly keepsStats?: boolean;
  /** Bots that proved too slow to explore with. */
  readonly excludedBots: readonly string[];
  /** The bugs that have been reported, and are not to be again. */
  readonly known: readonly Bug[];
}

/** What a check is doing, in words for its user. */
export interface Phase {
  readonly name: string;
  /** The share of it that is done, or the time by which it will be, where either is known. */
  readonly done?: number | undefined;
  readonly deadline?: number | undefined;
}

/** One job of a check, and what came of it. */
export interface Order<Input> {
  readonly plan: Plan;
  readonly phase: string;
  readonly input: Input;
}

export interface Done<Output> {
  readonly output: Output;
  readonly costs: Costs | undefined;
}

/** How much of a run there is to be. */
export interface Extent {
  readonly runs: number;
  /** These two are for a run that goes by the clock. */
  readonly seconds: number | undefined;
  readonly deadline: number;
  readonly shrinkEffort: number;
}

export function planOf(options: Omit<CheckOptions<object>, 'against'>): Plan {
  const { hangSeconds, moveLimit = DEFAULT_MOVE_LIMIT, skip = [], require = [] } = options;
  if (hangSeconds !== undefined) requirePositive('hangSeconds', hangSeconds, LIMITS.seconds);
  const { playthroughs } = options;
  const from = options.from === undefined ? undefined : requireScenario(options.from);
  if (playthroughs !== undefined && typeof playthroughs !== 'string')
    throw new UsageError(`playthroughs must name a folder, not ${show(playthroughs)}`);
  if (playthroughs !== undefined && !statSync(playthroughs, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(
      `there is no folder of playthroughs at ${playthroughs}; cardcheck record writes one`,
    );
  return {
    seed: seedOrRandom(options.seed),
    pins: { ...from?.options, ...options.options },
    from,
    playthroughs,
    skip: requireNames('skip', skip),
    require: requireNames('require', require),
    moveLimit: requireWhole('moveLimit', moveLimit, 1, LIMITS.moves),
    keepGoing: options.keepGoing,
    excludedBots: [],
    known: [],
  };
}

/** Undefined if the run leaves hangs out. A definition that does so is still timed, since it has a hang that is known. */
export function hangSecondsOf({
  hangSeconds = unlessDebugged(DEFAULT_HANG_SECONDS.check),
  skip = [],
}: Pick<CheckOptions, 'hangSeconds' | 'skip'>): number | undefined {
  return requireNames('skip', skip).some((name) => fold(name) === NO_HANG) ? undefined : hangSeconds;
}

export function extentOf({ time, runs, shrinkEffort = 1 }: CheckOptions<object>): Extent {
  if (time !== undefined && runs !== undefined) throw new UsageError('give runs or time, not both');
  return {
    runs: time === undefined ? requireWhole('runs', runs ?? DEFAULT_RUNS, 1, LIMITS.games) : LIMITS.games,
    seconds: time,
    deadline: time === undefined ? Infinity : now() + requirePositive('time', time, LIMITS.seconds) * 1000,
    shrinkEffort: shrinkEffort === 0 ? 0 : requirePositive('shrinkEffort', shrinkEffort, LIMITS.shrinkEffort),
  };
}
