import { type Options, stringify } from 'csv-stringify/sync';
import type { GameResult } from '../simulate/defeat.js';
import type { Heading } from '../simulate/summary.js';
import { range } from '../support/lists.js';

/** The columns of a file. A sweep's has one more at the start, for the value. */
export interface Layout {
  readonly seats: number;
  readonly measures: readonly string[];
  readonly swept?: string;
}

/** A spreadsheet would run a name that starts like a formula. Numbers are left alone, so -4 stays one. */
function csv(records: readonly (readonly (string | number | undefined)[])[], options?: Options): string {
  return stringify([...records], { escape_formulas: true, ...options });
}

/** A user's name that another column has gets a prefix, and no name that is free is changed. */
export function csvHeader({ seats, measures, swept }: Layout): string {
  const bySeat = range(seats).flatMap((seat) => [`bot_${seat}`, `score_${seat}`, `won_${seat}`]);
  const fixed = ['game', 'finished', ...bySeat];
  const wanted = new Set([...measures, swept]);
  const taken = new Set(fixed);
  const columnFor = (name: string, prefix: string): string => {
    // Names are compared as they will be written, since escaping can make two of them alike.
    let column = csv([[name]], { quote: false, escape: '', eof: false });
    while (taken.has(column) || (column !== name && wanted.has(column))) column = prefix + column;
    taken.add(column);
    return column;
  };
  const last = measures.map((name) => columnFor(name, 'measure_'));
  const first = swept === undefined ? [] : [columnFor(swept, 'sweep_')];
  return csv([[...first, ...fixed, ...last]]);
}

export function csvRows(
  { seats, measures }: Layout,
  { bots }: Heading,
  results: readonly GameResult[],
  value?: string | number,
): string {
  return csv(
    results.map(({ order, row }) => [
      ...(value === undefined ? [] : [value]),
      row.index,
      Number(row.finished),
      ...range(seats).flatMap((seat) => [
        bots[order[seat]!],
        row.scores[seat],
        row.finished && seat < order.length ? Number(row.winners.includes(seat)) : undefined,
      ]),
      ...measures.map((_, at) => row.measures[at]),
    ]),
  );
}
