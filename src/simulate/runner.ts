import { setImmediate } from 'node:timers/promises';
import { type Batch, type Crew, inOrder } from '../support/batches.js';
import { seedOrRandom } from '../core/chance.js';
import type { GameDefinition, Settings } from '../core/definition.js';
import { requireWhole, show, UsageError } from '../support/errors.js';
import { withSortedKeys } from '../support/json.js';
import { DEFAULT_GAMES, DEFAULT_MOVE_LIMIT, LIMITS } from '../support/limits.js';
import { lineUp } from '../bots/lineup.js';
import { type CompareResult, weighUp } from './comparison.js';
import { type Job, playBatch, type Played } from './job.js';
import type { Row } from './rows.js';
import { CONFIDENCE } from './statistics.js';
import { type Heading, type SimulateResult, summarise } from './summary.js';
import { addTallies, type Tallies } from './tally.js';

/** How to run a simulation. */
export interface SimulateOptions<Options = Settings> {
  /** The default is 10,000. */
  readonly games?: number;
  /** One is picked if none is given. Game `i` depends only on the seed and `i`. */
  readonly seed?: number;
  /** One for each seat, as `name` or `name:key=value`. The default is `random` all round. */
  readonly bots?: readonly string[];
  /** Pins options. The others take their defaults. */
  readonly options?: Partial<Options>;
  /** A game that reaches this many moves is unfinished. The default is 10,000. */
  readonly moveLimit?: number;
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

/** A run whose input has been checked, ready to be played whole or in part. */
export class Simulation {
  readonly games: number;
  readonly heading: Heading;
  readonly job: Job;

  constructor(
    private readonly game: GameDefinition,
    private readonly options: SimulateOptions<object>,
    private readonly crew: Crew<Job, Played> = soloCrew(game),
  ) {
    this.games = requireWhole('games', options.games ?? DEFAULT_GAMES, 1, LIMITS.games);
    const moveLimit = requireWhole('moveLimit', options.moveLimit ?? DEFAULT_MOVE_LIMIT, 1, LIMITS.moves);
    const seed = seedOrRandom(options.seed);
    const lineup = lineUp(game, options.bots, options.options);
    this.job = { kind: 'simulate', seed, lineup, moveLimit, keepsRows: false };
    const bots = lineup.seats.map(({ label }) => label);
    this.heading = {
      game: game.name,
      seed,
      options: withSortedKeys(lineup.options),
      bots,
      measures: Object.keys(game.measures ?? {}),
    };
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
    if (!this.game.scores && !this.game.winners)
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
    const total: Tallies = new Map();
    let games = 0;
    for await (const { count, tallies, rows } of inOrder(this.crew, job, batch)) {
      addTallies(total, tallies);
      await onRows?.(rows);
      this.options.onProgress?.((games += count * gamesEach));
      if (this.isInterrupted) break;
    }
    return total;
  }
}

function soloCrew(game: GameDefinition): Crew<Job, Played> {
  // The pause gives timers and Ctrl-C a turn.
  return { size: 1, run: async (job, batch) => (await setImmediate(), playBatch(game, job, batch)) };
}
