import { stringify } from 'csv-stringify/sync';
import type { Row } from '../simulate/rows.js';
import type { Heading } from '../simulate/summary.js';

/** A spreadsheet would run a name that starts like a formula. Numbers are left alone, so that -4 stays one. */
function csv(records: readonly (readonly (string | number | undefined)[])[]): string {
  const asText = (text: string): string => (/^[=+\-@\t\r＝＋－＠]/.test(text) ? `'${text}` : text);
  return stringify([...records], { cast: { string: asText } });
}

export function csvHeader({ bots, measures }: Heading): string {
  const seats = bots.flatMap((_, seat) => [`bot_${seat}`, `score_${seat}`, `won_${seat}`]);
  return csv([['game', 'finished', ...seats, ...measures]]);
}

export function csvRows({ bots, measures }: Heading, rows: readonly Row[]): string {
  return csv(
    rows.map((row) => [
      row.index,
      Number(row.finished),
      ...bots.flatMap((bot, seat) => [
        bot,
        row.scores[seat],
        row.finished ? Number(row.winners.includes(seat)) : undefined,
      ]),
      ...measures.map((_, at) => row.measures[at]),
    ]),
  );
}
