import type { Driver } from '../../core/driver.js';
import { requireMove, showMove } from '../../core/moves.js';
import { runningScores } from '../../core/seats.js';
import { type Outcome, shapeOf } from '../../core/trace.js';
import { sameCards, type Zones, zonesOf } from '../../core/zones.js';
import { differences, showData, toData } from '../../support/data.js';
import { type Json, sameJson } from '../../support/json.js';
import { without } from '../../support/lists.js';

const MAX_SHOWN = 13;

/** What two engines of one game must agree on, in one position. What an engine does not have is undefined. */
export interface Aspects {
  readonly over: boolean;
  readonly moves: readonly Json[];
  readonly zones: Zones;
  readonly 'seat to move': number | undefined;
  readonly scores: unknown;
  readonly winners: readonly number[] | undefined;
}

export function aspectsOf(driver: Driver): Aspects {
  const { game, state, over } = driver;
  return {
    over,
    moves: driver.moves.map(requireMove),
    zones: zonesOf(game, state),
    'seat to move': driver.seat,
    scores: toData(runningScores(driver)),
    winners: over ? game.winners?.(state).toSorted((a, b) => a - b) : undefined,
  };
}

export function sharedZones(ours: Aspects, theirs: Aspects): string[] {
  return Object.keys(ours.zones).filter((zone) => Object.hasOwn(theirs.zones, zone));
}

/** Each difference but in the moves, with both sides. The order of a zone's cards is none. */
export function contrasts(ours: Aspects, theirs: Aspects): string[] {
  const lines: string[] = [];
  const end = ({ over }: Aspects): string => (over ? 'it is over' : 'it goes on');
  if (ours.over !== theirs.over) lines.push(sides('the end differs', end(ours), end(theirs)));
  for (const zone of sharedZones(ours, theirs)) {
    const [own, other] = [ours.zones[zone]!, theirs.zones[zone]!];
    if (sameCards(own, other) || sameCards(own.toSorted(), other.toSorted())) continue;
    const isLong = Math.max(own.length, other.length) > MAX_SHOWN;
    const cards = (held: readonly string[], rival: readonly string[]): string =>
      isLong ? `${held.length} cards; only here: ${some(without(held, rival), ' ')}` : some(held, ' ');
    lines.push(sides(`the cards in ${zone} differ`, cards(own, other), cards(other, own)));
  }
  for (const part of ['scores', 'winners', 'seat to move'] as const) {
    const [own, other] = [ours[part], theirs[part]];
    if (own === undefined || other === undefined || isSame(own, other)) continue;
    lines.push(
      sides(`the ${part} ${part.endsWith('s') ? 'differ' : 'differs'}`, showData(own), showData(other)),
    );
  }
  return lines;
}

export function movesContrast(onlyOurs: readonly Json[], onlyTheirs: readonly Json[]): string {
  return sides(
    'some moves are legal in only one',
    some(onlyOurs.map(showMove), '; '),
    some(onlyTheirs.map(showMove), '; '),
  );
}

/** The moves that are not among the others, in any order. */
export function unmatched(moves: readonly Json[], others: readonly Json[]): Json[] {
  return moves.filter(
    (move, at) => !sameJson(move, others[at]) && !others.some((other) => sameJson(move, other)),
  );
}

export function usesLuckAlike(a: readonly Outcome[], b: readonly Outcome[]): boolean {
  return sameCards(a.map(shapeOf), b.map(shapeOf));
}

/** 0 and -0 are one score. */
function isSame(a: unknown, b: unknown): boolean {
  return differences(a, b).length === 0;
}

function sides(what: string, ours: string, theirs: string): string {
  return `${what}\n  this game:      ${ours}\n  the reference:  ${theirs}`;
}

function some(items: readonly string[], separator: string): string {
  const more = items.length - MAX_SHOWN;
  return (items.slice(0, MAX_SHOWN).join(separator) || 'none') + (more > 0 ? ` and ${more} more` : '');
}
