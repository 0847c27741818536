import { stream } from '../core/chance.js';
import type { Trace } from '../core/trace.js';
import { zonesAt } from '../deal/experiment.js';
import { positionsToStudy, type Shuffle } from '../deal/shuffle.js';
import { shufflesAt } from '../deal/shuffles.js';
import { type Spot, spotsIn } from '../deal/stack.js';
import { redeal, sticking } from '../edit/draft.js';
import { range, swap } from '../support/lists.js';
import type { StillFails, FailingCase } from './still-fails.js';

const MAX_PARTNERS = 12;
/** A card matters if more than this share of its exchanges lose the failure. */
const LOSING_SHARE = 0.25;
/** A card that survives so many exchanges running is taken not to matter. */
const ACQUITTAL = 7;
/** In moves, for each shuffle. A long game gets fewer partners for each card. */
const BUDGET = 200_000;

/** The cards that cannot be exchanged without losing a failure, where one step's shuffles put them. */
export interface EssentialCards {
  readonly position: number;
  /** Undefined if it is not known. */
  readonly spots: readonly Spot[] | undefined;
}

/** The failure with one shuffle in another order, and the same moves or moves that follow their cards' places. */
export async function withOrder<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  shuffle: Shuffle,
  failing: Q,
  order: readonly number[],
): Promise<Q | undefined> {
  const { trace } = failing;
  const renamed = redeal(stillFails.engine.game, shuffle, trace, order);
  const drafts = renamed.steps.some((step) => step.cards)
    ? [renamed, shuffle.stack(trace, order)]
    : [renamed];
  for (const draft of drafts) {
    const { found } = await stillFails.judge(sticking(draft), trace.steps.length, failing);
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
): Promise<Q | undefined> {
  const order = shuffle.order(failing.trace);
  swap(order, a, b);
  return withOrder(stillFails, shuffle, failing, order);
}

/** The places in a shuffle whose cards matter. Undefined if the game is too long to find out. */
export async function placesThatMatter<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  shuffle: Shuffle,
  failing: Q,
): Promise<number[] | undefined> {
  const tries = Math.min(MAX_PARTNERS, Math.floor(BUDGET / shuffle.size / (failing.trace.steps.length + 1)));
  if (tries < 2) return undefined;
  const cards = shuffle.cards(failing.trace);
  const chance = stream(0, 0, 0);
  const oftenLoses = async (place: number, partners: readonly number[]): Promise<boolean> => {
    const others = chance
      .shuffle(partners.filter((other) => !cards[other] || cards[other] !== cards[place]))
      .slice(0, tries);
    let losses = 0;
    for (const [done, other] of others.entries()) {
      if (done === ACQUITTAL && losses === 0) break;
      if (!(await withExchange(stillFails, shuffle, failing, place, other))) losses++;
      if (losses > others.length * LOSING_SHARE) return true;
    }
    return false;
  };
  const guilty = async (places: readonly number[], partners: readonly number[]): Promise<number[]> => {
    const found: number[] = [];
    for (const place of places) if (await oftenLoses(place, partners)) found.push(place);
    return found;
  };
  // An exchange that loses the failure blames two cards. So suspects are tried again, against the innocent.
  const places = range(shuffle.size);
  const suspects = await guilty(places, places);
  const innocent = places.filter((place) => !suspects.includes(place));
  return innocent.length === 0 ? suspects : guilty(suspects, innocent);
}

/** `known` gives the places that matter in a shuffle, where they have been worked out already. */
export async function markCards<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  failing: Q,
  known?: (shuffle: Shuffle) => number[] | undefined,
): Promise<EssentialCards[]> {
  const matter: EssentialCards[] = [];
  for (const position of positionsToStudy(failing.trace)) {
    const shuffles = await shufflesAt(stillFails.engine, failing, position);
    let spots: Spot[] | undefined = [];
    for (const shuffle of shuffles) {
      const places = known?.(shuffle) ?? (await placesThatMatter(stillFails, shuffle, failing));
      const more = places && (await spotsOf(stillFails, shuffle, failing.trace, places));
      spots = spots && more && [...spots, ...more];
    }
    if (shuffles.length > 0) matter.push({ position, spots });
  }
  return matter;
}

async function spotsOf(
  { engine }: StillFails<FailingCase>,
  shuffle: Shuffle,
  trace: Trace,
  places: readonly number[],
): Promise<Spot[] | undefined> {
  const cards = shuffle.cards(trace);
  const spots = spotsIn((await zonesAt(engine, trace, shuffle.position)) ?? {});
  const marked = new Set<Spot | undefined>();
  for (const place of places) {
    const copies = spots.filter(({ card }) => card === cards[place]);
    // Of equal cards, it is the one that goes away when this place is exchanged.
    const other = cards.findLastIndex((card) => card !== cards[place]);
    const without =
      copies.length > 1 && other >= 0
        ? await zonesAt(engine, shuffle.exchange(trace, place, other), shuffle.position)
        : undefined;
    marked.add(copies.find((spot) => !marked.has(spot) && without?.[spot.zone]?.[spot.index] !== spot.card));
  }
  const shown = spots.filter((spot) => marked.has(spot));
  // Cards that matter but show in no zone must not read as none.
  return shown.length === 0 && places.length > 0 ? undefined : shown;
}
