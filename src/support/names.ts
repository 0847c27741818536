import { distance } from 'fastest-levenshtein';
import { show, UsageError } from './errors.js';

const NAMES_SUGGESTED = 5;

/** A name as people type it: letter case and stray spaces do not count. */
export function fold(name: string): string {
  return name.trim().replace(/\s+/g, ' ').toLowerCase();
}

export function findName<Name extends string>(typed: string, known: readonly Name[]): Name | undefined {
  return known.find((name) => name === typed) ?? known.find((name) => fold(name) === fold(typed));
}

export function requireName<Name extends string>(what: string, typed: string, known: readonly Name[]): Name {
  const name = findName(typed, known);
  if (name !== undefined) return name;
  throw new UsageError(`unknown ${what} ${show(typed)}; known: ${known.join(', ') || 'none'}`);
}

/** The few known names that are most like a typed one, for a message. */
export function nearest(typed: string, known: readonly string[]): string {
  const gapTo = (name: string): number => distance(fold(typed), fold(name));
  return (
    [...new Set(known)]
      .sort((a, b) => gapTo(a) - gapTo(b))
      .slice(0, NAMES_SUGGESTED)
      .join(', ') || 'none'
  );
}

/** A bot's settings under their proper names. One that the bot does not have is refused. */
export function nameSettings(settings: object, known: readonly string[]): Record<string, unknown> {
  const named: Record<string, unknown> = {};
  for (const typed in settings) named[requireName('setting', typed, known)] = Reflect.get(settings, typed);
  return named;
}
