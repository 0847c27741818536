// The jobs that a child process may be given, by what it is for. It loads no code but theirs.
import { STUDYING, TESTING } from '../check/jobs.js';
import type { Purpose } from '../host/messages.js';
import type { Job } from '../host/pool.js';

type AnyJob = Job<never, unknown>;

/** `early` are loaded before the game, so that neither its loader's hooks nor the counting of its code slow them down. */
export async function jobsFor(purpose: Purpose): Promise<{ early: AnyJob[]; later: AnyJob[] }> {
  const [testing, studying] = [Object.values(TESTING), Object.values(STUDYING)];
  switch (purpose) {
    case 'check':
      return { early: [TESTING.explore], later: [...testing, ...studying] };
    case 'count':
      return {
        early: [...testing, ...studying, (await import('./counting-worker.js')).TAKE_COUNTS],
        later: [],
      };
    case 'record':
      return {
        early: [TESTING.outline, ...Object.values((await import('../record/record.js')).RECORDING)],
        later: [],
      };
    case 'play': {
      const [{ PLAY_BATCH }, { PREPARE }, { VARY }, { SHOW_GAME }] = await Promise.all([
        import('../simulate/job.js'),
        import('../simulate/runner.js'),
        import('../simulate/sweep.js'),
        import('./shown-game.js'),
      ]);
      return { early: [PLAY_BATCH, PREPARE, VARY, SHOW_GAME], later: [] };
    }
  }
}
