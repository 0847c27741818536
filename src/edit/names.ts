import type { Definition } from '../core/definition.js';
import { isRecord } from '../support/json.js';

/** An engine with endless kinds of move must not fill memory. */
const MAX_REMEMBERED = 10_000;

const remembered = new WeakMap<Definition, Map<string, readonly string[]>>();

/**
 * Everything in a move that might be a card's label: its strings, their words, and what `label` makes of its
 * parts. It is remembered, because `label` throws on most parts and a throw costs more than a whole move.
 */
export function namesIn(game: Definition, move: unknown): readonly string[] {
  const known = remembered.get(game) ?? remembered.set(game, new Map()).get(game)!;
  const key = typeof move === 'string' ? move : ` ${JSON.stringify(move)}`;
  let names = known.get(key);
  if (names) return names;
  const own = new Set<string>();
  if (typeof move === 'string') for (const name of [move, ...move.split(/[\s:,]+/)]) own.add(name);
  if (typeof move === 'number') own.add(String(move));
  const label = Array.isArray(move) ? undefined : labelIfCard(game, move);
  if (label !== undefined) own.add(label);
  const parts = Array.isArray(move) || isRecord(move) ? Object.values(move) : [];
  names = [...own, ...parts.flatMap((part) => namesIn(game, part))];
  if (known.size === MAX_REMEMBERED) known.clear();
  known.set(key, names);
  return names;
}

function labelIfCard(game: Definition, part: unknown): string | undefined {
  try {
    const label: unknown = game.label?.(part);
    return typeof label === 'string' || typeof label === 'number' ? String(label) : undefined;
  } catch {
    return undefined;
  }
}
