import { blameHalt } from '../bots/bot-game.js';
import { lineUp, type Lineup, lineUpField } from '../bots/lineup.js';
import { requireScenario, type Scenario } from '../deal/scenario.js';
import type { Settings } from '../engine/definition.js';
import { HangOrExit } from '../engine/host.js';
import { optionValues, pinWarnings } from '../engine/options.js';
import type { Routine } from '../engine/routine.js';
import type { Teams } from '../engine/teams.js';
import { defineJob, type Pool, unlessInterrupted } from '../host/pool.js';
import { type Batch, Batcher, type Part } from '../support/batches.js';
import { type Seed, seedOrRandom } from '../support/chance.js';
import { requireWhole, show, UsageError } from '../support/errors.js';
import { type Json, withSortedKeys } from '../support/json.js';
import { DEFAULT_GAMES, DEFAULT_MOVE_LIMIT, LIMITS } from '../support/limits.js';
import { type CompareResult, type Contest, dealsForAVerdict, looksAmong, weighUp } from './comparison.js';
import type { GameResult } from './defeat.js';
import { gameOfHalt, type Job, PLAY_BATCH, requireAMove } from './job.js';
import { dealsOf } from './round-robin.js';
import { CONFIDENCE } from './statistics.js';
import { type Heading, partnersName, type SimulateResult, summarise } from './summary.js';
import { addTotals, noTotals, type Totals } from './totals.js';

/** How to run a simulation. */
export interface SimulateOptions<Options = Settings> {
  /** The default is 10,000. */
  readonly games?: number;
  /** A whole number or any text. One is picked if none is given. Game `i` depends only on the seed and `i`. */
  readonly seed?: Seed;
  /** One for each seat, as `name` or `name:key=value`. The default is `random` all round. */
  readonly bots?: readonly string[];
  /** Pins options. The others take their defaults. */
  readonly options?: Partial<Options>;
  /** Starts every game this way. */
  readonly from?: Scenario<unknown, Options>;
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
  /** More bots than seats play a round robin. */
  readonly bots: readonly string[];
  /** From 0.5 to 0.9999. The default is 0.95. */
  readonly confidence?: number;
  /** Stops once each bot is separated from the next in the ranking. `games` is then the most. */
  readonly untilClear?: boolean;
}

const WHOLE: Part = { shard: 1, shards: 1 };

/** Is handed every game, in order. */
export type OnGames = (results: readonly GameResult[]) => Promise<void>;

/** What a run needs to know of its game. */
export interface Prepared {
  readonly game: string;
  readonly lineup: Lineup;
  readonly tableSize?: number;
  readonly rivals?: Teams;
  readonly measures: readonly string[];
  readonly hasWinners: boolean;
  readonly warnings: readonly string[];
}

type Request = Pick<SimulateOptions<object>, 'bots' | 'options'> & {
  from?: Scenario;
  compares: boolean;
  playsTrials: boolean;
};

export const PREPARE = defineJob(
  'line up',
  function* (engine, { bots, options, from, compares, playsTrials }: Request): Routine<Prepared> {
    const { game } = engine;
    if (compares && !game.scores && !game.winners)
      throw new UsageError('add scores or winners to the game, to compare bots by');
    const table = compares
      ? yield* lineUpField(engine, bots!, options, from, playsTrials)
      : { lineup: yield* lineUp(engine, bots, options, from, playsTrials) };
    yield* requireAMove(engine, table.lineup);
    return {
      ...table,
      game: game.name,
      measures: Object.keys(game.measures ?? {}),
      hasWinners: game.winners !== undefined,
      warnings: pinWarnings(game, optionValues(game, options)),
    };
  },
);

/** A trial game cannot be watched. So if one halts, the run goes ahead without trials, and meets the halt itself. */
export async function pastTrials<T>(prepare: (playsTrials: boolean) => Promise<T>): Promise<T> {
  try {
    return await prepare(true);
  } catch (error) {
    if (!(error instanceof HangOrExit)) throw error;
    return prepare(false).catch(blameFirstDeal);
  }
}

/** A halt that comes before any game of the run has no game to show. */
function blameFirstDeal(error: unknown): never {
  throw error instanceof HangOrExit
    ? new UsageError(`${error.message}, in the first deal; check shows where`)
    : error;
}

/** A simulation or a comparison whose input has been checked, ready to be played whole or in part. */
export class Run {
  readonly games: number;
  readonly heading: Heading;
  /** Only a comparison has one. */
  readonly contest: Contest | undefined;
  readonly job: Job;
  /** Those that are known before a game is played. */
  readonly warnings: readonly string[];
  readonly #hasWinners: boolean;

  static simulation(pool: Pool, options: SimulateOptions<object>): Promise<Run> {
    return Run.#prepare(pool, options, undefined);
  }

  static async comparison(pool: Pool, options: Partial<CompareOptions<object>>): Promise<Run> {
    const { bots = [], confidence = CONFIDENCE } = options;
    if (bots.length < 2) throw new UsageError('name two or more bots to compare');
    if (!(confidence >= 0.5 && confidence <= 0.9999))
      throw new UsageError(`confidence must be from 0.5 to 0.9999, not ${show(confidence)}`);
    return Run.#prepare(pool, options, confidence);
  }

  static async #prepare(
    pool: Pool,
    options: SimulateOptions<object>,
    confidence: number | undefined,
  ): Promise<Run> {
    const from = options.from === undefined ? undefined : requireScenario(options.from);
    const input = { bots: options.bots, options: options.options, from, compares: confidence !== undefined };
    const prepared = await pastTrials((playsTrials) => pool.run(PREPARE, { ...input, playsTrials }));
    return new Run(pool, options, prepared, confidence);
  }

  private constructor(
    private readonly pool: Pool,
    private readonly options: Partial<CompareOptions<object>>,
    {
      game,
      lineup,
      tableSize,
      rivals = lineup.seats.map((_, seat) => [seat]),
      measures,
      hasWinners,
      warnings,
    }: Prepared,
    confidence: number | undefined,
  ) {
    this.games = requireWhole('games', options.games ?? DEFAULT_GAMES, 1, LIMITS.games);
    const moveLimit = requireWhole('moveLimit', options.moveLimit ?? DEFAULT_MOVE_LIMIT, 1, LIMITS.moves);
    const seed = seedOrRandom(options.seed);
    this.job = { seed, lineup, moveLimit, tableSize, rivals, keepsGames: false };
    const { teams } = lineup;
    const partners = rivals.map((rival) => rival.map((at) => lineup.seats[at]!.label));
    const bots = partners.map(partnersName);
    this.heading = {
      game,
      seed,
      options: withSortedKeys(lineup.options),
      bots,
      measures,
      ...(teams && { teams }),
      ...(lineup.from && { from: withSortedKeys(lineup.from) as Json }),
    };
    this.contest =
      confidence === undefined
        ? undefined
        : { tableSize: tableSize!, confidence, ...(teams && { teams, partners }) };
    this.warnings = warnings;
    this.#hasWinners = hasWinners;
  }

  get isInterrupted(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  async summarise(onGames?: OnGames): Promise<SimulateResult> {
    return summarise(this.heading, await this.play(WHOLE, onGames), this.isInterrupted);
  }

  async compare(onGames?: OnGames): Promise<CompareResult> {
    const { to: deals } = this.#dealsOf(WHOLE);
    const firstLook = dealsForAVerdict(this.contest!.confidence, this.heading.bots.length, this.#hasWinners);
    const looks = this.options.untilClear ? looksAmong(deals, firstLook) : undefined;
    const contest = { ...this.contest!, looks: looks?.length };
    const total = noTotals();
    for (let [look, from] = [0, 0]; ; look++) {
      const to = looks?.[look] ?? deals;
      const totals = await this.#play({ from, to }, total, onGames);
      const result = weighUp(this.heading, contest, totals, this.isInterrupted);
      // Ctrl-C is no look that was allowed for.
      if (result.interrupted) return looks ? { ...result, isClear: false } : result;
      if (to === deals || result.isClear) return result;
      from = to;
    }
  }

  play(part: Part, onGames?: OnGames): Promise<Totals> {
    return this.#play(this.#dealsOf(part), noTotals(), onGames);
  }

  #dealsOf(part: Part): Batch {
    return dealsOf({ ...this.heading, ...part, games: this.games, contest: this.contest });
  }

  /** Adds some deals to a total. */
  async #play(deals: Batch, total: Totals, onGames: OnGames | undefined): Promise<Totals> {
    const { pool } = this;
    const job = { ...this.job, keepsGames: onGames !== undefined };
    const noticed = new Set<string>();
    const playAll = async (): Promise<void> => {
      const pieces = new Batcher(pool.size).inOrder(deals, (batch) => pool.run(PLAY_BATCH, { job, batch }));
      for await (const played of pieces) {
        addTotals(total, { ...played, warnings: [...this.warnings, ...played.warnings!] });
        for (const warning of played.noticed ?? []) noticed.add(warning);
        await onGames?.(played.results);
        this.options.onProgress?.(total.tallies.get('finished')!.count);
        if (this.isInterrupted) break;
      }
    };
    try {
      await pool.withAbortSignal(this.options.signal, () => unlessInterrupted(playAll()));
      const late = [...noticed, ...pool.warnings];
      return late.length > 0 ? { ...total, warnings: [...(total.warnings ?? []), ...late] } : total;
    } catch (error) {
      throw blameHalt(error, (halt) => gameOfHalt(job, halt));
    }
  }
}
