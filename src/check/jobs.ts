// All that a check asks of its workers. The process that plans a check loads none of their code, and never calls the engine.
import { asHangOrExit, isFatal } from '../engine/host.js';
import { addCosts, noCosts } from '../engine/stats.js';
import { type Job, type JobOptions, type Pool, unlessInterrupted } from '../host/pool.js';
import type { CheckWork } from './checker.js';
import type { Done, Order, Phase, Plan } from './options.js';

type CheckJob<Input, Output> = Job<Order<Input>, Done<Output>>;

function checkJob<Input, Output>(
  name: string,
  load: () => Promise<CheckWork<Input, Output>>,
): CheckJob<Input, Output> {
  return {
    name,
    async load() {
      const [{ withChecker }, work] = await Promise.all([import('./checker.js'), load()]);
      return withChecker(work);
    },
  };
}

/** Those that put the engine to the test. */
export const TESTING = {
  explore: checkJob('explore', async () => (await import('./explore.js')).explore),
  outline: checkJob('outline', async () => (await import('./checker.js')).outline),
  prepare: checkJob('prepare', async () => (await import('./checker.js')).prepare),
  survey: checkJob('survey', async () => (await import('./checker.js')).survey),
  advise: checkJob('advise', async () => (await import('./checker.js')).advise),
  recheck: checkJob('recheck', async () => (await import('./recheck.js')).recheck),
};

/** Those that study the engine's shuffle, or a failure. A run that finds nothing starts sooner without the shrinker. */
export const STUDYING = {
  learn: checkJob('learn', async () => (await import('./checker.js')).learn),
  confirm: checkJob('confirm', async () => (await import('./examine.js')).confirm),
  shrink: checkJob('shrink', async () => (await import('./examine.js')).shrink),
  shortenEndless: checkJob('shorten endless', async () => (await import('./examine.js')).shortenEndless),
  study: checkJob('study', async () => (await import('./examine.js')).study),
};

/** A pool, as one check uses it. */
export class Workers {
  readonly costs = noCosts();
  phase = 'starting';
  /** The first error of our own. */
  ownFault: Error | undefined;
  #thrownByUser: unknown;

  constructor(
    readonly pool: Pool,
    public plan: Plan,
    private readonly onPhase?: (phase: Phase) => void,
  ) {}

  enter(name: string, done?: number, deadline?: number): void {
    this.phase = name;
    this.onPhase?.({ name, done, deadline });
  }

  async run<Input, Output>(
    job: CheckJob<Input, Output>,
    input: Input,
    options?: JobOptions,
  ): Promise<Output> {
    const { output, costs } = await this.pool.run(
      job,
      { plan: this.plan, phase: this.phase, input },
      options,
    );
    if (costs) addCosts(this.costs, costs);
    return output;
  }

  /** Makes a call to one of the user's callbacks, whose errors are not ours. */
  tellUser(call: () => void): void {
    try {
      call();
    } catch (error) {
      throw (this.#thrownByUser = error);
    }
  }

  /** What the work gives, or undefined if a fault of our own ended it. */
  async unlessOwnFault<T>(work: Promise<T>): Promise<T | undefined> {
    try {
      return await work;
    } catch (error) {
      if (isFatal(error) || !(error instanceof Error) || error === this.#thrownByUser) throw error;
      this.ownFault ??= error;
      return undefined;
    }
  }

  /** A failure is reported even if the work on it is interrupted, hangs, or meets a fault of our own. */
  unlessLost<T>(work: Promise<T>): Promise<T | undefined> {
    return this.unlessOwnFault(unlessInterrupted(work)).catch((error: unknown) => {
      this.pool.restarts.push(asHangOrExit(error));
      return undefined;
    });
  }
}
