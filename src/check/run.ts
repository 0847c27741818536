// The course of a check: replay what was saved, explore, and survey. Each failure on the way is shrunk at once.
import { asHangOrExit, HangOrExit } from '../engine/host.js';
import { BROOD } from '../explore/archive.js';
import { type Pool, unlessInterrupted } from '../host/pool.js';
import {
  type Counterexample,
  counterexampleOfHalt,
  isAmong,
  NO_CRASH,
  NO_HANG,
} from '../properties/counterexample.js';
import { addEvidence, BROKEN_WITH_ANOTHER, doubt, noEvidence } from '../properties/evidence.js';
import { type Batch, Batcher } from '../support/batches.js';
import { now } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import { sum } from '../support/lists.js';
import { Budget } from './budget.js';
import { Failures } from './failures.js';
import { type Explored, Generations, nothingExplored } from './generations.js';
import { STUDYING, TESTING, Workers } from './jobs.js';
import { type Extent, extentOf, planOf, type RunOptions } from './options.js';
import { type CheckResult, type Outline, OwnFault, type PropertyOutline, resultOf } from './result.js';

/** Each game that hangs or ends its process costs a full wait, so a run that keeps going gives up after so many. */
const MAX_HANGS = 4;
/** Sound games for each that a known failure has damaged. */
const HARDLY_ANY = 0.1;
/** The early surveys come after so many games, or as soon as so many have not ended. */
const EARLY = { games: 100, unfinished: 4 };
/** Of a run that goes by the clock, the early surveys may take this share of what is left, and the last this share of all. */
const SURVEY_SHARES = { early: 0.5, last: 0.1 };
/** A survey keeps to its deadline between games. If one game runs on, it is interrupted this much later. */
const GRACE_MS = 300;
/** A batch carries its generation's records and ration, so it should be long. A progress bar wants it short. */
const BATCH_MS = 250;

const NOT_LEARNT =
  "the engine's way of shuffling was not recognised within this run's budget, so the cards that it deals were never exchanged; run for longer, or shuffle with chance.shuffle";

export function runCheck(pool: Pool, options: RunOptions): Promise<CheckResult> {
  return pool.withAbortSignal(options.signal, async () => {
    const isTimed = pool.hangSeconds !== undefined;
    const plan = { ...planOf(options), isTimed, keepsStats: options.onCosts !== undefined };
    const workers = new Workers(pool, plan, options.onPhase);
    const extent = extentOf(options);
    const outline = await workers.run(TESTING.outline, undefined);
    return new Run(workers, options, extent, outline).check();
  });
}

class Run {
  readonly #warnings: string[];
  readonly #evidence = noEvidence();
  readonly #failures: Failures;
  readonly #budget: Budget;
  readonly #batcher: Batcher;
  /** The properties that run. */
  readonly #properties: readonly PropertyOutline[];
  #generations: Generations;
  #hangs = 0;

  constructor(
    private readonly workers: Workers,
    private readonly options: RunOptions,
    private readonly extent: Extent,
    private readonly outline: Outline,
  ) {
    const games = options.batch ?? { from: 0, to: extent.runs };
    this.#warnings = [...outline.warnings];
    this.#properties = outline.properties.filter(({ skipped }) => !skipped);
    this.#failures = new Failures(workers, outline, options, this.#evidence, this.#warnings);
    this.#budget = new Budget(options.time === undefined ? games.to - games.from : undefined);
    this.#generations = new Generations(workers.plan.seed, games, this.#budget, this.#evidence);
    this.#batcher = new Batcher(workers.pool.size, BATCH_MS, { size: BROOD, from: games.from });
  }

  async check(): Promise<CheckResult> {
    const { workers, options, outline } = this;
    await workers.unlessOwnFault(unlessInterrupted(this.#doPhases()));
    const { total } = this.#generations;
    const unfinishedGame =
      this.#goesOn && total.endless
        ? await this.#failures.addEndless(total.endless, this.extent.deadline)
        : null;
    if (this.#hangs === MAX_HANGS)
      this.#warnings.push(`exploring stopped after ${MAX_HANGS} games that never came back`);
    this.#warnings.push(...workers.pool.warnings);
    for (const { death, message, where } of workers.pool.restarts)
      if (where.bot === undefined)
        doubt(
          this.#evidence,
          death ? NO_CRASH : NO_HANG,
          `${message}, though no one game was found to be the cause`,
        );
    for (const found of total.sequels)
      if (!isAmong(workers.plan.known, found)) doubt(this.#evidence, found.property, BROKEN_WITH_ANOTHER);
    options.onCosts?.(workers.costs);
    const result = resultOf(outline, total, !this.#isStopped, {
      seed: workers.plan.seed,
      failures: this.#failures.described,
      replayed: this.#failures.replayed,
      unfinishedGame,
      warnings: this.#warnings,
      interrupted: options.signal?.aborted ?? false,
    });
    if (workers.ownFault) throw new OwnFault(workers.ownFault, result);
    return result;
  }

  async #doPhases(): Promise<void> {
    const { workers } = this;
    const { deadline, seconds } = this.extent;
    // Read first, or a failure that preparing saves would be taken for an old one.
    const saved = await this.#failures.readSaved();
    await this.#unlessHalted('starting', () => workers.run(TESTING.prepare, undefined));
    await this.#survey('before', Infinity);
    await this.#failures.replaySaved(saved, false);

    const hasLastSurvey =
      seconds !== undefined && this.#properties.some(({ surveyTime }) => surveyTime === 'last');
    const end = deadline - (hasLastSurvey ? seconds * 1000 * SURVEY_SHARES.last : 0);
    await this.#exploreFirstGame(end);
    await this.#explore(end, ({ games, unfinished }) => games < EARLY.games && unfinished < EARLY.unfinished);
    await this.#survey('early', now() + Math.max(0, end - now()) * SURVEY_SHARES.early);
    await this.#explore(end, () => true);
    if (this.#goesOn) await this.#failures.replaySaved(saved, true);
    await this.#survey('last', deadline);

    for (const { name, usesShuffles, surveyTime } of this.#properties)
      if (usesShuffles && !surveyTime && !this.#budget.hasLearntTheDeal)
        doubt(this.#evidence, name, NOT_LEARNT);
    if (this.options.signal?.aborted || this.#hangs > 0) return;
    workers.enter('looking at the deal');
    const advice = await workers.unlessLost(
      workers.run(TESTING.advise, undefined, { deadline: deadline + GRACE_MS }),
    );
    this.#warnings.push(...(advice ?? []));
  }

  /** Whether a failure, or a fault of our own, has ended the run. */
  get #isStopped(): boolean {
    return (
      (this.#failures.described.length > 0 && !this.options.keepGoing) || this.workers.ownFault !== undefined
    );
  }

  get #goesOn(): boolean {
    return !this.#isStopped && !this.options.signal?.aborted && this.#hangs < MAX_HANGS;
  }

  /** It is not inspected, and nothing is learnt before it, so that a slow engine shows its easy bugs at once. */
  async #exploreFirstGame(deadline: number): Promise<void> {
    const { run } = this.#generations;
    this.#generations.begin(false);
    await this.#playGeneration(Math.max(deadline, now() + GRACE_MS));
    // A run of one game has no other to inspect.
    if (run.to === run.from + 1 && this.#goesOn && this.#hangs === 0)
      this.#generations = new Generations(this.workers.plan.seed, run, this.#budget, this.#evidence);
  }

  async #explore(deadline: number, isWanted: (total: Explored) => boolean): Promise<void> {
    const generations = this.#generations;
    while (
      this.#goesOn &&
      generations.next < generations.run.to &&
      now() < deadline &&
      isWanted(generations.total)
    ) {
      await this.#learn(deadline);
      generations.begin(true);
      await this.#playGeneration(deadline);
      if (generations.total.games >= EARLY.games || generations.next === generations.run.to)
        await this.#reportSequels();
    }
  }

  /**
   * A failure that comes only after a known one may just follow from it. If it is a bug of its own, sound games will show
   * it too. So it is reported only if the known one leaves hardly any sound game that gets as far.
   */
  async #reportSequels(): Promise<void> {
    const { sequels, soundLengths, damaged } = this.#generations.total;
    for (const found of sequels) {
      const asFar = [...soundLengths].filter(([moves]) => moves >= found.trace.steps.length);
      if (this.#goesOn && sum(asFar.map(([, games]) => games)) <= damaged * HARDLY_ANY)
        await this.#report({ ...found, isSequel: true });
    }
  }

  async #learn(deadline: number): Promise<void> {
    const isNeeded = this.#properties.some(({ usesShuffles }) => usesShuffles);
    const lesson = isNeeded && this.#budget.nextLesson(this.#generations.total.games);
    if (!lesson) return;
    const learnt = await this.#unlessHalted('learning the shuffle', () =>
      unlessInterrupted(this.workers.run(STUDYING.learn, lesson, { deadline })),
    );
    this.#budget.noteLesson(learnt ?? lesson);
  }

  /** After each failure, it goes on from the next game. */
  async #playGeneration(deadline: number): Promise<void> {
    const { workers } = this;
    const generations = this.#generations;
    const play = (batch: Batch): Promise<Explored> =>
      workers.run(TESTING.explore, generations.assignment(batch), { deadline });
    while (this.#goesOn && generations.next < generations.rest.to && now() < deadline) {
      this.#tellProgress();
      let found: Counterexample | undefined;
      try {
        for await (const explored of this.#batcher.inOrder(generations.rest, play)) {
          this.#add(explored);
          // A game that the clock cuts off counts as far as it went, since a run may have no other.
          if (explored.movesInHand !== undefined && !this.options.signal?.aborted && now() >= deadline)
            this.#add({ ...nothingExplored(), games: 1, moves: explored.movesInHand });
          found = explored.found;
          if (found || explored.isInterrupted || !this.#goesOn) break;
        }
      } catch (error) {
        const halt = asHangOrExit(error);
        const { unit, bot, trace } = halt.where;
        workers.pool.interrupt();
        // The games of its batch that came before it were lost with it.
        const before = await play({ from: generations.next, to: Number(unit ?? generations.next) });
        this.#add(before);
        found = before.found ?? this.#blame(halt);
        // A game whose bot has been left out is played again without it.
        if (!before.found && bot === undefined)
          this.#add({ ...nothingExplored(), games: 1, cutShort: 1, moves: trace?.steps.length ?? 0 });
      }
      workers.pool.interrupt();
      await this.#report(found);
    }
  }

  #add(explored: Explored): void {
    this.#generations.add(explored);
    this.workers.tellUser(() => this.options.onProgress?.(this.#generations.total.games));
    this.#tellProgress();
  }

  #tellProgress(): void {
    const { run, total } = this.#generations;
    this.workers.enter('exploring', total.games / (run.to - run.from));
  }

  /** A survey that meets a failure of one game is begun again, past that failure. */
  async #survey(when: PropertyOutline['surveyTime'], deadline: number): Promise<void> {
    const { workers } = this;
    const { games, ended, shuffling } = this.#generations.total;
    const ask = async (done: unknown): Promise<void> => workers.enter(workers.phase, done as number);
    for (const { name: property } of this.#properties.filter(({ surveyTime }) => surveyTime === when)) {
      const order = {
        property,
        runs: when === 'last' ? games : this.extent.runs,
        deadline,
        ended: [...ended.values()],
        shuffling: [...shuffling.values()],
        learning: when === 'before' ? undefined : this.#budget.learningLimits(games),
      };
      for (let isDone = false; !isDone;) {
        const { evidence = noEvidence(), found } =
          (await this.#unlessHalted(`testing ${property}`, () =>
            workers.run(TESTING.survey, order, { ask, deadline: Math.max(deadline, now()) + GRACE_MS }),
          )) ?? {};
        addEvidence(this.#evidence, evidence);
        isDone = !(await this.#report(found)) || when === 'last' || found!.trace.steps.length === 0;
      }
    }
  }

  /** Undefined if the run is over, or if the work hung or ended its process, which is then reported. */
  async #unlessHalted<T>(phase: string, work: () => Promise<T>): Promise<T | undefined> {
    if (!this.#goesOn) return undefined;
    this.workers.enter(phase);
    const done = await work().catch(asHangOrExit);
    if (!(done instanceof HangOrExit)) return done;
    await this.#report(this.#blame(done));
    return undefined;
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
    const isLeftOut = outline.properties.some((each) => each.name === found.property && each.isLeftOut);
    return isLeftOut ? undefined : found;
  }

  /** Says whether there was a new bug to report. */
  async #report(found: Counterexample | undefined): Promise<boolean> {
    const { workers, options } = this;
    if (!found || isAmong(workers.plan.known, found)) return false;
    options.onFound?.(found, workers.plan.seed);
    await this.#failures.add(found, (moves) =>
      workers.tellUser(() => options.onProgress?.(this.#generations.total.games, moves)),
    );
    return true;
  }
}
