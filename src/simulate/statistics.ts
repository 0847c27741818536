import { createRequire } from 'node:module';
import type library from 'jstat';
import { type Tally, totalOf, varianceOf, withCopies } from './tally.js';

/** Loaded on first use, since a worker only tallies. */
const jStat = (): typeof library => createRequire(import.meta.url)('jstat') as typeof library;

export type Interval = readonly [low: number, high: number];

/** A mean with its confidence interval. Each is null where the games cannot bear it. */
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
/** With fewer deals, no verdict on wins is given. */
export const MIN_DEALS = 30;
/** Scores have no bounds, so one game in so many may outweigh all the others. Rarer games are not allowed for. */
const RAREST = 200;
/** Ordinary luck does not take a value so many standard deviations from the mean. */
const OUTLYING = 5;
/** jstat's t quantile loses accuracy with far more, and by here it is the normal one to six digits. */
const MAX_DEGREES = 1_000_000;

/** Bonferroni: the confidence that each of several tests needs, if all are to hold together. */
export function confidenceOfEach(confidence: number, tests: number): number {
  return 1 - (1 - confidence) / tests;
}

/** So many games seldom miss the rarest outcome: that takes up a quarter of the allowed error. */
export function gamesForAMean(confidence = CONFIDENCE): number {
  return Math.ceil(Math.log((1 - confidence) / 4) / Math.log(1 - 1 / RAREST));
}

/**
 * Student's t interval, for values that have no bounds. It holds at each of so many `looks` together. A run that has
 * met a rare outcome once has met it at every later look, so the looks do not add to the games that it takes.
 */
export function meanOf(tally: Tally, confidence = CONFIDENCE, looks = 1): Mean {
  const { count, least, most } = tally;
  if (count === 0) return { mean: null, interval: null };
  const mean = totalOf(tally) / count;
  if (count < gamesForAMean(confidence)) return { mean, interval: null };
  const t = studentReach(confidenceOfEach(confidence, looks), count);
  const variance = varianceOf(tally);
  const farthest = Math.max(mean - least, most - mean);
  // A run that met few outliers, or only small ones, has too small a variance as well. So allow for 2t² more of them.
  const allowance = farthest > OUTLYING * Math.sqrt(variance) ? (2 * t * t * farthest) / count : 0;
  const reach = t * Math.sqrt(variance / count) + allowance;
  return { mean, interval: [mean - reach, mean + reach] };
}

/** An unfinished game could have ended with any score, so even one leaves the mean without an interval. */
export function scoreOf(tally: Tally, unfinished: number, confidence = CONFIDENCE, looks = 1): Mean {
  const score = meanOf(tally, confidence, looks);
  return unfinished > 0 ? { ...score, interval: null } : score;
}

/** A statistic of the finished games, with an interval that holds however the others would have ended. */
export function despiteUnfinished<Figure extends Mean | Rate>(
  statistic: (tally: Tally) => Figure,
  tally: Tally,
  unfinished: number,
  [least, most]: Interval,
): Figure {
  const figure = statistic(tally);
  if (unfinished === 0 || !figure.interval) return figure;
  const [low] = statistic(withCopies(tally, least, unfinished)).interval!;
  const [, high] = statistic(withCopies(tally, most, unfinished)).interval!;
  return { ...figure, interval: [low, high] };
}

/** 1 if an interval is wholly above a value, -1 if it is wholly below, and otherwise 0. */
export function sideOf(interval: Interval | null | undefined, value = 0): number {
  return interval ? Number(interval[0] > value) - Number(interval[1] < value) : 0;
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
  const { count } = tally;
  if (count === 0) return { rate: null, interval: null };
  const rate = totalOf(tally) / count;
  if (!isVaried(tally)) return { rate, interval: cautiousInterval(tally, [0, 1], CONFIDENCE) };
  const reach = studentReach(CONFIDENCE, count) * Math.sqrt(varianceOf(tally) / count);
  return { rate, interval: [rate - reach, rate + reach] };
}

/** For a tally of leads in wins over so many rivals, added up. To lose to one of them is -1. */
export function leadOf(tally: Tally, confidence = CONFIDENCE, rivals = 1): Mean {
  if (tally.count === 0) return { mean: null, interval: null };
  return {
    mean: totalOf(tally) / tally.count,
    interval: cautiousInterval(tally, [Math.min(-1, tally.least), rivals], confidence),
  };
}

/** How many standard errors a two-sided interval reaches. */
function normalReach(confidence: number): number {
  return jStat().normal.inv((1 + confidence) / 2, 0, 1);
}

function studentReach(confidence: number, count: number): number {
  return jStat().studentt.inv((1 + confidence) / 2, Math.min(count - 1, MAX_DEGREES));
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
    return reach + (0.5 * most) / count;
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
