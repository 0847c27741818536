import { showSettings } from '../core/options.js';
import { type CompareResult, meritOf } from '../simulate/comparison.js';
import type { Distribution, Interval, Mean, Rate } from '../simulate/statistics.js';
import type { SimulateResult, Standing } from '../simulate/summary.js';
import { GAMES_SURVEYED } from '../simulate/survey.js';
import type { SweepResult } from '../simulate/sweep.js';
import { type Json, sameJson } from '../support/json.js';
import { range, sum } from '../support/lists.js';
import { count } from './text.js';

// The figures of a simulation as rows of text, for the terminal and the page alike.

const NONE = '-';
/** More kinds of move than these are a list of cards, which nobody reads. */
const MAX_KINDS = 12;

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

function meanCell(mean: Mean | null, format = figure): string {
  return mean ? withInterval(mean.mean, mean.interval, format) : NONE;
}

function rateCell(rate: Rate | null): string {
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

export function surveyTitle(subject: string, { surveyed, games }: SimulateResult): string {
  // A shard of release 0.1.0 has no survey, so those that do need not be the first.
  if (surveyed < Math.min(games, GAMES_SURVEYED)) return `${subject}, in ${count(surveyed)} of the games`;
  return surveyed < games ? `${subject}, in the first ${count(surveyed, 'game')}` : subject;
}

export function situationTable({ situations }: SimulateResult): string[][] {
  const rows = Object.entries(situations).map(([name, rate]) => [name, rateCell(rate)]);
  return rows.length > 0 ? [['situation', 'games that reach it'], ...rows] : [];
}

export function moveTable({ moves }: SimulateResult): string[][] {
  const kinds = Object.entries(moves);
  const rest = kinds.slice(MAX_KINDS).map(([, kind]) => kind);
  const others = {
    share: sum(rest.map(({ share }) => share)),
    perGame: sum(rest.map(({ perGame }) => perGame)),
  };
  const shown =
    rest.length > 1 ? [...kinds.slice(0, MAX_KINDS), [`${rest.length} others`, others] as const] : kinds;
  const rows = shown.map(([kind, { share, perGame }]) => [kind, percent(share), figure(perGame)]);
  return rows.length > 0 ? [['kind', 'of all moves', 'a game'], ...rows] : [];
}

export function dealsLine({ bots, tableSize, games, deals, unfinished }: CompareResult): string {
  const how =
    tableSize === bots.length
      ? 'each played with the seats rotated'
      : `each played ${count(games / deals || 0, 'time')} in a round robin at ${count(tableSize, 'seat')}`;
  return `${count(deals, 'deal')}, ${how}; ${count(unfinished, 'unfinished game')}.`;
}

export function bestFirst({ bots }: CompareResult): CompareResult['bots'] {
  return bots.toSorted((a, b) => meritOf(b) - meritOf(a));
}

/** A comparison's tables and lists, each under its title. `watch` is the command that shows the worst deal. */
export function comparisonParts(
  result: CompareResult,
  watch: string | undefined,
): { title: string; rows?: string[][]; lines?: string[] }[] {
  const { bots, pairs, unseparated, worst, tableSize, confidence } = result;
  const level = `${Number((confidence * 100).toFixed(2))}%`;
  const order = bots[0]!.wins ? 'best first' : 'highest score first, since the game names no winners';
  const scope = tableSize < bots.length ? ' against the whole field' : '';
  return [
    {
      title: `By bot, ${order} (95% intervals)`,
      rows: [
        ['bot', 'score', 'wins'],
        ...bestFirst(result).map(({ bot, score, wins }) => [bot, meanCell(score), rateCell(wins)]),
      ],
    },
    {
      title: `Paired differences${scope} (${level} intervals, all pairs together)`,
      rows: [
        ['pair', 'score', 'wins'],
        ...pairs.map(({ a, b, score, wins }) => [`${a} - ${b}`, meanCell(score), meanCell(wins, percent)]),
      ],
    },
    {
      title: `Verdict at ${level} confidence`,
      lines: pairs.map(({ a, b, verdict }) => (pairs.length > 1 ? `${a} against ${b}: ${verdict}` : verdict)),
    },
    { title: 'Neighbours that could not be separated', lines: unseparated.map((pair) => pair.join(' and ')) },
    {
      title: 'Worst defeat',
      lines: worst
        ? [`${worst.bot} lost worst on deal ${worst.deal}.`, ...(watch ? [`Watch it: ${watch}`] : [])]
        : [],
    },
  ];
}

export function valueCell(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function sweepHeadline({ sweep, runs, interrupted }: SweepResult): string {
  const first = runs[0]!;
  const shared = Object.entries(first.options).filter(([key, value]) =>
    runs.every(({ options }) => sameJson(options[key], value)),
  );
  return `${headline({ ...first, options: Object.fromEntries(shared), interrupted })}, for each value of ${sweep}`;
}

/** The bot in each seat, without the setting that is swept. */
export function sweepSeatsLine({ runs }: SweepResult): string {
  const names = range(mostSeats(runs)).map((seat) => {
    const labels = runs.flatMap(({ seats }) => (seats[seat] ? [seats[seat].bot.split(':')] : []));
    return labels[0]!.filter((part) => labels.every((label) => label.includes(part))).join(':');
  });
  return `Bots by seat: ${names.join(', ')}. Intervals are at 95%.`;
}

export function sweepTable({ sweep, runs }: SweepResult): string[][] {
  const {
    seats: [first],
    measures,
  } = runs[0]!;
  const seats = first!.wins || first!.score ? range(mostSeats(runs)) : [];
  const standingCell = (standing: Standing | undefined): string =>
    first!.wins ? rateCell(standing?.wins ?? null) : meanCell(standing?.score ?? null);
  return [
    [
      sweep,
      ...seats.map((seat) => `seat ${seat} ${first!.wins ? 'wins' : 'score'}`),
      ...Object.keys(measures),
      'no winner',
      'unfinished',
      'edge',
    ],
    ...runs.map((run) => [
      valueCell(run.value),
      ...seats.map((seat) => standingCell(run.seats[seat])),
      ...Object.values(run.measures).map((measure) => meanCell(measure)),
      count(run.undecided),
      count(run.unfinished),
      run.edge?.ahead.map((seat) => `seat ${seat}`).join(', ') || NONE,
    ]),
  ];
}

function mostSeats(runs: SweepResult['runs']): number {
  return Math.max(...runs.map(({ seats }) => seats.length));
}
