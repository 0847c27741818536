import { type Chance, odds, pick } from '../core/chance.js';
import type { Dealer } from '../core/dealer.js';
import type { Settings } from '../core/definition.js';
import type { Script } from '../core/table.js';
import { clumpedNumbers, clumpingSource } from './clumping.js';
import { declaredBots, lapsing, type Policy, skewed, uniform } from './policies.js';

/** Skewed games often never finish, so a good share stays plain. */
const PLAIN_SHARE = 0.3;
const CLUMPED_SHARE = 0.6;
/** How many moves a skew lasts. Now and then a game keeps it to the move limit. */
const LAPSES = [50, 50, 50, 100, 100, 100, 200, 200, 400, 1000];
const LASTING_SHARE = 0.01;

/** A fair deal, and moves picked uniformly. */
export function plainGame(options: Settings, chance: Chance): Script {
  return { options, deal: [], source: chance, next: asking(uniform(chance)) };
}

/** A game by a strategy of its own: plain, or some mix of skewed moves, declared bots and a clumped deal. */
export function variedGame(
  dealer: Dealer,
  options: Settings,
  chance: Chance,
  warn: (warning: string) => void = () => {},
): Script {
  if (odds(chance, PLAIN_SHARE)) return plainGame(options, chance);
  const hasBots = Object.keys(dealer.game.bots ?? {}).length > 0;
  const style = pick(chance, ['uniform', 'skewed', 'skewed', 'skewed', hasBots ? 'bots' : 'skewed']);
  const policy =
    style === 'uniform' ? uniform(chance) : style === 'bots' ? declaredBots(chance, warn) : skewed(chance);
  const next = asking(lapsing(policy, odds(chance, LASTING_SHARE) ? Infinity : pick(chance, LAPSES), chance));
  if (style !== 'uniform' && !odds(chance, CLUMPED_SHARE)) return { options, deal: [], source: chance, next };
  return {
    options,
    deal: clumpedNumbers(dealer, options, chance),
    source: clumpingSource(dealer.game, chance),
    next,
  };
}

function asking(policy: Policy): Script['next'] {
  return (table) => ({ move: policy(table) });
}
