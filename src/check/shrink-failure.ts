import type { OptionValues } from '../core/options.js';
import { type Pool, unlessInterrupted } from '../core/pool.js';
import { HangOrExit } from '../core/supervisor.js';
import type { EssentialCards } from '../shrink/essential-cards.js';
import { minimise } from '../shrink/minimise.js';
import { isOver, recordHalt, type Search, startSearch } from '../shrink/search.js';
import { tidy } from '../shrink/tidy.js';
import { now } from '../support/clock.js';
import { checkTask } from './checker.js';
import { type Confirmed, REPLAY_HALT, TIME_THE_REST } from './confirm.js';
import type { Counterexample } from './counterexample.js';
import type { Plan } from './plan.js';
import type { Watchers } from './referee.js';

/** While a halt is shrunk, a call is taken for another after this long, and the time that the whole game takes. */
const HASTY_SECONDS = 0.1;
/** A halt is found by the clock, so the clock may as well bound its shrinking. */
const HALT_SHRINKING_MS = 6000;

export interface Stint {
  readonly plan: Plan;
  readonly watchers: Watchers;
  readonly search: Search<Counterexample>;
}

export const SHRINK = checkTask('shrink', (checker, { watchers, search }: Stint) =>
  minimise(checker.stillFails(search.best, watchers), search),
);

export const TIDY = checkTask('tidy', async (checker, { watchers, search: { best } }: Stint) => {
  const { tidied, matter } = await tidy(checker.stillFails(best, watchers), best);
  // Shrinking may have cut a proof short, so the last word is a full replay's.
  const { found } = await checker.referee.judging(best, watchers, true).replay(tidied);
  const isOfOneGame =
    !checker.propertyOf(best)?.replays && found?.trace.steps.length === tidied.trace.steps.length;
  return { found: found ?? tidied, matter: isOfOneGame ? matter : undefined };
});

/** What it takes to shrink one failure. */
export interface Pursuit {
  readonly pool: Pool;
  readonly plan: Plan;
  readonly values: OptionValues;
  readonly effort: number;
  readonly signal: AbortSignal | undefined;
  readonly onShorter: (moves: number) => void;
}

export interface Shrunk {
  readonly found: Counterexample;
  readonly matter?: readonly EssentialCards[];
}

/** Finds the shortest and plainest game with the same bug. An interruption leaves the best so far. */
export async function pursue(pursuit: Pursuit, { found, watchers }: Confirmed): Promise<Shrunk> {
  const { pool, plan, effort, signal } = pursuit;
  if (effort === 0 || signal?.aborted) return { found };
  if (found.halts) return { found: (await unlessInterrupted(pursueHalt(pursuit, found))) ?? found };
  if (!watchers) return { found };
  let hasHalted = false;
  const search = await searchFrom(pursuit, found, Infinity, async (from) => {
    const stint = { plan, watchers, search: from };
    // The first halt is made sure of. After that the engine is known to halt, and one wait is enough.
    const pending = hasHalted ? pool.runOnce(SHRINK, stint, pool.hangSeconds) : pool.run(SHRINK, stint);
    return pending.catch((error: unknown) => {
      hasHalted = true;
      throw error;
    });
  });
  const tidied = signal?.aborted
    ? undefined
    : await unlessHalted(unlessInterrupted(pool.run(TIDY, { plan, watchers, search })));
  return tidied ?? { found: search.best };
}

async function searchFrom(
  { plan, values, effort, signal, onShorter }: Pursuit,
  found: Counterexample,
  deadline: number,
  doStint: (search: Search<Counterexample>) => Promise<Search<Counterexample>>,
): Promise<Search<Counterexample>> {
  let search = startSearch(found, plan.seed, effort);
  onShorter(found.trace.steps.length);
  while (!isOver(search, values) && !signal?.aborted && now() < deadline) {
    const { length } = search.best.trace.steps;
    try {
      search = (await unlessInterrupted(doStint(search))) ?? search;
    } catch (error) {
      if (!(error instanceof HangOrExit)) throw error;
      const { unit, trace, bot } = error.where;
      const isShorter = found.halts && bot === undefined && trace && trace.steps.length < length;
      recordHalt(
        search,
        values,
        Math.max(search.attempts, Number(unit ?? 0)),
        isShorter ? { ...found, trace } : undefined,
      );
    }
    if (search.best.trace.steps.length < length) onShorter(search.best.trace.steps.length);
  }
  return search;
}

async function pursueHalt(pursuit: Pursuit, found: Counterexample): Promise<Counterexample> {
  const { pool, plan, effort, signal } = pursuit;
  const rest =
    found.trace.steps.length > 0 ? await unlessHalted(pool.run(TIME_THE_REST, { plan, found })) : undefined;
  if (rest === undefined) return found;
  const seconds = pool.hangSeconds && Math.min(pool.hangSeconds, HASTY_SECONDS + 2 * rest);
  // Only if it halts in a member that play itself never calls does it take the watchers to get there.
  const isInPlay = await haltOf(
    pool.runOnce(REPLAY_HALT, { plan, found, watchers: 'none' as const }, seconds),
  );
  const watchers: Watchers = isInPlay ? 'none' : 'all';
  const deadline = now() + HALT_SHRINKING_MS * effort;
  const { best } = await searchFrom(pursuit, found, deadline, (search) =>
    pool.runOnce(SHRINK, { plan, watchers, search }, seconds),
  );
  if (best.trace.steps.length === found.trace.steps.length || signal?.aborted) return found;
  // It was judged in haste, so it must halt in full, and in the same way, before it is believed.
  const halt = await haltOf(pool.run(REPLAY_HALT, { plan, found: best, watchers }));
  return halt?.message === found.message ? best : found;
}

async function haltOf(work: Promise<unknown>): Promise<HangOrExit | undefined> {
  try {
    await work;
    return undefined;
  } catch (error) {
    if (error instanceof HangOrExit) return error;
    throw error;
  }
}

/** What the work gives, or undefined if the engine halted. */
export async function unlessHalted<T>(work: Promise<T>): Promise<T | undefined> {
  return (await haltOf(work)) ? undefined : work;
}
