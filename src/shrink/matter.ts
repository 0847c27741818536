import { stream } from '../core/chance.js';
import { range } from '../support/lists.js';
import { type Pack, packOf } from '../deal/pack.js';
import type { Outcome } from '../core/trace.js';
import type { Zones } from '../core/zones.js';
import { following, redeal } from '../edit/draft.js';
import type { Failing, Hunt } from '../edit/hunt.js';

/** A card, and where the deal put it. */
export interface DealtCard {
  readonly card: string;
  readonly zone: string;
  readonly index: number;
}

const MAX_PARTNERS = 12;
/** In moves. A long game gets fewer partners for each card. */
const BUDGET = 200_000;

/** The failure with another deal and the same moves, or moves that follow their cards' places. */
export function withDeal<F extends Failing>(
  hunt: Hunt<F>,
  pack: Pack,
  failure: F,
  deal: readonly Outcome[],
): F | undefined {
  const { trace } = failure;
  const { length } = trace.steps;
  const renamed = redeal(hunt.dealer.game, pack, trace, deal);
  const drafts = renamed.steps.some((step) => step.cards) ? [renamed, { ...trace, deal }] : [renamed];
  for (const draft of drafts) {
    const again = hunt.judge(following(draft), length, failure).failure;
    if (again) return again;
  }
  return undefined;
}

/** The places in the pack whose cards matter. Undefined if the game is too long to find out. */
export function placesThatMatter<F extends Failing>(
  hunt: Hunt<F>,
  pack: Pack,
  failure: F,
): number[] | undefined {
  const { deal, steps } = failure.trace;
  const tries = Math.min(MAX_PARTNERS, Math.floor(BUDGET / pack.size / (steps.length + 1)));
  if (tries < 2) return undefined;
  const cards = pack.cards(deal);
  const chance = stream(0, 0, 0);
  const oftenLoses = (place: number, partners: readonly number[], share: number): boolean => {
    const others = chance
      .shuffle(partners.filter((other) => !cards[other] || cards[other] !== cards[place]))
      .slice(0, tries);
    const losses = others.filter(
      (other) => !withDeal(hunt, pack, failure, pack.exchange(deal, place, other)),
    );
    return losses.length > others.length * share;
  };
  // An exchange that loses the failure blames two cards. So suspects are tried again, against the innocent.
  const places = range(pack.size);
  const suspects = places.filter((place) => oftenLoses(place, places, 0.25));
  const innocent = places.filter((place) => !suspects.includes(place));
  return innocent.length === 0 ? suspects : suspects.filter((place) => oftenLoses(place, innocent, 0.25));
}

/** The dealt cards that cannot be exchanged without losing the failure. */
export function markCards<F extends Failing>(hunt: Hunt<F>, failure: F): DealtCard[] | undefined {
  const { options, deal } = failure.trace;
  const pack = packOf(hunt.dealer, options);
  const places = pack && placesThatMatter(hunt, pack, failure);
  if (!pack || !places) return undefined;
  const dealt = (outcomes: readonly Outcome[]): Zones =>
    hunt.dealer.observe({ options, deal: outcomes, steps: [] }, (table) => table.zones)[0] ?? {};
  const cards = pack.cards(deal);
  const spots = Object.entries(dealt(deal)).flatMap(([zone, labels]) =>
    labels.map((card, index) => ({ card, zone, index })),
  );
  const marked = places.map((place) => {
    // Of equal cards, it is the one that goes away when this place is exchanged.
    const copies = spots.filter(({ card }) => card === cards[place]);
    if (copies.length < 2) return copies[0];
    const without = dealt(
      pack.exchange(
        deal,
        place,
        cards.findLastIndex((card) => card !== cards[place]),
      ),
    );
    return copies.find(({ card, zone, index }) => without[zone]?.[index] !== card);
  });
  const shown = spots.filter((spot) => marked.includes(spot));
  // Cards that matter but show in no zone must not read as none.
  return shown.length === 0 && places.length > 0 ? undefined : shown;
}
