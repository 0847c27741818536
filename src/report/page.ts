/// <reference lib="dom" />
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { Distribution, Interval } from '../simulate/statistics.js';
import type { SimulateResult } from '../simulate/summary.js';
import * as tables from './tables.js';

const INK = '#2563a8';
const WIDTH = 720;

const SKELETON = `<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1b1f24; background: #fff; max-width: ${WIDTH}px; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.3rem } h2 { font-size: 1.1rem; margin-top: 2rem }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .2rem 1.2rem .2rem 0; border-bottom: 1px solid #d8dde3 }
</style></head><body></body></html>`;

/** One page with no scripts and no links. It is built as a DOM, so a user's names can only ever be text. */
export function pageOf(result: SimulateResult): string {
  const { document } = parseHTML(SKELETON);
  const element = (tag: string, ...children: (Node | string)[]): Node => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const table = ([head = [], ...rows]: string[][]): Node =>
    element(
      'table',
      element('tr', ...head.map((cell) => element('th', cell))),
      ...rows.map((row) => element('tr', ...row.map((cell) => element('td', cell)))),
    );
  const estimates = (
    pick: (seat: SimulateResult['seats'][number]) => [number | null | undefined, Interval | null | undefined],
  ): Estimate[] =>
    result.seats.flatMap((seat, at) => {
      const [value, interval] = pick(seat);
      return typeof value === 'number'
        ? [{ name: `seat ${at}`, value, interval: interval ?? [value, value] }]
        : [];
    });

  document.head.append(element('title', 'cardcheck simulation'));
  document.body.append(
    element('h1', tables.headline(result)),
    element('p', tables.outcomesLine(result)),
    element('h2', 'By seat'),
    table(tables.seatTable(result)),
    ...intervalPlot(
      document,
      'Win rate',
      '.1%',
      estimates(({ wins }) => [wins?.rate, wins?.interval]),
    ),
    ...intervalPlot(
      document,
      'Mean score',
      undefined,
      estimates(({ score }) => [score?.mean, score?.interval]),
    ),
    element('h2', 'By bot'),
    table(tables.botTable(result)),
    ...Object.entries(result.measures).flatMap(([name, measure]) => [
      element('h2', name),
      element('p', tables.measureLine(measure)),
      table(tables.quantileTable(measure)),
      ...histogramPlot(document, measure),
    ]),
  );
  return `<!doctype html>${document.documentElement.outerHTML}\n`;
}

interface Estimate {
  readonly name: string;
  readonly value: number;
  readonly interval: Interval;
}

function intervalPlot(
  document: Document,
  label: string,
  tickFormat: string | undefined,
  estimates: Estimate[],
): Node[] {
  if (estimates.length === 0) return [];
  const plot = Plot.plot({
    document,
    width: WIDTH,
    height: 60 + 26 * estimates.length,
    marginLeft: 60,
    marginBottom: 40,
    x: {
      label: `${label}, with its 95% interval`,
      tickFormat,
      grid: true,
      nice: true,
      inset: 10,
      labelArrow: 'none',
    },
    y: { label: null, domain: estimates.map(({ name }) => name) },
    marks: [
      Plot.ruleY(estimates, {
        y: 'name',
        x1: (each: Estimate) => each.interval[0],
        x2: (each: Estimate) => each.interval[1],
        stroke: INK,
        strokeWidth: 2,
      }),
      Plot.dot(estimates, { y: 'name', x: 'value', fill: INK, r: 4 }),
    ],
  });
  return [plot];
}

function histogramPlot(document: Document, { histogram }: Distribution): Node[] {
  if (histogram.length === 0) return [];
  // A bin that is one whole number wide sits over that number.
  const bars = histogram.map(({ from, to, games }) =>
    to - from === 1 ? { from: from - 0.5, to: from + 0.5, games } : { from, to, games },
  );
  const plot = Plot.plot({
    document,
    width: WIDTH,
    height: 260,
    marginLeft: 70,
    x: { label: null },
    y: { label: 'Games', grid: true, labelArrow: 'none' },
    marks: [Plot.rectY(bars, { x1: 'from', x2: 'to', y: 'games', fill: INK, insetLeft: 1 }), Plot.ruleY([0])],
  });
  return [plot];
}
