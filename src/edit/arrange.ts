import { type Chance, odds } from '../core/chance.js';
import type { Dealer } from '../core/dealer.js';
import { groupBy, range, swap } from '../support/lists.js';
import type { Pack } from '../deal/pack.js';
import type { Script } from '../core/table.js';
import type { Trace } from '../core/trace.js';
import type { Zones } from '../core/zones.js';
import { type Draft, following, redeal } from './draft.js';
import type { Wish } from './wishes.js';

/** With equal cards in the pack, it takes a few tries to learn which copy ends up where. */
const MAX_ROUNDS = 4;

/** One game's opening, with the zones at its end and each move's place among the legal ones. */
export interface Opening {
  readonly trace: Trace;
  readonly zones: Zones;
  readonly indexes: readonly number[];
}

/** One deal of the pack, and the zones that the opening made of it. */
interface Trial {
  readonly cards: readonly (string | undefined)[];
  readonly zones: Zones;
}

/** Stacks the pack so that the same opening leaves the wished cards in the wished places. */
export function arrange(
  dealer: Dealer,
  pack: Pack,
  opening: Opening,
  wishes: readonly Wish[],
  chance: Chance,
): Draft {
  const { trace, indexes } = opening;
  // A move may name its card in a way that we cannot read, but its place in the list often still holds.
  const start: Draft = odds(chance, 0.3)
    ? { ...trace, steps: trace.steps.map((step, at) => ({ ...step, index: indexes[at] })) }
    : trace;
  const hasCopies = new Set(pack.labels).size < pack.size;
  const trials: Trial[] = [{ cards: pack.cards(trace.deal), zones: opening.zones }];
  let draft = start;
  for (let round = 1; ; round++) {
    const order = grant(pack, pack.order(draft.deal), wishes, trials);
    draft = redeal(dealer.game, pack, start, pack.stack(draft.deal, order));
    if (!hasCopies || round === MAX_ROUNDS) return draft;
    const zones = playOpening(dealer, following(draft), draft.steps.length)?.zones;
    if (!zones || wishes.every(({ zone, index, card }) => zones[zone]?.[index] === card)) return draft;
    trials.push({ cards: pack.cards(draft.deal), zones });
  }
}

function grant(pack: Pack, order: number[], wishes: readonly Wish[], trials: readonly Trial[]): number[] {
  const latest = trials.at(-1)!;
  const placesOf = groupBy(range(pack.size), (place) => latest.cards[place]);
  const wished = new Map<number, string>();
  for (const { zone, index, card } of wishes) {
    // The place that feeds this spot held the spot's card in every trial so far.
    const feeds = (place: number): boolean =>
      trials.every((trial) => trial.cards[place] === trial.zones[zone]?.[index]);
    const place = placesOf
      .get(latest.zones[zone]?.[index] ?? '')
      ?.find((each) => !wished.has(each) && feeds(each));
    if (place !== undefined) wished.set(place, card);
  }
  const cardAt = (place: number): string | undefined => pack.labels[order[place]!];
  const isSettled = (place: number): boolean => wished.get(place) === cardAt(place);
  for (const [place, card] of wished) {
    if (isSettled(place)) continue;
    const donor = order.findIndex((_, each) => cardAt(each) === card && !isSettled(each));
    if (donor >= 0) swap(order, place, donor);
  }
  return order;
}

/** Plays so many moves, with no property watching. Undefined if the engine throws. */
export function playOpening(dealer: Dealer, script: Script, moves: number): Opening | undefined {
  try {
    const table = dealer.open(script.options, script.source).setUp(script.deal);
    const indexes: number[] = [];
    while (table.steps.length < moves && table.moves.length > 0) {
      const step = script.next(table);
      if (!step) break;
      indexes.push(table.moves.indexOf(step.move));
      table.play(step.move, step.chance);
    }
    return { trace: table.trace, zones: table.zones, indexes };
  } catch {
    return undefined;
  }
}
