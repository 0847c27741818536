import { show, UsageError } from '../support/errors.js';
import { isRecord, type Json, toJson } from '../support/json.js';

const KIND_FIELDS = ['kind', 'type', 'action', 'move'];
/** A card's label or an id is seldom one of these. */
const WORD = /^[a-z_ -]{3,}$/i;

/** A copy of the move, which later changes to the engine's own cannot reach. */
export function requireMove(move: unknown): Json {
  const json = toJson(move);
  if (json !== undefined) return json;
  throw new UsageError(
    `the move ${show(move)} is not JSON data; build moves from plain objects, arrays, strings and finite numbers`,
  );
}

/** What sort of move this is, at a guess: its first word, or else its first field's name. */
export function kindOf(move: unknown): string {
  if (typeof move === 'string') return /^\p{L}*/u.exec(move)![0];
  if (Array.isArray(move)) return kindOf(move[0]);
  if (!isRecord(move)) return '';
  const named =
    move.kind ??
    move.type ??
    move.action ??
    move.move ??
    Object.values(move).find((field) => typeof field === 'string' && WORD.test(field));
  return typeof named === 'string' ? named : (Object.keys(move)[0] ?? '');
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
