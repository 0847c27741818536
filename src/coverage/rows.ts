import { relative, resolve, sep } from 'node:path';
import type { FileCoverageData, Location, Range } from 'istanbul-lib-coverage';
import { show, UsageError } from '../support/errors.js';
import { groupBy } from '../support/lists.js';
import { fold } from '../support/names.js';

export interface Share {
  readonly covered: number;
  readonly total: number;
}

/** The coverage of one method or function. A callback counts toward the method that holds it. */
export interface CoverageRow {
  /** Relative to the current folder. */
  readonly file: string;
  readonly name: string;
  readonly calls: number;
  /** A line is covered only if every statement that starts on it ran. */
  readonly lines: Share;
  readonly branches: Share;
}

/** What never ran in one file. */
export interface Gaps {
  readonly file: string;
  readonly lines: readonly number[];
  /** The other lines that have a branch that was never taken. */
  readonly branches: readonly number[];
}

/** A statement, or one way through a branch. */
interface Part {
  readonly at: Location;
  readonly hasRun: boolean;
}

const ANONYMOUS = '(anonymous_';

/** Names each function whose body starts where a method's does, and leaves the others anonymous. */
export function nameMethods(
  { fnMap }: FileCoverageData,
  methods: readonly (Location & { name: string })[],
): void {
  const names = new Map(methods.map(({ line, column, name }) => [`${line}:${column}`, name]));
  for (const [id, each] of Object.entries(fnMap)) {
    const { line, column } = each.loc.start;
    each.name = names.get(`${line}:${column}`) ?? `${ANONYMOUS}${id})`;
  }
}

/** A row for each function that `nameMethods` has named. */
export function rowsOf(file: FileCoverageData): CoverageRow[] {
  const methods = Object.entries(file.fnMap)
    .filter(([, { name }]) => !name.startsWith(ANONYMOUS))
    .map(([id, { name, decl, loc }]) => ({
      name,
      calls: file.f[id]!,
      body: loc,
      whole: { start: decl.start, end: loc.end },
    }))
    .sort((a, b) => compare(a.whole.start, b.whole.start));
  // The last that holds a part is the innermost. A default argument is a branch that lies before the body.
  const statements = groupBy(statementsOf(file), ({ at }) => methods.findLast(({ body }) => holds(body, at)));
  const branches = groupBy(branchesOf(file), ({ at }) => methods.findLast(({ whole }) => holds(whole, at)));

  return methods.map((method) => {
    const lines = groupBy(statements.get(method) ?? [], ({ at }) => at.line);
    return {
      file: shownPath(file),
      name: method.name,
      calls: method.calls,
      lines: shareOf([...lines.values()].map((parts) => parts.every(({ hasRun }) => hasRun))),
      branches: shareOf((branches.get(method) ?? []).map(({ hasRun }) => hasRun)),
    };
  });
}

export function isCovered({ calls, lines, branches }: CoverageRow): boolean {
  return calls > 0 && lines.covered === lines.total && branches.covered === branches.total;
}

export function gapsOf(file: FileCoverageData, leftOut: readonly CoverageRow[] = []): Gaps {
  const names = leftOut.filter((row) => row.file === shownPath(file)).map(({ name }) => name);
  const skipped = Object.values(file.fnMap).filter(({ name }) => names.includes(name));
  const isGap = ({ at, hasRun }: Part): boolean =>
    !hasRun && !skipped.some(({ decl, loc }) => holds({ start: decl.start, end: loc.end }, at));
  const missed = (parts: Part[]): number[] =>
    [...new Set(parts.filter(isGap).map(({ at }) => at.line))].sort((a, b) => a - b);
  const lines = missed(statementsOf(file));
  return {
    file: shownPath(file),
    lines,
    branches: missed(branchesOf(file)).filter((line) => !lines.includes(line)),
  };
}

function statementsOf({ statementMap, s }: FileCoverageData): Part[] {
  return Object.entries(statementMap).map(([id, { start }]) => ({ at: start, hasRun: s[id]! > 0 }));
}

function branchesOf({ branchMap, b }: FileCoverageData): Part[] {
  return Object.entries(branchMap).flatMap(([id, { loc, locations }]) =>
    b[id]!.map((times, way) => {
      // An `else` that is not written has no place of its own.
      const start = locations[way]?.start;
      return { at: start?.line ? start : loc.start, hasRun: times > 0 };
    }),
  );
}

function shareOf(haveRun: readonly boolean[]): Share {
  return { covered: haveRun.filter(Boolean).length, total: haveRun.length };
}

function shownPath({ path }: FileCoverageData): string {
  return relative('.', path).replaceAll(sep, '/');
}

function holds({ start, end }: Range, at: Location): boolean {
  return compare(start, at) <= 0 && compare(at, end) < 0;
}

/** The end of a line is column Infinity, which JSON turns into null. */
function compare(a: Location, b: Location): number {
  return a.line - b.line || (a.column ?? Infinity) - (b.column ?? Infinity);
}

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
