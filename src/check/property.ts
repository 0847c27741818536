import type { Settings } from '../core/definition.js';
import type { Routine } from '../core/drive.js';
import type { Driver } from '../core/driver.js';
import type { Log } from '../core/log.js';
import type { Departure } from '../core/retrace.js';
import type { Script } from '../core/script.js';
import type { GameFactory } from '../edit/context.js';
import type { Awaitable } from '../support/promises.js';
import type { Complaint, Counterexample } from './counterexample.js';
import type { Evidence } from './evidence.js';
import type { Sampling } from './sampling.js';

/** Something done in the middle of a replay that should leave the game as it was, such as taking a move back. */
export interface Detour {
  readonly position: number;
  /** The moves may be listed in another order afterwards. */
  readonly mayReorder?: boolean;
  /** Says what went wrong, if anything did at once. */
  take(driver: Driver, log: Log): Routine<string | undefined>;
  /** The game went another way, there or later, with this detour and not without it. */
  explain(departure: Departure<string>): Awaitable<Complaint | undefined>;
}

/** Follows one game. The last three are called once it is closed. */
export interface Watcher {
  readonly before?: (move: unknown) => void;
  /** After the deal and after each move. */
  readonly after?: () => Complaint | undefined;
  /** Asks for a replay of the game, which all properties share. */
  readonly detours?: (log: Log) => readonly Detour[];
  /** That replay went another way, even with no detour. */
  readonly explain?: (log: Log, departure: Departure<string>) => Promise<Complaint | undefined>;
  /** For what takes replays of its own. */
  readonly audit?: (log: Log) => Promise<Complaint | undefined> | undefined;
}

/** What a property is given to judge all games together. */
export interface Survey {
  readonly factory: GameFactory;
  readonly seed: number;
  /** How many games the run explores. A survey keeps in proportion to it. */
  readonly runs: number;
  readonly moveLimit: number;
  readonly deadline: number;
  /** Whether any game has been seen to end. */
  readonly hasEnded: boolean;
  readonly isRequired: boolean;
  readonly evidence: Evidence;
  /** Plays one game under the properties that take no replays. */
  judge(script: Script, moveLimit: number): Promise<{ driver: Driver; found?: Counterexample }>;
  /** Says what share of the survey is done. */
  tell(done: number): Promise<void>;
}

export interface Property {
  readonly name: string;
  /** What would turn it on, if the game does not offer what it needs. */
  readonly lacks?: string;
  /** Most games have no use for it, so its being skipped is told only if it is required. */
  readonly isUnlisted?: boolean;
  /** Why it is skipped if a run gave it nothing to test. With this it counts its own tests, and not positions. */
  readonly ifIdle?: string;
  /** Words for the spots that it never tested. */
  readonly blindTo?: string;
  /** It only looks, so a game that breaks it can still be trusted to test the others. */
  readonly isHarmless?: boolean;
  /** Its failures come and go, so a saved one is replayed so often, and no card is said to matter. */
  readonly replays?: number;
  /** It judges the rules of the game, so its report shows the scores and the table. */
  readonly knowsRules?: boolean;
  /** Throws a `UsageError`, before any game is played, if it would be no use to play them. */
  readonly prepare?: (options: Settings) => Promise<void>;
  readonly watch?: (driver: Driver, sampling: Sampling) => Watcher;
  /** A test of all games together. Its own counterexample is neither shrunk nor replayed. */
  readonly survey?: {
    readonly when: 'before' | 'first' | 'last';
    run(survey: Survey): Promise<Counterexample | undefined>;
  };
}

/** Names the members that a property needs and the game does not have. */
export function lacking(game: object, ...members: string[]): string | undefined {
  const missing = members.filter((member) => Reflect.get(game, member) === undefined);
  return missing.length > 0 ? `add ${missing.join(', ')} to the game` : undefined;
}
