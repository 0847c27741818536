import { maxBy, range, sum } from '../../core/lists.js';
import type { Card } from './card.js';
import type { Laying } from './done.js';
import type { From } from './piles.js';
import { cardsLeft, planLaying, type Targets } from './plan.js';
import { aircraftOf, pointsInHand, pointsLaid, sortOut } from './squadron.js';
import type { Prospect, Strategy } from './strategy.js';

/** Takes what scores most at once, lays all that it can, and returns its costliest card. */
export function greedyStrategy(): Strategy {
  const worth = (hand: readonly Card[], targetsOf: Targets): number => {
    const laying = planLaying(hand, targetsOf);
    return pointsOf(laying) + sum(cardsLeft(hand, laying).map(pointsInHand));
  };
  return {
    chooseTake: (prospect) => bestTake(prospect, worth),
    chooseLaying: planLaying,
    chooseReturn: (hand) => maxBy(hand, (card) => -pointsInHand(card)),
  };
}

/** What a card in hand is likely to bring, by how many of its aircraft the hand has. */
const PROMISE = { fighter: [0, -1, 3, 15], bomber: [0, -1, 5, 30] };
const PROMISE_OF_A_WILD = 15;

/** Looks past this turn: it collects pairs, counts an attack as the rival's loss too, and breaks up no pair. */
export function expertStrategy(): Strategy {
  const worth = (hand: readonly Card[], targetsOf: Targets): number => {
    const laying = planLaying(hand, targetsOf);
    const rivalsLoss = sum(laying.attacks.map(({ bombers }) => pointsLaid(aircraftOf(bombers))));
    return pointsOf(laying) + rivalsLoss + promiseOf(cardsLeft(hand, laying));
  };
  return {
    chooseTake: (prospect) => bestTake(prospect, worth),
    chooseLaying: planLaying,
    chooseReturn: (hand) => maxBy(hand, (card) => promiseOf(hand.filter((other) => other !== card))),
  };
}

function promiseOf(hand: readonly Card[]): number {
  const { flights, wilds } = sortOut(hand);
  return (
    wilds.length * PROMISE_OF_A_WILD +
    sum([...flights].map(([{ role }, cards]) => PROMISE[role][cards.length]!))
  );
}

function pointsOf({ attacks, discards }: Laying): number {
  const squadrons = [...attacks.flatMap(({ fighters, bombers }) => [fighters, bombers]), ...discards];
  return sum(squadrons.map((squadron) => pointsLaid(aircraftOf(squadron))));
}

/** The stack's best offer, if it beats the hand as it is. Otherwise the deck. */
function bestTake(
  { hand, stack, hasDeck, targetsOf }: Prospect,
  worth: (hand: readonly Card[], targetsOf: Targets) => number,
): From {
  const counts = range(stack.length + 1).slice(hasDeck ? 0 : 1);
  const count = maxBy(counts, (taken) => worth([...hand, ...stack.slice(0, taken)], targetsOf));
  return count === 0 ? { kind: 'deck' } : { kind: 'stack', count };
}
