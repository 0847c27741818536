import { show, UsageError } from './errors.js';
import { parseJson } from './json.js';
import { fold } from './names.js';

const NUMBER = /^[+-]?(\d+(_\d+)*\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A number as people type it: `1000`, `1e6`, `1_000_000`, ` 0.5`. */
export function parseNumber(text: string): number | undefined {
  const trimmed = text.trim();
  const number = NUMBER.test(trimmed) ? Number(trimmed.replaceAll('_', '')) : NaN;
  return Number.isFinite(number) ? number : undefined;
}

/** A number, `true`, `false`, `null`, JSON that starts with a bracket or a quote, or else the text itself. */
export function parseValue(text: string): unknown {
  const trimmed = text.trim();
  if (['true', 'false', 'null'].includes(fold(trimmed))) return JSON.parse(fold(trimmed));
  if (!/^[[{"]/.test(trimmed)) return parseNumber(trimmed) ?? trimmed;
  return parseJson(
    trimmed,
    (cause) => `${show(trimmed)} starts like JSON but ${cause}; write a list as [10,50,50]`,
  );
}

/** Reads `key=value` pairs. Of two with one key, the later counts. */
export function parseSettings(pairs: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(
    pairs.map((pair) => {
      const at = pair.indexOf('=');
      const [key, value] = [pair.slice(0, at).trim(), pair.slice(at + 1)];
      if (at < 0 || key === '' || value.trim() === '')
        throw new UsageError(`${show(pair)} must be written as key=value`);
      return [key, parseValue(value)];
    }),
  );
}

/** Reads `name` or `name:key=value:key=value`. A colon with no `key=` after it is part of the name, as in a path. */
export function parseBot(text: string): { name: string; settings: Record<string, unknown> } {
  const [name = '', ...pairs] = text.split(/:(?=[\w\s-]+=)/);
  return { name: name.trim(), settings: parseSettings(pairs) };
}
