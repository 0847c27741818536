/** Prints a table a row at a time, since a row may take minutes. */
export function table(...head: string[]) {
  const row = (...cells: (string | number)[]) => console.log(`| ${cells.join(' | ')} |`);
  row(...head);
  row(...head.map(() => '---'));
  return row;
}

export const count = (number: number) => Math.round(number).toLocaleString('en-US');

export const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]!;
