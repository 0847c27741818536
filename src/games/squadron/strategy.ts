import { type Chance, odds, pick } from '../../support/chance.js';
import type { Card } from './card.js';
import type { Laying } from './done.js';
import type { From } from './piles.js';
import { planLaying, type Targets } from './plan.js';

/** What a player knows when it chooses its take. */
export interface Prospect {
  readonly hand: readonly Card[];
  /** Top first. */
  readonly stack: readonly Card[];
  readonly hasDeck: boolean;
  readonly targetsOf: Targets;
}

/** The three choices of a turn. A `Player` and a bot both ask one of these. */
export interface Strategy {
  chooseTake(prospect: Prospect): From;
  chooseLaying(hand: readonly Card[], targetsOf: Targets): Laying;
  chooseReturn(hand: readonly Card[]): Card;
}

export function randomStrategy(chance: Chance): Strategy {
  return {
    chooseTake({ stack, hasDeck }) {
      const takesDeck = hasDeck && (stack.length === 0 || odds(chance, 0.5));
      return takesDeck ? { kind: 'deck' } : { kind: 'stack', count: 1 + chance.int(stack.length) };
    },
    chooseLaying: planLaying,
    chooseReturn: (hand) => pick(chance, hand),
  };
}
