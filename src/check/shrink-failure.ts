import type { Try } from '../core/pool.js';
import { asHangOrExit, HangOrExit } from '../core/supervisor.js';
import type { EssentialCards } from '../shrink/essential-cards.js';
import { type Shrinking, STOPS } from '../shrink/stops.js';
import { HANGS, MAX_SECONDS } from '../shrink/tuning.js';
import { now } from '../support/clock.js';
import type { Confirmed } from './confirm.js';
import type { Counterexample } from './counterexample.js';
import type { Watchers } from './referee.js';
import type { Workers } from './workers.js';

export interface Shrunk {
  readonly found: Counterexample;
  readonly shrinking: Shrinking;
  readonly matter?: readonly EssentialCards[];
}

/**
 * Finds the shortest and plainest game with the same bug. The worker tells of each gain, so that whatever ends its
 * work, the best game so far is kept, and another worker can go on from there.
 */
export async function shrinkFailure(
  workers: Workers,
  confirmed: Confirmed,
  effort: number,
  signal: AbortSignal | undefined,
  onShorter: (moves: number) => void,
): Promise<Shrunk> {
  const { found: first } = confirmed;
  const stopped = (found: Counterexample, shrinking: Shrinking): Shrunk => ({
    found,
    shrinking: signal?.aborted ? STOPS.interrupted : workers.ownFault ? STOPS.ownFault : shrinking,
  });
  if (effort === 0) return { found: first, shrinking: STOPS.off };
  if (signal?.aborted || !(first.halts || confirmed.watchers)) return stopped(first, STOPS.noReplay);
  const haste = first.halts ? await workers.unlessLost(hasteFor(workers, first)) : undefined;
  if (first.halts && !haste)
    return stopped(first, first.trace.steps.length > 0 ? STOPS.noReplay : STOPS.shortest);
  const watchers = haste?.watchers ?? confirmed.watchers!;
  const started = now();
  const seconds = (haste ? HANGS.seconds : MAX_SECONDS) * effort;
  let best = first;
  const keep = async (found: unknown): Promise<void> => {
    best = found as Counterexample;
    onShorter(best.trace.steps.length);
  };
  workers.enter('shrinking', undefined, started + seconds * 1000);
  await keep(first);

  let result: Shrunk | undefined;
  for (let [attempt, hangs] = [0, 0]; !result && !signal?.aborted;) {
    const input = { found: best, watchers, effort, attempt, deadline: started + seconds * 1000 };
    const how = {
      ask: keep,
      seconds: haste ? haste.seconds : workers.pool.hangSeconds,
      isHasty: haste !== undefined,
    };
    const outcome = await workers.unlessLost(workers.run('shrink', input, how).catch(asHangOrExit));
    if (!(outcome instanceof HangOrExit)) {
      result = outcome ?? stopped(best, STOPS.ownFault);
      continue;
    }
    if (!haste) workers.pool.noteRestart(outcome);
    const { unit, trace, bot } = outcome.where;
    attempt = Math.max(attempt, Number(unit ?? 0)) + (haste ? 1 : HANGS.attemptsSkipped);
    if (haste && bot === undefined && trace && trace.steps.length < best.trace.steps.length) {
      hangs = 0;
      await keep({ ...first, trace });
    } else if (++hangs >= HANGS.inVain * effort) result = stopped(best, STOPS.hangs);
  }
  if (!haste || !result) return result ?? stopped(best, STOPS.interrupted);
  // It was judged in haste, so it must hang in full, and in the same way, before it is believed.
  const again =
    best.trace === first.trace ? undefined : await workers.unlessLost(replay(workers, best, watchers));
  const isBelieved =
    best.trace === first.trace || (again instanceof HangOrExit && again.message === first.message);
  return isBelieved ? stopped(best, result.shrinking) : stopped(first, STOPS.noReplay);
}

/** While a hang is shrunk, a call is taken for another much sooner than usual. */
async function hasteFor(
  workers: Workers,
  found: Counterexample,
): Promise<{ seconds: number | undefined; watchers: Watchers } | undefined> {
  const { length } = found.trace.steps;
  if (length === 0) return undefined;
  // No healthy call takes longer than the whole game does without its last move.
  const rest = await workers.run('timeReplay', { found, watchers: 'none', moves: length - 1 });
  const { hangSeconds } = workers.pool;
  const seconds = hangSeconds && Math.min(hangSeconds, HANGS.hastySeconds + 2 * rest);
  // Only if it hangs in a member that play itself never calls does it take the watchers to get there.
  const inPlay = await replay(workers, found, 'none', { seconds, isHasty: true });
  return { seconds, watchers: inPlay instanceof HangOrExit ? 'none' : 'all' };
}

function replay(
  workers: Workers,
  found: Counterexample,
  watchers: Watchers,
  how?: Try,
): Promise<number | HangOrExit> {
  return workers
    .run('timeReplay', { found, watchers, moves: found.trace.steps.length }, how)
    .catch(asHangOrExit);
}
