// What a property is. To add one, write a file like `teams.ts`, and list it in `index.ts`.
import type { GameFactory } from '../edit/context.js';
import type { Settings } from '../engine/definition.js';
import type { Driver } from '../engine/driver.js';
import type { Script } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import type { Log, Trace } from '../engine/trace.js';
import type { Chance } from '../support/chance.js';
import type { Json } from '../support/json.js';
import type { Complaint, Counterexample } from './counterexample.js';
import type { Evidence } from './evidence.js';

export interface Property {
  readonly name: string;
  /** What would turn it on, if the game does not offer what it needs. */
  readonly lacks?: string | undefined;
  /** Most games have no use for it, so its being skipped is told only if it is required. */
  readonly isUnlisted?: boolean;
  /**
   * With this, it must `count` each of its tests, and is reported as skipped for this reason if it counts none. Without
   * it, every position counts as a test.
   */
  readonly reasonIfUntested?: string;
  /** Words for the spots that it never tested. */
  readonly blindTo?: string;
  /** It only looks, so a game that breaks it can still be trusted to test the others. */
  readonly isHarmless?: boolean;
  /** Its failures come and go, so a saved one is replayed so often, and no card is said to matter. */
  readonly replays?: number;
  /** It judges the rules of the game, so a pass need not say that they went unchecked. */
  readonly checksRules?: boolean;
  /** Its failure is shown with the scores and the table. */
  readonly showsScores?: boolean;
  /** It has a use for knowing how the engine shuffles, which is learnt only then. */
  readonly usesShuffles?: boolean;
  /** Throws a `UsageError`, before any game is played, if it would be no use to play them. */
  readonly prepare?: (options: Settings) => Routine;
  /** Is called as each game begins, before the deal. */
  readonly watch?: (driver: Driver, context: Context) => Watcher;
  /** A test of all games together. Its own counterexample is neither shrunk nor replayed. */
  readonly survey?: {
    readonly when: 'before' | 'early' | 'last';
    run(survey: Survey): Routine<Counterexample | undefined>;
  };
}

/** Follows one game. */
export interface Watcher {
  /** A complaint stops the game before the move, so it must be one that `inspect` also makes in that position. */
  readonly before?: (move: unknown) => Complaint | undefined;
  /** After the deal and after each move, so it must be cheap. */
  readonly after?: () => Complaint | undefined;
  /** In the positions that the budget picks, with the seats to look from. There are none once the game is over. */
  readonly inspect?: (seats: readonly number[]) => Complaint | undefined;
  /** When the game has been closed. */
  readonly conclude?: (log: Log) => Routine<Complaint | undefined> | undefined;
  /** As `conclude`, for replays that come out of the budget. They are meant for the positions of `probes`. */
  readonly audit?: (log: Log) => Routine<Complaint | undefined> | undefined;
}

/** Why a game is being played, and how closely to look at it. */
export interface Context {
  readonly evidence: Evidence;
  /** For a property's own choices. It is not the game's. */
  readonly chance: Chance;
  /** The failure that this game may show again. Every position is then inspected, and the last is probed. */
  readonly like?: Pick<Complaint, 'clue' | 'origin'> | undefined;
  /** A long proof may then be cut short, since the last word is a full replay's. */
  readonly isShrinking?: boolean;
  /** The positions so far that are worth replays, each by its number of moves. They have all been inspected. */
  readonly probes: readonly number[];
  /** Whether the budget has room for one more of some other kind of thing. So many `first` ones of each kind fit, one in a game. */
  affords(kind: string, first: number): boolean;
  /** Makes the position that is being inspected one of `probes`, if it is of a kind that the budget has room for. */
  probeIfRare(kind: string): void;
  /** In a game that is being explored: the moves that the run has met, and a way to add to them. */
  movesMet?: { readonly known: readonly Json[]; note(moves: readonly unknown[]): void };
  /** In such a game too: is told of a claim's hard cases, and after how many moves it was made. */
  noteHardCases?: (rule: string, cases: Readonly<Record<string, boolean>>, moves: number) => void;
}

/** What a property is given to judge all games together. */
export interface Survey {
  readonly factory: GameFactory;
  readonly seed: number;
  /** How many games the run explores. A survey keeps in proportion to it. */
  readonly runs: number;
  readonly moveLimit: number;
  readonly deadline: number;
  /** The options of some games that have been seen to end. */
  readonly ended: readonly Settings[];
  /** For each sort of step that has been seen to shuffle, a game that stops there. */
  readonly shuffling: readonly Trace[];
  readonly isRequired: boolean;
  readonly evidence: Evidence;
  /** Plays one game under the properties that are tested after every move. */
  judge(script: Script, moveLimit: number): Routine<{ driver: Driver; found?: Counterexample | undefined }>;
  /** Says what share of the survey is done. */
  tell(done: number): Routine;
}

/** Harm that a probe does may pass, so a replay is compared at the probe, and 1, 2, 4 and 8 moves after it. */
export function isNearAProbe(moveCount: number, probes: readonly number[]): boolean {
  const since = moveCount - (probes.at(-1) ?? -Infinity);
  return since <= 8 && (since & (since - 1)) === 0;
}

/** Names the members that a property needs and the game does not have. */
export function lacking(game: object, ...members: string[]): string | undefined {
  const missing = members.filter((member) => Reflect.get(game, member) === undefined);
  return missing.length > 0 ? `add ${missing.join(', ')} to the game` : undefined;
}
