import { inspect } from 'node:util';

/** Shared by every copy of this library, since a user's module may have loaded a second one. */
const USAGE = Symbol.for('cardcheck.usageError');

/** Bad usage or input, as opposed to a fault that a check found. The message gives the cause and the fix. */
export class UsageError extends Error {
  override name = 'UsageError';

  get [USAGE](): true {
    return true;
  }
}

/** Not by name: an engine may have an error of its own that is called the same. */
export function isUsageError(error: unknown): error is UsageError {
  return error instanceof Error && USAGE in error;
}

export function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message || error.name;
  return typeof error === 'string' ? error : show(error);
}

/** Any value, on one short line, for a message. */
export function show(value: unknown): string {
  return inspect(value, { breakLength: Infinity, depth: 3, maxArrayLength: 12, maxStringLength: 80 });
}

export function requireWhole(name: string, value: unknown, least: number, most: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  throw new UsageError(`${name} must be a whole number from ${least} to ${most}, not ${show(value)}`);
}

export function requirePositive(name: string, value: unknown, most: number): number {
  if (typeof value === 'number' && value > 0 && value <= most) return value;
  throw new UsageError(`${name} must be a number above 0 and at most ${most}, not ${show(value)}`);
}

/** For callers without types: a misspelt option must not be quietly ignored. */
export function requireOptions<Options extends object>(options: Options, known: readonly string[]): Options {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new UsageError(`the options must be an object, not ${show(options)}`);
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown === undefined) return options;
  throw new UsageError(`unknown option ${show(unknown)}; known: ${known.join(', ')}`);
}

export function requireNames(option: string, names: readonly string[]): readonly string[] {
  if (Array.isArray(names) && names.every((name) => typeof name === 'string')) return names;
  throw new UsageError(`${option} must be an array of names, not ${show(names)}`);
}
