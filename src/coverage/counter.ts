import { type Profiler, Session } from 'node:inspector/promises';
import { createRequire } from 'node:module';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sum } from '../support/lists.js';

/** What V8 counted in one script. */
export interface ScriptCounts {
  readonly url: string;
  /** As it ran, after any compiler. */
  readonly code: string;
  readonly sourceMapUrl: string | undefined;
  readonly functions: Profiler.FunctionCoverage[];
}

export interface Counts {
  readonly scripts: readonly ScriptCounts[];
  /** How many calls each script took, wanted or not. */
  readonly calls: readonly (readonly [url: string, calls: number])[];
}

const BY_BLOCK = { callCount: true, detailed: true };

const session = new Session();
const sourceMapUrls = new Map<string, string | undefined>();

/** Has V8 count what this thread runs. It counts branches only in code that is loaded afterwards. */
export async function startCounting(): Promise<void> {
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) =>
    sourceMapUrls.set(params.scriptId, params.sourceMapURL),
  );
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', BY_BLOCK);
}

/** The counts since the last take, for the scripts that are wanted. */
export async function takeCounts(isWanted: (url: string) => boolean): Promise<Counts> {
  const { result } = await session.post('Profiler.takePreciseCoverage');
  // Starting again undoes optimisation. V8 would leave an optimised function without branches out of the next take.
  await session.post('Profiler.startPreciseCoverage', BY_BLOCK);
  // Only the debugger has the code as it ran. It stays on, since turning it off drops the counters.
  await session.post('Debugger.enable');
  await session.post('Debugger.setSkipAllPauses', { skip: true });
  const wanted = result.filter(({ url }) => isWanted(url));
  const scripts = await Promise.all(
    wanted.map(async ({ scriptId, url, functions }) => {
      const { scriptSource } = await session.post('Debugger.getScriptSource', { scriptId });
      return { url, code: scriptSource, sourceMapUrl: sourceMapUrls.get(scriptId), functions };
    }),
  );
  const callsIn = ({ functions }: (typeof result)[number]): number =>
    sum(functions.map(({ ranges }) => ranges[0]!.count));
  return { scripts, calls: result.map((script) => [script.url, callsIn(script)]) };
}

/** The bare counts since the last take. They are whole only if nothing has been optimised. */
export async function takeRanges(): Promise<Profiler.ScriptCoverage[]> {
  return (await session.post('Profiler.takePreciseCoverage')).result;
}

/** The built code, whether this file runs from src or from dist. */
const OURS = fileURLToPath(new URL('../../dist/', import.meta.url));

const manifest = createRequire(import.meta.url)('../../package.json') as {
  name: string;
  dependencies: object;
  peerDependencies: object;
};

/** Whether a file is part of the engine: for a built-in game its folder, and otherwise the user's own code. */
export function isEngineFile(path: string, builtIn: string | undefined): boolean {
  if (builtIn !== undefined) return path.startsWith(`${OURS}games${sep}${builtIn}${sep}`);
  return !path.startsWith(OURS) && !path.split(sep).includes('node_modules');
}

/** tsx runs CommonJS from a `data:` URL, and only its source map says which file that is. */
export function mayBeEngine(url: string, builtIn: string | undefined): boolean {
  if (!url.startsWith('file:')) return url.startsWith('data:');
  try {
    return isEngineFile(fileURLToPath(url), builtIn);
  } catch {
    // Code that is evaluated may give itself any address.
    return false;
  }
}

/** The installed package that a script belongs to, unless it is this one or a package that this one runs. */
export function packageOf(url: string): string | undefined {
  const name = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(url)?.[1];
  return name === manifest.name ||
    name === 'esbuild' ||
    Object.hasOwn({ ...manifest.dependencies, ...manifest.peerDependencies }, name ?? '')
    ? undefined
    : name;
}
