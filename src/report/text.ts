/** The same digits on every machine, whatever its locale. */
export function count(number: number, noun?: string): string {
  const digits = number.toLocaleString('en-US');
  return noun === undefined ? digits : `${digits} ${noun}${number === 1 ? '' : 's'}`;
}

export function indent(lines: readonly string[]): string[] {
  return lines.flatMap((line) => line.split('\n')).map((line) => (line === '' ? line : `  ${line}`));
}

/** Nothing at all if there are no lines. */
export function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [title, ...indent(lines)];
}

/** A part of a report that the text and the page both show: a title over some lines, or a sentence alone. */
export interface Note {
  readonly title: string;
  readonly lines?: readonly string[];
}

export function noteLines(notes: readonly Note[]): string[] {
  return notes.flatMap(({ title, lines }) => (lines ? section(title, lines) : [title]));
}

/** Lines up rows of cells. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widthOf = (column: number): number =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
