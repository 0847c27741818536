import { show } from '../../support/errors.js';
import { range } from '../../support/lists.js';
import type { Battle } from './battle.js';
import { type Card, PACK, parseCard } from './card.js';
import type { From } from './piles.js';
import { layable, isTargetOf, sortOut, type Squadron, SQUADRON_SIZE } from './squadron.js';
import { Violation } from './violation.js';
import type { War } from './war.js';

/** A turn is a take, any lays and attacks, and a return. Cards are named by their labels. */
export type SquadronMove =
  | { readonly kind: 'take'; readonly from: 'deck' }
  | { readonly kind: 'take'; readonly from: 'stack'; readonly count: number }
  | { readonly kind: 'lay'; readonly cards: readonly string[] }
  | { readonly kind: 'attack'; readonly fighters: readonly string[]; readonly bombers: readonly string[] }
  | { readonly kind: 'return'; readonly card: string };

const labels = (cards: readonly Card[]): string[] => cards.map(({ label }) => label);

// The commonest moves are made once: a simulation lists millions of them.
const TAKES = range(PACK.length + 1).map((count): SquadronMove =>
  Object.freeze(count === 0 ? { kind: 'take', from: 'deck' } : { kind: 'take', from: 'stack', count }),
);
const RETURNS = PACK.map(({ label }): SquadronMove => Object.freeze({ kind: 'return', card: label }));

export function takeMove(from: From): SquadronMove {
  return TAKES[from.kind === 'deck' ? 0 : from.count]!;
}

export function layMove(squadron: Squadron): SquadronMove {
  return { kind: 'lay', cards: labels(squadron) };
}

export function attackMove(fighters: Squadron, bombers: Squadron): SquadronMove {
  return { kind: 'attack', fighters: labels(fighters), bombers: labels(bombers) };
}

export function returnMove(card: Card): SquadronMove {
  return RETURNS[card.index]!;
}

/** Wild cards are all alike, as are one aircraft's cards, so only the first in the hand are offered. */
export function squadronsIn(hand: readonly Card[]): Squadron[] {
  const squadrons: Squadron[] = [];
  const useful = layable(hand);
  if (useful.length === 0) return squadrons;
  const { flights, wilds } = sortOut(useful);
  for (const cards of flights.values()) {
    for (let own = cards.length; own >= 1 && own + wilds.length >= SQUADRON_SIZE; own--) {
      squadrons.push(cards.slice(0, own).concat(wilds.slice(0, SQUADRON_SIZE - own)));
    }
  }
  return squadrons;
}

export function legalMoves(battle: Battle): SquadronMove[] {
  if (!battle.hasTaken) return TAKES.slice(0, battle.stack.size() + 1);
  const hand = battle.side.hand.cards();
  const squadrons = squadronsIn(hand);
  if (squadrons.length === 0) return hand.map(returnMove);
  const moves: SquadronMove[] = [];
  let open: Squadron[] | undefined;
  for (const fighters of squadrons) {
    const { role, alliance } = fighters[0]!.aircraft!;
    if (role !== 'fighter') continue;
    open ??= battle.openBombers();
    for (const bombers of open) if (isTargetOf(alliance, bombers)) moves.push(attackMove(fighters, bombers));
  }
  for (const squadron of squadrons) moves.push(layMove(squadron));
  for (const card of hand) moves.push(returnMove(card));
  return moves;
}

/** One of each sort of violation that the position allows. */
export function illegalMoves({ battle, outcome }: War): SquadronMove[] {
  const hand = battle.side.hand.cards();
  const squadrons = squadronsIn(hand).slice(0, 2);
  const takes = [0, 1.5, battle.stack.size() + 1].map((count): SquadronMove => ({
    kind: 'take',
    from: 'stack',
    count,
  }));
  const outOfTurn = [...hand.slice(0, 1).map(returnMove), ...squadrons.map(layMove)];
  if (outcome) return [...TAKES.slice(0, 2), ...outOfTurn];
  if (!battle.hasTaken) return [...takes, ...outOfTurn];

  const stranger = PACK.find((card) => !hand.includes(card))!;
  const open = battle.openBombers();
  const offLimits = battle.sides
    .flatMap(({ laid, downed }) => [...laid, ...downed])
    .filter((squadron) => !open.includes(squadron));
  return [
    ...TAKES.slice(0, 2),
    returnMove(stranger),
    layMove(hand.slice(0, 2)),
    ...squadrons.flatMap((cards) => [
      layMove([cards[0]!, cards[2]!, cards[2]!]),
      ...offLimits.slice(-2).map((target) => attackMove(cards, target)),
    ]),
  ];
}

export function applyMove(war: War, move: SquadronMove): void {
  const { battle } = war;
  if (war.outcome) throw new Violation('timing', 'the game is over');
  if (move.kind === 'take')
    battle.take(move.from === 'deck' ? { kind: 'deck' } : { kind: 'stack', count: move.count });
  else if (move.kind === 'lay') battle.lay(move.cards.map(parseCard));
  else if (move.kind === 'attack') battle.attack(move.fighters.map(parseCard), move.bombers.map(parseCard));
  else if (move.kind === 'return') battle.finishTurn(parseCard(move.card));
  else throw new Violation('contract', `${show(move)} is not a take, a lay, an attack or a return`);
  if (battle.hasTaken && battle.side.hand.size() === 0) battle.finishTurn(null);
  if (!battle.hasTaken) war.settle();
}
