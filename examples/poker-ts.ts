// One hand of poker-ts 1.5.0. Check it with: npx cardcheck check examples/poker-ts.ts
import { defineGame, hermetic } from 'cardcheck';
import { Table } from 'poker-ts';

type Poker = InstanceType<typeof Table>;
type Move = { action: 'fold' | 'check' | 'call' | 'bet' | 'raise'; size?: number };

/** Moves the hand on until someone must act, or it is over. */
function settle(table: Poker): Poker {
  while (table.isHandInProgress() && !table.isBettingRoundInProgress()) {
    if (table.areBettingRoundsCompleted()) table.showdown();
    else table.endBettingRound();
  }
  return table;
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

const poker = defineGame({
  name: 'poker-ts',
  options: { stacks: [[10, 50, 50]] },

  setup(_chance, { stacks }) {
    const table = new Table({ smallBlind: 1, bigBlind: 2 }, stacks.length);
    stacks.forEach((chips, seat) => table.sitDown(seat, chips));
    table.startHand();
    return settle(table);
  },

  moves(table): Move[] {
    const { actions, chipRange } = table.legalActions();
    const sizes = chipRange ? [...new Set([chipRange.min, chipRange.max])] : [];
    return actions.flatMap((action): Move[] =>
      action === 'bet' || action === 'raise' ? sizes.map((size) => ({ action, size })) : [{ action }],
    );
  },

  apply(table, { action, size }) {
    table.actionTaken(action, size);
    return settle(table);
  },

  isOver: (table) => !table.isHandInProgress(),
  seat: (table) => table.playerToAct(),

  conserved: {
    // A seat's total includes its bet until the round ends, when the bets move to the pots.
    chips: (table) =>
      sum(table.seats().map((seat) => seat?.totalChips ?? 0)) +
      (table.isHandInProgress() ? sum(table.pots().map(({ size }) => size)) : 0),
  },
});

// poker-ts shuffles with crypto.randomInt.
export default hermetic(poker);
