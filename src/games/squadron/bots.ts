import type { Bot } from '../../engine/definition.js';
import type { Chance } from '../../support/chance.js';
import { maxBy, range, sum } from '../../support/lists.js';
import { nameSettings } from '../../support/names.js';
import { onlyReading } from '../../support/snapshot.js';
import type { Card } from './card.js';
import type { Laying } from './done.js';
import { attackMove, layMove, returnMove, type SquadronMove, takeMove } from './moves.js';
import { cardsLeft, planLaying, type Targets } from './plan.js';
import { addBombers, aircraftOf, isTargetOf, pointsLaid, sortOut, type Squadron } from './squadron.js';
import { randomStrategy, type Strategy } from './strategy.js';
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
      plan ??= movesOf(strategy.chooseLaying(hand, targetsOf));
      return plan.pop() ?? returnMove(strategy.chooseReturn(hand));
    };
  };
}

/** The last comes first. */
function movesOf({ attacks, discards }: Laying): SquadronMove[] {
  const moves: SquadronMove[] = [];
  for (const { fighters, bombers } of attacks) moves.push(attackMove(fighters, bombers));
  for (const squadron of discards) moves.push(layMove(squadron));
  return moves.length > 1 ? moves.reverse() : moves;
}

function targetsIn({ sides, seat }: SquadronView): Targets {
  return (alliance) => {
    const open: Squadron[] = [];
    for (const side of sides) if (side !== sides[seat]) addBombers(side.laid, open);
    return open.filter((bombers) => isTargetOf(alliance, bombers));
  };
}

export const bots = {
  random: onlyReading(botOf(randomStrategy)),
  greedy: onlyReading(botOf(greedyStrategy)),
  expert: onlyReading(botOf(expertStrategy)),
};

/** Takes the whole stack whenever it has more than one card, and returns the card that promises least. */
function greedyStrategy(): Strategy {
  return {
    chooseTake: ({ stack, hasDeck }) =>
      hasDeck && stack.length < 2 ? { kind: 'deck' } : { kind: 'stack', count: stack.length },
    chooseLaying: planLaying,
    chooseReturn: leastPromising,
  };
}

/** Weighs every depth of the stack against the deck, by what it could lay now and what would be left. */
function expertStrategy(): Strategy {
  return {
    chooseTake({ hand, stack, hasDeck, targetsOf }) {
      const count = maxBy(range(stack.length + 1).slice(hasDeck ? 0 : 1), (taken) => {
        const cards = [...hand, ...stack.slice(0, taken)];
        const laying = planLaying(cards, targetsOf);
        return (
          swingOf(laying) + promiseOf(cardsLeft(cards, laying)) + (taken === 0 ? PROMISE_OF_THE_DECK : 0)
        );
      });
      return count === 0 ? { kind: 'deck' } : { kind: 'stack', count };
    },
    chooseLaying: planLaying,
    chooseReturn: leastPromising,
  };
}

/** The share of a squadron's points that one, two or three of its cards are worth. Tuned by playing. */
const PROMISE = [0, 1 / 15, 1 / 3, 1];
const PROMISE_OF_A_WILD = 15;
const PROMISE_OF_THE_DECK = 1.5;

function promiseOf(hand: readonly Card[]): number {
  const { flights, wilds } = sortOut(hand);
  const promises = [...flights].map(([aircraft, cards]) => PROMISE[cards.length]! * pointsLaid(aircraft));
  return sum(promises) + wilds.length * PROMISE_OF_A_WILD;
}

function leastPromising(hand: readonly Card[]): Card {
  const { flights } = sortOut(hand);
  return maxBy(hand, ({ aircraft }) => {
    if (!aircraft) return -PROMISE_OF_A_WILD;
    const held = flights.get(aircraft)!.length;
    return (PROMISE[held - 1]! - PROMISE[held]!) * pointsLaid(aircraft);
  });
}

/** Bombers that are shot down count twice: they are the rival's loss too. */
function swingOf({ attacks, discards }: Laying): number {
  const squadrons = [
    ...attacks.flatMap(({ fighters, bombers }) => [fighters, bombers, bombers]),
    ...discards,
  ];
  return sum(squadrons.map((squadron) => pointsLaid(aircraftOf(squadron))));
}
