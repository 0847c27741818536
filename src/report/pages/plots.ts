// Plots are made of plain elements, so that their text keeps its size and wraps on a narrow screen.
import type { Distribution } from '../../simulate/statistics.js';
import { range } from '../../support/lists.js';
import type { Plot } from '../tables.js';
import { count } from '../text.js';
import { type Markup, markup } from './page.js';

/** So few fit side by side on a phone. */
const MOST_TICKS = 4;

/** A scale that takes in some values, with round numbers marked along it. */
class Axis {
  readonly #from: number;
  readonly #span: number;
  readonly #ticks: number[];

  constructor(values: readonly number[], leastStep = 0) {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const room = (most - least) * 0.04 || Math.abs(least) / 10 || 1;
    [this.#from, this.#span] = [least - room, most - least + 2 * room];
    const rough = Math.max(leastStep, this.#span / MOST_TICKS);
    const decade = 10 ** Math.floor(Math.log10(rough));
    const step = decade * ([1, 2, 5].find((times) => times * decade >= rough) ?? 10);
    const first = Math.ceil(this.#from / step);
    this.#ticks = range(Math.floor((this.#from + this.#span) / step) - first + 1).map(
      (at) => (first + at) * step,
    );
  }

  /** The style of something that reaches from one value to another. */
  place(from: number, to = from): string {
    const percent = (length: number): string => `${((length / this.#span) * 100).toFixed(2)}%`;
    return `left:${percent(from - this.#from)};width:${percent(to - from)}`;
  }

  get grid(): Markup[] {
    return this.#ticks.map((tick) => markup`<i class="grid" style="${this.place(tick)}"></i>`);
  }

  labels(areShares = false): Markup {
    const textOf = (tick: number): string => {
      const number = Number((areShares ? tick * 100 : tick).toPrecision(10));
      return (String(number).length > 7 ? number.toExponential(2) : String(number)) + (areShares ? '%' : '');
    };
    return markup`<div class="ticks">${this.#ticks.map((tick) => markup`<span style="${this.place(tick)}">${textOf(tick)}</span>`)}</div>`;
  }
}

export function intervalPlot({ label, estimates, mark, areShares }: Plot): Markup | false {
  const points = estimates.flatMap(({ name, figure, mark: at }) => {
    const value = figure && ('rate' in figure ? figure.rate : figure.mean);
    return typeof value === 'number'
      ? [
          {
            name,
            value,
            marks: typeof at === 'number' ? [at] : [],
            interval: figure!.interval ?? ([value, value] as const),
          },
        ]
      : [];
  });
  if (points.length === 0) return false;
  const marked = points.flatMap(({ marks }) => marks);
  const axis = new Axis([...points.flatMap(({ interval }) => interval), ...marked]);
  const rows = points.map(
    ({
      name,
      value,
      marks,
      interval,
    }) => markup`<div class="name">${name}</div><div class="track">${axis.grid}
${marks.map((at) => markup`<i class="mark" style="${axis.place(at)}"></i>`)}
<i class="interval" style="${axis.place(...interval)}"></i><i class="dot" style="${axis.place(value)}"></i></div>`,
  );
  const hasIntervals = estimates.some(({ figure }) => figure?.interval);
  return markup`<figure><figcaption>${label}${hasIntervals && ', with its 95% interval'}${marked.length > 0 && `; the dashed line is ${mark!}`}</figcaption>
<div class="intervals">${rows}<div></div>${axis.labels(areShares)}</div></figure>`;
}

export function histogramPlot(name: string, { histogram }: Distribution): Markup | false {
  if (histogram.length === 0) return false;
  // A bin that is one whole number wide sits over that number.
  const isWhole = histogram[0]!.to - histogram[0]!.from === 1;
  const shift = isWhole ? 0.5 : 0;
  const axis = new Axis([histogram[0]!.from - shift, histogram.at(-1)!.to - shift], Number(isWhole));
  const tallest = Math.max(...histogram.map(({ games }) => games));
  const bars = histogram.map(
    ({ from, to, games }) =>
      markup`<i class="bar" title="${count(games, 'game')}" style="${axis.place(from - shift, to - shift)};height:${((games / tallest) * 100).toFixed(1)}%"></i>`,
  );
  return markup`<figure class="histogram"><figcaption>Games; the tallest bar has ${count(tallest)}</figcaption>
<div class="track">${axis.grid}${bars}</div>${axis.labels()}<p class="axis">${name}</p></figure>`;
}
