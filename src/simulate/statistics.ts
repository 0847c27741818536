import { createRequire } from 'node:module';
import type library from 'jstat';
import { type Tally, totalOf, varianceOf } from './tally.js';

/** Loaded on first use, since a worker only tallies. */
const jStat = (): typeof library => createRequire(import.meta.url)('jstat') as typeof library;

export type Interval = readonly [low: number, high: number];

/** A mean with its confidence interval. Each is null while there are too few games to give it. */
export interface Mean {
  readonly mean: number | null;
  readonly interval: Interval | null;
}

/** A share of games with its confidence interval. Both are null if no game finished. */
export interface Rate {
  readonly rate: number | null;
  readonly interval: Interval | null;
}

export const CONFIDENCE = 0.95;
/** With fewer deals, no verdict is given: the intervals cannot be trusted on skewed scores. */
export const MIN_DEALS = 30;
/** jstat's t quantile loses accuracy with far more, and by here it is the normal one to six digits. */
const MAX_DEGREES = 1_000_000;

/** Student's t interval. */
export function meanOf(tally: Tally, confidence = CONFIDENCE): Mean {
  const { count } = tally;
  if (count === 0) return { mean: null, interval: null };
  const mean = totalOf(tally) / count;
  if (count === 1) return { mean, interval: null };
  const t = jStat().studentt.inv((1 + confidence) / 2, Math.min(count - 1, MAX_DEGREES));
  const reach = t * Math.sqrt(varianceOf(tally) / count);
  return { mean, interval: [mean - reach, mean + reach] };
}

/** For a tally of ones and zeros. It is Wilson's interval, widened where the games were much alike. */
export function rateOf(tally: Tally): Rate {
  const { count } = tally;
  if (count === 0) return { rate: null, interval: null };
  const rate = totalOf(tally) / count;
  if (!isVaried(tally)) return { rate, interval: cautiousInterval(tally, [0, 1], CONFIDENCE) };
  const pull = normalReach(CONFIDENCE) ** 2 / count;
  const centre = (rate + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * rate * (1 - rate) + pull ** 2 / 4) / (1 + pull);
  return { rate, interval: [centre - reach, centre + reach] };
}

/** For a tally of shares between 0 and 1, such as the share of a bot's seats that won. */
export function shareOf(tally: Tally): Rate {
  const { mean, interval } = meanOf(tally);
  return {
    rate: mean,
    interval: mean === null || isVaried(tally) ? interval : cautiousInterval(tally, [0, 1], CONFIDENCE),
  };
}

/** For a tally of differences between two shares. Student's interval serves, unless it is nearly all or nothing. */
export function leadOf(tally: Tally, confidence: number): Mean {
  const usual = meanOf(tally, confidence);
  const shortfall = tally.count - Math.abs(totalOf(tally));
  if (usual.mean === null || shortfall >= ENOUGH_VARIATION) return usual;
  return { mean: usual.mean, interval: cautiousInterval(tally, [-1, 1], confidence) };
}

/** How many standard errors a two-sided interval reaches. */
export function normalReach(confidence: number): number {
  return jStat().normal.inv((1 + confidence) / 2, 0, 1);
}

/** The usual intervals fall short of their confidence until the squared deviations add up to about this. */
const ENOUGH_VARIATION = 15;

function isVaried(tally: Tally): boolean {
  return variationOf(tally) >= ENOUGH_VARIATION;
}

function variationOf(tally: Tally): number {
  return tally.count > 1 ? varianceOf(tally) * (tally.count - 1) : 0;
}

/**
 * Allows for outcomes that a run has not met. Each end mixes in the greatest share of games at that bound
 * that the run could have missed, and half a game more. On ones and zeros it is close to Wilson's interval
 * with a continuity correction.
 */
function cautiousInterval(tally: Tally, [least, most]: Interval, confidence: number): Interval {
  const { count } = tally;
  const [mean, variance] = [totalOf(tally) / count, variationOf(tally) / count];
  const pull = normalReach(confidence) ** 2 / count;
  const reachInto = (room: number): number => {
    if (room <= 0) return 0;
    // The root of reach² = pull × the variance of the mixture, which is (1 − reach/room)(variance + reach × room).
    const slope = pull * (room - variance / room);
    const reach = (slope + Math.sqrt(slope ** 2 + 4 * (1 + pull) * pull * variance)) / (2 * (1 + pull));
    return reach + 0.5 / count;
  };
  return [Math.max(least, mean - reachInto(mean - least)), Math.min(most, mean + reachInto(most - mean))];
}

const QUANTILES = { min: 0, p5: 0.05, p25: 0.25, median: 0.5, p75: 0.75, p95: 0.95, max: 1 } as const;

/** A measure over the finished games. */
export interface Distribution extends Mean {
  readonly deviation: number | null;
  /** The least value that so large a share of games did not exceed. */
  readonly quantiles: Readonly<Record<keyof typeof QUANTILES, number>> | null;
  /** Games with a value from `from` up to, but not including, `to`. */
  readonly histogram: readonly { from: number; to: number; games: number }[];
}

export function distributionOf(tally: Tally): Distribution {
  const values = [...tally.values].toSorted(([a], [b]) => a - b);
  const quantile = (share: number): number => {
    let left = Math.ceil(share * tally.count);
    return values.find(([, games]) => (left -= games) <= 0)![0];
  };
  const quantiles = (): Distribution['quantiles'] =>
    Object.fromEntries(
      Object.entries(QUANTILES).map(([name, share]) => [name, quantile(share)]),
    ) as Distribution['quantiles'];
  return {
    ...meanOf(tally),
    deviation: tally.count > 1 ? Math.sqrt(varianceOf(tally)) : null,
    quantiles: values.length > 0 ? quantiles() : null,
    histogram: histogramOf(values),
  };
}

const MAX_BINS = 24;

function histogramOf(values: readonly (readonly [number, number])[]): Distribution['histogram'] {
  const [least, most] = [values[0]?.[0], values.at(-1)?.[0]];
  if (least === undefined || most === undefined) return [];
  const isWhole = values.every(([value]) => Number.isInteger(value));
  const rough = Math.max((most - least) / (MAX_BINS - 1), isWhole ? 1 : 0) || Math.abs(least) / MAX_BINS;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const width = decade * ([1, 2, 5].find((step) => step * decade >= rough) ?? 10);
  // Rounded, so that 0.3 falls in the bin that starts at 0.3 and that bin's edge prints as 0.3.
  const tidy = (number: number): number => Number(number.toPrecision(12));
  const binOf = (value: number): number => Math.floor(tidy(value / width));
  const first = binOf(least);
  const bins = Array.from({ length: binOf(most) - first + 1 }, (_, bin) => ({
    from: tidy((first + bin) * width),
    to: tidy((first + bin + 1) * width),
    games: 0,
  }));
  for (const [value, games] of values) bins[binOf(value) - first]!.games += games;
  return bins;
}
