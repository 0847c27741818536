import { zonesAt } from '../deal/experiment.js';
import { positionsToStudy, type Shuffle } from '../deal/shuffle.js';
import { shufflesAt } from '../deal/shuffles.js';
import { type Spot, spotsIn } from '../deal/stack.js';
import { redeal } from '../edit/draft.js';
import { following } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import type { Trace } from '../engine/trace.js';
import { stream } from '../support/chance.js';
import { range, swap } from '../support/lists.js';
import type { FailingCase, StillFails } from './attempts.js';
import { MARKING } from './tuning.js';

/** The cards that cannot be exchanged without losing a failure, where one step's shuffles put them. */
export interface EssentialCards {
  readonly position: number;
  /** Undefined if it is not known. */
  readonly spots: readonly Spot[] | undefined;
}

/** The failure with one shuffle in another order, and the same moves or moves that follow their cards' places. */
export function* withOrder<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  shuffle: Shuffle,
  failing: Q,
  order: readonly number[],
): Routine<Q | undefined> {
  const { trace } = failing;
  const renamed = redeal(stillFails.engine.game, shuffle, trace, order);
  const drafts = renamed.steps.some((step) => step.cards)
    ? [renamed, shuffle.stack(trace, order)]
    : [renamed];
  for (const draft of drafts) {
    const { found } = yield* stillFails.judge(following(draft), trace.steps.length, failing);
    if (found) return found;
  }
  return undefined;
}

export function withExchange<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  shuffle: Shuffle,
  failing: Q,
  a: number,
  b: number,
): Routine<Q | undefined> {
  const order = shuffle.order(failing.trace);
  swap(order, a, b);
  return withOrder(stillFails, shuffle, failing, order);
}

/**
 * The places in a shuffle whose cards matter. Undefined if the game is too long to find out. Most do not, so whole
 * groups are mixed with the places that have been cleared, and only a group that loses the failure is split.
 */
export function* placesThatMatter<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  shuffle: Shuffle,
  failing: Q,
): Routine<number[] | undefined> {
  const tries = Math.min(
    MARKING.partners,
    Math.floor(MARKING.moves / shuffle.size / (failing.trace.steps.length + 1)),
  );
  if (tries < 2) return undefined;
  const [cards, order] = [shuffle.cards(failing.trace), shuffle.order(failing.trace)];
  const chance = stream(0, 0, 0);
  const all = chance.shuffle(range(shuffle.size));
  const cleared: number[] = [];
  function* survivesMixing(group: readonly number[]): Routine<boolean> {
    const places = [...group, ...cleared];
    // A few places may all lie in one hand, and mixing those would change nothing.
    if (places.length < MARKING.leastMixed) return false;
    for (let left = MARKING.mixes; left > 0; left--) {
      const mixed = [...order];
      chance.shuffle(places).forEach((from, at) => (mixed[places[at]!] = order[from]!));
      if (!(yield* withOrder(stillFails, shuffle, failing, mixed))) return false;
    }
    return true;
  }
  function* oftenLoses(place: number, partners: readonly number[]): Routine<boolean> {
    const others = chance
      .shuffle(partners.filter((other) => !cards[other] || cards[other] !== cards[place]))
      .slice(0, tries);
    let losses = 0;
    for (const [done, other] of others.entries()) {
      if (done === MARKING.exchanges && losses === 0) break;
      if (!(yield* withExchange(stillFails, shuffle, failing, place, other))) losses++;
      if (losses > others.length * MARKING.losingShare) return true;
    }
    return false;
  }
  // An exchange that loses the failure blames two cards, so a card is best tried against those that are cleared.
  const unsure: number[] = [];
  const matter: number[] = [];
  function* sift(group: readonly number[]): Routine {
    const hasPartners = cleared.length >= MARKING.leastMixed;
    if (group.length === 1 && (yield* oftenLoses(group[0]!, hasPartners ? cleared : all)))
      (hasPartners ? matter : unsure).push(...group);
    else if (group.length === 1 || (yield* survivesMixing(group))) cleared.push(...group);
    else
      for (const half of [group.slice(0, group.length >> 1), group.slice(group.length >> 1)])
        yield* sift(half);
  }
  yield* sift(all);
  for (const place of unsure)
    if (cleared.length === 0 || (yield* oftenLoses(place, cleared))) matter.push(place);
  return matter.sort((a, b) => a - b);
}

/** `known` gives the places that matter in a shuffle, where they have been worked out already. */
export function* markCards<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  failing: Q,
  known?: (shuffle: Shuffle) => number[] | undefined,
): Routine<EssentialCards[]> {
  const matter: EssentialCards[] = [];
  for (const position of positionsToStudy(failing.trace)) {
    const shuffles = yield* shufflesAt(stillFails.engine, failing, position);
    let spots: Spot[] | undefined = [];
    for (const shuffle of shuffles) {
      const places = known?.(shuffle) ?? (yield* placesThatMatter(stillFails, shuffle, failing));
      const more = places && (yield* spotsOf(stillFails, shuffle, failing.trace, places));
      spots = spots && more && [...spots, ...more];
    }
    if (shuffles.length > 0) matter.push({ position, spots });
  }
  return matter;
}

function* spotsOf(
  { engine }: StillFails<FailingCase>,
  shuffle: Shuffle,
  trace: Trace,
  places: readonly number[],
): Routine<Spot[] | undefined> {
  const cards = shuffle.cards(trace);
  const spots = spotsIn((yield* zonesAt(engine, trace, shuffle.position)) ?? {});
  const marked = new Set<Spot | undefined>();
  for (const place of places) {
    const copies = spots.filter(({ card }) => card === cards[place]);
    // Of equal cards, it is the one that goes away when this place is exchanged.
    const other = cards.findLastIndex((card) => card !== cards[place]);
    const without =
      copies.length > 1 && other >= 0
        ? yield* zonesAt(engine, shuffle.exchange(trace, place, other), shuffle.position)
        : undefined;
    marked.add(copies.find((spot) => !marked.has(spot) && without?.[spot.zone]?.[spot.index] !== spot.card));
  }
  const shown = spots.filter((spot) => marked.has(spot));
  // Cards that matter but show in no zone must not read as none.
  return shown.length === 0 && places.length > 0 ? undefined : shown;
}
