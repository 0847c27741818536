import { blame, BotGame } from '../bots/bot-game.js';
import { GameError, type GameKey } from '../bots/game-error.js';
import { bySeat, type Lineup } from '../bots/lineup.js';
import { SettingsWatch } from '../bots/settings.js';
import { adapterWarnings, languageOf } from '../engine/adapter-hooks.js';
import type { Engine } from '../engine/engine.js';
import type { HangOrExit } from '../engine/host.js';
import { isRoutine, resolved, type Routine } from '../engine/routine.js';
import type { Teams } from '../engine/teams.js';
import { defineJob } from '../host/pool.js';
import type { Batch } from '../support/batches.js';
import { UsageError } from '../support/errors.js';
import { range, remembering } from '../support/lists.js';
import { tallyDeals } from './comparison.js';
import { type Defeat, defeatOf, type GameResult, worseOf } from './defeat.js';
import { seatingsOf, sidesAt } from './round-robin.js';
import { rowsOf, type RunConfig } from './rows.js';
import { Scorer } from './summary.js';
import { addTallies, type Tallies } from './tally.js';
import type { Totals } from './totals.js';

/** What a worker needs to play any part of a run. Plain data, so that it can be sent to a worker. */
export interface Job extends RunConfig {
  /** Given in a comparison, whose batches count deals and not games. */
  readonly tableSize: number | undefined;
  /** For each rival of a comparison, the places of its bots in the lineup. */
  readonly rivals: Teams;
  readonly keepsGames: boolean;
}

export interface Played extends Totals {
  /** Every game in order, if the job keeps them. */
  readonly results: readonly GameResult[];
  /** What an engine in another process has noticed so far, such as a seed that makes every deal the same. */
  readonly noticed?: readonly string[];
}

export const PLAY_BATCH = defineJob(
  'play batch',
  function* (engine, { job, batch }: { job: Job; batch: Batch }): Routine<Played> {
    const watch = new SettingsWatch(job.lineup);
    const play = job.tableSize === undefined ? playGames : playDeals;
    const played = yield* play(engine, { ...job, lineup: watch.lineup }, batch);
    const noticed = languageOf(engine.game) === undefined ? [] : adapterWarnings(engine.definition);
    return { ...played, warnings: watch.warnings, noticed };
  },
);

/** Some deals may be over at once, as a natural in blackjack is, but not so many in a row. */
const TRIAL_DEALS = 1000;

/** Refuses a game in which no bot would ever move. A crash is left for the run, which says how to watch it. */
export function* requireAMove(engine: Engine, lineup: Lineup): Routine {
  for (let index = 0; index < TRIAL_DEALS; index++) {
    const botGame = new BotGame(engine, { seed: 0, index, lineup });
    const { driver } = botGame;
    try {
      yield* botGame.play(0, {});
      if (!driver.over || driver.moveCount > 0) return;
    } catch (error) {
      if (error instanceof GameError) return;
      throw error;
    }
  }
  throw new UsageError(
    `no move was made: 'isOver' says that every game of ${engine.game.name} is over at the deal`,
  );
}

/** Reads the journal's mark: the game's index and, in a comparison, the bot in each seat. */
export function gameOfHalt({ seed, lineup }: Job, { where: { unit = 0 } }: HangOrExit): GameKey {
  const [index = 0, ...order] = [unit].flat() as number[];
  return { seed, index, lineup: order.length > 0 ? seated(lineup, order) : lineup };
}

function seated(lineup: Lineup, order: readonly number[]): Lineup {
  return { ...lineup, seats: order.map((bot) => lineup.seats[bot]!) };
}

function* playGames(engine: Engine, job: Job, { from, to }: Batch): Routine<Played> {
  const { game, host } = engine;
  const tallies: Tallies = new Map();
  const rowOf = rowsOf(engine, { ...job, isSurveyed: true }, tallies);
  const scorer = new Scorer(game, job.lineup);
  const order = range(job.lineup.seats.length);
  const results: GameResult[] = [];
  for (let index = from; index < to; index++) {
    host.journal?.mark(index);
    const pending = rowOf(index);
    const row = isRoutine(pending) ? yield* pending : pending;
    if (host.isDue())
      yield host.pause().catch((error: unknown) => Promise.reject(blame(error, { ...job, index })));
    scorer.add(row);
    if (job.keepsGames) results.push({ order, row });
  }
  addTallies(tallies, scorer.close());
  return { tallies, defeats: [], results };
}

function* playDeals(engine: Engine, job: Job, { from, to }: Batch): Routine<Played> {
  const { game, host } = engine;
  const { lineup, seed, tableSize } = job;
  const { teams } = lineup;
  const { length: bots } = job.rivals;
  const tallies: Tallies = new Map();
  // Setting a table up costs as much as a fast game does, so each order is set up once.
  const tableFor = remembering((order: string) =>
    rowsOf(engine, { ...job, lineup: seated(lineup, order.split(',').map(Number)) }, tallies),
  );
  const deals: GameResult[][] = [];
  for (let deal = from; deal < to; deal++) {
    const results: GameResult[] = [];
    for (const sides of seatingsOf(seed, deal, bots, sidesAt({ tableSize: tableSize!, teams }))) {
      const order = teams
        ? bySeat(
            teams,
            sides.map((rival) => [rival]),
          )
        : sides;
      const seats = teams
        ? bySeat(
            teams,
            sides.map((rival) => job.rivals[rival]!),
          )
        : sides;
      host.journal?.mark([deal, ...seats]);
      results.push({ order, row: yield* resolved(tableFor(seats.join(','))(deal)) });
      if (host.isDue()) yield host.pause();
    }
    deals.push(results);
  }
  const worstOf = (bot: number): Defeat | null =>
    deals.map((results) => defeatOf(game, bot, results)).reduce(worseOf);
  addTallies(tallies, tallyDeals(game, bots, deals, teams));
  return {
    tallies,
    defeats: range(bots).map(worstOf),
    results: job.keepsGames ? deals.flat() : [],
  };
}
