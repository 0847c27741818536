// The failures of a run. Each is confirmed, saved, shrunk, saved again and described.
import { asHangOrExit, HangOrExit } from '../engine/host.js';
import { type Trace, zonesToKeep } from '../engine/trace.js';
import type { JobOptions, Pool } from '../host/pool.js';
import {
  type Bug,
  bugOf,
  type Counterexample,
  counterexampleOfHalt,
  isAmong,
} from '../properties/counterexample.js';
import { BROKEN_WITH_ANOTHER, doubt, type Evidence } from '../properties/evidence.js';
import type { SavedGame } from '../saved/counterexample-file.js';
import { Folder } from '../saved/folder.js';
import { type Shrinking, STOPS } from '../shrink/stops.js';
import { HANGS, MAX_SECONDS } from '../shrink/tuning.js';
import { now } from '../support/clock.js';
import { UsageError } from '../support/errors.js';
import { describe, type Failure, type Study } from './describe.js';
import type { Confirmed, Shrunk, StudyOrder } from './examine.js';
import { STUDYING, TESTING, Workers } from './jobs.js';
import type { Watchers } from './judge.js';
import { extentOf, planOf, type RunOptions } from './options.js';
import type { Rechecked } from './recheck.js';
import type { Outline, UnfinishedGame } from './result.js';

/** A game with no way out is no failure, so shortening it gets no longer than this. */
const ENDLESS_MS = 10_000;

export class Failures {
  readonly described: Failure[] = [];
  /** How many saved games were replayed. */
  replayed = 0;
  readonly #bugs: Counterexample[] = [];
  readonly #folder: Folder | undefined;
  readonly #effort: number;

  constructor(
    private readonly workers: Workers,
    private readonly outline: Outline,
    private readonly options: RunOptions,
    private readonly evidence: Evidence,
    private readonly warnings: string[],
  ) {
    const { out, siblings = [] } = options;
    const warn = (warning: string): void => void warnings.push(warning);
    this.#folder = out === undefined ? undefined : new Folder(out, outline.game, siblings, warn);
    this.#effort = extentOf(options).shrinkEffort;
  }

  async readSaved(): Promise<Map<string, SavedGame>> {
    return (await this.#folder?.read()) ?? new Map();
  }

  /** Those of a property that is judged last are replayed last too, so that they hide no other failure. */
  async replaySaved(files: ReadonlyMap<string, SavedGame>, isLast: boolean): Promise<void> {
    const { workers, warnings } = this;
    const metAfresh = workers.plan.known;
    const bugs: Counterexample[] = [];
    for (const [file, saved] of files) {
      if (this.options.signal?.aborted) break;
      const property = this.outline.properties.find(({ name }) => name === saved.property);
      if ((property?.surveyTime === 'last') !== isLast) continue;
      workers.enter('replaying saved games');
      const { found, misfit, isSkipped } = await recheckSaved(workers, saved);
      if (misfit) warnings.push(`${file} no longer fits the game: ${misfit}`);
      else if (!isSkipped) this.replayed++;
      else if (!property!.isLeftOut)
        warnings.push(`${file} was not replayed, since ${saved.property} is skipped: ${property!.skipped}`);
      if (!found || isAmong(metAfresh, found)) continue;
      bugs.push(found);
      this.#keep(found, await this.#study(found, true), file, null);
    }
    // Only now, since two files may hold one bug, and each is to be told of.
    this.#know(bugs);
  }

  async add(first: Counterexample, onShorter: (moves: number) => void): Promise<void> {
    const { workers } = this;
    const { signal } = this.options;
    const { isSequel } = first;
    workers.enter('confirming a failure');
    const canReplay = !first.halts && !first.isUntraced && !signal?.aborted;
    const again = canReplay && (await workers.unlessLost(workers.run(STUDYING.confirm, { found: first })));
    const confirmed = again || { found: first };
    const isNew = !isAmong(workers.plan.known, confirmed.found);
    this.#know([first, confirmed.found]);
    if (!isNew) return;
    // Such a game is in a file of its own already.
    if (
      this.outline.properties.some(
        ({ name, surveyTime }) => name === first.property && surveyTime === 'before',
      )
    )
      return void this.described.push(describe(first, await this.#lookAt({ found: first }), null, null));
    if (first.isUntraced) {
      const history = { shrunkFrom: 0, shrinking: STOPS.untraced };
      return void this.described.push(describe(first, { positions: [] }, null, history));
    }

    // On disk at once, in case the run is killed while it shrinks.
    const firstStudy = await this.#study({ ...confirmed.found, isSequel }, false);
    const draft = await this.#save(confirmed.found, firstStudy);
    const { found, matter, shrinking } = await new Shrinker(workers, this.#effort, signal, onShorter).shrink(
      confirmed,
    );
    workers.enter('describing a failure');
    this.#know([found]);
    const isAsItWas = found === confirmed.found;
    const study = isAsItWas ? firstStudy : await this.#study({ ...found, isSequel }, !matter);
    // One game may show two bugs by luck, so both the first and the shortest are asked.
    const isOld = firstStudy.showsEarlierBug && study.showsEarlierBug;
    const file = isAsItWas || isOld ? draft : await this.#save(found, study);
    if (draft && (isOld || (file && file !== draft))) await this.#folder!.discard(draft);
    if (isOld) return this.#doubt(found.property);
    const history = { shrunkFrom: first.trace.steps.length, shrinking };
    this.#keep(found, { ...study, matter: matter ?? study.matter }, file ?? draft, history);
  }

  /** Shortens and saves a game from which no way of playing on has ended. */
  async addEndless(whole: Trace, deadline: number): Promise<UnfinishedGame> {
    const { workers } = this;
    const first = { property: 'termination', message: 'the game did not end', trace: whole };
    workers.enter('shrinking');
    const order = {
      found: first,
      effort: this.#effort,
      deadline: Math.min(deadline, now() + ENDLESS_MS * this.#effort),
    };
    const trace = await workers.unlessLost(
      workers.run(STUDYING.shortenEndless, order, { deadline: deadline + ENDLESS_MS / 10 }),
    );
    const found = { ...first, trace: trace ?? whole };
    const study = await this.#lookAt({ found });
    const { options, deal, moves, seats, file } = describe(
      found,
      study,
      await this.#save(found, study, 0),
      null,
    );
    const reason = `no way of playing on that was tried ever ended from a position ${moves.length === 0 ? 'at the deal' : `after move ${moves.length}`}`;
    doubt(this.evidence, found.property, reason);
    return { options, deal, moves, seats, file };
  }

  /** These bugs are not to be reported again. */
  #know(bugs: readonly Bug[]): void {
    const { plan } = this.workers;
    this.workers.plan = { ...plan, known: [...plan.known, ...bugs.map(bugOf)] };
  }

  #keep(...[found, study, file, history]: Parameters<typeof describe>): void {
    this.#bugs.push(found);
    for (const property of study.alsoBreaks ?? []) this.#doubt(property);
    this.described.push(describe(found, study, file, history));
  }

  #doubt(property: string): void {
    doubt(this.evidence, property, BROKEN_WITH_ANOTHER);
  }

  /** Marking the cards that matter comes under the effort of shrinking. */
  #study(found: Counterexample, wantsMarks: boolean): Promise<Study> {
    const { signal, keepGoing } = this.options;
    const marks = wantsMarks && this.#effort > 0 && !signal?.aborted;
    return this.#lookAt({ found, marks, earlier: keepGoing ? this.#bugs : undefined });
  }

  /** If the work is lost, it makes do with less. */
  async #lookAt(order: StudyOrder): Promise<Study> {
    const study = await this.workers.unlessLost(this.workers.run(STUDYING.study, order));
    return study ?? (order.marks || order.earlier ? this.#lookAt({ found: order.found }) : { positions: [] });
  }

  async #save(
    { property, message, trace, clue }: Counterexample,
    { positions, hasIdsInMoves }: Study,
    loop?: number,
  ): Promise<string | null> {
    const steps = trace.steps.map((step) => (hasIdsInMoves ? step : { ...step, index: undefined }));
    const saved = { game: this.outline.game, property, message, trace: { ...trace, steps }, clue, loop };
    return (await this.#folder?.save({ ...saved, zones: zonesToKeep(trace, positions) })) ?? null;
  }
}

/** Has workers shrink one failure. If one hangs, another goes on from the best game so far. */
class Shrinker {
  #best!: Counterexample;

  constructor(
    private readonly workers: Workers,
    private readonly effort: number,
    private readonly signal: AbortSignal | undefined,
    private readonly onShorter: (moves: number) => void,
  ) {}

  async shrink({ found, watchers }: Confirmed): Promise<Shrunk> {
    this.#best = found;
    if (this.effort === 0) return { found, shrinking: STOPS.off };
    if (found.halts && !this.signal?.aborted) return this.#shrinkHalt(found);
    if (!watchers || this.signal?.aborted) return this.#stopped(STOPS.noReplay);
    return this.#search(watchers, MAX_SECONDS, { retry: false });
  }

  /** Each attempt that hangs costs a wait, so a call is taken for a hang much sooner than usual. */
  async #shrinkHalt(first: Counterexample): Promise<Shrunk> {
    const { workers } = this;
    const { hangSeconds } = workers.pool;
    if (first.trace.steps.length === 0) return this.#stopped(STOPS.shortest);
    // No healthy call takes longer than the whole game does without its last move.
    const started = now();
    await workers.unlessLost(workers.run(STUDYING.study, { found: first }));
    const timeoutSeconds =
      hangSeconds && Math.min(hangSeconds, HANGS.hastySeconds + (2 * (now() - started)) / 1000);
    const inHaste = { retry: false, timeoutSeconds, slowCallsAllowed: 0, keepsJournal: true };
    // Only if it hangs in a member that play itself never calls does it take the watchers to get there.
    const watchers = (await this.#haltOf(first, 'none', inHaste)) ? 'none' : 'all';
    const shrunk = await this.#search(watchers, HANGS.seconds, inHaste);
    if (shrunk.found.trace === first.trace || this.signal?.aborted) return shrunk;
    // It was judged in haste, so it must hang in full, and in the same way, before it is believed.
    if ((await this.#haltOf(shrunk.found, watchers))?.message === first.message) return shrunk;
    this.#best = first;
    return this.#stopped(STOPS.noReplay);
  }

  async #search(watchers: Watchers, seconds: number, options: JobOptions): Promise<Shrunk> {
    const { workers, effort } = this;
    const { halts } = this.#best;
    const deadline = now() + seconds * effort * 1000;
    const ask = async (found: unknown): Promise<void> => this.#keep(found as Counterexample);
    workers.enter('shrinking', undefined, deadline);
    this.#keep(this.#best);
    let attempt = 0;
    for (let hangsInVain = 0; hangsInVain < HANGS.inVain * effort && !this.signal?.aborted; hangsInVain++) {
      const order = { found: this.#best, watchers, effort, attempt, deadline };
      const outcome = await workers.unlessLost(
        workers.run(STUDYING.shrink, order, { ...options, ask }).catch(asHangOrExit),
      );
      if (!(outcome instanceof HangOrExit)) return outcome ?? this.#stopped(STOPS.ownFault);
      if (!halts) workers.pool.restarts.push(outcome);
      const { unit, trace, bot } = outcome.where;
      attempt = Math.max(attempt, Number(unit ?? 0)) + (halts ? 1 : HANGS.attemptsSkipped);
      if (!halts || bot !== undefined || !trace || trace.steps.length >= this.#best.trace.steps.length)
        continue;
      this.#keep({ ...this.#best, trace });
      hangsInVain = -1;
    }
    return this.#stopped(STOPS.hangs);
  }

  async #haltOf(
    found: Counterexample,
    watchers: Watchers,
    options?: JobOptions,
  ): Promise<HangOrExit | undefined> {
    const { workers } = this;
    const outcome = await workers.unlessLost(
      workers.run(STUDYING.confirm, { found, watchers }, options).catch(asHangOrExit),
    );
    return outcome instanceof HangOrExit ? outcome : undefined;
  }

  #keep(found: Counterexample): void {
    this.#best = found;
    this.onShorter(found.trace.steps.length);
  }

  #stopped(shrinking: Shrinking): Shrunk {
    if (this.signal?.aborted) return { found: this.#best, shrinking: STOPS.interrupted };
    return { found: this.#best, shrinking: this.workers.ownFault ? STOPS.ownFault : shrinking };
  }
}

async function recheckSaved(workers: Workers, saved: SavedGame): Promise<Rechecked> {
  const rechecked = await workers.run(TESTING.recheck, saved).catch(asHangOrExit);
  if (!(rechecked instanceof HangOrExit)) return rechecked;
  const found = counterexampleOfHalt(rechecked);
  if (!found) throw rechecked;
  return { trace: found.trace, found };
}

/** Replays a file that was asked for by name, with every property on. It refuses one that cannot show whether it still fails. */
export async function recheckFile(pool: Pool, file: string, saved: SavedGame): Promise<Rechecked & Study> {
  const workers = new Workers(pool, { ...planOf({ seed: 0 }), isTimed: true });
  const { game, properties } = await workers.run(TESTING.outline, undefined);
  // To ask for a file is to ask for its property, even if the definition leaves that out.
  if (properties.some(({ name, isLeftOut }) => name === saved.property && isLeftOut))
    workers.plan = { ...workers.plan, require: [saved.property] };
  if (saved.game !== game) throw new UsageError(`${file} is a game of ${saved.game}, not of ${game}`);
  const rechecked = await recheckSaved(workers, saved);
  const { misfit, isSkipped, found, trace } = rechecked;
  if (misfit)
    throw new UsageError(
      `${file} no longer fits the game: ${misfit}; if that is as it should be, delete the file`,
    );
  if (isSkipped) {
    const { skipped } = properties.find(({ name }) => name === saved.property)!;
    throw new UsageError(`${file} cannot be replayed, since ${saved.property} is skipped: ${skipped}`);
  }
  return { ...rechecked, ...(await workers.run(STUDYING.study, { found: found ?? { ...saved, trace } })) };
}
