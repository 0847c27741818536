import type { Batch } from '../core/batches.js';
import type { GameDefinition } from '../core/definition.js';
import { range } from '../core/lists.js';
import { tallyDeals } from './comparison.js';
import { type Fixture, type Row, rowsOf } from './rows.js';
import { Scorer } from './summary.js';
import type { Tallies } from './tally.js';

/** What a thread needs to play any part of a run. Plain data, so that it can be sent to a worker. */
export interface Job extends Fixture {
  readonly kind: 'simulate' | 'compare';
  readonly keepsRows: boolean;
}

export interface Played {
  /** Games or, in a comparison, deals. */
  readonly count: number;
  readonly tallies: Tallies;
  readonly rows: readonly Row[];
}

export function playBatch(game: GameDefinition, job: Job, batch: Batch): Played {
  return job.kind === 'simulate' ? playGames(game, job, batch) : playDeals(game, job, batch);
}

function playGames(game: GameDefinition, job: Job, { from, to }: Batch): Played {
  const rowOf = rowsOf(game, job);
  const scorer = new Scorer(game, job.lineup);
  const rows: Row[] = [];
  for (let index = from; index < to; index++) {
    const row = rowOf(index);
    scorer.add(row);
    if (job.keepsRows) rows.push(row);
  }
  return { count: to - from, tallies: scorer.close(), rows };
}

function playDeals(game: GameDefinition, job: Job, { from, to }: Batch): Played {
  const { lineup } = job;
  // In rotation `by`, the bot listed first sits in seat `by`.
  const rotations = lineup.seats.map((_, by) => {
    const seats = lineup.seats.map((_entrant, seat) => lineup.seats.at(seat - by)!);
    return rowsOf(game, { ...job, lineup: { ...lineup, seats } });
  });
  const deals = range(to - from).map((offset) => rotations.map((rowOf) => rowOf(from + offset)));
  return { count: deals.length, tallies: tallyDeals(game, lineup.seats.length, deals), rows: [] };
}
