import { differences, isOfGetter, type Path, showData, showPath, valueAt } from '../support/data.js';
import { withSortedKeys } from '../support/json.js';
import { Renaming } from './ids.js';
import type { Position } from './log.js';

/** Some parts of a position, each under the name that a message gives it. */
export type Parts = Readonly<Record<string, unknown>>;

/** The first thing in which two whole positions differ, in words. Given a `renaming`, ids may differ. */
export function difference(
  a: Position,
  b: Position,
  mayReorder = false,
  renaming?: Renaming,
): string | undefined {
  const [was, seen] = [namedParts(a, b), namedParts(b, a)];
  // A getter may tell the time, and nothing that is saved or sent would hold it.
  const pathsTo = (now: Parts): Path[] =>
    differences(was, now).filter((path) => !isOfGetter(was, path) && !isOfGetter(seen, path));
  let [now, paths] = [seen, pathsTo(seen)];
  if (paths.length === 0) return undefined;
  if (renaming) paths = pathsTo((now = renaming.undo(was, seen) as Parts));
  const isOfMoves = ([part]: Path): boolean => part === 'moves';
  const isReordered =
    mayReorder && paths.some(isOfMoves) && String(sortedMoves(a)) === String(sortedMoves(b));
  const [path] = isReordered ? paths.filter((each) => !isOfMoves(each)) : paths;
  return path && contrast(was, now, path);
}

export function contrast(a: Parts, b: Parts, path: Path): string {
  return `${placeOf(path)}: ${showData(valueAt(a, path))} became ${showData(valueAt(b, path))}`;
}

/** A path into some parts, in words: "the view of seat 0 at hand[2]". */
export function placeOf([part, ...rest]: Path): string {
  return rest.length === 0 ? `the ${part}` : `the ${part} at ${showPath(rest)}`;
}

/** The same text for the same move, whatever the order of its fields. */
export function keyOfMove(move: unknown): string {
  return JSON.stringify(withSortedKeys(move));
}

function sortedMoves({ moves = [] }: Position): string[] {
  return moves.map(keyOfMove).sort();
}

/** Either may have been looked at from more seats, so only what both have is named. */
function namedParts(position: Position, other: Position): Parts {
  const { over, zones, moves, scores, seat, winners, views, rules } = position;
  const parts: Record<string, unknown> = {
    zones,
    moves: over ? 'none, the game is over' : moves,
    scores,
    winners,
    'seat to move': seat,
  };
  for (const viewer in views)
    if (viewer in (other.views ?? {})) parts[`view of seat ${viewer}`] = views[Number(viewer)];
  return other.rules ? { ...parts, ...rules } : parts;
}
