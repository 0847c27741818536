import { range } from '../support/lists.js';
import { outcomesAt, type Trace } from './trace.js';
import { changesBetween, sameZones, type ZoneChange, type Zones } from './zones.js';

/**
 * What has been seen of a game after its deal or a move, as data that later moves cannot change. Each part is
 * taken when it is first wanted, so the engine is asked for it at most once.
 */
export interface Position {
  readonly over: boolean;
  zones?: Zones;
  /** Who moves. Null if nobody does, or the game does not say. */
  seat?: number | null;
  moves?: readonly unknown[];
  /** Null if the game gives none here. */
  scores?: readonly number[] | null;
  winners?: readonly number[];
  /** These two are by seat. */
  views?: Record<number, unknown>;
  hidden?: Record<number, readonly string[]>;
  /** What the game's own totals and invariants make of it, by name. */
  rules?: Readonly<Record<string, unknown>>;
  /** What `render` gives an onlooker. */
  table?: string;
  /** It has every part that a replay is compared by. */
  isWhole?: boolean;
}

/** The one record of a game: what it takes to play it again, and what was seen as it was played. */
export interface Log {
  readonly trace: Trace;
  /** By the number of moves made. There is none where nothing was looked at, or after a move that threw. */
  readonly positions: readonly (Position | undefined)[];
}

/** What the move at this index did to the zones. Nothing is known of one that threw. */
export function changesIn(positions: Log['positions'], move: number): ZoneChange[] {
  const [before, after] = [positions[move]?.zones, positions[move + 1]?.zones];
  return before && after ? changesBetween(before, after) : [];
}

/** The zones that a saved game must show again, if it is to be the same game. */
export function zonesToKeep(trace: Trace, positions: Log['positions']): Map<number, Zones> {
  const isLucky = (position: number): boolean =>
    outcomesAt(trace, position).length > 0 &&
    !sameZones(positions[position - 1]?.zones ?? {}, positions[position]!.zones!);
  return new Map(
    range(positions.length)
      .filter(isLucky)
      .map((position) => [position, positions[position]!.zones!]),
  );
}
