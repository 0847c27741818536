import { resolve } from 'node:path';
import type { FileCoverageData } from 'istanbul-lib-coverage';
import type { RunOptions } from '../check/options.js';
import type { CheckResult } from '../check/result.js';
import { runCheck } from '../check/run.js';
import { measure, writeReports } from '../coverage/convert.js';
import { packageOf, type ScriptCounts } from '../coverage/counter.js';
import {
  type CoverageRow,
  gapsOf,
  isCovered,
  requireRowsNamed,
  rowsNamed,
  rowsOf,
} from '../coverage/rows.js';
import { CALLED, REQUIRED } from '../engine/members.js';
import type { Pool, Worker } from '../host/pool.js';
import type { GameReport } from '../report/check.js';
import { writing } from '../support/files.js';
import { addCount } from '../support/lists.js';
import { findName } from '../support/names.js';
import { COVERAGE_FOLDER } from './check-outputs.js';
import { CountingWorker, type Taken } from './counting-worker.js';
import { BUILT_IN_GAMES } from './load.js';

/** Enough for an engine to load the modules that it loads only on use. */
const TRIAL = {
  runs: 20,
  time: undefined,
  batch: undefined,
  out: undefined,
  shrinkEffort: 0,
  onProgress: undefined,
};

type Measured = Pick<GameReport, 'result' | 'coverage'>;

/** The coverage of one game's check. */
export class Coverage {
  files: FileCoverageData[] = [];
  readonly #builtIn: string | undefined;
  readonly #workers: CountingWorker[] = [];
  readonly #counts: ScriptCounts[] = [];
  readonly #callsOfPackages = new Map<string, number>();

  constructor(
    private readonly source: string,
    private readonly required: readonly string[],
  ) {
    this.#builtIn = findName(source, BUILT_IN_GAMES);
  }

  get poolOptions(): { purpose: 'count'; counting: (worker: Worker) => Worker } {
    return { purpose: 'count', counting: (worker) => this.#counting(worker) };
  }

  #counting(worker: Worker): Worker {
    this.#workers.push(
      new CountingWorker(worker, this.#builtIn, (counts) => this.#keep(counts), this.#workers.length === 0),
    );
    return this.#workers.at(-1)!;
  }

  #keep({ scripts, calls, files }: Taken): void {
    this.files.push(...files);
    this.#counts.push(...scripts);
    for (const [url, times] of calls) {
      const name = packageOf(url);
      if (name) addCount(this.#callsOfPackages, name, times);
    }
  }

  /** If only one file was counted, a package that is called at every move is likely the engine. */
  #warningsOf({ moves }: CheckResult, rows: number): string[] {
    const where = 'is measured only of JavaScript, TypeScript and Python outside installed packages';
    if (rows === 0) return [`there is no coverage: it ${where}`];
    const busy = [...this.#callsOfPackages].filter(([, calls]) => calls >= moves).map(([name]) => name);
    if (this.files.length > 1 || busy.length === 0) return [];
    return [
      `coverage ${where}, so ${busy.sort().join(' and ')} went uncounted; if the engine lies there, check a clone of it`,
    ];
  }

  /** Runs the check on a pool that was made with `poolOptions`. */
  async check(pool: Pool, options: RunOptions): Promise<Measured> {
    if (this.required.length > 0) await this.#requireNames(pool, options);
    const result = await runCheck(pool, options);
    await this.#measure(pool);
    return this.#report(result);
  }

  /** A name that matches nothing is refused before the run, and not after hours of it. */
  async #requireNames(pool: Pool, options: RunOptions): Promise<void> {
    await this.#measure(pool);
    if (this.required.every((name) => rowsNamed(name, this.files.flatMap(rowsOf)).length > 0)) return;
    await runCheck(pool, { ...options, ...TRIAL });
    await this.#measure(pool);
    requireRowsNamed(this.required, this.files.flatMap(rowsOf));
  }

  async #measure(pool: Pool): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.flush(pool.hangSeconds)));
    this.files = await measure(this.#counts.splice(0), this.#builtIn, this.files);
  }

  #report(result: CheckResult): Measured {
    const rows = this.files.flatMap(rowsOf);
    const required = this.required.map((name) => ({
      name,
      unmet: rowsNamed(name, rows).filter((row) => !isCovered(row)),
    }));
    const own = rows.filter((row) => isOfDefinition(row, this.source.trim(), this.#builtIn));
    const ok = result.ok && required.every(({ unmet }) => unmet.length === 0);
    return {
      result: { ...result, ok, warnings: [...result.warnings, ...this.#warningsOf(result, rows.length)] },
      coverage: {
        rows: rows.filter((row) => !own.includes(row)),
        allRows: rows,
        gaps: this.files.map((file) => gapsOf(file, own)),
        required,
      },
    };
  }
}

/** One report for all the games of the command. */
export function writeCoverage(games: readonly Coverage[]): Promise<void> {
  return writing(
    COVERAGE_FOLDER,
    writeReports(
      games.flatMap(({ files }) => files),
      COVERAGE_FOLDER,
    ),
  );
}

/**
 * Whether a row is of the definition and not of the engine. A small game has its rules in the definition itself, so a
 * member that plays the game still counts while some of it has not run.
 */
export function isOfDefinition(row: CoverageRow, source: string, builtIn: string | undefined): boolean {
  const isInItsFile = builtIn ? row.file.endsWith('/definition.js') : resolve(row.file) === resolve(source);
  // Such as `is_over`, `golf.zones` or `invariants.chips`, but not a class's `Game.scores`.
  const [first = '', second = ''] = row.name
    .replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase())
    .split('.');
  const member = CALLED.includes(first) || /^[A-Z]/.test(first) ? first : second;
  return isInItsFile && CALLED.includes(member) && (isCovered(row) || !REQUIRED.includes(member));
}
