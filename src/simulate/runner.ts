import { blameHalt } from '../bots/bot-game.js';
import { type Pool, type Task, unlessInterrupted } from '../core/pool.js';
import { Halt } from '../core/supervisor.js';
import { type Batch, Batcher } from '../support/batches.js';
import { type Seed, seedOrRandom } from '../core/chance.js';
import type { Settings } from '../core/definition.js';
import { requireWhole, show, UsageError } from '../support/errors.js';
import { withSortedKeys } from '../support/json.js';
import { DEFAULT_GAMES, DEFAULT_MOVE_LIMIT, LIMITS } from '../support/limits.js';
import { type Lineup, lineUp } from '../bots/lineup.js';
import { type CompareResult, weighUp } from './comparison.js';
import { gameOfHalt, type Job, PLAY_BATCH } from './job.js';
import type { Row } from './rows.js';
import { CONFIDENCE } from './statistics.js';
import { type Heading, type SimulateResult, summarise } from './summary.js';
import { addTallies, type Tallies } from './tally.js';

/** How to run a simulation. */
export interface SimulateOptions<Options = Settings> {
  /** The default is 10,000. */
  readonly games?: number;
  /** One is picked if none is given. Game `i` depends only on the seed and `i`. */
  readonly seed?: Seed;
  /** One for each seat, as `name` or `name:key=value`. The default is `random` all round. */
  readonly bots?: readonly string[];
  /** Pins options. The others take their defaults. */
  readonly options?: Partial<Options>;
  /** A game that reaches this many moves is unfinished. The default is 10,000. */
  readonly moveLimit?: number;
  /** A promise that takes this many seconds has hung, and ends the run with an error. The default is 5. */
  readonly hangSeconds?: number;
  /** Stops the run early, with the games done. */
  readonly signal?: AbortSignal;
  /** Told the number of games played so far. */
  readonly onProgress?: (games: number) => void;
}

/** How to compare bots. `games` is rounded up to whole deals. */
export interface CompareOptions<Options = Settings> extends SimulateOptions<Options> {
  readonly bots: readonly string[];
  /** From 0.5 to 0.9999. The default is 0.95. */
  readonly confidence?: number;
}

/** What a run needs to know of its game. */
interface Prepared {
  readonly game: string;
  readonly lineup: Lineup;
  readonly measures: readonly string[];
  readonly isScored: boolean;
}

const PREPARE: Task<Pick<SimulateOptions<object>, 'bots' | 'options'>, Prepared> = {
  name: 'line up',
  async run(engine, { bots, options }) {
    const { name, measures = {} } = engine.game;
    const isScored = engine.game.scores !== undefined || engine.game.winners !== undefined;
    return {
      game: name,
      lineup: await lineUp(engine, bots, options),
      measures: Object.keys(measures),
      isScored,
    };
  },
};

/** All that a simulation asks of its workers. */
export const SIMULATION_TASKS = [PREPARE, PLAY_BATCH];

/** A run whose input has been checked, ready to be played whole or in part. */
export class Simulation {
  readonly games: number;
  readonly heading: Heading;
  readonly job: Job;

  static async prepare(pool: Pool, options: SimulateOptions<object>): Promise<Simulation> {
    try {
      return new Simulation(
        pool,
        options,
        await pool.run(PREPARE, { bots: options.bots, options: options.options }),
      );
    } catch (error) {
      throw error instanceof Halt
        ? new UsageError(`${error.message}, in the first deal; check shows where`)
        : error;
    }
  }

  private constructor(
    private readonly pool: Pool,
    private readonly options: SimulateOptions<object>,
    private readonly prepared: Prepared,
  ) {
    const { game, lineup, measures } = prepared;
    this.games = requireWhole('games', options.games ?? DEFAULT_GAMES, 1, LIMITS.games);
    const moveLimit = requireWhole('moveLimit', options.moveLimit ?? DEFAULT_MOVE_LIMIT, 1, LIMITS.moves);
    const seed = seedOrRandom(options.seed);
    this.job = { kind: 'simulate', seed, lineup, moveLimit, keepsRows: false };
    const bots = lineup.seats.map(({ label }) => label);
    this.heading = { game, seed, options: withSortedKeys(lineup.options), bots, measures };
  }

  get isInterrupted(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  /** `onRows` gets every game, in order. */
  tally(batch: Batch, onRows?: (rows: readonly Row[]) => Promise<void>): Promise<Tallies> {
    return this.#play({ ...this.job, keepsRows: onRows !== undefined }, batch, 1, onRows);
  }

  async summarise(onRows?: (rows: readonly Row[]) => Promise<void>): Promise<SimulateResult> {
    return summarise(this.heading, await this.tally({ from: 0, to: this.games }, onRows), this.isInterrupted);
  }

  async compare(confidence: number = CONFIDENCE): Promise<CompareResult> {
    const bots = this.options.bots?.length ?? 0;
    if (bots < 2) throw new UsageError('name two or more bots to compare, one for each seat');
    if (!this.prepared.isScored)
      throw new UsageError('add scores or winners to the game, to compare bots by');
    if (!(confidence >= 0.5 && confidence <= 0.9999)) {
      throw new UsageError(`confidence must be from 0.5 to 0.9999, not ${show(confidence)}`);
    }
    const tallies = await this.#play(
      { ...this.job, kind: 'compare' },
      { from: 0, to: Math.ceil(this.games / bots) },
      bots,
    );
    return weighUp(this.heading, tallies, confidence, this.isInterrupted);
  }

  async #play(
    job: Job,
    batch: Batch,
    gamesEach: number,
    onRows?: (rows: readonly Row[]) => Promise<void>,
  ): Promise<Tallies> {
    const { pool } = this;
    const total: Tallies = new Map();
    const playAll = async (): Promise<void> => {
      let games = 0;
      const pieces = new Batcher(pool.size).inOrder(batch, (piece) =>
        pool.run(PLAY_BATCH, { job, batch: piece }),
      );
      for await (const { count, tallies, rows } of pieces) {
        addTallies(total, tallies);
        await onRows?.(rows);
        this.options.onProgress?.((games += count * gamesEach));
        if (this.isInterrupted) break;
      }
    };
    try {
      await pool.heeding(this.options.signal, () => unlessInterrupted(playAll()));
      return total;
    } catch (error) {
      throw blameHalt(error, (halt) => gameOfHalt(job, halt));
    }
  }
}
