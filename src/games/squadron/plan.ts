import type { Aircraft, Alliance, Card } from './card.js';
import type { Attack, Laying } from './done.js';
import { layable, pointsLaid, sortOut, type Squadron, SQUADRON_SIZE } from './squadron.js';

/** The open bombers that fighters of an alliance may attack. */
export type Targets = (fighterAlliance: Alliance) => readonly Squadron[];

/** One more squadron of an aircraft, and the wild cards that it adds to the bill. */
interface Offer {
  readonly aircraft: Aircraft;
  readonly price: number;
}

/**
 * The most attacks that a hand allows and, with those, the most further squadrons.
 *
 * An aircraft's first squadron costs the wild cards that fill it up. Each further one splits that squadron,
 * and costs three. Since the price only rises, buying the cheapest first is the best there is: no search.
 */
export function planLaying(hand: readonly Card[], targetsOf: Targets): Laying {
  const useful = layable(hand);
  if (useful.length === 0) return { attacks: [], discards: [] };
  const { flights, wilds } = sortOut(useful);
  const offers: Offer[] = [];
  for (const [aircraft, { length }] of flights) {
    offers.push({ aircraft, price: SQUADRON_SIZE - length });
    for (let split = 1; split < length; split++) offers.push({ aircraft, price: SQUADRON_SIZE });
  }
  if (offers.length > 1)
    offers.sort((a, b) => a.price - b.price || pointsLaid(b.aircraft) - pointsLaid(a.aircraft));

  let wildsLeft = wilds.length;
  const buy = ({ price }: Offer): boolean => price <= wildsLeft && (wildsLeft -= price) >= 0;
  const open: { [alliance in Alliance]?: Squadron[] } = {};
  const targets: Squadron[] = [];
  const attacking: Offer[] = [];
  for (const offer of offers) {
    const { role, alliance } = offer.aircraft;
    if (role !== 'fighter') continue;
    const inReach = (open[alliance] ??= [...targetsOf(alliance)]);
    if (inReach.length === 0 || !buy(offer)) continue;
    attacking.push(offer);
    targets.push(inReach.shift()!);
  }
  const bought = [...attacking, ...offers.filter((offer) => !attacking.includes(offer) && buy(offer))];

  const squadrons = bought.map(({ aircraft }, at) => {
    // Each later squadron of this aircraft needs one of its cards.
    const cards = flights.get(aircraft)!;
    const own = cards.splice(
      0,
      cards.length - bought.slice(at + 1).filter((later) => later.aircraft === aircraft).length,
    );
    return [...own, ...wilds.splice(0, SQUADRON_SIZE - own.length)];
  });
  const attacks = targets.map((bombers, at): Attack => ({ fighters: squadrons[at]!, bombers }));
  return { attacks, discards: squadrons.slice(attacks.length) };
}

/** The cards of a hand that a laying leaves in it. */
export function cardsLeft(hand: readonly Card[], { attacks, discards }: Laying): Card[] {
  const laid = [...attacks.map(({ fighters }) => fighters), ...discards];
  return hand.filter((card) => !laid.some((squadron) => squadron.includes(card)));
}
