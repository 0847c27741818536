import type { Zones } from '../engine/cards.js';
import type { Routine } from '../engine/routine.js';
import type { Trace } from '../engine/trace.js';
import { groupBy, range, swap } from '../support/lists.js';
import type { Shuffle } from './shuffle.js';

/** A card, at a place in a zone. */
export interface Spot {
  readonly card: string;
  readonly zone: string;
  readonly index: number;
}

/** One stacking of a game's shuffles, and the zones that play made of it. */
export interface Trial {
  readonly trace: Trace;
  readonly zones: Zones;
}

export function spotsIn(zones: Zones): Spot[] {
  return Object.entries(zones).flatMap(([zone, cards]) =>
    cards.map((card, index) => ({ card, zone, index })),
  );
}

/** How to stack one shuffle of a game, and how to see where the cards then lie. */
export interface Stacker<T extends Trace> {
  stack(shuffle: Shuffle, order: readonly number[], trace: T): T;
  /** Undefined if it cannot be known, or need not be. */
  zonesOf(trace: T): Routine<Zones | undefined>;
}

/**
 * Stacks a game's shuffles so that it leaves the wanted cards in the wanted spots. With equal cards, or a rule that moves
 * some as they are dealt, that takes a few trials. It gives the last.
 */
export function* stackDeal<T extends Trace>(
  start: Trial & { readonly trace: T },
  shuffles: readonly Shuffle[],
  wanted: readonly Spot[],
  mostTrials: number,
  stacker: Stacker<T>,
): Routine<T> {
  const trials = [start];
  for (;;) {
    const orders = ordersFor(shuffles, wanted, trials);
    const trace = shuffles.reduce(
      (stacked, shuffle, at) => stacker.stack(shuffle, orders[at]!, stacked),
      start.trace,
    );
    const zones = trials.length < mostTrials ? yield* stacker.zonesOf(trace) : undefined;
    if (!zones || wanted.every(({ zone, index, card }) => zones[zone]?.[index] === card)) return trace;
    trials.push({ trace, zones });
  }
}

/**
 * For each shuffle, the order that should leave the wanted cards in the wanted spots. The shuffles come last
 * first. With equal cards it takes a few trials to learn which copy ends up where; the last is the one to mend.
 */
function ordersFor(
  shuffles: readonly Shuffle[],
  placements: readonly Spot[],
  trials: readonly Trial[],
): number[][] {
  const { zones, trace } = trials.at(-1)!;
  let open = placements;
  return shuffles.map((shuffle) => {
    const dealt = trials.map((trial) => shuffle.cards(trial.trace));
    const placesOf = groupBy(range(shuffle.size), (place) => dealt.at(-1)![place]);
    const wanted = new Map<number, string>();
    open = open.filter(({ zone, index, card }) => {
      // The place that feeds this spot held the spot's card in every trial so far.
      const feeds = (place: number): boolean =>
        trials.every((trial, at) => dealt[at]![place] === trial.zones[zone]?.[index]);
      const place = placesOf
        .get(zones[zone]?.[index] ?? '')
        ?.find((each) => !wanted.has(each) && feeds(each));
      if (place !== undefined) wanted.set(place, card);
      return place === undefined;
    });
    return grant(shuffle, shuffle.order(trace), wanted);
  });
}

function grant({ labels }: Shuffle, order: number[], wanted: ReadonlyMap<number, string>): number[] {
  const isSettled = (place: number): boolean => wanted.get(place) === labels[order[place]!];
  for (const [place, card] of wanted) {
    if (isSettled(place)) continue;
    const donor = order.findIndex((item, each) => labels[item] === card && !isSettled(each));
    if (donor >= 0) swap(order, place, donor);
  }
  return order;
}
