import { existsSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { type GameReport, reportText, type Unchecked } from '../report/game-report.js';
import { annotationsOf, jsonWithoutCommands, summaryOf, withoutCommands } from '../report/github.js';
import { messageOf, UsageError } from '../support/errors.js';
import { writeText } from '../support/files.js';
import { requireWritable, writing } from './output-files.js';
import { print, type Terminal } from './terminal.js';

/** The flags that say where a check's results go. */
export interface OutputFlags {
  readonly json?: boolean;
  readonly junit?: string;
  readonly html?: string;
}

/** Called before the run, so that no run is wasted on a path that is wrong. */
export async function requireOutputs({ junit, html }: OutputFlags): Promise<void> {
  const paths = [junit, html].filter((path) => path !== undefined);
  if (new Set(paths.map((path) => resolve(path))).size < paths.length)
    throw new UsageError(`--junit and --html both name ${html}; give each a file of its own`);
  for (const path of paths) await requireWritable(path);
}

/** Prints one game's report and, on GitHub Actions, annotates its failures and adds it to the job summary. */
export async function showReport(
  report: GameReport,
  { json }: OutputFlags,
  terminal: Terminal,
): Promise<void> {
  const text = json
    ? JSON.stringify({ ...report.result, coverage: report.coverage?.allRows })
    : reportText(report);
  const { GITHUB_ACTIONS, GITHUB_WORKSPACE = '.', GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_ACTIONS !== 'true') return print(terminal, text);

  print(terminal, json ? jsonWithoutCommands(text) : withoutCommands(text));
  // GitHub reads both streams, and whoever reads the JSON wants nothing else.
  print(
    json ? { ...terminal, stdout: terminal.stderr } : terminal,
    ...annotationsOf(report, GITHUB_WORKSPACE),
  );
  if (!GITHUB_STEP_SUMMARY) return;
  // Nobody asked for the summary by name, so its loss fails no check.
  await appendFile(GITHUB_STEP_SUMMARY, summaryOf(report)).catch((error: unknown) =>
    terminal.stderr.write(`cardcheck: the job summary was not written: ${messageOf(error)}\n`),
  );
}

/** Each file holds every game of the command. */
export async function writeOutputs(
  reports: readonly GameReport[],
  unchecked: readonly Unchecked[],
  { junit, html }: OutputFlags,
): Promise<void> {
  if (junit !== undefined) {
    const { junitOf } = await import('../report/junit.js');
    await writing(junit, writeText(junit, junitOf(reports, unchecked)));
  }
  if (html !== undefined) {
    const { checkPageOf } = await import('../report/pages/check.js');
    await writing(html, writeText(html, checkPageOf(reports, unchecked)));
  }
}

/** For a command line that was refused, so that the files that it names are not left from an earlier run. */
export async function replaceOutputs(args: readonly string[], reason: string): Promise<void> {
  const options = { junit: { type: 'string' }, html: { type: 'string' } } as const;
  const { values } = parseArgs({ args: [...args], options, strict: false });
  const [junit, html] = [values.junit, values.html].map((path) =>
    typeof path === 'string' && existsSync(path) ? path : undefined,
  );
  await requireOutputs({ junit, html });
  await writeOutputs([], [{ source: 'The game', reason }], { junit, html });
}
