import type { CompareResult } from '../simulate/comparison.js';
import type { Distribution } from '../simulate/statistics.js';
import type { SimulateResult } from '../simulate/summary.js';
import * as tables from './tables.js';
import { columns, count, section } from './text.js';

const BAR_WIDTH = 40;

export function simulationText(result: SimulateResult): string {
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
    tables.outcomesLine(result),
    '',
    ...section('By seat', columns(tables.seatTable(result))),
    ...section('By bot', columns(tables.botTable(result))),
    ...measures,
  ].join('\n');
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

export function comparisonText(result: CompareResult): string {
  const level = `${Number((result.confidence * 100).toFixed(2))}%`;
  const bots = result.bots.map(({ bot, score, wins }) => [
    bot,
    tables.meanCell(score),
    tables.rateCell(wins),
  ]);
  const pairs = result.pairs.map(({ a, b, score, wins }) => [
    `${a} - ${b}`,
    tables.meanCell(score),
    tables.meanCell(wins, tables.percent),
  ]);
  const verdicts = result.pairs.map(({ a, b, verdict }) =>
    result.pairs.length > 1 ? `${a} against ${b}: ${verdict}` : verdict,
  );
  return [
    tables.headline(result),
    `${count(result.deals, 'deal')}, each played with the seats rotated; ${count(result.unfinished, 'unfinished game')}.`,
    '',
    ...section('By bot (95% intervals)', columns([['bot', 'score', 'wins'], ...bots])),
    ...section(
      `Paired differences (${level} intervals, all pairs together)`,
      columns([['pair', 'score', 'wins'], ...pairs]),
    ),
    ...section(`Verdict at ${level} confidence`, verdicts),
  ].join('\n');
}
