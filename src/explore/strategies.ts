import { type Chance, odds, pick } from '../core/chance.js';
import type { Settings } from '../core/definition.js';
import type { Engine } from '../core/engine.js';
import type { OptionSpace } from '../core/options.js';
import type { Script } from '../core/script.js';
import type { GameFactory } from '../edit/context.js';
import { isPromise } from '../support/promises.js';
import { clumpedNumbers, clumpingLuck } from './clumping.js';
import { declaredBots, type Helpers, lapsing, type Policy, skewed, uniform } from './policies.js';

/** Skewed games often never finish, so a good share stays plain. */
const PLAIN_SHARE = 0.3;
const CLUMPED_SHARE = 0.6;
/** How many moves a skew lasts. Now and then a game keeps it to the move limit. */
const LAPSES = [50, 50, 50, 100, 100, 100, 200, 200, 400, 1000];
const LASTING_SHARE = 0.005;

/** A fair deal, and moves picked by one policy: uniformly, unless another is given. */
export function plainGame(options: Settings, chance: Chance, policy: Policy = uniform(chance)): Script {
  const next: Script['next'] = (driver) => {
    const move = policy(driver);
    return isPromise(move) ? move.then((chosen) => ({ move: chosen })) : { move };
  };
  return { options, deal: [], luck: chance, next };
}

/** Makes games by a strategy each: plain, or some mix of skewed moves, declared bots and a clumped deal. */
export function gameFactoryOf(engine: Engine, space: OptionSpace, helpers: Helpers): GameFactory {
  const byStrategy = (options: Settings, chance: Chance, warn: Helpers['warn']): Script => {
    if (odds(chance, PLAIN_SHARE)) return plainGame(options, chance);
    const style = pick(chance, [
      'uniform',
      'skewed',
      'skewed',
      'skewed',
      helpers.bots.length > 0 ? 'bots' : 'skewed',
    ]);
    const policy =
      style === 'uniform'
        ? uniform(chance)
        : style === 'bots'
          ? declaredBots(chance, { bots: helpers.bots, warn })
          : skewed(chance);
    const script = plainGame(
      options,
      chance,
      lapsing(policy, odds(chance, LASTING_SHARE) ? Infinity : pick(chance, LAPSES), chance),
    );
    return style === 'uniform' || odds(chance, CLUMPED_SHARE)
      ? { ...script, luck: clumpingLuck(chance) }
      : script;
  };
  // A bot that joins midway has missed moves that it may count on, so its failure shows nothing.
  const improviser = (options: Settings, chance: Chance): Script => byStrategy(options, chance, () => {});
  const freshGame = async (options: Settings, chance: Chance, mayLearn = true): Promise<Script> => {
    const script = byStrategy(options, chance, helpers.warn);
    return script.luck?.order && mayLearn
      ? { ...script, deal: await clumpedNumbers(engine, options, chance) }
      : script;
  };
  return { engine, space, improviser, freshGame };
}
