import { show } from '../../support/errors.js';
import { range } from '../../support/lists.js';

/** The side that an aircraft flies for. */
export type Alliance = 'Allies' | 'Axis';
export type Role = 'fighter' | 'bomber';

/** One of the 31 types of aircraft. */
export interface Aircraft {
  readonly name: string;
  readonly alliance: Alliance;
  readonly role: Role;
  /** Its place in pack order, from 0 to 30. */
  readonly index: number;
}

/** One of the 100 cards. It never changes, and prints as `Bell P-39D #2`, `Keepem #5` or `Victory`. */
export interface Card {
  readonly label: string;
  /** A wild card has none. */
  readonly aircraft: Aircraft | undefined;
  /** Its place in pack order, from 0 to 99. It is no part of the card's face, so it is not enumerable. */
  readonly index: number;
  toString(): string;
  toJSON(): string;
}

function fleet(alliance: Alliance, role: Role, names: string): Omit<Aircraft, 'index'>[] {
  return names.split(/,\s+/).map((name) => ({ name, alliance, role }));
}

export const AIRCRAFT: readonly Aircraft[] = [
  ...fleet(
    'Allies',
    'fighter',
    `Bell P-39D, Boulton Paul Defiant, Brewster F2A-3, Curtiss P-40E, Grumman F4f-4, Hawker Hurricane, I-16,
     Lockheed P-38E, Republic P-47D, Supermarine Spitfire`,
  ),
  ...fleet(
    'Allies',
    'bomber',
    `Boeing B-17E, Bristol Blenheim, Consolidated B-24D, Consolidated PB2Y-3, Douglas A-20a, Martin B-26C,
     Northrop A-17a, Short Stirling, Vickers Wellington`,
  ),
  ...fleet(
    'Axis',
    'fighter',
    'Focke Wulf FW 190, Messerschmitt ME-109, Messerschmitt ME-110, Mitsubishi 96, Nakajima 97, Sento KI-001',
  ),
  ...fleet(
    'Axis',
    'bomber',
    'Baku Geki KI-99, Dornier Do 26, Heinkel He 111, Mitsubishi 98, Mitsubishi 99, Savoia Marchetti SM82',
  ),
].map(({ name, alliance, role }, index) => Object.freeze({ name, alliance, role, index }));

const FACES: readonly Pick<Card, 'label' | 'aircraft'>[] = [
  ...AIRCRAFT.flatMap((aircraft) =>
    range(3).map((tag) => ({ label: `${aircraft.name} #${tag + 1}`, aircraft })),
  ),
  ...range(6).map((tag) => ({ label: `Keepem #${tag + 1}`, aircraft: undefined })),
  { label: 'Victory', aircraft: undefined },
];

/**
 * In pack order: three of each aircraft, six Keep'em Flying, and Victory. The cards are frozen, because players are handed
 * the very ones that the administrator holds.
 */
export const PACK: readonly Card[] = FACES.map(({ label, aircraft }, index) =>
  Object.freeze(
    Object.defineProperty({ label, aircraft, index, toString: () => label, toJSON: () => label }, 'index', {
      enumerable: false,
    }),
  ),
);

const squeeze = (text: string): string => text.replace(/\s/g, '').toLowerCase();

const BY_LABEL = new Map<unknown, Card>(PACK.map((each) => [each.label, each]));

/** The pack's own card with exactly this label. */
export function cardLabelled(label: unknown): Card | undefined {
  return BY_LABEL.get(label);
}

/** Reads a card as it prints, in any letter case and with stray spaces. */
export function parseCard(text: string): Card {
  const found = cardLabelled(text) ?? PACK.find(({ label }) => squeeze(label) === squeeze(text));
  if (found) return found;
  throw new RangeError(`${show(text)} is not a card; write one as Bell P-39D #2, Keepem #5 or Victory`);
}

export function listCards(cards: readonly Card[]): string {
  return cards.join(', ');
}
