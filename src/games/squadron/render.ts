import type { Battle, Side } from './battle.js';
import { listCards } from './card.js';
import type { SquadronMove } from './moves.js';
import { aircraftOf, type Squadron } from './squadron.js';
import type { Outcome, War } from './war.js';

/** A turn that was played, or is being played, and the battle that it belongs to. */
export interface Entry {
  readonly battle: Battle;
  readonly seat: number;
  readonly turn: number;
  readonly moves: SquadronMove[];
}

const OUTCOMES: Readonly<Record<Outcome, string>> = {
  'most-points': 'The game is over.',
  'last-player': 'One player is left.',
  'turn-limit': 'The battle reached its limit of turns.',
  'battle-limit': 'The war reached its limit of battles.',
};

/** An onlooker gets the last turn and the table. A seat gets the whole last round, and its own hand. */
export function render(war: War, log: readonly Entry[], seat?: number): string {
  const { battle, outcome } = war;
  const lines = (seat === undefined ? log.slice(-1) : log).flatMap((entry) => {
    const told = `Turn ${entry.turn}: seat ${entry.seat} ${entry.moves.map(tell).join(', ')}.`;
    const isLast = entry.battle.turns === entry.turn && (entry.battle !== battle || outcome);
    return isLast
      ? [told, `Battle scores: ${entry.battle.scores().join(', ')}. Totals: ${war.totals.join(', ')}.`]
      : [told];
  });
  const stack = battle.stack.cards();
  lines.push(
    `  Deck: ${battle.deck.size()}. Stack: ${seat === undefined ? stack.length : listCards(stack) || 'empty'}.`,
    ...battle.sides.map((side, owner) => `  Seat ${owner}: ${side.hand.size()} in hand${tableOf(side)}.`),
  );
  if (outcome) lines.push(OUTCOMES[outcome]);
  else if (seat !== undefined)
    lines.push(`Your hand: ${battle.sides[seat]!.hand.cards().map(String).sort().join(', ')}.`);
  return lines.join('\n');
}

function tell(move: SquadronMove): string {
  switch (move.kind) {
    case 'take':
      return move.from === 'deck' ? 'takes from the deck' : `takes ${move.count} from the stack`;
    case 'lay':
      return `lays [${move.cards.join(', ')}]`;
    case 'attack':
      return `shoots down [${move.bombers.join(', ')}] with [${move.fighters.join(', ')}]`;
    case 'return':
      return `returns ${move.card}`;
  }
}

function tableOf({ laid, downed }: Side): string {
  const part = (title: string, squadrons: readonly Squadron[]): string =>
    squadrons.length === 0
      ? ''
      : `; ${title} ${squadrons.map((squadron) => aircraftOf(squadron).name).join(', ')}`;
  const ofRole = (role: string): Squadron[] => laid.filter((squadron) => aircraftOf(squadron).role === role);
  return part('fighters', ofRole('fighter')) + part('bombers', ofRole('bomber')) + part('shot down', downed);
}
