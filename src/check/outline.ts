import { memberWarnings } from '../core/members.js';
import { pinWarnings } from '../core/options.js';
import type { Checker } from './checker.js';

/** What is known of a property without its game at hand. */
export interface PropertyOutline {
  readonly name: string;
  /** Why it does not run, if it does not. */
  readonly skipped: string | undefined;
  readonly isLeftOut: boolean;
  readonly isRequired: boolean;
  /** Its being skipped is not worth a line. */
  readonly isUnlisted: boolean;
  readonly ifIdle: string | undefined;
  readonly blindTo: string | undefined;
  readonly surveys: 'before' | 'first' | 'last' | undefined;
}

/** What is known of a game without calling it. The process that runs a check need never load the engine. */
export interface Outline {
  readonly game: string;
  readonly properties: readonly PropertyOutline[];
  /** Whether any property that runs knows the game's own rules. */
  readonly checksRules: boolean;
  readonly situations: readonly string[];
  readonly warnings: readonly string[];
}

export function outline({ definition: game, properties, skip, require, space }: Checker): Outline {
  return {
    game: game.name,
    properties: properties.map(({ name, lacks, isUnlisted, ifIdle, blindTo, survey }) => ({
      name,
      skipped: skip.includes(name) ? 'left out on request' : lacks,
      isLeftOut: skip.includes(name),
      isRequired: require.includes(name),
      isUnlisted: Boolean(isUnlisted) && !skip.includes(name) && !require.includes(name),
      ifIdle,
      blindTo,
      surveys: survey?.when,
    })),
    checksRules: properties.some(
      ({ knowsRules, lacks, name }) => knowsRules && !lacks && !skip.includes(name),
    ),
    situations: Object.keys(game.situations ?? {}),
    warnings: [...memberWarnings(game), ...pinWarnings(game, space.values)],
  };
}
