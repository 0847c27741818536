import { show, UsageError } from '../support/errors.js';
import { isRecord, type Json, toJson, withSortedKeys } from '../support/json.js';
import { remembering } from '../support/lists.js';

const KIND_FIELDS = ['kind', 'type', 'action', 'move'];
/** A card's label or an id is seldom one of these. */
const WORD = /^[a-z_ -]+$/i;
const MAX_TEXTS_KEPT = 10_000;

/** Many engines offer the same frozen moves again and again. */
const copiesOfFrozen = new WeakMap<object, Json>();

/** A copy of the move, which later changes to the engine's own cannot reach. */
export function requireMove(move: unknown): Json {
  const known = isRecord(move) ? copiesOfFrozen.get(move) : undefined;
  if (known) return known;
  const json = toJson(move);
  if (json !== undefined && isRecord(move) && isConstant(move)) copiesOfFrozen.set(move, json);
  if (json !== undefined) return json;
  throw new UsageError(
    `the move ${show(move)} is not JSON data; build moves from plain objects, arrays, strings and finite numbers`,
  );
}

function isConstant(move: object): boolean {
  return Object.isFrozen(move) && Object.values(move).every((field) => typeof field !== 'object');
}

const firstWordOf = remembering((text: string) => /^\p{L}*/u.exec(text)![0], MAX_TEXTS_KEPT);

/** What sort of move this is, at a guess: its first word, or else its first field's name. */
export function kindOf(move: unknown): string {
  if (typeof move === 'string') return firstWordOf(move);
  if (Array.isArray(move)) return kindOf(move[0]);
  if (!isRecord(move)) return '';
  const named = move.kind ?? move.type ?? move.action ?? move.move;
  if (typeof named === 'string') return named;
  let firstKey: string | undefined;
  for (const key in move) {
    const field = move[key];
    if (named === undefined && typeof field === 'string' && field.length > 2 && WORD.test(field))
      return field;
    firstKey ??= key;
  }
  return firstKey ?? '';
}

/** The words and numbers in a move, each with the name of its field. Moves that share parts are alike. */
export function partsOf(move: unknown, field = '', parts: string[] = []): string[] {
  if (Array.isArray(move)) for (const item of move) partsOf(item, field, parts);
  else if (isRecord(move)) for (const key in move) partsOf(move[key], key, parts);
  else if (field === '' && typeof move === 'string') parts.push(...move.split(/[\s:,]+/));
  else parts.push(`${field}=${String(move)}`);
  return parts;
}

/** A move on one line: `play 7H`, or `draw from=deck`. */
export function showMove(move: Json): string {
  if (!isRecord(move)) return showField(move);
  const fields = Object.entries(move).map(([key, field]) =>
    KIND_FIELDS.includes(key) && typeof field === 'string' ? field : `${key}=${showField(field)}`,
  );
  return fields.join(' ') || '{}';
}

function showField(field: Json): string {
  if (Array.isArray(field)) return `[${field.map(showField).join(', ')}]`;
  if (isRecord(field)) return `{${showMove(field)}}`;
  return typeof field === 'string' && field !== '' ? field : JSON.stringify(field);
}

/** The same text for the same move, whatever the order of its fields. */
export function keyOfMove(move: unknown): string {
  return JSON.stringify(withSortedKeys(move));
}

/** As `showMove`, but the same whatever the order of its fields. Its kind comes first. */
export function spellMove(move: unknown): string {
  const json = withSortedKeys(requireMove(move));
  const isKind = ([, field]: [string, unknown]): number => Number(field === kindOf(json));
  return showMove(
    isRecord(json) ? Object.fromEntries(Object.entries(json).sort((a, b) => isKind(b) - isKind(a))) : json,
  );
}

/** Any value that was tried as a move, for a message. */
export function quoteMove(move: unknown): string {
  const json = toJson(move);
  return json === undefined ? show(move) : `"${showMove(json)}"`;
}
