import type { Chance } from '../../core/chance.js';
import type { Bot } from '../../core/definition.js';
import { nameSettings } from '../../support/names.js';
import { onlyReading } from '../../support/snapshot.js';
import { attackMove, layMove, returnMove, type SquadronMove, takeMove } from './moves.js';
import type { Targets } from './plan.js';
import { aircraftOf, isTargetOf } from './squadron.js';
import { randomStrategy, type Strategy } from './strategy.js';
import { expertStrategy, greedyStrategy } from './tactics.js';
import type { SquadronView } from './view.js';

/** A strategy, asked one move at a time. What it lays is planned once a turn, as a `Player` would. */
function botOf(strategyOf: (chance: Chance) => Strategy): Bot<SquadronMove, SquadronView> {
  return (chance, settings) => {
    nameSettings(settings, []);
    const strategy = strategyOf(chance);
    let plan: SquadronMove[] | undefined;
    return (view) => {
      const { hand, stack } = view;
      const targetsOf = targetsIn(view);
      if (!view.hasTaken) {
        plan = undefined;
        return takeMove(strategy.chooseTake({ hand, stack, hasDeck: view.deckSize > 0, targetsOf }));
      }
      if (!plan) {
        const { attacks, discards } = strategy.chooseLaying(hand, targetsOf);
        plan = [
          ...attacks.map(({ fighters, bombers }) => attackMove(fighters, bombers)),
          ...discards.map(layMove),
        ];
      }
      return plan.shift() ?? returnMove(strategy.chooseReturn(hand));
    };
  };
}

function targetsIn({ sides, seat }: SquadronView): Targets {
  return (alliance) =>
    sides
      .flatMap(({ laid }, owner) => (owner === seat ? [] : laid))
      .filter((squadron) => aircraftOf(squadron).role === 'bomber' && isTargetOf(alliance, squadron));
}

export const bots = {
  random: onlyReading(botOf(randomStrategy)),
  greedy: onlyReading(botOf(greedyStrategy)),
  expert: onlyReading(botOf(expertStrategy)),
};
