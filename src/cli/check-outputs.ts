import { appendFile } from 'node:fs/promises';
import { type GameReport, reportText, type Unchecked } from '../report/check.js';
import { annotationsOf, jsonWithoutCommands, summaryOf, withoutCommands } from '../report/github.js';
import { messageOf } from '../support/errors.js';
import type { Output } from './output-files.js';
import { print, type Terminal } from './terminal.js';

/** A folder of our own, since a test runner may keep its report in `coverage`. */
export const COVERAGE_FOLDER = 'coverage/cardcheck';

/** The flags that say where a check's results go. */
export interface OutputFlags {
  readonly json?: boolean;
  readonly junit?: string;
  readonly html?: string;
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

/** Each file holds every game of the command. A stream is written only when the run `hasEnded`. */
export async function writeOutputs(
  reports: readonly GameReport[],
  unchecked: readonly Unchecked[],
  { junit, html }: { readonly junit?: Output; readonly html?: Output },
  hasEnded: boolean,
): Promise<void> {
  if (junit && (hasEnded || !junit.isStream)) {
    const { junitOf } = await import('../report/junit.js');
    await junit.write(junitOf(reports, unchecked));
  }
  if (html && (hasEnded || !html.isStream)) {
    const { checkPageOf } = await import('../report/pages/check.js');
    await html.write(checkPageOf(reports, unchecked));
  }
}
