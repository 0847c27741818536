import { Interruption } from '../engine/host.js';
import { toData } from '../support/data.js';
import { isUsageError, messageOf, UsageError } from '../support/errors.js';
import type { Watch } from './pool.js';

/** What a child is for: a check, a check whose coverage is counted, recording, or games between bots. */
export type Purpose = 'check' | 'count' | 'record' | 'play';

/** From the command to a child. The first is always `load`. */
export type Command =
  | { readonly kind: 'load'; readonly source: unknown; readonly takesInput: boolean }
  | { readonly kind: 'job'; readonly name: string; readonly input: unknown; readonly watch: Watch }
  | { readonly kind: 'interrupt' }
  | { readonly kind: 'answer'; readonly answer: unknown };

/** From a child. Each `load` and each `job` ends in one `done` or `error`. */
export type Reply =
  | { readonly kind: 'done'; readonly output: unknown }
  | { readonly kind: 'error'; readonly error: PackedError }
  | { readonly kind: 'ask'; readonly question: unknown };

/** An error loses its class and its fields between processes, so it travels as data. */
export interface PackedError {
  readonly name: 'usage' | 'interruption' | 'other';
  readonly message: string;
  readonly stack?: string;
  /** Its own fields, such as the game of a simulation that it came in. */
  readonly fields?: object;
}

export function packError(error: unknown): PackedError {
  const message = messageOf(error);
  if (isUsageError(error)) return { name: 'usage', message };
  if (error instanceof Interruption) return { name: 'interruption', message };
  if (!(error instanceof Error)) return { name: 'other', message };
  return { name: 'other', message, stack: error.stack, fields: toData(error) as object };
}

export function unpackError({ name, message, stack, fields }: PackedError): Error {
  if (name === 'usage') return new UsageError(message);
  return name === 'interruption' ? new Interruption() : Object.assign(new Error(message), fields, { stack });
}
