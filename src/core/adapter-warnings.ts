/**
 * Where an adapter puts, on the definition that it makes, what a check should warn of. A symbol survives
 * spreading, and is shared by every copy of this library.
 */
export const ADAPTER_WARNINGS = Symbol.for('cardcheck.warnings');

/** A function is called after the first games have been played. */
export type AdapterWarnings = readonly string[] | (() => readonly string[]);

export function adapterWarnings(game: object): readonly string[] {
  const warnings = Reflect.get(game, ADAPTER_WARNINGS) as AdapterWarnings | undefined;
  return typeof warnings === 'function' ? warnings() : (warnings ?? []);
}
