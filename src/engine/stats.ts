import { now } from '../support/clock.js';
import { isPromise } from '../support/promises.js';

export interface Cost {
  calls: number;
  ms: number;
}

/** Where a run's calls and time went. Plain data, so that it can come back from a worker. */
export interface Costs {
  /** Of each phase: its deals, its moves, its other calls, and all of its time. */
  readonly phases: Map<string, Cost & { deals: number; moves: number }>;
  /** Of each member: its calls, and the time spent inside them. */
  readonly members: Map<string, Cost>;
}

export function noCosts(): Costs {
  return { phases: new Map(), members: new Map() };
}

export function addCosts(total: Costs, more: Costs): void {
  for (const kind of ['phases', 'members'] as const) {
    const own: Map<string, Cost> = total[kind];
    for (const [name, cost] of more[kind]) {
      const sum = own.get(name);
      if (!sum) own.set(name, { ...cost });
      else for (const key of Object.keys(cost) as (keyof Cost)[]) sum[key] += cost[key];
    }
  }
}

/** Counts and times the calls that one worker makes. */
export class Stats {
  #costs = noCosts();
  #phase: string | undefined;
  #since = 0;

  /** The costs since the last take. */
  take(): Costs {
    const costs = this.#costs;
    this.#costs = noCosts();
    return costs;
  }

  /** Puts the work from now on down to a phase, or to none. */
  enter(phase: string | undefined): void {
    const [outer, time] = [this.#phase, now()];
    if (outer !== undefined) this.#ofPhase().ms += time - this.#since;
    [this.#phase, this.#since] = [phase, time];
  }

  counting<Args extends unknown[]>(
    name: string,
    member: (...args: Args) => unknown,
  ): (...args: Args) => unknown {
    const column = /\bsetup$/.test(name) ? 'deals' : /\bapply$/.test(name) ? 'moves' : 'calls';
    const begin = (): (() => void) => {
      const { members } = this.#costs;
      const cost = members.get(name) ?? members.set(name, { calls: 0, ms: 0 }).get(name)!;
      const started = now();
      cost.calls++;
      this.#ofPhase()[column]++;
      return () => void (cost.ms += now() - started);
    };
    return function (this: unknown, ...args) {
      const end = begin();
      let result: unknown;
      try {
        return (result = member.apply(this, args));
      } finally {
        if (isPromise(result)) result.then(end, end);
        else end();
      }
    };
  }

  #ofPhase(): Cost & { deals: number; moves: number } {
    const [{ phases }, phase = ''] = [this.#costs, this.#phase];
    return phases.get(phase) ?? phases.set(phase, { deals: 0, moves: 0, calls: 0, ms: 0 }).get(phase)!;
  }
}
