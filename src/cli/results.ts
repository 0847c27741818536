import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, UsageError } from '../support/errors.js';
import { writeText } from '../support/files.js';
import { simulationText } from '../report/simulation.js';
import type { Row } from '../simulate/rows.js';
import type { Heading, SimulateResult } from '../simulate/summary.js';
import { print, type Terminal } from './terminal.js';

export const HTML_HELP = 'also write a page of plots';

/** Prints first, so that a page that cannot be written does not cost the result. */
export async function showResult(
  result: SimulateResult,
  flags: { json?: boolean; html?: string },
  terminal: Terminal,
): Promise<void> {
  print(terminal, flags.json ? JSON.stringify(result) : simulationText(result));
  const { html } = flags;
  if (html === undefined) return;
  const { pageOf } = await import('../report/page.js');
  await writing(html, writeText(html, pageOf(result)));
}

/** Lends `use` a way to append rows to a CSV file, or none if there is no path. */
export async function withCsv<T>(
  path: string | undefined,
  heading: Heading,
  hasHeader: boolean,
  use: (onRows?: (rows: readonly Row[]) => Promise<void>) => Promise<T>,
): Promise<T> {
  if (path === undefined) return use();
  const { csvHeader, csvRows } = await import('../report/csv.js');
  await writing(path, mkdir(dirname(path), { recursive: true }));
  const file = await writing(path, open(path, 'w'));
  try {
    if (hasHeader) await writing(path, file.appendFile(csvHeader(heading)));
    return await use((rows) => writing(path, file.appendFile(csvRows(heading, rows))));
  } finally {
    await file.close();
  }
}

async function writing<T>(path: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw new UsageError(`cannot write ${path}: ${messageOf(error)}`);
  }
}
