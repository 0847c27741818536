import { isFatal } from '../core/drive.js';
import { type Pool, type Task, type Try, unlessInterrupted } from '../core/pool.js';
import { addCosts, type Costs, noCosts } from '../core/stats.js';
import { asHangOrExit } from '../core/supervisor.js';
import type { JobOrder, Jobs } from './jobs.js';
import type { Plan } from './plan.js';

type Input<Job extends keyof Jobs> = Parameters<Jobs[Job]>[1];
type Output<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;

/** The one task of a check. It loads its code on first use, so that the process that only plans need not. */
export const CHECK: Task<JobOrder, { output: unknown; costs: Costs | undefined }> = {
  name: 'check',
  run: async (engine, order, ask) => (await import('./jobs.js')).doJob(engine, order, ask),
};

/** What a check is doing, in words for its user. */
export interface Phase {
  readonly name: string;
  /** The share of it that is done, or the time by which it will be, where either is known. */
  readonly done?: number;
  readonly deadline?: number;
}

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

  async run<Job extends keyof Jobs>(job: Job, input: Input<Job>, how?: Try): Promise<Output<Job>> {
    const { output, costs } = await this.pool.run(
      CHECK,
      { job, plan: this.plan, phase: this.phase, input },
      how,
    );
    if (costs) addCosts(this.costs, costs);
    return output as Output<Job>;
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
      this.pool.noteRestart(asHangOrExit(error));
      return undefined;
    });
  }
}
