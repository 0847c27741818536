import { type Profiler, Session } from 'node:inspector';
import { promisify } from 'node:util';

/** What V8 counted in one script. */
export interface ScriptCounts {
  readonly url: string;
  /** As it ran, after any compiler. */
  readonly code: string;
  readonly sourceMapUrl: string | undefined;
  readonly functions: Profiler.FunctionCoverage[];
}

const BY_BLOCK = { callCount: true, detailed: true };

/** Counts what this thread runs. It must be made before that code is loaded, or V8 counts no branches. */
export class Counter {
  readonly #session = new Session();
  readonly #sourceMapUrls = new Map<string, string | undefined>();
  readonly #post = promisify(this.#session.post.bind(this.#session)) as (
    method: string,
    parameters?: object,
  ) => Promise<unknown>;

  constructor() {
    this.#session.connect();
    this.#session.on('Debugger.scriptParsed', ({ params }) =>
      this.#sourceMapUrls.set(params.scriptId, params.sourceMapURL),
    );
    this.#session.post('Profiler.enable');
    this.#session.post('Profiler.startPreciseCoverage', BY_BLOCK);
  }

  /** The counts since the last take, for the scripts that are wanted. */
  async take(isWanted: (url: string) => boolean): Promise<ScriptCounts[]> {
    const { result } = (await this.#post(
      'Profiler.takePreciseCoverage',
    )) as Profiler.TakePreciseCoverageReturnType;
    // Starting again undoes optimisation. V8 would leave an optimised function without branches out of the next take.
    await this.#post('Profiler.startPreciseCoverage', BY_BLOCK);
    // Only the debugger has the code as it ran. It stays on, since turning it off drops the counters.
    await this.#post('Debugger.enable');
    await this.#post('Debugger.setSkipAllPauses', { skip: true });
    const wanted = result.filter(({ url }) => isWanted(url));
    return Promise.all(
      wanted.map(async ({ scriptId, url, functions }) => {
        const { scriptSource } = (await this.#post('Debugger.getScriptSource', { scriptId })) as {
          scriptSource: string;
        };
        return { url, code: scriptSource, sourceMapUrl: this.#sourceMapUrls.get(scriptId), functions };
      }),
    );
  }
}
