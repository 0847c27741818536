import { messageOf, UsageError } from './errors.js';
import { LIMITS } from './limits.js';

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** A file holds its moves and options some levels down. */
const DEPTH_OF_A_FORMAT = 8;

/** Reads JSON that a user gave. `complain` puts what is wrong with it, as in "is not JSON", into a message. */
export function parseJson(text: string, complain: (cause: string) => string): unknown {
  if (isTooDeep(text, LIMITS.depth + DEPTH_OF_A_FORMAT))
    throw new UsageError(complain(`is nested more than ${LIMITS.depth} levels deep`));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UsageError(complain(`is not JSON (${messageOf(error)})`));
  }
}

/** It looks at the text, since parsing a great many brackets is enough to run out of memory. */
export function isTooDeep(text: string, most: number): boolean {
  let depth = 0;
  let isQuoted = false;
  for (let at = 0; at < text.length && depth <= most; at++) {
    const letter = text[at];
    if (letter === '\\') at++;
    else if (letter === '"') isQuoted = !isQuoted;
    else if (!isQuoted && (letter === '[' || letter === '{')) depth++;
    else if (!isQuoted && (letter === ']' || letter === '}')) depth--;
  }
  return depth > most;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A deep copy, or undefined if a JSON file would lose part of the value. A field set to undefined is absent. */
export function toJson(value: unknown, depth = 0): Json | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  if (typeof value !== 'object' || depth > LIMITS.depth) return undefined;
  if (Array.isArray(value)) {
    const items = new Array<Json | undefined>(value.length);
    for (let at = 0; at < value.length; at++)
      if ((items[at] = toJson(value[at], depth + 1)) === undefined) return undefined;
    return items as Json[];
  }
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null && Object.getPrototypeOf(prototype) !== null)
    return undefined;
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) {
    const field = copy[key];
    if (typeof field === 'string') continue;
    if (field === undefined) delete copy[key];
    else if ((copy[key] = toJson(field, depth + 1)) === undefined) return undefined;
  }
  return copy as Json;
}

/** The same data with every object's keys in one order, whatever order a file or a user gave them in. */
export function withSortedKeys<T>(data: T): T {
  const sorted = (_key: string, value: unknown): unknown =>
    isRecord(value)
      ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.parse(JSON.stringify(data), sorted) as T;
}

/** Equality of JSON data. The inner loop of every replay, where `isDeepStrictEqual` is too slow. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object') return false;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    // Not `every`: its closure would cost an allocation in each call, even for a number.
    for (let at = 0; at < a.length; at++) if (!sameJson(a[at], b[at])) return false;
    return true;
  }
  if (!isRecord(a) || !isRecord(b)) return false;
  for (const key in a) if (!sameJson(a[key], b[key])) return false;
  for (const key in b) if (a[key] === undefined && b[key] !== undefined) return false;
  return true;
}
