// What an adapter may put on a definition or a state, beside its members. Each key is a symbol, which survives
// spreading and is shared by every copy of this library.

/** On a definition that runs in another process: its language. */
export const LANGUAGE = Symbol.for('cardcheck.language');

/** On a definition: what a check should warn of. */
export const ADAPTER_WARNINGS = Symbol.for('cardcheck.warnings');

/** On a definition: a way to ask whether the engine takes its ids from a pool, which `hermetic` fills alike each time. */
export const IDS_MAY_REPEAT = Symbol.for('cardcheck.idsMayRepeat');

/** On a definition: its clock stands still unless the game waits. */
export const HAS_OWN_CLOCK = Symbol.for('cardcheck.hasOwnClock');

/** On a definition: it can be handed no move but those on offer. */
export const TAKES_NO_CHEATS = Symbol.for('cardcheck.takesNoCheats');

/** On a definition: a way to ask of a secret that every seat is sent beside its view. It gives words for that, if any. */
export const SECRET_SENT = Symbol.for('cardcheck.secretSent');

/** On a state that lives in another process: what a seat could also read in its view, which the view's data leaves out. */
export const REST_OF_VIEW = Symbol.for('cardcheck.restOfView');

/** On a state that lives in another process: a way to be told of the moves to come, which saves a round trip for each. */
export const EXPECT = Symbol.for('cardcheck.expect');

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

/** A function is called after the games have been played. */
type AdapterWarnings = readonly string[] | (() => readonly string[]);

export function adapterWarnings(game: object): readonly string[] {
  const warnings = Reflect.get(game, ADAPTER_WARNINGS) as AdapterWarnings | undefined;
  return typeof warnings === 'function' ? warnings() : (warnings ?? []);
}
