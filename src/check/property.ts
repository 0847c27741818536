import type { Chance } from '../core/chance.js';
import type { Dealer } from '../core/dealer.js';
import type { Table } from '../core/table.js';
import type { Trace } from '../core/trace.js';

/** Two places in the shuffled pack, and the seat that could tell when they were exchanged. */
export interface Exchange {
  readonly seat: number;
  readonly places: readonly [number, number];
}

/** A game that ends with a property broken. */
export interface Breach {
  readonly property: string;
  readonly message: string;
  readonly trace: Trace;
  readonly exchange?: Exchange;
}

/** How closely a game is looked at. */
export interface Scrutiny {
  readonly dealer: Dealer;
  /** For sampling. It is not the game's. */
  readonly chance: Chance;
  /** Exploring samples positions. Shrinking and replaying are thorough, so that they miss no failure. */
  readonly thorough: boolean;
  /** The exchange to try first. */
  readonly exchange?: Exchange;
  /** Gathers the properties that found something to test, of those that may not. */
  readonly exercised: Set<string>;
}

/** What an audit found, and after how many moves. */
export interface Finding {
  readonly message: string;
  readonly moves: number;
  readonly exchange?: Exchange;
}

/** Follows one game. */
export interface Watcher {
  readonly before?: (move: unknown) => void;
  /** After the deal and after each move. Returns what broke. */
  readonly after?: () => string | undefined;
  /** Once play has stopped, for what takes a replay to see. */
  readonly audit?: () => Finding | undefined;
}

export interface Property {
  readonly name: string;
  /** What would turn it on, if the game does not offer what it needs. */
  readonly lacks?: string;
  /** Why it counts as skipped if a whole run gave it nothing to test. */
  readonly ifIdle?: string;
  /** It takes replays, so a long run tries it on a share of its games. */
  readonly isAudit?: boolean;
  watch(table: Table, scrutiny: Scrutiny): Watcher;
}

/** The positions that exploring looks at closely: the first few, then ever fewer. Odd gaps vary the phase. */
export function isSampled(table: Table, { thorough }: Scrutiny): boolean {
  const moves = table.steps.length;
  return thorough || table.over || moves === 0 || moves % (moves < 20 ? 7 : moves < 200 ? 41 : 199) === 0;
}

/** Names the members that a property needs and the game does not have. */
export function lacking(game: object, ...members: string[]): string | undefined {
  const missing = members.filter((member) => Reflect.get(game, member) === undefined);
  return missing.length > 0 ? `add ${missing.join(', ')} to the game` : undefined;
}
