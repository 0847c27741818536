// How a game differs from its reference in one position, in words. What either does not have is no difference.
import { keyOfMove } from '../../core/compare.js';
import type { Position } from '../../core/log.js';
import { requireMove, showMove } from '../../core/moves.js';
import { type Outcome, shapeOf } from '../../core/trace.js';
import { sameCards } from '../../core/zones.js';
import { differences, showData } from '../../support/data.js';
import { sameJson } from '../../support/json.js';
import { without } from '../../support/lists.js';

const MAX_SHOWN = 13;
const WORDING = {
  scores: 'the scores differ',
  winners: 'the winners differ',
  seat: 'the seat to move differs',
} as const;

export function sharedZones(ours: Position, theirs: Position): string[] {
  return Object.keys(ours.zones!).filter((zone) => Object.hasOwn(theirs.zones!, zone));
}

/** Each difference but in the moves, with both sides. The order of a zone's cards is none. */
export function contrasts(ours: Position, theirs: Position): string[] {
  const end = ({ over }: Position): string => (over ? 'it is over' : 'it goes on');
  const lines = ours.over === theirs.over ? [] : [sides('the end differs', end(ours), end(theirs))];
  lines.push(...zoneContrasts(ours, theirs));
  for (const part of ['scores', 'winners', 'seat'] as const) {
    const [own, other] = [ours[part] ?? null, theirs[part] ?? null];
    if (own !== null && other !== null && differences(own, other).length > 0)
      lines.push(sides(WORDING[part], showData(own), showData(other)));
  }
  return lines;
}

export function zoneContrasts(ours: Position, theirs: Position): string[] {
  return sharedZones(ours, theirs).flatMap((zone) => {
    const [own, other] = [ours.zones![zone]!, theirs.zones![zone]!];
    if (sameCards(own, other) || sameCards(own.toSorted(), other.toSorted())) return [];
    const isLong = Math.max(own.length, other.length) > MAX_SHOWN;
    const cards = (held: readonly string[], rival: readonly string[]): string =>
      isLong ? `${held.length} cards; only here: ${some(without(held, rival), ' ')}` : some(held, ' ');
    return [sides(`the cards in ${zone} differ`, cards(own, other), cards(other, own))];
  });
}

export function movesContrast(onlyOurs: readonly unknown[], onlyTheirs: readonly unknown[]): string {
  const shown = (moves: readonly unknown[]): string => some(moves.map(requireMove).map(showMove), '; ');
  return sides('some moves are legal in only one', shown(onlyOurs), shown(onlyTheirs));
}

/** The moves that are not among the others, in any order. */
export function unmatched(moves: readonly unknown[], others: readonly unknown[]): unknown[] {
  const moved = moves.filter((move, at) => !sameJson(move, others[at]));
  const keys = new Set(moved.length > 0 ? others.map(keyOfMove) : []);
  return moved.filter((move) => !keys.has(keyOfMove(move)));
}

export function usesLuckAlike(a: readonly Outcome[], b: readonly Outcome[]): boolean {
  return sameCards(a.map(shapeOf), b.map(shapeOf));
}

function sides(what: string, ours: string, theirs: string): string {
  return `${what}\n  this game:      ${ours}\n  the reference:  ${theirs}`;
}

function some(items: readonly string[], separator: string): string {
  const more = items.length - MAX_SHOWN;
  return (items.slice(0, MAX_SHOWN).join(separator) || 'none') + (more > 0 ? ` and ${more} more` : '');
}
