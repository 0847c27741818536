import type { Definition } from './definition.js';
import { withMembers } from './members.js';

const REFERENCE = Symbol.for('cardcheck.reference');

/** The same game, to be held to another engine of it. */
export function withReference<Game extends Definition>(game: Game, reference: Definition): Game {
  return withMembers(game, { [REFERENCE]: reference });
}

export function referenceOf(game: Definition): Definition | undefined {
  return Reflect.get(game, REFERENCE) as Definition | undefined;
}
