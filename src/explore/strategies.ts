import { editAgain, type EditContext, type Edits, type GameFactory, pickEdit } from '../edit/context.js';
import { repairing } from '../edit/draft.js';
import {
  changeOption,
  changeOutcome,
  exchangeCards,
  playSooner,
  stirIdleCards,
  tweakZone,
} from '../edit/luck.js';
import { changeMove, dropSpan, dropTail, shiftSpan } from '../edit/moves.js';
import type { Settings } from '../engine/definition.js';
import type { Engine } from '../engine/engine.js';
import type { OptionSpace } from '../engine/options.js';
import type { Script } from '../engine/play.js';
import { resolved, type Routine } from '../engine/routine.js';
import { type Chance, odds, pick } from '../support/chance.js';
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
  return { options, deal: [], luck: chance, next: policy };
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
  function* freshGame(options: Settings, chance: Chance): Routine<Script> {
    const script = byStrategy(options, chance, helpers.warn);
    return script.luck?.order ? { ...script, deal: yield* clumpedNumbers(engine, options, chance) } : script;
  }
  const botGames = (options: Settings, chance: Chance, moves: number): Script[] =>
    helpers.bots.map((bot) => {
      const policy = declaredBots(chance, { bots: [bot], warn: helpers.warn });
      return plainGame(options, chance, lapsing(policy, moves, chance));
    });
  return { engine, space, improviser, freshGame, botGames };
}

const EDITS: Edits = [
  [tweakZone, 12],
  [exchangeCards, 4],
  [stirIdleCards, 5],
  [changeMove, 4],
  [dropTail, 3],
  [playSooner, 1],
  [dropSpan, 1],
  [shiftSpan, 1],
  [changeOutcome, 1],
  [changeOption, 0.5],
];
/** The share of variations that only play on from where the record was set. */
const UNEDITED_SHARE = 0.1;

/** A game much like a record game, which goes on to its end. */
export function* vary(context: EditContext): Routine<Script> {
  const { factory, original, chance } = context;
  const draft = odds(chance, UNEDITED_SHARE)
    ? original.trace
    : yield* editAgain(yield* resolved(pickEdit(chance, EDITS)(original.trace, context)), EDITS, context);
  return repairing(draft, chance, factory.improviser(draft.options, chance), true);
}
