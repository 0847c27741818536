import { zonesAt } from '../deal/experiment.js';
import { positionsToStudy, type Shuffle } from '../deal/shuffle.js';
import { shufflesAt } from '../deal/shuffles.js';
import { type Spot, spotsIn } from '../deal/stack.js';
import { redeal } from '../edit/draft.js';
import { following } from '../engine/play.js';
import type { Routine } from '../engine/routine.js';
import type { Trace } from '../engine/trace.js';
import { pick, stream } from '../support/chance.js';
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

/**
 * The places in a shuffle whose cards matter. Undefined if the game is too long to find out. Places are pinned until
 * the rest can be mixed at will, which also finds a card that matters only once another has gone. Then each is let go in turn.
 */
export function* placesThatMatter<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  shuffle: Shuffle,
  failing: Q,
): Routine<number[] | undefined> {
  const tries = Math.min(
    MARKING.mixes,
    Math.floor(MARKING.moves / shuffle.size / (failing.trace.steps.length + 1)),
  );
  if (tries < 2) return undefined;
  const order = shuffle.order(failing.trace);
  const chance = stream(0, 0, 0);
  let loose = chance.shuffle(range(shuffle.size));
  const mix = (): number[] => {
    const mixed = [...order];
    chance.shuffle(loose).forEach((from, at) => (mixed[loose[at]!] = order[from]!));
    return mixed;
  };
  /** Puts the cards of a mix back one by one, and bisects for the exchange that brings the failure back. */
  function* suspectsIn(mixed: readonly number[]): Routine<number[]> {
    const mended = (places: number): number[] => {
      const cards = [...mixed];
      for (const place of loose.slice(0, places)) swap(cards, place, cards.indexOf(order[place]!));
      return cards;
    };
    let [tooFew, enough] = [0, loose.length];
    while (enough - tooFew > 1) {
      const half = (tooFew + enough) >> 1;
      if (yield* withOrder(stillFails, shuffle, failing, mended(half))) enough = half;
      else tooFew = half;
    }
    return [loose[tooFew]!, order.indexOf(mended(tooFew)[loose[tooFew]!]!)];
  }
  /** How many mixes lose the failure if this card is moved too. It stops once the answer is plain. */
  function* lossesWithout(place: number): Routine<number> {
    let losses = 0;
    for (let done = 0; done < tries && losses <= tries * MARKING.losingShare; done++) {
      if (done === MARKING.mixesToClear && losses === 0) break;
      const mixed = mix();
      swap(mixed, place, pick(chance, loose));
      if (!(yield* withOrder(stillFails, shuffle, failing, mixed))) losses++;
    }
    return losses;
  }

  const pinned = new Set<number>();
  for (let survived = 0; survived < tries && loose.length > 1;) {
    const mixed = mix();
    survived = (yield* withOrder(stillFails, shuffle, failing, mixed)) ? survived + 1 : 0;
    if (survived === 0) for (const place of yield* suspectsIn(mixed)) pinned.add(place);
    loose = loose.filter((place) => !pinned.has(place));
  }
  if (loose.length === 0) return range(shuffle.size);
  const matter: number[] = [];
  for (const place of pinned) {
    const losses = yield* lossesWithout(place);
    // One that seldom matters stays pinned, or its losses would be laid on the others.
    if (losses === 0) loose.push(place);
    else if (losses > tries * MARKING.losingShare) matter.push(place);
  }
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
