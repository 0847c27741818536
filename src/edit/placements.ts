import { type Chance, odds } from '../core/chance.js';
import { groupBy, range, without } from '../support/lists.js';
import type { Spot } from '../deal/stack.js';
import type { Zones } from '../core/zones.js';

/**
 * What to put where, so that the zones `here` look like the zones `there`. Zones differ in size and hands
 * may belong to other seats, so there are many answers: each call picks one. `keys` must not be left out.
 */
export function placementsFor(here: Zones, there: Zones, keys: readonly string[], chance: Chance): Spot[] {
  const counterparts = odds(chance, 0.6) ? new Map<string, string>() : rotation(there, 1 + chance.int(5));
  const keysOnly = keys.length > 0 && odds(chance, 0.35);
  // Which end of a pile is its top is not known, but an engine tends to be consistent.
  const fromEnd = odds(chance, 0.5);
  const scatters = odds(chance, 0.25);

  return Object.entries(here).flatMap(([zone, present]) => {
    const wanted = there[counterparts.get(zone) ?? zone] ?? [];
    const cards = fit(wanted, present, keys, fromEnd !== odds(chance, 0.15), scatters, chance);
    return cards.flatMap((card, index) =>
      card === undefined || (keysOnly && !keys.includes(card)) ? [] : [{ zone, index, card }],
    );
  });
}

/** The wanted cards, lined up with one end of the zone. Key cards that do not fit displace others. */
function fit(
  wanted: readonly string[],
  present: readonly string[],
  keys: readonly string[],
  fromEnd: boolean,
  scatters: boolean,
  chance: Chance,
): (string | undefined)[] {
  const source = scatters && wanted.length > present.length ? chance.shuffle(wanted) : wanted;
  const offset = fromEnd ? source.length - present.length : 0;
  const cards = present.map((_, index) => source[index + offset]);
  const leftOut = without<string | undefined>(source, cards);
  const urgency = (card: string | undefined): number =>
    keys.includes(card!) ? keys.length - keys.indexOf(card!) : 0;
  const spare = chance.shuffle(range(cards.length)).toSorted((a, b) => urgency(cards[a]) - urgency(cards[b]));
  for (const card of keys.filter((key) => leftOut.includes(key))) {
    const index = spare.shift();
    if (index === undefined || urgency(cards[index]) > urgency(card)) break;
    cards[index] = card;
  }
  return cards;
}

/** Pairs each seat's zones with those of the seat `by` further on. Names tell: "hand 0", "hand 1". */
function rotation(zones: Zones, by: number): Map<string, string> {
  const families = [...groupBy(Object.keys(zones), (zone) => zone.replace(/\d+/g, '#')).values()];
  // With no numbers to go by ("north", "south"), any two zones may be the hands.
  const numbered = families.filter((family) => family.length > 1);
  const names = Object.keys(zones);
  const rotated =
    numbered.length > 0 ? numbered : [[names[by % names.length]!, names[(by + 1) % names.length]!]];
  return new Map(
    rotated.flatMap((family) =>
      family.map((zone, seat) => [zone, family[(seat + by) % family.length]!] as const),
    ),
  );
}
