import type { HangOrExit } from '../core/supervisor.js';
import type { Trace } from '../core/trace.js';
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
  readonly at?: SourceLine;
  readonly [CAUSE]?: unknown;
  /** What the property should try first on this game, or on one like it. */
  readonly clue?: Json;
  /** The game that shows it, if that is not the whole of the one that was played. */
  readonly trace?: Trace;
}

/** A game that ends with a property broken. */
export interface Counterexample extends Complaint {
  readonly property: string;
  readonly trace: Trace;
  /** Its last call never comes back. */
  readonly halts?: boolean;
  /** It was thrown outside any call, perhaps by an earlier game, so a replay need not show it. */
  readonly isUncaught?: boolean;
}

/** The same for two counterexamples of one bug. */
export function bugOf({ property, origin = '' }: Pick<Counterexample, 'property' | 'origin'>): string {
  return `${property}\n${origin}`;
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
