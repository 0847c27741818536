import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Layout } from '../report/csv.js';
import { type Result, resultText } from '../report/simulation.js';
import type { GameResult } from '../simulate/defeat.js';
import type { Invocation } from '../simulate/shards.js';
import type { Heading } from '../simulate/summary.js';
import { makeFolder, writeText } from '../support/files.js';
import { writing } from './output-files.js';
import { print, type Terminal, warn } from './terminal.js';
import { watchCommand } from './watch.js';

export const HTML_HELP = 'also write a page of plots';

/** Prints first, so that a page that cannot be written does not cost the result. */
export async function showResult(
  result: Result,
  invocation: Invocation | undefined,
  { json, html }: { json?: boolean; html?: string },
  terminal: Terminal,
): Promise<void> {
  const worst = 'worst' in result ? result.worst : null;
  const watch =
    worst && invocation ? watchCommand(invocation, result.seed, worst.deal, worst.bots) : undefined;
  print(terminal, json ? JSON.stringify(result) : resultText(result, watch));
  if (json) warn(terminal, result.warnings);
  if (html === undefined) return;
  const { pageOf } = await import('../report/pages/simulation.js');
  await writing(html, writeText(html, pageOf(result, watch)));
}

/** `value` is the one that a sweep played these games with. */
export type Append = (
  heading: Heading,
  results: readonly GameResult[],
  value?: string | number,
) => Promise<void>;

/** Lends `use` a way to append games to a CSV file, or none if there is no path. */
export async function withCsv<T>(
  path: string | undefined,
  layout: Layout,
  hasHeader: boolean,
  use: (append?: Append) => Promise<T>,
): Promise<T> {
  if (path === undefined) return use();
  const { csvHeader, csvRows } = await import('../report/csv.js');
  await writing(path, makeFolder(dirname(path)));
  const file = await writing(path, open(path, 'w'));
  try {
    if (hasHeader) await writing(path, file.appendFile(csvHeader(layout)));
    return await use((...games) => writing(path, file.appendFile(csvRows(layout, ...games))));
  } finally {
    await file.close();
  }
}
