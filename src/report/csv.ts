import { stringify } from 'csv-stringify/sync';
import type { GameResult } from '../simulate/defeat.js';
import type { Heading } from '../simulate/summary.js';
import { range } from '../support/lists.js';

/** The columns of a file. A sweep's has one more at the start, for the value. */
export interface Layout {
  readonly seats: number;
  readonly measures: readonly string[];
  readonly swept?: string;
}

/** A spreadsheet would run a name that starts like a formula. Numbers are left alone, so that -4 stays one. */
function csv(records: readonly (readonly (string | number | undefined)[])[]): string {
  const asText = (text: string): string => (/^[=+\-@\t\r＝＋－＠]/.test(text) ? `'${text}` : text);
  return stringify([...records], { cast: { string: asText } });
}

export function csvHeader({ seats, measures, swept }: Layout): string {
  const bySeat = range(seats).flatMap((seat) => [`bot_${seat}`, `score_${seat}`, `won_${seat}`]);
  return csv([[...(swept === undefined ? [] : [swept]), 'game', 'finished', ...bySeat, ...measures]]);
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
