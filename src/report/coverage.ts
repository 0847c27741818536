import { type CoverageRow, type Gaps, isCovered, type Share } from '../coverage/rows.js';
import { groupBy } from '../support/lists.js';
import { columns, count, indent, type Note, noteLines } from './text.js';

/** What the games reached of the engine's code. */
export interface CoverageReport {
  /** Without the definition's own functions. */
  readonly rows: readonly CoverageRow[];
  /** With them, for the JSON. */
  readonly allRows?: readonly CoverageRow[];
  readonly gaps: readonly Gaps[];
  /** For each name that had to be fully covered, its methods that are not. */
  readonly required: readonly { readonly name: string; readonly unmet: readonly CoverageRow[] }[];
}

export function coverageLines({ rows, gaps }: CoverageReport): string[] {
  return [
    ...(rows.length > 0 ? [`Coverage: ${coverageSummary(rows)}`] : []),
    ...indent(rowLines(rows.filter((row) => !isCovered(row)))),
    ...noteLines(gapNotes(gaps)),
  ];
}

export function coverageSummary(rows: readonly CoverageRow[]): string {
  return `${count(rows.filter(isCovered).length)} of ${count(rows.length, 'method')} fully covered`;
}

export function rowLines(rows: readonly CoverageRow[]): string[] {
  const files = [...groupBy(rows, ({ file }) => file)];
  const cells = (row: CoverageRow): string[] => [`  ${row.name}`, ...rowFigures(row)];
  return columns(files.flatMap(([file, own]) => [[file, 'calls', 'lines', 'branches'], ...own.map(cells)]));
}

export function rowFigures({ calls, lines, branches }: CoverageRow): string[] {
  return [count(calls), showShare(lines), showShare(branches)];
}

export function gapNotes(gaps: readonly Gaps[]): Note[] {
  const files = (kind: 'lines' | 'branches'): string[] =>
    columns(gaps.filter((each) => each[kind].length > 0).map((each) => [each.file, showLines(each[kind])]));
  return [
    { title: 'Lines that no game reached', lines: files('lines') },
    { title: 'Other lines with a branch that no game took', lines: files('branches') },
  ];
}

export function requirementLine({ name, unmet }: CoverageReport['required'][number]): string {
  if (unmet.length === 0) return `✓ ${name} is fully covered`;
  return `✗ ${name} is not fully covered: ${unmet.map((row) => row.name).join(', ')}`;
}

function showShare({ covered, total }: Share): string {
  return `${covered}/${total}`;
}

/** As in "3, 7-9". */
function showLines(lines: readonly number[]): string {
  const firsts = lines.filter((line, at) => lines[at - 1] !== line - 1);
  const lasts = lines.filter((line, at) => lines[at + 1] !== line + 1);
  return firsts.map((first, at) => (first === lasts[at] ? first : `${first}-${lasts[at]}`)).join(', ');
}
