import { type Pool, unlessInterrupted } from '../core/pool.js';
import type { Costs } from '../core/stats.js';
import { asHangOrExit, HangOrExit } from '../core/supervisor.js';
import { type Batch, Batcher } from '../support/batches.js';
import { now } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import { type Counterexample, counterexampleOfHalt, isAmong } from './counterexample.js';
import { addEvidence } from './evidence.js';
import { addExplored, type Explored, nothingExplored } from './explored.js';
import { FailureLog } from './failure-log.js';
import { Generations } from './generations.js';
import type { Outline } from './outline.js';
import { OwnFault } from './own-fault.js';
import { type Budget, budgetOf, type CheckOptions, planOf } from './plan.js';
import { type CheckResult, resultOf } from './result.js';
import type { Surveyed } from './survey.js';
import { LEARNING, MAX_HANGS, RECHECK_LONGEST, SURVEY_SHARES } from './tuning.js';
import { type Phase, Workers } from './workers.js';

/** A check's options, with those that are not the library's users' to give. */
export interface RunOptions extends Omit<CheckOptions<object>, 'against'> {
  /** Told of a failure as it is found, before it is shrunk. */
  readonly onFound?: (found: Counterexample, seed: number) => void;
  readonly onPhase?: (phase: Phase) => void;
  /** Has the engine's calls counted, and is told of them at the end. */
  readonly onCosts?: (costs: Costs) => void;
  /** Plays just these of the run's games. */
  readonly batch?: Batch;
  /** The other games of the same command, whose files may lie in the same folder. */
  readonly siblings?: readonly string[];
}

/** Replays what was saved, explores, and surveys. Only the pool's workers ever call the engine. */
export function runCheck(pool: Pool, options: RunOptions): Promise<CheckResult> {
  return pool.heeding(options.signal, async () => {
    const plan = {
      ...planOf(options),
      isTimed: pool.hangSeconds !== undefined,
      keepsStats: options.onCosts !== undefined,
    };
    const workers = new Workers(pool, plan, options.onPhase);
    const budget = budgetOf(options);
    const outline = await workers.run('outline', undefined, { seconds: undefined });
    return new Run(workers, options, budget, outline).check();
  });
}

class Run {
  readonly #warnings: string[];
  readonly #failureLog: FailureLog;
  readonly #explored = nothingExplored();
  readonly #games: Batch;
  readonly #generations: Generations;
  readonly #batcher: Batcher;
  #hangs = 0;

  constructor(
    private readonly workers: Workers,
    private readonly options: RunOptions,
    private readonly budget: Budget,
    private readonly outline: Outline,
  ) {
    this.#warnings = [...outline.warnings];
    this.#failureLog = new FailureLog(workers, outline, options, this.#explored.evidence, (warning) =>
      this.#warnings.push(warning),
    );
    this.#games = options.batch ?? { from: 0, to: budget.runs };
    this.#generations = new Generations(workers.plan.seed, this.#games);
    this.#batcher = new Batcher(workers.pool.size);
  }

  /** Whether a failure, or a fault of our own, has ended the run. */
  get #isStopped(): boolean {
    return (
      (this.#failureLog.failures.length > 0 && !this.options.keepGoing) || this.workers.ownFault !== undefined
    );
  }

  get #goesOn(): boolean {
    return !this.#isStopped && !this.options.signal?.aborted && this.#hangs < MAX_HANGS;
  }

  async check(): Promise<CheckResult> {
    const { workers, options, outline } = this;
    await workers.unlessOwnFault(unlessInterrupted(this.#doPhases()));
    const { endless } = this.#explored;
    const unfinishedGame = this.#goesOn && endless ? await this.#failureLog.saveUnfinished(endless) : null;
    if (this.#hangs === MAX_HANGS)
      this.#warnings.push(`exploring stopped after ${MAX_HANGS} games that never came back`);
    this.#warnings.push(...workers.pool.warnings);
    options.onCosts?.(workers.costs);
    const { failures, replayed } = this.#failureLog;
    const { seed } = workers.plan;
    const interrupted = options.signal?.aborted ?? false;
    const facts = { seed, failures, replayed, unfinishedGame, warnings: this.#warnings, interrupted };
    const result = resultOf(outline, this.#explored, !this.#isStopped, facts);
    if (workers.ownFault) throw new OwnFault(workers.ownFault, result);
    return result;
  }

  /** Plain games come first, and nothing that is dear comes before them. */
  async #doPhases(): Promise<void> {
    const { workers } = this;
    const explored = this.#explored;
    const { from, to } = this.#games;
    // Read first, or a failure that preparing saves would be taken for an old one.
    const saved = await this.#failureLog.readSaved();
    await this.#survey('starting', () => workers.run('prepare', undefined));
    await this.#surveyAll('before', this.budget.runs);
    await this.#failureLog.replaySaved(saved);
    await this.#explore(Math.min(to, from + LEARNING.plainGames));
    await this.#surveyAll('first', this.budget.runs);
    for (const [index, trace] of explored.plain.entries()) {
      const input = { trace, index, deadline: this.budget.deadline };
      await this.#survey('replaying the first games', () => workers.run('auditGame', input));
    }
    await this.#explore(to);
    for (const [rank, longest] of explored.longest.entries()) {
      const input = { trace: longest, rank, runs: explored.games };
      await this.#survey('rechecking the longest games', () => workers.run('recheckLongGame', input));
    }
    await this.#surveyAll('last', explored.games);
    if (this.options.signal?.aborted || this.#hangs > 0) return;
    workers.enter('looking at the deal');
    const advice = await workers.unlessLost(workers.run('advise', undefined));
    this.#warnings.push(...(advice ?? []));
  }

  async #surveyAll(when: keyof typeof SURVEY_SHARES, runs: number): Promise<void> {
    const { workers, options } = this;
    const hasEnded = this.#explored.longest.length > 0;
    for (const { name: property, surveys, skipped } of this.outline.properties) {
      if (surveys !== when || skipped) continue;
      const deadline = now() + (options.time ?? Infinity) * 1000 * SURVEY_SHARES[when];
      const ask = async (done: unknown): Promise<void> => workers.enter(workers.phase, done as number);
      await this.#survey(`testing ${property}`, () =>
        workers.run('survey', { property, runs, deadline, hasEnded }, { ask }),
      );
    }
  }

  /** A survey that meets a failure of one game is begun again, past that failure. */
  async #survey(phase: string, run: () => Promise<Surveyed>): Promise<void> {
    while (this.#goesOn) {
      this.workers.enter(phase);
      const surveyed = await run().catch(asHangOrExit);
      const found = surveyed instanceof HangOrExit ? this.#blame(surveyed) : surveyed.found;
      if (!(surveyed instanceof HangOrExit)) addEvidence(this.#explored.evidence, surveyed.evidence);
      if (!(await this.#report(found)) || found!.halts || found!.trace.steps.length === 0) return;
    }
  }

  /** Plays on up to game `to`. */
  async #explore(to: number): Promise<void> {
    const { workers, options } = this;
    const { deadline } = this.budget;
    const { from: first, to: end } = this.#games;
    const total = this.#explored;
    const next = (): number => first + total.games;
    const hasMore = (): boolean => this.#goesOn && next() < to && (total.games === 0 || now() < deadline);
    const play = (batch: Batch): Promise<Explored> =>
      workers.run('explore', {
        batch,
        deadline,
        run: this.#games,
        seeksLoop: !total.endless?.loop,
        longEnough: (total.longest[RECHECK_LONGEST.games - 1]?.steps.length ?? -1) + 1,
        ...this.#generations.guide(batch),
      });
    const add = (explored: Explored): void => {
      addExplored(total, explored);
      this.#generations.add(explored.claims);
      workers.tellUser(() => options.onProgress?.(total.games));
      workers.enter('exploring', total.games / (end - first));
    };
    while (hasMore()) {
      workers.enter('exploring', total.games / (end - first));
      const rest = this.#generations.restFrom(next());
      let found: Counterexample | undefined;
      try {
        for await (const explored of this.#batcher.inOrder({ ...rest, to: Math.min(rest.to, to) }, play)) {
          found = explored.found;
          add(explored);
          if (found || !hasMore()) break;
        }
      } catch (error) {
        const halt = asHangOrExit(error);
        const { unit, bot, trace } = halt.where;
        workers.pool.interrupt();
        const before = await play({ from: next(), to: Number(unit ?? next()) });
        add(before);
        found = before.found ?? this.#blame(halt);
        // A game whose bot has been left out is played again without it.
        if (!before.found && bot === undefined)
          add({ ...nothingExplored(), games: 1, cutShort: 1, moves: trace?.steps.length ?? 0 });
      }
      workers.pool.interrupt();
      await this.#report(found);
    }
  }

  /** It is the engine that is on trial, so a bot that hangs is only left out. */
  #blame(halt: HangOrExit): Counterexample | undefined {
    const { workers, outline } = this;
    const { bot } = halt.where;
    if (bot !== undefined) {
      workers.plan = { ...workers.plan, excludedBots: [...workers.plan.excludedBots, bot] };
      this.#warnings.push(`${halt.message}, so it was left out of exploring`);
      return undefined;
    }
    this.#hangs++;
    const found = counterexampleOfHalt(halt);
    if (!found) throw new UsageError(`${halt.message}, outside any game`);
    return outline.properties.some(({ name, isLeftOut }) => name === found.property && isLeftOut)
      ? undefined
      : found;
  }

  /** Says whether there was a new bug to report. */
  async #report(found: Counterexample | undefined): Promise<boolean> {
    const { workers, options } = this;
    if (!found || isAmong(workers.plan.known, found)) return false;
    options.onFound?.(found, workers.plan.seed);
    await this.#failureLog.add(found, (moves) =>
      workers.tellUser(() => options.onProgress?.(this.#explored.games, moves)),
    );
    return true;
  }
}
