import { type Chance, createChance } from 'cardcheck';
import {
  type Card,
  Deck,
  type Done,
  parseCard,
  type PlayerLike,
  type SquadronMove,
  type Turn,
} from 'cardcheck/squadron';

const tagged = (name: string, count = 3) =>
  Array.from({ length: count }, (_, tag) => parseCard(`${name} #${tag + 1}`));

export const PACK = new Deck().cards();
export const WILDS = [...tagged('Keepem', 6), parseCard('Victory')];
/** Allied fighters. */
export const [SPITFIRES, HURRICANES] = [tagged('Supermarine Spitfire'), tagged('Hawker Hurricane')];
/** Allied bombers. */
export const STIRLINGS = tagged('Short Stirling');
/** Axis fighters. */
export const NAKAJIMAS = tagged('Nakajima 97');
/** Axis bombers. */
export const [HEINKELS, DORNIERS] = [tagged('Heinkel He 111'), tagged('Dornier Do 26')];

/** Allied fighters that make no squadron with any of the above: 21 cards, and no aircraft twice in seven. */
export const ODDS = [0, 1, 2].flatMap((tag) =>
  [0, 1, 2, 3, 4, 6, 7].map((aircraft) => PACK[aircraft * 3 + tag]!),
);

export const labels = (cards: readonly Card[]) => cards.map(String);

export const TAKE: SquadronMove = { kind: 'take', from: 'deck' };
export const lay = (cards: Card[]): SquadronMove => ({ kind: 'lay', cards: labels(cards) });
export const back = (card: Card): SquadronMove => ({ kind: 'return', card: String(card) });
export const attack = (fighters: Card[], bombers: Card[]): SquadronMove => ({
  kind: 'attack',
  fighters: labels(fighters),
  bombers: labels(bombers),
});

/** Chance that leaves these cards on top of each new deck, and lets the first seat begin. */
export function stacked(...top: (Card | Card[])[]): Chance {
  const order = [...new Set([...top.flat(), ...PACK])];
  return {
    ...createChance(0),
    int: () => 0,
    shuffle: (items) => (items.length === 100 ? [...order] : [...items]) as never,
  };
}

/** A player that plays these turns, the last over and over, and notes what it is told. */
export function scripted(name: string, ...turns: ((turn: Turn) => unknown)[]) {
  let played = 0;
  const player = {
    name,
    dealt: [] as (readonly Card[])[],
    lost: [] as (readonly Card[])[],
    firstHand: (cards: readonly Card[]) => void player.dealt.push(cards),
    inform: (bombers: readonly Card[]) => void player.lost.push(bombers),
    takeTurn: (turn: Turn) => turns[Math.min(played++, turns.length - 1)]!(turn) as Done,
  } satisfies PlayerLike & Record<string, unknown>;
  return player;
}

/** A turn that takes the deck's card and returns it. */
export const passing =
  (laying: object = {}) =>
  (turn: Turn) => ({ kind: 'ret', card: turn.getCardFromDeck(), attacks: [], discards: [], ...laying });

/** The kind and the message of what a call throws. */
export function refusal(call: () => unknown): string {
  try {
    call();
    return 'accepted';
  } catch (error) {
    const { kind, name, message } = error as Error & { kind?: string };
    return `${name === 'Violation' ? kind : name}: ${message}`;
  }
}
