import type { SimulateResult } from '../../simulate/summary.js';
import type { Result } from '../simulation.js';
import { sweepHeadline, sweepParts, sweepSeatsLines } from '../sweep.js';
import * as tables from '../tables.js';
import { markup, type Markup, pageWith } from './page.js';
import { histogramPlot, intervalPlot } from './plots.js';

/** A page with no scripts and no links. `watch` is the command that shows a comparison's worst deal. */
export function pageOf(result: Result, watch?: string): string {
  const [[heading, ...lines], sections] =
    'runs' in result
      ? [[sweepHeadline(result), ...sweepSeatsLines(result)], sweepParts(result).map(sectionOf)]
      : 'pairs' in result
        ? [
            [tables.answerLine(result), tables.headline(result), ...tables.dealsLines(result)],
            tables.comparisonParts(result, watch).map(sectionOf),
          ]
        : [
            [tables.headline(result), ...tables.outcomesLines(result), result.edge?.verdict],
            simulationSections(result),
          ];
  return pageWith(
    heading!,
    markup`<h1>${heading}</h1>${lines.map(paragraph)}${sections}${sectionOf({ title: 'Warnings', lines: result.warnings })}`,
  );
}

function simulationSections(result: SimulateResult): (Markup | false)[] {
  return [
    ...tables.standingParts(result).map(sectionOf),
    ...Object.entries(result.measures).flatMap(([name, measure]) => [
      sectionOf({
        title: name,
        lines: [
          tables.measureLine(measure),
          Object.entries(measure.quantiles ?? {})
            .map((pair) => pair.join(' '))
            .join(', '),
        ],
      }),
      histogramPlot(name, measure),
    ]),
    sectionOf({ title: tables.surveyTitle('Situations', result), rows: tables.situationTable(result) }),
    sectionOf({ title: tables.surveyTitle('Moves', result), rows: tables.moveTable(result) }),
  ];
}

function paragraph(text: string | undefined): Markup | false {
  return text !== undefined && markup`<p>${text}</p>`;
}

function sectionOf({ title, rows = [], lines = [], plots = [] }: tables.Part): Markup | false {
  const rowOf = (row: readonly string[], at: number): Markup =>
    markup`<tr>${row.map((cell) => (at === 0 ? markup`<th>${breakable(cell)}</th>` : markup`<td>${breakable(cell)}</td>`))}</tr>`;
  return (
    rows.length + lines.length > 0 &&
    markup`<h2>${title}</h2>${lines.map(paragraph)}${rows.length > 0 && markup`<table class="figures">${rows.map(rowOf)}</table>`}${plots.map(intervalPlot)}`
  );
}

/** In a narrow table, only a long word may be broken. */
function breakable(cell: string): Markup[] {
  return cell
    .split(/([^ ]{13,})/)
    .map((part, at) => (at % 2 === 1 ? markup`<span>${part}</span>` : markup`${part}`));
}
