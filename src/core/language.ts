/** Where a definition that runs in another process names its language. */
export const LANGUAGE = Symbol.for('cardcheck.language');

/** Undefined for a game of this process. */
export function languageOf(game: object): unknown {
  return Reflect.get(game, LANGUAGE);
}

/** A hint of ours, with the members' names as this game's author must type them. */
export function spelt(game: object, hint: string): string {
  if (languageOf(game) !== 'python') return hint;
  return hint.replace(/\b(illegalMoves|is(Over|Refusal|Token)|maxMoves|cardsMayBeMissing)\b/g, (name) =>
    name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
  );
}
