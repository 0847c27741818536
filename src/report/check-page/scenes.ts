import type { Failure } from '../../check/failure.js';
import { showMove } from '../../core/moves.js';
import type { Zones } from '../../core/zones.js';
import { seatName } from '../failure.js';

/** One zone, just after the deal or a move. */
export interface Pile {
  readonly zone: string;
  readonly cards: readonly string[];
  /** The places of the cards that have just come, and of those that matter. */
  readonly moved: readonly number[];
  readonly matter: readonly number[];
  /** The cards that have just gone. */
  readonly left: readonly string[];
}

/** The deal or a move, with only the zones that it changed. */
export interface Scene {
  readonly caption: string;
  readonly piles: readonly Pile[];
}

interface Card {
  readonly label: string;
  matters: boolean;
}

/** Follows each card from zone to zone, so that of two with one label only the one that matters is marked. */
export function scenesOf(failure: Failure): Scene[] {
  const table = new Map<string, Card[]>();
  const sceneOf = (
    caption: string,
    zones: Zones,
    matter: Failure['matter'] | undefined,
    isDeal: boolean,
  ): Scene => {
    const changes = Object.entries(zones).map(([zone, labels]) => ({
      zone,
      labels,
      ...sortOut(table.get(zone) ?? [], labels),
    }));
    const inTheAir = changes.flatMap(({ left }) => left);
    const piles = changes.map(({ zone, labels, stayed, left }): Pile => {
      const cards = labels.map(
        (label, at) => stayed[at] ?? take(inTheAir, label) ?? { label, matters: false },
      );
      for (const spot of matter ?? [])
        if (spot.zone === zone && cards[spot.index]) cards[spot.index]!.matters = true;
      table.set(zone, cards);
      const places = [...cards.keys()];
      return {
        zone,
        cards: labels,
        moved: isDeal ? [] : places.filter((at) => !stayed[at]),
        matter: places.filter((at) => cards[at]!.matters),
        left: left.map(({ label }) => label),
      };
    });
    return { caption, piles };
  };

  return [
    sceneOf('The deal', failure.deal, failure.matter, true),
    ...failure.moves.map((move, at) => {
      const later = failure.laterDeals.find((deal) => deal.move === at + 1);
      return sceneOf(
        seatName(failure.seats[at]) + showMove(move),
        failure.changed[at] ?? {},
        later?.matter,
        false,
      );
    }),
  ];
}

/** For each place in a zone as it now is, the card that was in the zone before, if there was one. */
function sortOut(
  before: readonly Card[],
  labels: readonly string[],
): { stayed: (Card | undefined)[]; left: Card[] } {
  const stayed = new Array<Card | undefined>(labels.length);
  const left = [...before];
  // Cards come and go at one spot, so those at either end keep their places, whatever copies lie between.
  let [head, end] = [0, labels.length];
  while (head < end && left[0]?.label === labels[head]) stayed[head++] = left.shift();
  while (head < end && left.at(-1)?.label === labels[end - 1]) stayed[--end] = left.pop();
  for (let at = head; at < end; at++) stayed[at] = take(left, labels[at]!);
  return { stayed, left };
}

function take(cards: Card[], label: string): Card | undefined {
  const at = cards.findIndex((card) => card.label === label);
  return at < 0 ? undefined : cards.splice(at, 1)[0];
}
