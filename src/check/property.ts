import type { Chance } from '../core/chance.js';
import type { Settings } from '../core/definition.js';
import type { Driver } from '../core/driver.js';
import type { Script } from '../core/script.js';
import type { Trace } from '../core/trace.js';
import type { Workshop } from '../edit/workbench.js';
import type { Json } from '../support/json.js';
import type { Complaint, Counterexample } from './counterexample.js';
import type { Evidence } from './evidence.js';

/** How closely a game is looked at. */
export interface Scrutiny {
  /** Exploring samples positions. Shrinking and replaying do not, and shrinking may cut a long proof short. */
  readonly purpose: 'explore' | 'shrink' | 'replay';
  /** Whether this is one of the games in which exploring takes replays. */
  readonly audits: boolean;
  /** Positions are sampled so many times less often than usual. At 0, every one is looked at. */
  readonly sparseness?: number;
  /** For sampling. It is not the game's. */
  readonly chance: Chance;
  readonly evidence: Evidence;
  /** From the counterexample that this game is like. */
  readonly clue?: Json;
}

/** Follows one game. */
export interface Watcher {
  readonly before?: (move: unknown) => void;
  /** After the deal and after each move. */
  readonly after?: () => Complaint | undefined;
  /** Once the game is closed, for what takes a replay to see. */
  readonly audit?: (trace: Trace) => Promise<Complaint | undefined> | undefined;
}

/** What a property is given to judge all games together. */
export interface Survey {
  readonly workshop: Workshop;
  readonly seed: number;
  /** How many games the run explores. A survey keeps in proportion to it. */
  readonly runs: number;
  readonly moveLimit: number;
  readonly deadline: number;
  readonly isRequired: boolean;
  readonly evidence: Evidence;
  /** Plays one game under the properties that take no replays. */
  judge(script: Script, moveLimit: number): Promise<{ driver: Driver; found?: Counterexample }>;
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
  /** Its report shows the scores and the table. */
  readonly showsTable?: boolean;
  /** Throws a `UsageError`, before any game is played, if it would be no use to play them. */
  readonly prepare?: (options: Settings) => Promise<void>;
  watch?(driver: Driver, scrutiny: Scrutiny): Watcher;
  /** A test of all games together. Its own counterexample has no moves, and is neither shrunk nor replayed. */
  readonly survey?: {
    readonly when: 'first' | 'last';
    run(survey: Survey): Promise<Counterexample | undefined>;
  };
}

/** Past so many moves, positions are sampled ever less, or long games would eat the run. */
const LONG_GAME = 200;

/** Whether to look closely at this position. Exploring does so at one in `gap`, by luck, and at the end. */
export function isSampled(
  { moveCount, over }: Driver,
  { purpose, chance, sparseness = 1 }: Scrutiny,
  gap: number,
): boolean {
  if (purpose !== 'explore' || over) return true;
  // The deal is in every game, and is where most faults show first.
  if (moveCount === 0) return chance.float() * gap * sparseness < 8;
  return chance.float() * gap * sparseness * Math.max(1, moveCount / LONG_GAME) < 1;
}

/** Names the members that a property needs and the game does not have. */
export function lacking(game: object, ...members: string[]): string | undefined {
  const missing = members.filter((member) => Reflect.get(game, member) === undefined);
  return missing.length > 0 ? `add ${missing.join(', ')} to the game` : undefined;
}
