import { resolve, sep } from 'node:path';
import { show, UsageError } from '../support/errors.js';
import { fold } from '../support/names.js';
import type { CoverageRow } from './rows.js';

const MAX_NAMES_LISTED = 20;

/** The rows of a class, a method, a file or a folder. Letter case counts only if it tells two names apart. */
export function rowsNamed(typed: string, rows: readonly CoverageRow[]): CoverageRow[] {
  const file = `/${typed.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '')}/`;
  const matching = (spell: (text: string) => string): CoverageRow[] => {
    const byName = rows.filter(({ name }) => spell(`.${name}.`).includes(spell(`.${typed}.`)));
    if (byName.length > 0) return byName;
    return rows.filter(
      (row) =>
        spell(`/${row.file}/`).includes(spell(file)) ||
        `${resolve(row.file)}${sep}`.startsWith(resolve(typed) + sep),
    );
  };
  const exact = matching((text) => text);
  return exact.length > 0 ? exact : matching(fold);
}

/** A name that matches nothing would pass for covered, so it is refused. */
export function requireRowsNamed(names: readonly string[], rows: readonly CoverageRow[]): void {
  const unknown = names.find((name) => rowsNamed(name, rows).length === 0);
  if (unknown === undefined) return;
  const owners = rows.flatMap(({ name }) => (name.includes('.') ? [name.split('.')[0]!] : []));
  const known = [...new Set([...owners, ...rows.map(({ file }) => file)])];
  const listed = known.slice(0, MAX_NAMES_LISTED).join(', ') + (known.length > MAX_NAMES_LISTED ? ', …' : '');
  throw new UsageError(
    `--require-coverage: the engine has no class or file ${show(unknown)}; known: ${listed || 'none'}`,
  );
}
