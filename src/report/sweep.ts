// The figures of a sweep, for the terminal and the page alike.
import { teamName } from '../engine/teams.js';
import { isJudged } from '../simulate/edge.js';
import type { Mean, Rate } from '../simulate/statistics.js';
import type { SweepResult } from '../simulate/sweep.js';
import { type Json, sameJson } from '../support/json.js';
import { groupBy, range, sum } from '../support/lists.js';
import {
  headline,
  lackOfIntervals,
  meanCell,
  meansIn,
  type Part,
  percent,
  rateCell,
  sidesOf,
} from './tables.js';
import { count } from './text.js';

type Run = SweepResult['runs'][number];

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

/** The bot in each seat, with its settings. The one that is swept has `…` for its value. */
export function sweepSeatsLines({ runs }: SweepResult): string[] {
  const names = range(Math.max(...runs.map(({ seats }) => seats.length))).map((seat) => {
    const labels = runs.flatMap(({ seats }) => (seats[seat] ? [seats[seat].bot.split(':')] : []));
    return labels[0]!
      .map((part) => (labels.every((label) => label.includes(part)) ? part : part.replace(/=.*/s, '=…')))
      .join(':');
  });
  return [
    `Bots by seat: ${names.join(', ')}. Intervals are at 95%.`,
    ...lackOfIntervals(runs.flatMap(meansIn), sum(runs.map(({ unfinished }) => unfinished))),
  ];
}

/** A table for each seat or team and for each measure, with a row for each value. */
export function sweepParts({ sweep, runs, differences }: SweepResult): Part[] {
  const [first] = runs as [Run];
  const partOf = (
    title: string,
    own: readonly { at: number; figure: Mean | Rate | null; change: Mean | null | undefined }[],
    areShares = false,
  ): Part => {
    const rows = own.map((each) => ({
      ...each,
      name: valueCell(runs[each.at]!.value),
      mark: areShares ? runs[each.at]!.edge?.fairShare : null,
    }));
    const since = `difference from ${valueCell(first.value)}`;
    const changes = rows
      .filter(({ change }) => change)
      .map(({ name, change }) => ({ name, figure: change, mark: 0 }));
    return {
      title,
      rows: [
        [sweep, areShares ? 'wins' : 'mean', since],
        ...rows.map(({ name, figure, change }) => [
          name,
          figure && 'rate' in figure ? rateCell(figure) : meanCell(figure),
          change ? meanCell(change, areShares ? percent : undefined) : '',
        ]),
      ],
      plots: [
        {
          label: `${areShares ? 'Win rate' : 'Mean'} by ${sweep}`,
          estimates: rows,
          areShares,
          mark: 'the fair share',
        },
        { label: `The ${since}`, estimates: changes, areShares, mark: 'no difference' },
      ],
    };
  };
  const byWins = first.seats[0]!.wins !== null;
  const standings = runs.flatMap((run, at) =>
    sidesOf(run).map(({ seats, wins, score }) => {
      const change = differences[at]?.sides.find((side) => String(side.seats) === String(seats));
      return { side: teamName(seats), at, figure: wins ?? score, change: change?.wins ?? change?.score };
    }),
  );
  return [
    {
      title: `By ${sweep}`,
      rows: [
        [sweep, 'edge', 'no winner', 'unfinished'],
        ...runs.map((run) => [
          valueCell(run.value),
          edgeCell(run),
          count(run.undecided),
          count(run.unfinished),
        ]),
      ],
    },
    ...[
      ...groupBy(
        standings.filter(({ figure }) => figure),
        ({ side }) => side,
      ),
    ].map(([side, own]) => partOf(`${byWins ? 'Wins' : 'Score'} of ${side}`, own, byWins)),
    ...Object.keys(first.measures).map((name) =>
      partOf(
        name,
        runs.map(({ measures }, at) => ({
          at,
          figure: measures[name]!,
          change: differences[at]?.measures[name],
        })),
      ),
    ),
  ];
}

function edgeCell(run: Run): string {
  const { edge } = run;
  if (!edge || !isJudged(edge)) return 'not judged';
  const standing = (word: string, seats: readonly number[]): string[] =>
    sidesOf(run)
      .filter((side) => seats.includes(side.seats[0]!))
      .map((side) => `${teamName(side.seats)} ${word}`);
  return [...standing('ahead', edge.ahead), ...standing('behind', edge.behind)].join(', ') || 'none shown';
}
