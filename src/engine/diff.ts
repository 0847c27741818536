// How two positions differ. Each property puts that into its own words.
import { differences, isOfGetter, type Path, showData, showPath, valueAt } from '../support/data.js';
import { cardsOf, sameCards, type Zones, zonesThatDiffer } from './cards.js';
import type { Renaming } from './ids.js';
import { keyOfMove } from './moves.js';
import type { Position } from './trace.js';

/** So many letters are shown before the first that differs. */
const CONTEXT = 20;

/** Some parts of a position, each under the name that a message gives it. */
export type Parts = Readonly<Record<string, unknown>>;

export interface Difference {
  /** It begins with the name of a part, such as "zones" or "view of seat 0". */
  readonly path: Path;
  readonly was: unknown;
  readonly now: unknown;
}

/** What is to be no difference. */
export interface Leeway {
  readonly orderOfMoves?: boolean;
  readonly orderOfCards?: boolean;
  readonly ids?: Renaming;
}

/** Either position may have been looked at more closely, so only the parts that both have are compared. */
export function diff(before: Position, after: Position, leeway: Leeway = {}): Difference[] {
  const was = partsIn(before, after, leeway);
  const seen = partsIn(after, before, leeway);
  // A getter may tell the time, and nothing that is saved or sent would hold it.
  const changesTo = (now: Parts): Difference[] =>
    diffParts(was, now).filter(({ path }) => !isOfGetter(was, path) && !isOfGetter(seen, path));
  let found = changesTo(seen);
  if (found.length > 0 && leeway.ids) found = changesTo(leeway.ids.undo(was, seen) as Parts);
  const isOfMoves = ({ path }: Difference): boolean => path[0] === 'moves';
  const isReordered =
    leeway.orderOfMoves && found.some(isOfMoves) && sameCards(sortedMoves(before), sortedMoves(after));
  return isReordered ? found.filter((each) => !isOfMoves(each)) : found;
}

function diffParts(was: Parts, now: Parts): Difference[] {
  return differences(was, now).map((path) => ({ path, was: valueAt(was, path), now: valueAt(now, path) }));
}

export function showDifference({ path, was, now }: Difference): string {
  const [old, fresh] =
    typeof was === 'string' && typeof now === 'string' ? fromWhereTheyPart(was, now) : [was, now];
  return `${placeOf(path)}: ${showData(old)} became ${showData(fresh)}`;
}

/** A long text is cut short, which must not hide the difference. */
function fromWhereTheyPart(was: string, now: string): [string, string] {
  let alike = 0;
  while (alike < was.length && was[alike] === now[alike]) alike++;
  const cut = (text: string): string => (alike > 2 * CONTEXT ? `…${text.slice(alike - CONTEXT)}` : text);
  return [cut(was), cut(now)];
}

/** A path into some parts, in words: "the view of seat 0 at hand[2]". */
export function placeOf([part, ...rest]: Path): string {
  return rest.length === 0 ? `the ${part}` : `the ${part} at ${showPath(rest)}`;
}

function partsIn(position: Position, other: Position, { orderOfCards }: Leeway): Parts {
  const { over, zones = {}, moves, scores, seat, winners, views } = position;
  const parts: Record<string, unknown> = {
    zones: orderOfCards ? sortedWhereTheyDiffer(zones, other.zones ?? {}) : zones,
    moves: over ? 'none, the game is over' : moves,
    scores,
    winners,
    'seat to move': seat,
  };
  for (const viewer in views)
    if (viewer in (other.views ?? {})) parts[`view of seat ${viewer}`] = views[Number(viewer)];
  return parts;
}

function sortedWhereTheyDiffer(zones: Zones, other: Zones): Zones {
  return Object.fromEntries(
    zonesThatDiffer(zones, other).map((zone) => [zone, cardsOf(zones, zone).toSorted()]),
  );
}

function sortedMoves({ moves = [] }: Position): string[] {
  return moves.map(keyOfMove).sort();
}
