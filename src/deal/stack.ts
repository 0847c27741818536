import type { Trace } from '../core/trace.js';
import type { Zones } from '../core/zones.js';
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

/**
 * For each shuffle, the order that should leave the wanted cards in the wanted spots. The shuffles come last
 * first. With equal cards it takes a few trials to learn which copy ends up where; the last is the one to mend.
 */
export function ordersFor(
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
