import { messageOf, UsageError } from '../support/errors.js';
import { range } from '../support/lists.js';
import { runningScores, seatCount } from '../core/seats.js';
import type { Table } from '../core/table.js';
import { settled } from '../core/validate.js';

/** All that a game shows of a position, as text, so that later moves cannot change it. */
export type Snapshot = Readonly<Record<string, string>>;

export function snapshot(table: Table): Snapshot {
  const { game, state } = table;
  const over = game.isOver(state);
  const shot: Record<string, string> = {
    zones: JSON.stringify(table.zones),
    moves: over ? 'none, the game is over' : asText('moves', game.moves(state)),
    scores: asText('scores', runningScores(table)),
  };
  if (over) return shot;
  shot['seat to move'] = String(table.seat);
  if (game.view) for (const seat of seatsOf(table)) shot[`view of seat ${seat}`] = viewText(table, seat);
  return shot;
}

/** Every seat or, if their number is not known, the one that moves. */
export function seatsOf(table: Table): number[] {
  const count = seatCount(table);
  return count === undefined ? [table.seat ?? 0] : range(count);
}

export function viewText({ game, state }: Table, seat: number): string {
  return asText('view', settled('view', game.view?.(state, seat)));
}

export function asText(member: string, value: unknown, isPlain = true): string {
  try {
    // A replacer is slow, so it is kept for values that may need one: a Map or a Set comes out as {}.
    const plain = isPlain ? JSON.stringify(value) : '{}';
    return (plain?.includes('{}') ? JSON.stringify(value, spellOut) : plain) ?? 'undefined';
  } catch (error) {
    if (isPlain) return asText(member, value, false);
    throw new UsageError(`'${member}' must give data that can be compared as JSON: ${messageOf(error)}`);
  }
}

/** JSON would drop these, and a leak with them. */
function spellOut(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  return value instanceof Map || value instanceof Set ? [...value] : value;
}

/** The first thing that differs, with enough of both sides to see how. */
export function difference(a: Snapshot, b: Snapshot): string | undefined {
  const part = Object.keys({ ...a, ...b }).find((key) => a[key] !== b[key]);
  return part && `the ${part}: ${contrast(a[part] ?? '', b[part] ?? '')}`;
}

const CONTEXT = 24;

function contrast(a: string, b: string): string {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [from, to] = [Math.max(0, at - CONTEXT), at + CONTEXT];
  const excerpt = (text: string): string =>
    `${from > 0 ? '…' : ''}${text.slice(from, to)}${to < text.length ? '…' : ''}`;
  return `${excerpt(a)} became ${excerpt(b)}`;
}
