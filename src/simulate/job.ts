import type { Batch } from '../support/batches.js';
import { stream } from '../core/chance.js';
import type { GameDefinition } from '../core/definition.js';
import { range, remembering } from '../support/lists.js';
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

/** The deal has lane 0, and the seats those above it. */
const SEATING_LANE = -1;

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
  const { lineup, seed } = job;
  const bots = range(lineup.seats.length);
  // Setting a table up costs as much as a fast game does, so each order is set up once.
  const tableFor = remembering((order: string) => {
    const seats = order.split(',').map((bot) => lineup.seats[Number(bot)]!);
    return rowsOf(game, { ...job, lineup: { ...lineup, seats } });
  });
  /** `order` lists the bot in each seat. The row that comes back is by bot, not by seat. */
  const play = (deal: number, order: readonly number[]): Row => {
    const row = tableFor(order.join(','))(deal);
    return {
      ...row,
      scores: bots.map((bot) => row.scores[order.indexOf(bot)] ?? 0),
      winners: row.winners.map((seat) => order[seat]!),
    };
  };
  const deals = range(to - from).map((offset) => {
    // Rotating alone would leave each bot behind the same neighbour, and the worse for that one's discards.
    const order = stream(seed, from + offset, SEATING_LANE).shuffle(bots);
    return bots.map((by) => play(from + offset, [...order.slice(by), ...order.slice(0, by)]));
  });
  return { count: deals.length, tallies: tallyDeals(game, bots.length, deals), rows: [] };
}
