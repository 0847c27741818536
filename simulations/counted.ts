import type { GameDefinition } from 'cardcheck';

/** The same game, with a count of the calls to each member that is a function. */
export function counted(game: object) {
  const calls: Record<string, number> = {};
  const definition = { ...game } as Record<string, unknown>;
  for (const [name, member] of Object.entries(game)) {
    if (typeof member !== 'function') continue;
    calls[name] = 0;
    definition[name] = (...args: unknown[]) => (calls[name]!++, member(...args));
  }
  return { definition: definition as unknown as GameDefinition, calls };
}
