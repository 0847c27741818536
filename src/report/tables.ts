import { showSettings } from '../core/options.js';
import type { Distribution, Interval, Mean, Rate } from '../simulate/statistics.js';
import type { SimulateResult, Standing } from '../simulate/summary.js';
import { count } from './text.js';

// The figures of a simulation as rows of text, for the terminal and the page alike.

const NONE = '-';

export function figure(value: number | null): string {
  if (value === null) return NONE;
  return value !== 0 && Math.abs(value) < 0.1 ? value.toPrecision(3) : value.toFixed(3);
}

export function percent(value: number | null): string {
  return value === null ? NONE : `${(value * 100).toFixed(2)}%`;
}

function withInterval(
  value: number | null,
  interval: Interval | null,
  format: (value: number | null) => string,
): string {
  return format(value) + (interval ? ` (${format(interval[0])} to ${format(interval[1])})` : '');
}

export function meanCell(mean: Mean | null, format = figure): string {
  return mean ? withInterval(mean.mean, mean.interval, format) : NONE;
}

export function rateCell(rate: Rate | null): string {
  return rate ? withInterval(rate.rate, rate.interval, percent) : NONE;
}

export function headline(
  result: Pick<SimulateResult, 'game' | 'games' | 'seed' | 'options' | 'interrupted'>,
): string {
  const facts = [count(result.games, 'game'), `seed ${result.seed}`, showSettings(result.options)];
  if (result.interrupted) facts.push('interrupted');
  return `${result.game}: ${facts.filter((fact) => fact !== '').join(', ')}`;
}

export function outcomesLine({ unfinished, ties, undecided }: SimulateResult): string {
  return `${count(unfinished)} unfinished, ${count(ties)} tied, ${count(undecided)} with no winner. Intervals are at 95%.`;
}

function standingCells({ bot, score, wins, ties }: Standing): string[] {
  return [bot, meanCell(score), rateCell(wins), ties === null ? NONE : count(ties)];
}

export function seatTable({ seats }: SimulateResult): string[][] {
  return [
    ['seat', 'bot', 'score', 'wins', 'ties'],
    ...seats.map((standing, seat) => [String(seat), ...standingCells(standing)]),
  ];
}

export function botTable({ bots }: SimulateResult): string[][] {
  return [
    ['seats', 'bot', 'score', 'wins', 'ties'],
    ...bots.map((standing) => [standing.seats.join(','), ...standingCells(standing)]),
  ];
}

export function measureLine(measure: Distribution): string {
  return `mean ${meanCell(measure)}, standard deviation ${figure(measure.deviation)}`;
}

export function quantileTable({ quantiles }: Distribution): string[][] {
  return quantiles ? [Object.keys(quantiles), Object.values(quantiles).map(String)] : [];
}
