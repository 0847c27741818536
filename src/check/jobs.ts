// All that a check asks of a worker. Only a process that runs an engine loads this, and what it imports.
import type { Engine } from '../core/engine.js';
import { optionValues } from '../core/options.js';
import type { Ask } from '../core/pool.js';
import { type Costs, inPhase } from '../core/stats.js';
import { offTheClock } from '../core/supervisor.js';
import { Checker } from './checker.js';
import { auditGame, explore, recheckLongGame } from './explore.js';
import { outline } from './outline.js';
import type { Plan } from './plan.js';
import { advise, learnDeal, prepare, survey } from './survey.js';
import type * as FailureJobs from './failure-jobs.js';

const JOBS = { outline, prepare, learnDeal, explore, auditGame, survey, recheckLongGame, advise };

export type Jobs = typeof JOBS & typeof FailureJobs;

/** One job, as plain data. */
export interface JobOrder {
  readonly job: keyof Jobs;
  readonly plan: Plan;
  readonly phase: string;
  readonly input: unknown;
}

const checkers = new WeakMap<Engine, { key: string; checker: Checker }>();

/** A worker keeps its checker, and what that has learnt, for as long as the run's settings stay the same. */
export async function doJob(
  engine: Engine,
  { job, plan, phase, input }: JobOrder,
  ask: Ask,
): Promise<{ output: unknown; costs: Costs | undefined }> {
  // It refuses an option that is too deep to be made a key of.
  optionValues(engine.game, plan.pins);
  const key = JSON.stringify({ ...plan, known: [], excludedBots: [] }, (_, value: unknown) =>
    typeof value === 'bigint' ? String(value) : value,
  );
  if (checkers.get(engine)?.key !== key) checkers.set(engine, { key, checker: new Checker(engine, plan) });
  const { checker } = checkers.get(engine)!;
  checker.plan = plan;
  // A run that finds nothing starts sooner without the shrinker.
  const jobs = (job in JOBS ? JOBS : await offTheClock(() => import('./failure-jobs.js'))) as Jobs;
  const output = await inPhase(checker.engine, phase, async () =>
    (jobs[job] as (...args: [Checker, unknown, Ask]) => unknown)(checker, input, ask),
  );
  return { output, costs: checker.engine.stats?.take() };
}
