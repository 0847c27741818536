import { type Pool, unlessInterrupted } from '../core/pool.js';
import { CONFIRM, type Confirmed, reproduce, WATCHERS } from './confirm.js';
import { checkTask } from './checker.js';
import { bugOf, type Counterexample } from './counterexample.js';
import { describe, type Failure, POSITIONS, STUDY, type Study } from './failure.js';
import type { Outline } from './outline.js';
import type { Plan } from './plan.js';
import { pursue, type Pursuit, unlessHalted } from './shrink-failure.js';
import { type SavedGame, zonesToKeep } from './saved/file.js';
import type { Folder } from './saved/folder.js';

/** Whether a game also shows one of these bugs. If so, its own failure is likely another face of that bug. */
export const SHOWS_ANY = checkTask(
  'shows any',
  async (
    checker,
    { found, bugs }: { plan: Plan; found: Counterexample; bugs: readonly Counterexample[] },
  ) => {
    for (const bug of bugs) {
      const property = checker.propertyOf(bug);
      if (bug.halts || checker.isFromSurvey(bug) || property?.isHarmless) continue;
      const again = await reproduce(checker, { ...bug, trace: found.trace }, WATCHERS.slice(0, 2), true);
      // A bug that comes and goes may be behind anything. Any other must strike at the same move.
      if (again && (property?.replays || again.found.trace.steps.length === found.trace.steps.length))
        return true;
    }
    return false;
  },
);

/** The failures of a run. Each is confirmed, saved, shrunk, saved again and described. */
export class FailureLog {
  readonly failures: Failure[] = [];
  readonly #bugs: Counterexample[] = [];
  readonly #known = new Set<string>();

  constructor(
    private readonly pool: Pool,
    private readonly outline: Outline,
    private readonly folder: Folder | undefined,
  ) {}

  /** The bugs that are not to be reported again. */
  get known(): string[] {
    return [...this.#known];
  }

  /** Takes a saved game that still fails. */
  async addSaved(
    plan: Plan,
    found: Counterexample,
    file: string,
    signal: AbortSignal | undefined,
  ): Promise<void> {
    const isMetAfresh =
      this.#known.has(bugOf(found)) && this.failures.some(({ shrunkFrom }) => shrunkFrom !== null);
    if (isMetAfresh) return;
    this.#known.add(bugOf(found));
    this.#bugs.push(found);
    this.failures.push(describe(found, await this.#study(plan, found, !signal?.aborted), file, null));
  }

  async add(first: Counterexample, pursuit: Pursuit): Promise<void> {
    const { pool, folder } = this;
    const { plan, signal } = pursuit;
    // On disk at once, in case the run is killed while it shrinks.
    const draft = await this.#save(plan, first);
    const confirming =
      first.halts || signal?.aborted
        ? undefined
        : await unlessLost(pool.run(CONFIRM, { plan, found: first }));
    const confirmed: Confirmed = confirming ?? { found: first };
    const isNew = !this.#known.has(bugOf(confirmed.found));
    this.#known.add(bugOf(first)).add(bugOf(confirmed.found));
    const shrunk = isNew ? await pursue(pursuit, confirmed) : undefined;
    // One game may show two bugs by luck, so both the first and the shortest are asked.
    const isOld =
      !shrunk || ((await this.#isOld(plan, confirmed.found)) && (await this.#isOld(plan, shrunk.found)));
    const file = isOld ? null : await this.#save(plan, shrunk.found);
    if (draft && draft !== file && (file || isOld)) await folder?.discard(draft);
    if (isOld) return;
    const { found, matter } = shrunk;
    const study = await this.#study(plan, found, !matter && !signal?.aborted);
    this.#bugs.push(found);
    this.failures.push(
      describe(found, { ...study, matter: matter ?? study.matter }, file ?? draft, first.trace.steps.length),
    );
  }

  async #isOld(plan: Plan, found: Counterexample): Promise<boolean> {
    if (this.#bugs.length === 0 || found.halts) return false;
    return (await unlessLost(this.pool.run(SHOWS_ANY, { plan, found, bugs: this.#bugs }))) ?? false;
  }

  async #study(plan: Plan, found: Counterexample, marks: boolean): Promise<Study> {
    const study = await unlessLost(this.pool.run(STUDY, { plan, found, marks }));
    return study ?? (marks ? this.#study(plan, found, false) : { positions: [] });
  }

  async #save(plan: Plan, found: Counterexample): Promise<string | null> {
    return this.folder
      ? this.folder.save(await savedGameOf(this.pool, plan, this.outline.game, found))
      : null;
  }
}

export async function savedGameOf(
  pool: Pool,
  plan: Plan,
  game: string,
  { property, message, trace, clue, halts }: Counterexample,
): Promise<SavedGame> {
  const positions = await unlessLost(pool.run(POSITIONS, { plan, trace, halts }));
  return { game, property, message, trace, clue, zones: zonesToKeep(trace, positions ?? []) };
}

/** A failure is reported even if the work on it is interrupted, or halts. */
export function unlessLost<T>(work: Promise<T>): Promise<T | undefined> {
  return unlessHalted(unlessInterrupted(work));
}
