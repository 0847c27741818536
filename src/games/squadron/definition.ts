import type { GameDefinition } from '../../engine/definition.js';
import { bots } from './bots.js';
import { type Card, PACK } from './card.js';
import { applyMove, illegalMoves, legalMoves, type SquadronMove } from './moves.js';
import { type Entry, render } from './render.js';
import { aircraftOf, type Squadron } from './squadron.js';
import { hiddenFrom, type SquadronView, viewOf } from './view.js';
import { DEFAULT_LIMITS, type SquadronOptions, War } from './war.js';

/** The game, and its last round of turns for `render` to tell. */
export interface SquadronState {
  readonly war: War;
  readonly log: Entry[];
}

/** Squadron Scramble. It has no `maxMoves`, because its limits are options and can be raised. */
export const squadron: GameDefinition<SquadronState, SquadronMove, Card, SquadronView, SquadronOptions> = {
  name: 'squadron',
  options: {
    players: [2, 3, 4, 8, 14],
    mode: ['battle', 'war'],
    maxTurns: [DEFAULT_LIMITS.maxTurns, 100, 30, 10],
    maxBattles: [DEFAULT_LIMITS.maxBattles, 1, 2, 3],
  },
  setup: (chance, options) => ({ war: new War(chance, options), log: [] }),
  moves: ({ war }) => legalMoves(war.battle),
  apply(state, move) {
    const { war, log } = state;
    const { battle } = war;
    applyMove(war, move);
    if (move.kind === 'take') log.push({ battle, seat: battle.seat, turn: battle.turns + 1, moves: [move] });
    else log.at(-1)?.moves.push(move);
    if (log.length > battle.sides.length) log.shift();
    return state;
  },
  isOver: ({ war }) => war.outcome !== undefined,

  zones: ({ war }) => war.battle.zones(),
  label: (card) => card.label,
  cards: () => PACK,
  conserved: { seats: ({ war }) => war.seats.length },
  invariants: {
    'a-turn-starts-with-both-piles': ({ war: { battle } }) =>
      battle.hasTaken || battle.ending !== undefined || (!battle.deck.isEmpty() && battle.stack.size() > 0),
    'only-bombers-are-shot-down': ({ war }) =>
      war.battle.sides.every(({ downed }) => downed.every((cards) => aircraftOf(cards).role === 'bomber')),
  },
  postconditions: {
    'shot-down-bombers-stay-put': ({ war: { battle } }) => {
      const before = battle.sides.map(({ downed }) => downed);
      const keeps = (now: readonly Squadron[], old: readonly Squadron[]): boolean =>
        now === old || old.every((cards) => now.includes(cards));
      return () => before.every((downed, seat) => keeps(battle.sides[seat]!.downed, downed));
    },
  },
  situations: {
    attack: ({ war }) => war.battle.sides.some(({ downed }) => downed.length > 0),
    reshuffle: ({ war }) => war.battle.reshuffles > 0,
    'empty hand': ({ war }) => war.battle.ending === 'empty-hand',
    'empty deck': ({ war }) => war.battle.ending === 'empty-deck',
    'second battle': ({ war }) => war.battles > 1,
    'limit reached': ({ war }) => isAtLimit(war),
  },
  illegalMoves: ({ war }) => illegalMoves(war),

  seat: ({ war }) => war.battle.seat,
  view: ({ war }, seat) => viewOf(war, seat),
  hidden: ({ war }, seat) => hiddenFrom(war, seat),
  scores: ({ war }) => [...war.totals],
  winners: ({ war }) => war.winners(),
  measures: { turns: ({ war }) => war.turns, battles: ({ war }) => war.battles },
  bots,
  render: ({ war, log }, seat) => render(war, log, seat),
  turn: ({ war }) => war.turns,
};

function isAtLimit({ outcome }: War): boolean {
  return outcome === 'turn-limit' || outcome === 'battle-limit';
}
