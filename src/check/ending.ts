import { stream } from '../core/chance.js';
import { DEFAULT_MOVE_LIMIT } from '../support/limits.js';
import type { Menu } from '../core/options.js';
import type { Breach } from './property.js';
import type { Run } from './run.js';
import { plainGame } from '../explore/strategies.js';

const TRIAL_GAMES = 100;

/**
 * Plays plain games until one ends. Many sound games allow endless play, but if none of a hundred ends,
 * the end is out of reach. A failure met on the way is returned, since it may be the cause.
 */
export async function tryEnding(run: Run, menu: Menu = run.menu): Promise<Breach | undefined> {
  const { dealer, referee, plan } = run;
  // A low limit is a wish for short games, and no evidence against longer ones.
  const moveLimit = Math.max(plan.moveLimit, DEFAULT_MOVE_LIMIT);
  let played = 0;
  let found: Breach | undefined;
  const step = (): boolean => {
    const chance = stream(plan.seed, played, 2);
    const scrutiny = { dealer, chance, thorough: false, exercised: new Set<string>() };
    const { table, breach } = referee.judge(plainGame(menu.pick(chance), chance), moveLimit, scrutiny);
    found = breach;
    if (breach || table.over) return false;
    if (++played < TRIAL_GAMES) return true;
    const message = `not one of ${TRIAL_GAMES} uniformly played games ended within ${moveLimit} moves`;
    found = { property: 'termination', message, trace: { ...table.trace, steps: [] } };
    return false;
  };
  await run.watchdog.run({ step, hung: (breach) => ((found = breach), false) });
  return found;
}

/** Such a breach is about all games, so it has no moves to shrink or replay. */
export function isEndless({ property, trace }: Pick<Breach, 'property' | 'trace'>): boolean {
  return property === 'termination' && trace.steps.length === 0;
}
