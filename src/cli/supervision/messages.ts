import { GameError, type GameKey } from '../../bots/game-error.js';
import type { Watch } from '../../core/pool.js';
import { Interruption } from '../../core/supervisor.js';
import { isUsageError, messageOf, UsageError } from '../../support/errors.js';
import type { Source } from '../load.js';

/** What a child is for: a check, a check whose coverage is counted, recording, or games between bots. It loads no other code. */
export type Work = 'check' | 'count' | 'record' | 'play';

/** From the command to a child. The first is always `load`. */
export type Order =
  | { readonly kind: 'load'; readonly source: Source; readonly takesInput: boolean }
  | { readonly kind: 'task'; readonly name: string; readonly input: unknown; readonly watch: Watch }
  | { readonly kind: 'interrupt' }
  | { readonly kind: 'answer'; readonly answer: unknown };

/** From a child. Each `load` and each `task` ends in one `done` or `error`. */
export type Reply =
  | { readonly kind: 'done'; readonly output: unknown }
  | { readonly kind: 'error'; readonly error: PackedError }
  | { readonly kind: 'ask'; readonly question: unknown };

/** An error loses its class and its fields between processes, so it travels as data. */
export interface PackedError {
  readonly name: 'usage' | 'interruption' | 'other';
  readonly message: string;
  readonly stack?: string;
  readonly game?: GameKey;
}

export function packError(error: unknown): PackedError {
  const message = messageOf(error);
  if (isUsageError(error)) return { name: 'usage', message };
  if (error instanceof Interruption) return { name: 'interruption', message };
  const game =
    error instanceof GameError ? { seed: error.seed, index: error.index, lineup: error.lineup } : undefined;
  return { name: 'other', message, game, stack: error instanceof Error ? error.stack : undefined };
}

export function unpackError({ name, message, stack, game }: PackedError): Error {
  if (name === 'usage') return new UsageError(message);
  if (name === 'interruption') return new Interruption();
  return game ? new GameError(message, game) : Object.assign(new Error(message), { stack });
}
