import { resolve } from 'node:path';
import { CALLED, REQUIRED } from '../core/members.js';
import { type CoverageRow, isCovered } from '../coverage/rows.js';

/**
 * Whether a row is of the definition and not of the engine. A small game has its rules in the definition itself, so a
 * member that plays the game still counts while some of it has not run.
 */
export function isOfDefinition(row: CoverageRow, source: string, builtIn: string | undefined): boolean {
  const isInItsFile = builtIn ? row.file.endsWith('/definition.js') : resolve(row.file) === resolve(source);
  // Such as `is_over`, `golf.zones` or `invariants.chips`, but not a class's `Game.scores`.
  const [first = '', second = ''] = row.name
    .replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase())
    .split('.');
  const member = CALLED.includes(first) || /^[A-Z]/.test(first) ? first : second;
  return isInItsFile && CALLED.includes(member) && (isCovered(row) || !REQUIRED.includes(member));
}
