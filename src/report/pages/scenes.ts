import { DETAIL, failingRoundOf, type Failure } from '../../check/describe.js';
import type { Zones } from '../../engine/cards.js';
import { showMove } from '../../engine/moves.js';
import { countEach, range } from '../../support/lists.js';
import { matterAt, seatName } from '../failure.js';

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
  /** It is the deal of the round that fails. */
  readonly isStart?: boolean;
  /** The round, the scores and the conserved amounts, by name. */
  readonly amounts: readonly (readonly [string, string])[];
  readonly piles: readonly Pile[];
}

interface Card {
  readonly label: string;
  matters: boolean;
}

/** Follows each card from zone to zone, so that of two with one label only the one that matters is marked. */
export function scenesOf(failure: Failure): Scene[] {
  const { amounts = [], attempts = [], roundDeals = [], miscounted = {}, leak } = failure[DETAIL] ?? {};
  const table = new Map<string, Card[]>();
  const shown = new Map<string, string>();
  const pilesAt = (position: number, zones: Zones, matter?: Failure['matter'], isDeal = false): Pile[] => {
    const isLast = position === failure.moves.length;
    const { lost = [], doubled = [], invented = [] } = isLast ? miscounted : {};
    const names = [...new Set([...table.keys(), ...Object.keys(zones)])];
    const changes = names.map((zone) => {
      const before = isDeal ? [] : (table.get(zone) ?? []);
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
    const justLost = lost.map((label) => take(inTheAir, label));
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
          ...(doubled.includes(label) ? ['doubled'] : []),
          ...(invented.includes(label) ? ['invented'] : []),
          ...(isHidden(label) ? [isLast && leak!.cards.includes(label) ? 'leaked' : 'hidden'] : []),
        ]);
      const gone = left.flatMap((card): Pile['cards'] =>
        justLost.includes(card)
          ? [[card.label, 'left', 'lost']]
          : left.length <= MOST_GONE
            ? [[card.label, 'left']]
            : [],
      );
      return { zone, size: labels.length, cards: [...cards, ...gone] };
    });
    // Such as a card of the pack that was never dealt.
    const unseen = lost.filter((_, at) => !justLost[at]);
    if (unseen.length > 0)
      piles.push({ zone: 'in no zone', size: unseen.length, cards: unseen.map((label) => [label, 'lost']) });
    return piles.filter(
      (pile) => shown.get(pile.zone) !== JSON.stringify(pile) && shown.set(pile.zone, JSON.stringify(pile)),
    );
  };

  const { moves, seats, changed } = failure;
  const start = failingRoundOf(failure)?.move ?? 0;
  return range(moves.length + 1).flatMap((position) => {
    const deal = roundDeals.find(({ move }) => move === position);
    const zones = position === 0 ? failure.deal : (deal?.zones ?? changed[position - 1] ?? {});
    const piles = pilesAt(position, zones, matterAt(failure, position), position === 0 || deal !== undefined);
    const scene = { caption: 'The deal', status: 'The deal', amounts: amounts[position] ?? [] };
    if (position > 0) {
      const move = seatName(seats[position - 1]) + showMove(moves[position - 1]!);
      const text = deal ? `${move} · the deal of round ${deal.round}` : move;
      scene.caption = `${position}. ${text}`;
      scene.status = `Move ${position} of ${moves.length} · ${text}`;
    }
    const tried = attempts
      .filter((attempt) => attempt.position === position)
      .map(({ text, zones: after = {} }) => ({
        ...scene,
        caption: text,
        status: text,
        piles: pilesAt(position, after),
      }));
    return [{ ...scene, isStart: position === start, piles }, ...tried];
  });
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
