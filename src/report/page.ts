/// <reference lib="dom" />
import { parseHTML } from 'linkedom';
import type { CompareResult } from '../simulate/comparison.js';
import type { SimulateResult } from '../simulate/summary.js';
import type { SweepResult } from '../simulate/sweep.js';
import { sum } from '../support/lists.js';
import { histogramPlot, intervalPlot, sweepPlot, WIDTH } from './plots.js';
import type { Result } from './simulation.js';
import * as tables from './tables.js';

const SKELETON = `<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1b1f24; background: #fff; max-width: ${WIDTH}px; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.3rem } h2 { font-size: 1.1rem; margin-top: 2rem }
table { display: block; overflow-x: auto; overflow-wrap: normal; border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .2rem 1.2rem .2rem 0; border-bottom: 1px solid #d8dde3 }
</style></head><body></body></html>`;

/** One page with no scripts and no links. `watch` is the command that shows a comparison's worst deal. */
export function pageOf(result: Result, watch?: string): string {
  const page = new Page();
  if ('runs' in result) addSweep(page, result);
  else if ('pairs' in result) addComparison(page, result, watch);
  else addSimulation(page, result);
  page.section('Warnings', page.paragraphs(result.warnings));
  return page.html();
}

/** It is built as a DOM, so a user's names can only ever be text. */
class Page {
  readonly document: Document = parseHTML(SKELETON).document;

  open(kind: string, headline: string, ...lines: string[]): void {
    this.document.head.append(this.#element('title', `cardcheck ${kind}`));
    this.document.body.append(this.#element('h1', headline), ...this.paragraphs(lines));
  }

  /** Nothing at all if it has no content. */
  section(title: string, ...content: Node[][]): void {
    if (content.flat().length > 0) this.document.body.append(this.#element('h2', title), ...content.flat());
  }

  paragraphs(lines: readonly string[]): Node[] {
    return lines.map((line) => this.#element('p', line));
  }

  table(rows: readonly string[][]): Node[] {
    const lines = rows.map((row, at) =>
      this.#element('tr', ...row.map((cell) => this.#element(at === 0 ? 'th' : 'td', cell))),
    );
    return rows.length > 0 ? [this.#element('table', ...lines)] : [];
  }

  html(): string {
    return `<!doctype html>${this.document.documentElement.outerHTML}\n`;
  }

  #element(tag: string, ...children: (Node | string)[]): Node {
    const made = this.document.createElement(tag);
    made.append(...children);
    return made;
  }
}

function addSimulation(page: Page, result: SimulateResult): void {
  const { document } = page;
  const { seats, edge } = result;
  page.open('simulation', tables.headline(result), tables.outcomesLine(result));
  page.section(
    'By seat',
    page.table(tables.seatTable(result)),
    page.paragraphs(edge ? [edge.verdict] : []),
    intervalPlot(
      document,
      'Win rate',
      seats.map(({ wins }, seat) => ({ name: `seat ${seat}`, figure: wins, fair: edge?.fairShare })),
    ),
    intervalPlot(
      document,
      'Mean score',
      seats.map(({ score }, seat) => ({ name: `seat ${seat}`, figure: score })),
    ),
  );
  page.section('By bot', page.table(tables.botTable(result)));
  for (const [name, measure] of Object.entries(result.measures)) {
    page.section(
      name,
      page.paragraphs([tables.measureLine(measure)]),
      page.table(tables.quantileTable(measure)),
      histogramPlot(document, measure),
    );
  }
  page.section(tables.surveyTitle('Situations', result), page.table(tables.situationTable(result)));
  page.section(tables.surveyTitle('Moves', result), page.table(tables.moveTable(result)));
}

function addComparison(page: Page, result: CompareResult, watch: string | undefined): void {
  const { document } = page;
  const bots = tables.bestFirst(result);
  const fair = sum(bots.map(({ wins }) => wins?.rate ?? 0)) / bots.length;
  const plots = [
    ...intervalPlot(
      document,
      'Win rate',
      bots.map(({ bot, wins }) => ({ name: bot, figure: wins, fair })),
    ),
    ...intervalPlot(
      document,
      'Mean score',
      bots.map(({ bot, score }) => ({ name: bot, figure: score })),
    ),
  ];
  page.open('comparison', tables.headline(result), tables.dealsLine(result));
  tables.comparisonParts(result, watch).forEach(({ title, rows = [], lines = [] }, at) => {
    page.section(title, page.table(rows), page.paragraphs(lines), at === 0 ? plots : []);
  });
}

function addSweep(page: Page, result: SweepResult): void {
  const { document } = page;
  const { sweep, runs } = result;
  const swept = { name: sweep, values: runs.map(({ value }) => tables.valueCell(value)) };
  const standings = runs.flatMap(({ seats, edge }, at) =>
    seats.map(({ wins, score }, seat) => ({
      at,
      name: `seat ${seat}`,
      figure: wins ?? score,
      fair: edge?.fairShare,
    })),
  );
  page.open('sweep', tables.sweepHeadline(result), tables.sweepSeatsLine(result));
  page.section(
    `By ${sweep}`,
    page.table(tables.sweepTable(result)),
    sweepPlot(document, runs[0]!.seats[0]!.wins ? 'Win rate' : 'Mean score', swept, standings),
  );
  for (const name of Object.keys(runs[0]!.measures)) {
    const means = runs.map(({ measures }, at) => ({ at, name, figure: measures[name] }));
    page.section(name, sweepPlot(document, 'Mean', swept, means));
  }
}
