import { type Profiler, Session } from 'node:inspector/promises';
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
