import type { Batch } from '../support/batches.js';
import { stream } from '../core/chance.js';
import { blame, type GameKey } from '../bots/bot-game.js';
import type { Lineup } from '../bots/lineup.js';
import type { Engine } from '../core/engine.js';
import type { Task } from '../core/pool.js';
import type { Halt } from '../core/supervisor.js';
import { isPromise } from '../support/promises.js';
import { range, remembering } from '../support/lists.js';
import { tallyDeals } from './comparison.js';
import { type Fixture, type Row, rowsOf } from './rows.js';
import { Scorer } from './summary.js';
import type { Tallies } from './tally.js';

/** What a worker needs to play any part of a run. Plain data, so that it can be sent to a worker. */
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

export const PLAY_BATCH: Task<{ job: Job; batch: Batch }, Played> = {
  name: 'play batch',
  run: (engine, { job, batch }) => (job.kind === 'simulate' ? playGames : playDeals)(engine, job, batch),
};

/** Reads the journal's mark: the game's index and, in a comparison, the bot in each seat. */
export function gameOfHalt({ seed, lineup }: Job, { where: { unit = 0 } }: Halt): GameKey {
  const [index = 0, ...order] = [unit].flat() as number[];
  return { seed, index, lineup: order.length > 0 ? seated(lineup, order) : lineup };
}

function seated(lineup: Lineup, order: readonly number[]): Lineup {
  return { ...lineup, seats: order.map((bot) => lineup.seats[bot]!) };
}

async function playGames(engine: Engine, job: Job, { from, to }: Batch): Promise<Played> {
  const { game, supervisor } = engine;
  const rowOf = rowsOf(engine, job);
  const scorer = new Scorer(game, job.lineup);
  const rows: Row[] = [];
  for (let index = from; index < to; index++) {
    supervisor.journal?.mark(index);
    const pending = rowOf(index);
    // An await would be a tenth of a fast game.
    const row = isPromise(pending) ? await pending : pending;
    if (supervisor.isDue())
      await supervisor.pause().catch((error: unknown) => Promise.reject(blame(error, { ...job, index })));
    scorer.add(row);
    if (job.keepsRows) rows.push(row);
  }
  return { count: to - from, tallies: scorer.close(), rows };
}

async function playDeals(engine: Engine, job: Job, { from, to }: Batch): Promise<Played> {
  const { lineup, seed } = job;
  const bots = range(lineup.seats.length);
  // Setting a table up costs as much as a fast game does, so each order is set up once.
  const tableFor = remembering((order: string) =>
    rowsOf(engine, { ...job, lineup: seated(lineup, order.split(',').map(Number)) }),
  );
  /** `order` lists the bot in each seat. The row that comes back is by bot, not by seat. */
  const play = async (deal: number, order: readonly number[]): Promise<Row> => {
    engine.supervisor.journal?.mark([deal, ...order]);
    const row = await tableFor(order.join(','))(deal);
    return {
      ...row,
      scores: bots.map((bot) => row.scores[order.indexOf(bot)] ?? 0),
      winners: row.winners.map((seat) => order[seat]!),
    };
  };
  const deals: Row[][] = [];
  for (let deal = from; deal < to; deal++) {
    // Rotating alone would leave each bot behind the same neighbour, and the worse for that one's discards.
    const order = stream(seed, deal, SEATING_LANE).shuffle(bots);
    const rows: Row[] = [];
    for (const by of bots) rows.push(await play(deal, [...order.slice(by), ...order.slice(0, by)]));
    deals.push(rows);
  }
  return { count: deals.length, tallies: tallyDeals(engine.game, bots.length, deals), rows: [] };
}
