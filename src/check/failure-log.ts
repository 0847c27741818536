import { zonesToKeep } from '../core/log.js';
import { STOPS } from '../shrink/stops.js';
import { type Bug, bugOf, type Counterexample, isAmong } from './counterexample.js';
import type { Endless } from './endless.js';
import { doubt, type Evidence } from './evidence.js';
import { describe, type Failure } from './failure.js';
import type { Outline } from './outline.js';
import { budgetOf } from './plan.js';
import type { UnfinishedGame } from './result.js';
import type { RunOptions } from './runner.js';
import type { SavedGame } from './saved/file.js';
import { Folder } from './saved/folder.js';
import { recheckSaved } from './saved/recheck-file.js';
import { shrinkFailure } from './shrink-failure.js';
import type { Study } from './study.js';
import type { Workers } from './workers.js';

/** The failures of a run. Each is confirmed, saved, shrunk, saved again and described. */
export class FailureLog {
  readonly failures: Failure[] = [];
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
    private readonly warn: (warning: string) => void,
  ) {
    const { out, siblings = [] } = options;
    this.#folder = out === undefined ? undefined : new Folder(out, outline.game, siblings, warn);
    this.#effort = budgetOf(options).shrinkEffort;
  }

  async readSaved(): Promise<Map<string, SavedGame>> {
    return (await this.#folder?.read()) ?? new Map();
  }

  async replaySaved(files: ReadonlyMap<string, SavedGame>): Promise<void> {
    const { workers } = this;
    const metAfresh = workers.plan.known;
    const bugs: Counterexample[] = [];
    for (const [file, saved] of files) {
      if (this.options.signal?.aborted) break;
      workers.enter('replaying saved games');
      const { found, misfit, isSkipped } = await recheckSaved(workers, saved);
      const property = this.outline.properties.find(({ name }) => name === saved.property);
      if (misfit) this.warn(`${file} no longer fits the game: ${misfit}`);
      else if (!isSkipped) this.replayed++;
      else if (!property!.isLeftOut)
        this.warn(`${file} was not replayed, since ${saved.property} is skipped: ${property!.skipped}`);
      if (!found || isAmong(metAfresh, found)) continue;
      bugs.push(found);
      await this.#keep(found);
      this.failures.push(describe(found, await this.#study(found, true), file, null));
    }
    // Only now, since two files may hold one bug, and each is to be told of.
    this.#know(bugs);
  }

  async add(first: Counterexample, onShorter: (moves: number) => void): Promise<void> {
    const { workers } = this;
    const { signal } = this.options;
    workers.enter('confirming a failure');
    const confirming =
      first.halts || first.isUntraced || signal?.aborted ? undefined : workers.run('confirm', first);
    const confirmed = (confirming && (await workers.unlessLost(confirming))) ?? { found: first };
    const isNew = !isAmong(workers.plan.known, confirmed.found);
    this.#know([first, confirmed.found]);
    if (!isNew) return;
    // Such a game is in a file of its own already.
    if (this.outline.properties.some(({ name, surveys }) => name === first.property && surveys === 'before'))
      return void this.failures.push(describe(first, await this.#study(first, false), null, null));
    if (first.isUntraced) {
      const history = { shrunkFrom: 0, shrinking: STOPS.untraced };
      return void this.failures.push(describe(first, { positions: [] }, null, history));
    }
    // On disk at once, in case the run is killed while it shrinks.
    const firstStudy = await this.#study(confirmed.found, false);
    const draft = await this.#save(confirmed.found, firstStudy);
    const shrunk = await shrinkFailure(workers, confirmed, this.#effort, signal, onShorter);
    const { found, matter, shrinking } = shrunk;
    workers.enter('describing a failure');
    this.#know([found]);
    // One game may show two bugs by luck, so both the first and the shortest are asked.
    if ((await this.#isOld(confirmed.found)) && (await this.#isOld(found))) {
      if (draft) await this.#folder!.discard(draft);
      return this.#doubt(found.property);
    }
    const study = found === confirmed.found ? firstStudy : await this.#study(found, !matter);
    const file = found === confirmed.found ? draft : await this.#save(found, study);
    if (draft && file && draft !== file) await this.#folder!.discard(draft);
    await this.#keep(found);
    const history = { shrunkFrom: first.trace.steps.length, shrinking };
    this.failures.push(describe(found, { ...study, matter: matter ?? study.matter }, file ?? draft, history));
  }

  async saveUnfinished({ trace, seats, loop = 0 }: Endless): Promise<UnfinishedGame> {
    const game = { property: 'termination', message: 'the game did not end', trace };
    const file = this.#folder && (await this.#save(game, await this.#study(game, false), loop));
    return {
      options: trace.options,
      moves: trace.steps.map(({ move }) => move),
      seats: seats.slice(0, trace.steps.length),
      loop,
      file: file ?? null,
    };
  }

  /** These bugs are not to be reported again. */
  #know(bugs: readonly Bug[]): void {
    const { plan } = this.workers;
    this.workers.plan = { ...plan, known: [...plan.known, ...bugs.map(bugOf)] };
  }

  /** A game stops at the first property that it breaks, so the others are asked too, where they may yet be held. */
  async #keep(found: Counterexample): Promise<void> {
    const { workers } = this;
    this.#bugs.push(found);
    if (!this.options.keepGoing || found.halts) return;
    for (const property of (await workers.unlessLost(workers.run('alsoBroken', found))) ?? [])
      this.#doubt(property);
  }

  #doubt(property: string): void {
    doubt(this.evidence, property, 'a game that is reported for another property breaks this one too');
  }

  async #isOld(found: Counterexample): Promise<boolean> {
    if (this.#bugs.length === 0 || found.halts) return false;
    return (
      (await this.workers.unlessLost(this.workers.run('showsAny', { found, bugs: this.#bugs }))) ?? false
    );
  }

  /** Marking the cards that matter takes many replays, so it comes under the effort of shrinking. */
  async #study(found: Counterexample, wantsMarks: boolean): Promise<Study> {
    const { workers } = this;
    const marks = wantsMarks && this.#effort > 0 && !this.options.signal?.aborted;
    const study = await workers.unlessLost(workers.run('study', { found, marks }));
    return study ?? (marks ? this.#study(found, false) : { positions: [] });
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
