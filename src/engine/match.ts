// Finding, among the moves on offer, the one that a recorded or a typed move stands for.
import { isRecord, type Json, sameJson } from '../support/json.js';
import { maxBy, without } from '../support/lists.js';
import { fold } from '../support/names.js';
import type { Definition } from './definition.js';
import type { Driver } from './driver.js';
import { keyOfMove, kindOf, partsOf, showMove, spellMove } from './moves.js';
import type { Step } from './trace.js';

/** A step, with what is known of its purpose. */
export interface WantedStep extends Step {
  /** Play the move that names these cards instead: the deal was changed under it. */
  readonly cards?: readonly string[];
  /** Play the move at the step's index in the list instead, if it is of the same kind. */
  readonly isByIndex?: boolean;
  /** A person or a playthrough wrote it, perhaps in the words that a report gives it. */
  readonly isTyped?: boolean;
}

/**
 * The move on offer that does what a step means to, or undefined. Only a replay that `isExact`, with nothing edited, can
 * show that an engine's moves have ids that change from one run of a game to the next.
 */
export function match(driver: Driver, step: WantedStep, isExact = false): unknown {
  const { move, cards, index = -1, isByIndex, isTyped } = step;
  const { moves } = driver;
  if (isTyped) return matchTyped(moves, move);
  if (isByIndex && index in moves && kindOf(moves[index]) === kindOf(move)) return moves[index];
  return (cards && nearestNaming(driver, move, cards)) ?? sameOrRenamed(driver, step, isExact);
}

/** The one of these that equals a recorded move. */
export function matchExactly(moves: readonly unknown[], move: unknown): unknown {
  for (const offered of moves) if (sameJson(move, offered)) return offered;
  return undefined;
}

function sameOrRenamed(driver: Driver, { move, index = -1 }: Step, isExact: boolean): unknown {
  const { engine, listed, moves } = driver;
  const { ids } = engine;
  const inItsPlace = index >= 0 ? listed[index] : undefined;
  if (moves === listed && sameJson(move, inItsPlace)) return inItsPlace;
  const same = matchExactly(moves, move);
  const mayBeRenamed = (isExact || ids.areInMoves) && (same === undefined || ids.mayRepeat);
  if (!mayBeRenamed || sameJson(move, inItsPlace) || !moves.includes(inItsPlace)) return same;
  if (!sameJson(move, driver.renaming().undoAnyGrowth(move, inItsPlace))) return same;
  ids.areInMoves = true;
  return inItsPlace;
}

/** Of the moves that name these cards, the one most like the recorded move. */
function nearestNaming({ game, moves }: Driver, move: Json, cards: readonly string[]): unknown {
  const naming = moves.filter((offered) => {
    const names = namesIn(game, offered);
    return names.includes(cards[0]!) && without(cards, names).length === 0;
  });
  if (naming.length <= 1) return naming[0];
  const [kind, parts] = [kindOf(move), partsOf(move)];
  return maxBy(naming, (offered) => (kindOf(offered) === kind ? 100 : 0) + sharedParts(parts, offered));
}

export function sharedParts(parts: readonly string[], move: unknown): number {
  return partsOf(move).filter((part) => parts.includes(part)).length;
}

/** Another letter case, or other spaces, will do if only one move matches. */
export function matchTyped(moves: readonly unknown[], typed: unknown): unknown {
  const same = matchExactly(moves, typed) ?? moves.find((move) => spellMove(move) === typed);
  if (same !== undefined) return same;
  const loosely = (move: unknown): string =>
    fold(typeof typed === 'string' ? showMove(move as Json) : keyOfMove(move)).replaceAll(' ', '');
  const alike = moves.filter((move) => loosely(move) === loosely(typed));
  return alike.every((move) => sameJson(move, alike[0])) ? alike[0] : undefined;
}

/** An engine with endless kinds of move must not fill memory. */
const MAX_REMEMBERED = 10_000;

const remembered = new WeakMap<Definition, Map<string, readonly string[]>>();

/**
 * Everything in a move that might be a card's label: its strings, their words, and what `label` makes of its
 * parts. It is remembered, because `label` throws on most parts and a throw costs more than a whole move.
 */
export function namesIn(game: Definition, move: unknown): readonly string[] {
  const known = remembered.get(game) ?? remembered.set(game, new Map()).get(game)!;
  const key = typeof move === 'string' ? move : ` ${JSON.stringify(move)}`;
  let names = known.get(key);
  if (names) return names;
  const own = new Set<string>();
  if (typeof move === 'string') for (const name of [move, ...move.split(/[\s:,]+/)]) own.add(name);
  if (typeof move === 'number') own.add(String(move));
  const label = Array.isArray(move) ? undefined : labelIfCard(game, move);
  if (label !== undefined) own.add(label);
  const parts = Array.isArray(move) || isRecord(move) ? Object.values(move) : [];
  names = [...own, ...parts.flatMap((part) => namesIn(game, part))];
  if (known.size === MAX_REMEMBERED) known.clear();
  known.set(key, names);
  return names;
}

function labelIfCard(game: Definition, part: unknown): string | undefined {
  try {
    const label: unknown = game.label?.(part);
    return typeof label === 'string' || typeof label === 'number' ? String(label) : undefined;
  } catch {
    return undefined;
  }
}
