import type { Chance } from '../support/chance.js';
import type { Json } from '../support/json.js';
import { range } from '../support/lists.js';
import { changesBetween, sameZones, type ZoneChange, type Zones } from './cards.js';
import type { Settings } from './definition.js';

/** A shuffle lists, for each place in its result, which item of the pile went there. */
export interface ShuffleOutcome {
  readonly shuffle: readonly number[];
  /** The labels of the items before the shuffle, if they have any. Playing does not read it. */
  readonly pile?: readonly string[];
}

/** One answer from `Chance`. */
export type Outcome =
  { readonly int: number; readonly of: number } | { readonly float: number } | ShuffleOutcome;

/** The milliseconds that refused moves took on a game's own clock are kept as a step's first outcome, with this bound. */
export const BOUND_OF_A_DELAY = 4_294_967_297;

export function isDelay(
  outcome: Outcome | undefined,
): outcome is { int: number; of: typeof BOUND_OF_A_DELAY } {
  return outcome !== undefined && 'of' in outcome && outcome.of === BOUND_OF_A_DELAY;
}

/** A move keeps the outcomes that it drew, so deleting it shifts no others. */
export interface Step {
  readonly move: Json;
  readonly chance: readonly Outcome[];
  /** Where the move stood among those listed. A saved game says so only if its moves have ids. */
  readonly index?: number;
  /** The moves that the engine refused first. A replay leaves them out unless it is asked not to. */
  readonly refused?: readonly Json[];
}

/** All that it takes to play a game again. */
export interface Trace {
  readonly options: Settings;
  /** The outcomes that `setup` drew. */
  readonly deal: readonly Outcome[];
  readonly steps: readonly Step[];
}

/** The outcomes that led to a position: the deal's for position 0, and otherwise those of that move. */
export function outcomesAt({ deal, steps }: Trace, position: number): readonly Outcome[] {
  return position === 0 ? deal : (steps[position - 1]?.chance ?? []);
}

export function withOutcomes<T extends Trace>(trace: T, position: number, outcomes: readonly Outcome[]): T {
  if (position === 0) return { ...trace, deal: outcomes };
  const step = trace.steps[position - 1];
  return step ? { ...trace, steps: trace.steps.with(position - 1, { ...step, chance: outcomes }) } : trace;
}

/** Another outcome that the same draw could have had. */
export function redraw(outcome: Outcome, chance: Chance): Outcome {
  if (isDelay(outcome)) return { ...outcome };
  if ('shuffle' in outcome) return { shuffle: chance.shuffle(outcome.shuffle) };
  return 'int' in outcome ? { int: chance.int(outcome.of), of: outcome.of } : { float: chance.float() };
}

/** The same game, stopped after so many moves. */
export function firstMoves({ options, deal, steps }: Trace, moves: number): Trace {
  return { options, deal, steps: steps.slice(0, moves) };
}

/** What was asked of chance, whatever the answer. */
export function shapeOf(outcome: Outcome): string {
  if ('shuffle' in outcome) return `shuffle of ${outcome.shuffle.length}`;
  return 'int' in outcome ? `int below ${outcome.of}` : 'float';
}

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
  /** These three are by seat. */
  views?: Record<number, unknown>;
  renders?: Record<number, string>;
  hidden?: Record<number, readonly string[]>;
  /** What else each seat is shown, such as its `render`, by the name of each part. */
  shown?: Record<number, Readonly<Record<string, unknown>>>;
  /** What `render` gives an onlooker. */
  table?: string;
  /** It has every part that a replay is compared by. */
  isWhole?: boolean;
}

/** A game's trace, and what was seen as it was played. */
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
