import { existsSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { DETAIL, type Failure } from '../check/describe.js';
import { requirementLine } from './coverage.js';
import { failureLines } from './failure.js';
import { type GameReport, propertyRows, reportText, unmetLine } from './check.js';

/** GitHub drops a step's whole summary if it passes 1 MiB, and one step may check several games. */
const MAX_SUMMARY_LENGTH = 100_000;
/** GitHub cuts an annotation at 4,096 characters, and the replay command must be within them. */
const MAX_MESSAGE_LENGTH = 2500;

/** A workflow command for each thing that makes the check fail. GitHub wants paths from the `workspace`. */
export function annotationsOf(
  { result, source, against, coverage }: GameReport,
  workspace: string,
): string[] {
  const { game } = result;
  const place = (path: string, line = 1): Record<string, string | number> =>
    existsSync(path) ? { file: relative(workspace, path).replaceAll(sep, '/'), line } : {};
  // A rule that gives false throws nothing, so it has no line but the module's first.
  const failed = (failure: Failure): string =>
    errorCommand(
      { ...place(failure.at?.file ?? source, failure.at?.line), title: `${game}: ${failure.property} fails` },
      failureLines(
        game,
        { ...failure, [DETAIL]: failure[DETAIL], message: failure.message.slice(0, MAX_MESSAGE_LENGTH) },
        source,
        against,
        true,
      ).join('\n'),
    );
  const unmet = propertyRows(result).filter(({ isUnmet }) => isUnmet);
  const uncovered = (coverage?.required ?? []).filter((each) => each.unmet.length > 0);
  return [
    ...result.failures.map(failed),
    ...unmet.map((row) => errorCommand({ ...place(source), title: game }, unmetLine(row))),
    ...uncovered.map((each) =>
      errorCommand({ ...place(each.unmet[0]!.file), title: game }, requirementLine(each)),
    ),
  ];
}

/** The report as Markdown, in a fence that nothing in it can close. */
export function summaryOf(report: GameReport): string {
  const whole = reportText(report);
  const text =
    whole.length > MAX_SUMMARY_LENGTH
      ? `${whole.slice(0, MAX_SUMMARY_LENGTH)}\n… The rest is in the log.`
      : whole;
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `### cardcheck ${report.result.ok ? 'passed' : 'failed'}\n\n${fence}text\n${text}\n${fence}\n\n`;
}

/** GitHub obeys a line that starts with `::` or holds `##[`, so a space of no width is put into each. */
export function withoutCommands(text: string): string {
  return text.replace(/^(\s*:):/gm, '$1\u200B:').replaceAll('##[', '##\u200B[');
}

/** The same for a line of JSON, which still parses to the same data. */
export function jsonWithoutCommands(json: string): string {
  return json.replaceAll('##[', '##\\u005b');
}

function errorCommand(properties: Record<string, string | number>, message: string): string {
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::error ${pairs.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
