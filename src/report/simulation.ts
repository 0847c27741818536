import type { CompareResult } from '../simulate/comparison.js';
import type { Distribution } from '../simulate/statistics.js';
import type { SimulateResult } from '../simulate/summary.js';
import type { SweepResult } from '../simulate/sweep.js';
import { sweepHeadline, sweepParts, sweepSeatsLines } from './sweep.js';
import * as tables from './tables.js';
import { columns, count, section } from './text.js';

const BAR_WIDTH = 40;

export type Result = SimulateResult | CompareResult | SweepResult;

/** `watch` is the command that shows a comparison's worst deal. */
export function resultText(result: Result, watch?: string): string {
  const lines =
    'runs' in result
      ? sweepLines(result)
      : 'pairs' in result
        ? comparisonLines(result, watch)
        : simulationLines(result);
  return [...lines, ...spaced(section('Warnings', result.warnings))].join('\n');
}

function spaced(lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', ...lines] : [];
}

function simulationLines(result: SimulateResult): string[] {
  const measures = Object.entries(result.measures).flatMap(([name, measure]) => [
    '',
    ...section(name, [
      tables.measureLine(measure),
      ...columns(tables.quantileTable(measure)),
      '',
      ...histogram(measure),
    ]),
  ]);
  return [
    tables.headline(result),
    ...tables.outcomesLines(result),
    '',
    ...partLines(tables.standingParts(result)),
    ...spaced(result.edge ? [result.edge.verdict] : []),
    ...measures,
    ...spaced(section(tables.surveyTitle('Situations', result), columns(tables.situationTable(result)))),
    ...spaced(section(tables.surveyTitle('Moves', result), columns(tables.moveTable(result)))),
  ];
}

function histogram({ histogram: bins }: Distribution): string[] {
  const tallest = Math.max(...bins.map(({ games }) => games));
  return columns(
    bins.map(({ from, to, games }) => [
      to - from === 1 ? String(from) : `${from} to <${to}`,
      count(games).padStart(count(tallest).length),
      '█'.repeat(Math.round((games / tallest) * BAR_WIDTH)),
    ]),
  );
}

function partLines(parts: readonly tables.Part[]): string[] {
  return parts.flatMap(({ title, rows = [], lines }) => section(title, lines ?? columns(rows)));
}

function comparisonLines(result: CompareResult, watch: string | undefined): string[] {
  return [
    tables.answerLine(result),
    '',
    tables.headline(result),
    ...tables.dealsLines(result),
    '',
    ...partLines(tables.comparisonParts(result, watch)),
  ];
}

function sweepLines(result: SweepResult): string[] {
  return [sweepHeadline(result), ...sweepSeatsLines(result), '', ...partLines(sweepParts(result))];
}
