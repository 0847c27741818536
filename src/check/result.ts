import type { Settings } from '../core/definition.js';
import { undeclaredTeams } from '../core/teams.js';
import type { Json } from '../support/json.js';
import type { Failure } from './failure.js';
import type { Explored } from './explored.js';
import type { Outline } from './outline.js';
import { type Verdicts, verdictsOf } from './verdicts.js';

/** One of the games that did not end. It is no failure, since many sound games allow endless play. */
export interface UnfinishedGame {
  readonly options: Settings;
  readonly moves: readonly Json[];
  /** Who made each move, where the game says. */
  readonly seats: readonly (number | null)[];
  /** How many of the last moves can be repeated for ever. It is 0 if no position came round again. */
  readonly loop: number;
  /** Where it is saved, if it is. */
  readonly file: string | null;
}

/** What a check found. */
export interface CheckResult extends Verdicts {
  readonly game: string;
  /** No property failed, and none that was required was skipped or partial. */
  readonly ok: boolean;
  readonly seed: number;
  /** New games played. A check stops at its first failure, unless it is told to keep going. */
  readonly games: number;
  readonly moves: number;
  /** Games that reached the move limit. */
  readonly unfinished: number;
  readonly unfinishedGame: UnfinishedGame | null;
  readonly failures: readonly Failure[];
  /** In how many games each declared situation was reached. */
  readonly situations: Readonly<Record<string, number>>;
  /** False if the game has no rule of its own, no playthroughs and no reference, so that a wrong rule would pass. */
  readonly checkedRules: boolean;
  /** How many saved counterexamples were replayed. */
  readonly replayed: number;
  /** What may be a fault but is not shown to be one, and whatever could not be used. */
  readonly warnings: readonly string[];
  readonly interrupted: boolean;
}

type Facts = Pick<
  CheckResult,
  'seed' | 'failures' | 'replayed' | 'unfinishedGame' | 'warnings' | 'interrupted'
>;

/** `isWhole` says that the run was not stopped by a failure. */
export function resultOf(outline: Outline, explored: Explored, isWhole: boolean, facts: Facts): CheckResult {
  const { games, moves, unfinished, evidence } = explored;
  const { seed, failures, replayed, unfinishedGame, warnings, interrupted } = facts;
  const verdicts = verdictsOf(outline.properties, explored, failures, isWhole);
  const situations = outline.situations.map((name) => [name, explored.situations.get(name) ?? 0] as const);
  const unreached = situations.filter(([, reached]) => isWhole && games > 0 && reached === 0);
  const isStill = isWhole && failures.length === 0 && games > 0 && moves === 0;
  return {
    game: outline.game,
    ok: failures.length === 0 && ![...verdicts.skipped, ...verdicts.partial].some(({ required }) => required),
    seed,
    games,
    moves,
    unfinished,
    unfinishedGame,
    ...verdicts,
    failures,
    situations: Object.fromEntries(situations),
    checkedRules: outline.checksRules,
    replayed,
    warnings: [
      ...warnings,
      ...(isStill
        ? [`no move was made: every game was over at the deal; does the test for the end give true or false?`]
        : []),
      ...evidence.warnings.values(),
      ...undeclaredTeams(explored.wins),
      ...unreached.map(([name]) => `the situation '${name}' was never reached`),
    ],
    interrupted,
  };
}
