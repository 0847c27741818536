import { existsSync } from 'node:fs';
import istanbul, { type CoverageMap, type FileCoverageData } from 'istanbul-lib-coverage';
import { createContext } from 'istanbul-lib-report';
import { create } from 'istanbul-reports';
import { filesOf } from './convert.js';
import type { ScriptCounts } from './counter.js';
import { isEngineFile } from './scope.js';

/** Adds up the counts of any number of processes, for each file of the engine, in order of path. */
export async function measure(
  scripts: readonly ScriptCounts[],
  builtIn: string | undefined,
  earlier: readonly FileCoverageData[],
): Promise<FileCoverageData[]> {
  const files = (await Promise.all(scripts.map(filesOf))).flat();
  const total = merged([
    ...earlier,
    ...files.filter(({ path }) => isEngineFile(path, builtIn) && existsSync(path)),
  ]);
  return total
    .files()
    .toSorted()
    .map((path) => total.fileCoverageFor(path).data);
}

/** Writes `lcov.info`, and `index.html` with a page for each file. */
export async function writeReports(files: readonly FileCoverageData[], folder: string): Promise<void> {
  const context = createContext({ dir: folder, coverageMap: merged(files) });
  create('lcovonly').execute(context);
  create('html').execute(context);
}

function merged(files: readonly FileCoverageData[]): CoverageMap {
  const total = istanbul.createCoverageMap();
  // Copies, since a map adds later counts into the first that it is given.
  for (const file of files) total.addFileCoverage(structuredClone(file));
  return total;
}
