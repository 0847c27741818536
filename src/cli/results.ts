import type { Layout } from '../report/csv.js';
import { type Result, resultText } from '../report/simulation.js';
import type { GameResult } from '../simulate/defeat.js';
import type { Invocation } from '../simulate/shards.js';
import type { Heading } from '../simulate/summary.js';
import type { Output } from './output-files.js';
import { print, type Terminal, warn } from './terminal.js';
import { watchCommand } from './watch.js';

export const HTML_HELP = 'also write a page of plots';

/** Prints first, so that a page that cannot be written does not cost the result. */
export async function showResult(
  result: Result,
  invocation: Invocation | undefined,
  json: boolean | undefined,
  html: Output | undefined,
  terminal: Terminal,
): Promise<void> {
  const worst = 'worst' in result ? result.worst : null;
  const watch =
    worst && invocation ? watchCommand(invocation, result.seed, worst.deal, worst.bots) : undefined;
  print(terminal, json ? JSON.stringify(result) : resultText(result, watch));
  if (json) warn(terminal, result.warnings);
  if (html === undefined) return;
  const { pageOf } = await import('../report/pages/simulation.js');
  await html.write(pageOf(result, watch));
}

/** `value` is the one that a sweep played these games with. */
export type Append = (
  heading: Heading,
  results: readonly GameResult[],
  value?: string | number,
) => Promise<void>;

/** Lends `use` a way to append games to a CSV file, or none if there is no file. */
export async function withCsv<T>(
  csv: Output | undefined,
  layout: Layout,
  hasHeader: boolean,
  use: (append?: Append) => Promise<T>,
): Promise<T> {
  if (!csv) return use();
  const { csvHeader, csvRows } = await import('../report/csv.js');
  return csv.appending(async (append) => {
    if (hasHeader) await append(csvHeader(layout));
    return use((...games) => append(csvRows(layout, ...games)));
  });
}
