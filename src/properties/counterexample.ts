import type { HangOrExit } from '../engine/host.js';
import type { Trace } from '../engine/trace.js';
import type { Json } from '../support/json.js';

/** The two properties that any call to the engine can break. */
export const NO_CRASH = 'no-crash';
export const NO_HANG = 'no-hang';

/** A line of the user's code. The file is relative to the current folder. */
export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** The key of what the user's code threw. Being a symbol, it stays behind when data goes to another process. */
export const CAUSE = Symbol('cause');

/** What is wrong, as a property puts it. */
export interface Complaint {
  readonly message: string;
  /** Tells one bug from another of the same property. Shrinking never leaves it. */
  readonly origin?: string;
  /** If one origin may stand for several bugs, two complaints must also agree in one of these. */
  readonly signs?: readonly string[];
  readonly at?: SourceLine;
  readonly [CAUSE]?: unknown;
  /** What the property should try first on this game, or on one like it. */
  readonly clue?: Json;
  /** The moves that were handed to the engine off the record, each after so many moves of the game. */
  readonly attempts?: readonly {
    readonly position: number;
    readonly move: Json;
    readonly isAccepted?: boolean;
  }[];
  /** The seat that was told too much, and the two cards whose exchange it noticed. */
  readonly leak?: { readonly seat: number; readonly cards: readonly string[] };
  /** The labels of the cards whose count went wrong. */
  readonly miscounted?: Readonly<Partial<Record<'lost' | 'doubled' | 'invented', readonly string[]>>>;
  /** A crash that a property meets on a replay is reported as the crash that it is. */
  readonly property?: string;
  /** The game that shows it, if that is not the whole of the one that was played. */
  readonly trace?: Trace;
}

/** A game that ends with a property broken. */
export interface Counterexample extends Complaint {
  readonly property: string;
  readonly trace: Trace;
  /** It came after a known failure, in a game that went on past that. */
  readonly isSequel?: boolean;
  /** Its last call never comes back. */
  readonly halts?: boolean;
  /** It was thrown outside any call, so a replay need not show it. */
  readonly isUncaught?: boolean;
  /** It is not known which game led to it, so its trace is empty. */
  readonly isUntraced?: boolean;
}

/** What tells one bug from another. */
export type Bug = Pick<Counterexample, 'property' | 'origin' | 'signs'>;

export function bugOf({ property, origin, signs }: Bug): Bug {
  return { property, origin, signs };
}

export function isSameBug(a: Bug, b: Bug): boolean {
  return (
    a.property === b.property &&
    a.origin === b.origin &&
    (!a.signs || !b.signs || a.signs.some((sign, at) => sign === b.signs![at]))
  );
}

export function isAmong(bugs: readonly Bug[], bug: Bug): boolean {
  return bugs.some((other) => isSameBug(other, bug));
}

/** Undefined if no game had begun. */
export function counterexampleOfHalt({
  death,
  message,
  where: { trace },
}: HangOrExit): Counterexample | undefined {
  return (
    trace && { property: death ? NO_CRASH : NO_HANG, message, origin: death ?? 'halt', trace, halts: true }
  );
}
