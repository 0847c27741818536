import { type Pool, type Task, unlessInterrupted } from '../core/pool.js';
import { HangOrExit } from '../core/supervisor.js';
import { type Batch, Batcher } from '../support/batches.js';
import { now } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import { FailureLog, savedGameOf } from './failure-log.js';
import { bugOf, type Counterexample } from './counterexample.js';
import { addEvidence } from './evidence.js';
import { addExplored, EXPLORE, type Explored, nothingExplored } from './explore.js';
import { Generations } from './generations.js';
import { barOf, COMB } from './longest.js';
import { OUTLINE, type Outline } from './outline.js';
import { type Budget, budgetOf, type CheckOptions, type Plan, planOf } from './plan.js';
import { counterexampleOfHalt } from './properties/calls.js';
import type { CheckResult, UnfinishedGame } from './result.js';
import type { SavedGame } from './saved/file.js';
import { Folder } from './saved/folder.js';
import { recheck } from './saved/recheck.js';
import { PREPARE, SURVEY, type Surveyed } from './survey.js';
import { verdictsOf } from './verdicts.js';

/** Each costs a full wait, so a run that keeps going gives up after so many. */
const MAX_HALTS = 4;
/** Of a run's time, the surveys may take these shares: before exploring, and on top afterwards. */
const SURVEY_SHARES = { first: 0.5, last: 0.1 };

/** A check's options, with those that are not the library's users' to give. */
export interface RunOptions extends Omit<CheckOptions<object>, 'against'> {
  /** Told of a failure as it is found, before it is shrunk. */
  readonly onFound?: (found: Counterexample, seed: number) => void;
  /** Plays just these of the run's games. */
  readonly batch?: Batch;
  /** The other games of the same command, whose files may lie in the same folder. */
  readonly siblings?: readonly string[];
}

/** Replays what was saved, surveys, and explores. Only the pool's workers ever call the engine. */
export function runCheck(pool: Pool, options: RunOptions): Promise<CheckResult> {
  return pool.heeding(options.signal, async () => {
    const plan = planOf(options);
    budgetOf(options);
    const outline = await pool.runOnce(OUTLINE, { plan }, undefined);
    return new Run(pool, options, plan, outline).check();
  });
}

class Run {
  readonly #budget: Budget;
  readonly #warnings: string[];
  readonly #folder: Folder | undefined;
  readonly #failureLog: FailureLog;
  readonly #explored = nothingExplored();
  readonly #excludedBots: string[] = [];
  #replayed = 0;
  #halts = 0;

  constructor(
    private readonly pool: Pool,
    private readonly options: RunOptions,
    private readonly firstPlan: Plan,
    private readonly outline: Outline,
  ) {
    const { out, siblings = [] } = options;
    this.#budget = budgetOf(options);
    this.#warnings = [...outline.warnings];
    this.#folder =
      out === undefined
        ? undefined
        : new Folder(out, outline.game, siblings, (warning) => this.#warnings.push(warning));
    this.#failureLog = new FailureLog(pool, outline, this.#folder);
  }

  get #plan(): Plan {
    return { ...this.firstPlan, excludedBots: [...this.#excludedBots], known: this.#failureLog.known };
  }

  /** Whether a failure has ended the run. */
  get #isStopped(): boolean {
    return this.#failureLog.failures.length > 0 && !this.options.keepGoing;
  }

  get #goesOn(): boolean {
    return !this.#isStopped && !this.options.signal?.aborted && this.#halts < MAX_HALTS;
  }

  async check(): Promise<CheckResult> {
    await unlessInterrupted(this.#doStages());
    return this.#result(this.#goesOn ? await this.#unfinishedGame() : null);
  }

  async #doStages(): Promise<void> {
    // Read first, or a failure that preparing saves would be taken for an old one.
    const saved = (await this.#folder?.read()) ?? [];
    await this.#survey(PREPARE, {});
    await this.#replaySaved(saved);
    await this.#surveyAll('first');
    await this.#explore();
    for (const [rank, trace] of this.#explored.longest.entries())
      await this.#survey(COMB, { trace, rank, runs: this.#explored.games });
    await this.#surveyAll('last');
  }

  async #replaySaved(files: Iterable<readonly [string, SavedGame]>): Promise<void> {
    const { signal } = this.options;
    for (const [file, saved] of files) {
      if (signal?.aborted) return;
      const { found, misfit, isSkipped } = await recheck(this.pool, this.firstPlan, saved);
      const property = this.outline.properties.find(({ name }) => name === saved.property);
      if (misfit) this.#warnings.push(`${file} no longer fits the game: ${misfit}`);
      else if (!isSkipped) this.#replayed++;
      else if (!property!.isLeftOut)
        this.#warnings.push(
          `${file} was not replayed, since ${saved.property} is skipped: ${property!.skipped}`,
        );
      if (found) await this.#failureLog.addSaved(this.firstPlan, found, file, signal);
    }
  }

  async #surveyAll(when: keyof typeof SURVEY_SHARES): Promise<void> {
    const { time = Infinity } = this.options;
    const runs = when === 'first' ? this.#budget.runs : this.#explored.games;
    for (const { name, surveys, skipped } of this.outline.properties) {
      if (surveys === when && !skipped)
        await this.#survey(SURVEY, {
          property: name,
          runs,
          deadline: now() + time * 1000 * SURVEY_SHARES[when],
        });
    }
  }

  /** A survey that meets a failure of one game is begun again, past that failure. */
  async #survey<Input>(task: Task<Input & { plan: Plan }, Surveyed>, input: Input): Promise<void> {
    while (this.#goesOn) {
      const surveyed = await this.pool
        .run(task, { ...input, plan: this.#plan })
        .catch((error: unknown) => this.#asHalt(error));
      const found = surveyed instanceof HangOrExit ? this.#blame(surveyed) : surveyed.found;
      if (!(surveyed instanceof HangOrExit)) addEvidence(this.#explored.evidence, surveyed.evidence);
      if (!found || this.#failureLog.known.includes(bugOf(found))) return;
      if (!this.options.keepGoing && this.#explored.games === 0)
        Object.assign(this.#explored, { games: 1, moves: found.trace.steps.length });
      await this.#report(found);
      if (found.halts || found.trace.steps.length === 0) return;
    }
  }

  async #explore(): Promise<void> {
    const { runs, deadline } = this.#budget;
    const { from: first, to } = this.options.batch ?? { from: 0, to: runs };
    const batcher = new Batcher(this.pool.size);
    const generations = new Generations(this.firstPlan.seed, { from: first, to });
    let next = first;
    const add = (explored: Explored): void => {
      addExplored(this.#explored, explored);
      generations.add(explored.claims);
      next += explored.games;
      this.options.onProgress?.(this.#explored.games);
    };
    const hasMore = (): boolean => this.#goesOn && next < to && (next === first || now() < deadline);
    while (hasMore()) {
      const plan = this.#plan;
      const play = (batch: Batch): Promise<Explored> =>
        this.pool.run(EXPLORE, {
          plan,
          batch,
          deadline,
          first,
          seeksLoop: !this.#explored.endless?.loop,
          longEnough: barOf(this.#explored.longest),
          ...generations.guide(batch),
        });
      let found: Counterexample | undefined;
      try {
        for await (const explored of batcher.inOrder(generations.restFrom(next), play)) {
          found = explored.found;
          add(explored);
          if (found || !hasMore()) break;
        }
      } catch (error) {
        const halt = this.#asHalt(error);
        this.pool.interrupt();
        const before = await play({ from: next, to: Number(halt.where.unit ?? next) });
        add(before);
        found = before.found ?? this.#blame(halt);
        // A game whose bot was benched is played again without it.
        if (!before.found && halt.where.bot === undefined)
          add({
            ...nothingExplored(),
            games: 1,
            cutShort: 1,
            moves: halt.where.trace?.steps.length ?? 0,
          });
      }
      this.pool.interrupt();
      if (found && !this.#failureLog.known.includes(bugOf(found))) await this.#report(found);
    }
    if (this.#halts === MAX_HALTS)
      this.#warnings.push(`exploring stopped after ${MAX_HALTS} games that never came back`);
  }

  #asHalt(error: unknown): HangOrExit {
    if (error instanceof HangOrExit) return error;
    throw error;
  }

  /** It is the engine that is on trial, so a bot that halts is only benched. */
  #blame(halt: HangOrExit): Counterexample | undefined {
    const { bot } = halt.where;
    if (bot !== undefined) {
      this.#excludedBots.push(bot);
      this.#warnings.push(`${halt.message}, so it was left out of exploring`);
      return undefined;
    }
    this.#halts++;
    const found = counterexampleOfHalt(halt);
    if (!found) throw new UsageError(`${halt.message}, outside any game`);
    return this.outline.properties.some(({ name, isLeftOut }) => name === found.property && isLeftOut)
      ? undefined
      : found;
  }

  #report(found: Counterexample): Promise<void> {
    const { signal, onProgress, onFound } = this.options;
    onFound?.(found, this.firstPlan.seed);
    return this.#failureLog.add(found, {
      pool: this.pool,
      plan: this.#plan,
      values: this.outline.values,
      effort: this.#budget.shrinkEffort,
      signal,
      onShorter: (moves) => onProgress?.(this.#explored.games, moves),
    });
  }

  async #unfinishedGame(): Promise<UnfinishedGame | null> {
    const { endless } = this.#explored;
    if (!endless) return null;
    const { trace, seats, loop = 0 } = endless;
    const game = { property: 'termination', message: 'the game did not end', trace };
    const file =
      this.#folder &&
      (await this.#folder.save({
        ...(await savedGameOf(this.pool, this.#plan, this.outline.game, game)),
        loop,
      }));
    return {
      options: trace.options,
      moves: trace.steps.map(({ move }) => move),
      seats: seats.slice(0, trace.steps.length),
      loop,
      file: file ?? null,
    };
  }

  #result(unfinishedGame: UnfinishedGame | null): CheckResult {
    const { games, moves, unfinished, evidence } = this.#explored;
    const { failures } = this.#failureLog;
    const isWhole = !this.#isStopped;
    const verdicts = verdictsOf(this.outline.properties, this.#explored, failures, isWhole);
    const situations = this.outline.situations.map(
      (name) => [name, this.#explored.situations.get(name) ?? 0] as const,
    );
    const unreached = situations.filter(([, reached]) => isWhole && games > 0 && reached === 0);
    const isStill = isWhole && failures.length === 0 && games > 0 && moves === 0;
    return {
      game: this.outline.game,
      ok:
        failures.length === 0 && ![...verdicts.skipped, ...verdicts.partial].some(({ required }) => required),
      seed: this.firstPlan.seed,
      games,
      moves,
      unfinished,
      unfinishedGame,
      ...verdicts,
      failures,
      situations: Object.fromEntries(situations),
      replayed: this.#replayed,
      warnings: [
        ...this.#warnings,
        ...(isStill
          ? [`no move was made: every game was over at the deal; does isOver give true or false?`]
          : []),
        ...evidence.warnings.values(),
        ...unreached.map(([name]) => `the situation '${name}' was never reached`),
      ],
      interrupted: this.options.signal?.aborted ?? false,
    };
  }
}
