/// <reference lib="dom" />
import * as Plot from '@observablehq/plot';
import type { Distribution, Interval, Mean, Rate } from '../simulate/statistics.js';

export const WIDTH = 720;
const INK = '#2563a8';
const ROW_HEIGHT = 26;
/** About the width of a letter of an axis. */
const LETTER_WIDTH = 6;

/** A figure with its interval, on a row of its own. */
export interface Estimate {
  readonly name: string;
  readonly figure: Mean | Rate | null | undefined;
  /** Where it would lie at a fair table. */
  readonly fair?: number | null;
}

interface Point {
  readonly name: string;
  readonly value: number;
  readonly low: number;
  readonly high: number;
  readonly fair?: number | null;
}

function pointsOf<Row extends Estimate>(estimates: readonly Row[]): (Row & Point)[] {
  return estimates.flatMap((estimate) => {
    const { figure } = estimate;
    const value = figure && ('rate' in figure ? figure.rate : figure.mean);
    if (typeof value !== 'number') return [];
    const [low, high]: Interval = figure!.interval ?? [value, value];
    return [{ ...estimate, value, low, high }];
  });
}

function axisOf(label: string, points: readonly (Estimate & Point)[]): Plot.ScaleOptions {
  const fair = points.some((point) => typeof point.fair === 'number')
    ? '; the dashed line is the fair share'
    : '';
  return {
    label: `${label}, with its 95% interval${fair}`,
    tickFormat: 'rate' in points[0]!.figure! ? '.1%' : undefined,
    grid: true,
    nice: true,
    inset: 10,
    labelArrow: 'none',
  };
}

const FAIR_LINE = { stroke: '#1b1f24', strokeDasharray: '4 3', ariaDescription: 'fair share' };

export function intervalPlot(document: Document, label: string, estimates: readonly Estimate[]): Node[] {
  // Two bots may have one name, so a row is known by its place.
  const points = pointsOf(estimates).map((point, row) => ({ ...point, row }));
  if (points.length === 0) return [];
  const { fair } = points[0]!;
  const plot = Plot.plot({
    document,
    width: WIDTH,
    height: 60 + ROW_HEIGHT * points.length,
    marginLeft: Math.min(WIDTH / 3, 24 + LETTER_WIDTH * Math.max(...points.map(({ name }) => name.length))),
    marginBottom: 40,
    x: axisOf(label, points),
    y: { label: null, type: 'point', tickFormat: (row: number) => points[row]!.name },
    marks: [
      typeof fair === 'number' ? Plot.ruleX([fair], FAIR_LINE) : null,
      Plot.ruleY(points, { y: 'row', x1: 'low', x2: 'high', stroke: INK, strokeWidth: 2 }),
      Plot.dot(points, { y: 'row', x: 'value', fill: INK, r: 4 }),
    ],
  });
  return [plot];
}

/** A line for each name across the values of a sweep, which are evenly spaced. */
export function sweepPlot(
  document: Document,
  label: string,
  swept: { readonly name: string; readonly values: readonly string[] },
  estimates: readonly (Estimate & { readonly at: number })[],
): Node[] {
  const points = pointsOf(estimates);
  if (points.length === 0) return [];
  const fairs = points.filter(({ name, fair }) => name === points[0]!.name && typeof fair === 'number');
  const plot = Plot.plot({
    document,
    width: WIDTH,
    height: 340,
    marginLeft: 60,
    marginBottom: 40,
    x: { label: swept.name, type: 'point', tickFormat: (at: number) => swept.values[at] },
    y: axisOf(label, points),
    color: { type: 'categorical', legend: true },
    marks: [
      Plot.line(fairs, { x: 'at', y: 'fair', ...FAIR_LINE }),
      Plot.line(points, { x: 'at', y: 'value', stroke: 'name' }),
      Plot.ruleX(points, { x: 'at', y1: 'low', y2: 'high', stroke: 'name', strokeWidth: 2 }),
      Plot.dot(points, { x: 'at', y: 'value', fill: 'name', r: 4 }),
    ],
  });
  return [plot];
}

export function histogramPlot(document: Document, { histogram }: Distribution): Node[] {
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
