import { showSettings } from '../engine/options.js';
import { teamName } from '../engine/teams.js';
import { type CompareResult, dealsForAVerdict, isSeparated, meritOf } from '../simulate/comparison.js';
import {
  type Distribution,
  gamesForAMean,
  type Interval,
  type Mean,
  type Rate,
} from '../simulate/statistics.js';
import type { SimulateResult, Standing } from '../simulate/summary.js';
import { GAMES_SURVEYED } from '../simulate/survey.js';
import { cutOff } from '../simulate/warnings.js';
import { sum } from '../support/lists.js';
import { count, type Note } from './text.js';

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

export function outcomesLines(result: SimulateResult): string[] {
  const { unfinished, ties, undecided } = result;
  return [
    `${count(unfinished)} unfinished, ${count(ties)} tied, ${count(undecided)} with no winner. Intervals are at 95%.`,
    ...lackOfIntervals(meansIn(result), unfinished),
  ];
}

/** Says why some of these means have no interval, if that is so. */
export function lackOfIntervals(
  means: readonly (Mean | null | undefined)[],
  unfinished: number,
  sample = count(gamesForAMean(), 'game'),
): string[] {
  if (!means.some((each) => each && each.mean !== null && !each.interval)) return [];
  const rule = `An interval for a mean takes ${sample}, since fewer may miss a rare, large result`;
  return [`${rule}${unfinished > 0 ? '. A score gets none while a game is unfinished' : ''}.`];
}

export function meansIn({ seats, measures }: SimulateResult): (Mean | null)[] {
  return [...seats.map(({ score }) => score), ...Object.values(measures)];
}

function standingCells({ bot, score, wins, ties }: Standing): string[] {
  return [bot, meanCell(score), rateCell(wins), ties === null ? NONE : count(ties)];
}

/** A table, some sentences or a plot, under a title. The terminal leaves out the plots. */
export interface Part extends Note {
  readonly rows?: readonly string[][];
  readonly plots?: readonly Plot[];
}

/** Figures with their intervals, each on a row of its own. */
export interface Plot {
  readonly label: string;
  readonly estimates: readonly {
    readonly name: string;
    readonly figure: Mean | Rate | null | undefined;
    readonly mark?: number | null;
  }[];
  /** What an estimate's `mark` is, which is drawn as a dashed line. */
  readonly mark?: string;
  /** Whether the figures are shares, to be shown as percentages. */
  readonly areShares?: boolean;
}

type Side = Standing & { readonly seats: readonly number[] };

/** Its teams or, if it has none, its seats. */
export function sidesOf({ teams, seats }: SimulateResult): readonly Side[] {
  return teams ?? seats.map((standing, seat) => ({ ...standing, seats: [seat] }));
}

function standingPlots(
  standings: readonly (Pick<Standing, 'wins' | 'score'> & { name: string })[],
  fair: number | null | undefined,
): Plot[] {
  return [
    {
      label: 'Win rate',
      areShares: true,
      estimates: standings.map(({ name, wins }) => ({ name, figure: wins, mark: fair })),
      mark: 'the fair share',
    },
    { label: 'Mean score', estimates: standings.map(({ name, score }) => ({ name, figure: score })) },
  ];
}

/** A bot has a row of its own only if it plays on several sides, or no figure would be new. */
export function standingParts(result: SimulateResult): Part[] {
  const [sides, noun] = [sidesOf(result), result.teams ? 'team' : 'seat'];
  const rowsOf = (head: string, own: readonly Side[], joint: string): string[][] => [
    [head, 'bot', 'score', 'wins', 'ties'],
    ...own.map((side) => [side.seats.join(joint), ...standingCells(side)]),
  ];
  const isNew = result.bots.some(({ seats }) => sides.every((side) => String(side.seats) !== String(seats)));
  return [
    {
      title: `By ${noun}`,
      rows: rowsOf(noun, sides, '+'),
      plots: standingPlots(
        sides.map((side) => ({ ...side, name: teamName(side.seats) })),
        result.edge?.fairShare,
      ),
    },
    { title: 'By bot', rows: isNew ? rowsOf('seats', result.bots, ',') : [] },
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

export function dealsLines(result: CompareResult): string[] {
  const { bots, pairs, confidence, unfinished } = result;
  const forAPair = dealsForAVerdict(confidence, bots.length, false);
  const ofAPair = forAPair === gamesForAMean() ? '' : `, or ${count(forAPair)} for a pair`;
  const scores = [...bots, ...pairs].map(({ score }) => score);
  return [
    dealsLine(result),
    ...lackOfIntervals(scores, unfinished, count(gamesForAMean(), 'deal') + ofAPair),
  ];
}

export function dealsLine({
  bots,
  tableSize,
  teams,
  games,
  deals,
  unfinished,
  isClear,
  interrupted,
}: CompareResult): string {
  const [sides, noun] = teams ? [teams.length, 'team'] : [tableSize, 'seat'];
  const how =
    sides === bots.length
      ? `each played with the ${noun}s rotated`
      : `each played ${count(games / deals || 0, 'time')} in a round robin at ${count(sides, noun)}`;
  const end = isClear
    ? ' It stopped once the ranking was clear.'
    : ' It ran out of games before the ranking was clear.';
  return `${count(deals, 'deal')}, ${how}; ${count(unfinished, 'unfinished game')}.${isClear === undefined || interrupted ? '' : end}`;
}

function bestFirst({ bots }: CompareResult): CompareResult['bots'] {
  return bots.toSorted((a, b) => meritOf(b) - meritOf(a));
}

function levelOf({ confidence }: CompareResult): string {
  return `${Number((confidence * 100).toFixed(2))}%`;
}

/** A bot is the best only if it was shown to be better than each other one. */
export function answerLine(result: CompareResult): string {
  const {
    ranking: [first],
    pairs,
    bots,
  } = result;
  const hasRival = bots.some(({ bot }) => bot !== first);
  // A bot that is named twice, to fill a table, need not be shown to be better than itself.
  const level = pairs
    .filter(({ a, b }) => [a, b].includes(first!) && !(hasRival && a === b))
    .filter((pair) => !isSeparated(pair))
    .map(({ a, b }) => (a === first ? b : a));
  const best = bots[0]!.wins ? 'be the best' : 'score highest';
  if (level.length === 0)
    return `${first} ${bots[0]!.wins ? 'is the best bot' : 'scores highest'}, at ${levelOf(result)} confidence.`;
  const cause = result.unfinished > 0 ? ` ${cutOff(result.unfinished)}.` : '';
  return `No bot was shown to ${best}: ${first} could not be separated from ${[...new Set(level)].join(' or ')}.${cause}`;
}

/** `watch` is the command that shows the worst deal. */
export function comparisonParts(result: CompareResult, watch: string | undefined): Part[] {
  const { bots, pairs, unseparated, worst, teams, tableSize, isClear } = result;
  const level = levelOf(result);
  const order = bots[0]!.wins ? 'best first' : 'highest score first, since the game names no winners';
  const scope = (teams?.length ?? tableSize) < bots.length ? ' against the whole field' : '';
  return [
    {
      title: `By bot, ${order} (95% intervals)`,
      rows: [
        ['bot', 'score', 'wins'],
        ...bestFirst(result).map(({ bot, score, wins }) => [bot, meanCell(score), rateCell(wins)]),
      ],
      plots: standingPlots(
        bestFirst(result).map((each) => ({ ...each, name: each.bot })),
        sum(bots.map(({ wins }) => wins?.rate ?? 0)) / bots.length,
      ),
    },
    {
      title: `Paired differences${scope} (${level} intervals, all pairs${isClear === undefined ? '' : ' and looks'} together)`,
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
