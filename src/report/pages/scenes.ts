import { DETAIL, type Failure } from '../../check/describe.js';
import type { Zones } from '../../engine/cards.js';
import { showMove } from '../../engine/moves.js';
import { countEach } from '../../support/lists.js';
import { seatName } from '../failure.js';

/** Of more cards than this that leave a zone at once, only those that are lost are shown. */
const MOST_GONE = 13;

/** One zone. Each card is its label, and then its marks. Those that have just gone come last. */
export interface Pile {
  readonly zone: string;
  readonly size: number;
  readonly cards: readonly (readonly [label: string, ...marks: string[]])[];
}

/** The deal, a move or a refused move, with only the zones that look different from the scene before. */
export interface Scene {
  readonly caption: string;
  readonly status: string;
  /** The scores and the conserved amounts, by name. */
  readonly amounts: readonly (readonly [string, string])[];
  readonly piles: readonly Pile[];
}

interface Card {
  readonly label: string;
  matters: boolean;
}

/** Follows each card from zone to zone, so that of two with one label only the one that matters is marked. */
export function scenesOf(failure: Failure): Scene[] {
  const { amounts = [], attempts = [], leak } = failure[DETAIL] ?? {};
  const table = new Map<string, Card[]>();
  const shown = new Map<string, string>();
  const pilesAt = (position: number, zones: Zones, matter: Failure['matter'] | undefined): Pile[] => {
    const isDeal = table.size === 0;
    const names = [...new Set([...table.keys(), ...Object.keys(zones)])];
    const changes = names.map((zone) => {
      const before = table.get(zone) ?? [];
      const labels = Object.hasOwn(zones, zone) ? zones[zone]! : before.map(({ label }) => label);
      return { zone, labels, ...sortOut(before, labels) };
    });
    const inTheAir = changes.flatMap(({ left }) => left);
    for (const { zone, labels, stayed } of changes)
      table.set(
        zone,
        labels.map((label, at) => stayed[at] ?? take(inTheAir, label) ?? { label, matters: false }),
      );
    for (const { zone, index } of matter ?? [])
      if (table.get(zone)?.[index]) table.get(zone)![index]!.matters = true;
    const hidden = countEach(leak?.hidden[position] ?? []);
    const copies = countEach([...table.values()].flat().map(({ label }) => label));
    const isLast = position === failure.moves.length;
    const piles = changes.map(({ zone, labels, stayed, left }): Pile => {
      // With two packs one copy may be hidden and another in sight, and only the rest of its zone tells which.
      const isAllHidden = labels.every((label) => hidden.has(label));
      const isHidden = (label: string): boolean =>
        hidden.has(label) && (isAllHidden || hidden.get(label)! >= copies.get(label)!);
      const cards = table
        .get(zone)!
        .map(({ label, matters }, at): Pile['cards'][number] => [
          label,
          ...(!isDeal && !stayed[at] ? ['moved'] : []),
          ...(matters ? ['matters'] : []),
          ...(isHidden(label) ? [isLast && leak!.cards.includes(label) ? 'leaked' : 'hidden'] : []),
        ]);
      const gone = left.flatMap((card): Pile['cards'] =>
        inTheAir.includes(card) && isLast && failure.property === 'card-conservation'
          ? [[card.label, 'left', 'lost']]
          : left.length <= MOST_GONE
            ? [[card.label, 'left']]
            : [],
      );
      return { zone, size: labels.length, cards: [...cards, ...gone] };
    });
    return piles.filter(
      (pile) => shown.get(pile.zone) !== JSON.stringify(pile) && shown.set(pile.zone, JSON.stringify(pile)),
    );
  };

  const withAttempts = (
    position: number,
    caption: string,
    status: string,
    zones: Zones,
    matter: Failure['matter'] | undefined,
  ): Scene[] => {
    const own = amounts[position] ?? [];
    return [
      { caption, status, amounts: own, piles: pilesAt(position, zones, matter) },
      ...attempts
        .filter((attempt) => attempt.position === position)
        .map(({ text, zones: after = {} }) => ({
          caption: text,
          status: text,
          amounts: own,
          piles: pilesAt(position, after, undefined),
        })),
    ];
  };
  return [
    ...withAttempts(0, 'The deal', 'The deal', failure.deal, failure.matter),
    ...failure.moves.flatMap((move, at) => {
      const text = seatName(failure.seats[at]) + showMove(move);
      const { matter } = failure.laterDeals.find((deal) => deal.move === at + 1) ?? {};
      return withAttempts(
        at + 1,
        `${at + 1}. ${text}`,
        `Move ${at + 1} of ${failure.moves.length} · ${text}`,
        failure.changed[at] ?? {},
        matter,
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
