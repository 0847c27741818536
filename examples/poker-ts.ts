// One hand of poker-ts 1.5.0. Check it with: npx cardcheck check examples/poker-ts.ts --keep-going
import { defineGame, hermetic } from 'cardcheck';
import { Table } from 'poker-ts';

type Poker = InstanceType<typeof Table>;
type Move = { action: 'fold' | 'check' | 'call' | 'bet' | 'raise'; size?: number };

/** The table, and what it forgets. */
interface Hand {
  table: Poker;
  stacks: number[];
  folded: number[];
  /** Each total that the bet has stood at in this street. */
  levels: number[];
  cards: ReturnType<typeof cardsOf>;
  showdown?: { paid: number[]; pots: ReturnType<Poker['pots']> };
}

const BIG_BLIND = 2;
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const cardsOf = (table: Poker) => ({ board: table.communityCards(), holes: table.holeCards() });
const sevenOf = ({ cards }: Hand, seat: number) => [...cards.holes[seat]!, ...cards.board];
const labelOf = ({ rank, suit }: { rank: string; suit: string }) => rank + suit[0]!.toUpperCase();

/** poker-ts keeps its deck to itself, and numbers the ranks and suits. */
function deckOf(table: Poker): string[] {
  const deck: { rank: number; suit: number }[] & { _size: number } = Reflect.get(table, '_table')._deck;
  return Array.from(deck, ({ rank, suit }) => '23456789TJQKA'[rank]! + 'CDHS'[suit]!).slice(0, deck._size);
}

/** Moves the hand on until someone must act, or it is over. */
function settle(hand: Hand): Hand {
  const { table, stacks } = hand;
  while (table.isHandInProgress() && !table.isBettingRoundInProgress()) {
    if (table.areBettingRoundsCompleted()) {
      const paid = stacks.map((chips, seat) => chips - table.seats()[seat]!.stack);
      hand.showdown = { paid, pots: table.pots() };
      table.showdown();
    } else {
      table.endBettingRound();
      Object.assign(hand, { levels: [], cards: cardsOf(table) });
    }
  }
  return hand;
}

/** The seats that the engine says have won a pot. */
function winnersOf({ table, showdown }: Hand, pot: number): number[] {
  return table.winners()[pot]?.map(([seat]) => seat) ?? showdown!.pots[pot]!.eligiblePlayers;
}

function isFoldedSeatInAPot({ showdown, folded }: Hand): boolean {
  return folded.some((seat) => showdown?.pots.some(({ eligiblePlayers }) => eligiblePlayers.includes(seat)));
}

const poker = defineGame({
  name: 'poker-ts',
  options: {
    stacks: [
      [10, 50, 50],
      [3, 8, 20, 20],
    ],
  },

  setup(_chance, { stacks }): Hand {
    const table = new Table({ smallBlind: 1, bigBlind: BIG_BLIND }, stacks.length);
    stacks.forEach((chips, seat) => table.sitDown(seat, chips));
    table.startHand();
    return settle({ table, stacks, folded: [], levels: [BIG_BLIND], cards: cardsOf(table) });
  },

  moves({ table }): Move[] {
    const { actions, chipRange } = table.legalActions();
    const sizes = chipRange ? [...new Set([chipRange.min, chipRange.max])] : [];
    return actions.flatMap((action): Move[] =>
      action === 'bet' || action === 'raise' ? sizes.map((size) => ({ action, size })) : [{ action }],
    );
  },

  apply(hand, { action, size }) {
    if (action === 'fold') hand.folded.push(hand.table.playerToAct());
    if (size !== undefined) hand.levels.push(size);
    hand.table.actionTaken(action, size);
    return settle(hand);
  },

  isOver: ({ table }) => !table.isHandInProgress(),
  seat: ({ table }) => table.playerToAct(),

  // With the deck in sight, cardcheck can stack it toward rare hands.
  zones: ({ table, cards: { board, holes }, stacks }) => ({
    ...Object.fromEntries(stacks.map((_, seat) => [`hand ${seat}`, holes[seat]!.map(labelOf)])),
    board: board.map(labelOf),
    deck: deckOf(table),
  }),

  conserved: {
    // A seat's total includes its bet until the round ends, when the bets move to the pots.
    chips: ({ table }) =>
      sum(table.seats().map((seat) => seat?.totalChips ?? 0)) +
      (table.isHandInProgress() ? sum(table.pots().map(({ size }) => size)) : 0),
  },

  invariants: {
    'a seat that folds gives up every pot': (hand) => !isFoldedSeatInAPot(hand),

    'the best hand wins': (hand) =>
      hand.showdown?.pots.map(({ eligiblePlayers: seats }, pot) =>
        seats.length < 2
          ? undefined
          : {
              rule: 'poker.ranking',
              hands: seats.map((seat) => sevenOf(hand, seat)),
              winners: winnersOf(hand, pot).map((seat) => seats.indexOf(seat)),
            },
      ),

    'each pot holds the right chips'(hand) {
      if (!hand.showdown || isFoldedSeatInAPot(hand)) return undefined;
      const { paid, pots } = hand.showdown;
      const shareOf = (seat: number, pot: number) =>
        winnersOf(hand, pot).includes(seat) ? pots[pot]!.size / winnersOf(hand, pot).length : 0;
      return {
        rule: 'poker.pots',
        paid,
        hands: paid.map((_, seat) => (hand.folded.includes(seat) ? null : sevenOf(hand, seat))),
        won: paid.map((_, seat) => sum(pots.map((_, pot) => shareOf(seat, pot)))),
      };
    },

    'a raise is no less than the last'({ table, levels }) {
      if (!table.isHandInProgress()) return undefined;
      const { actions, chipRange } = table.legalActions();
      if (!actions.includes('bet') && !actions.includes('raise')) return undefined;
      return { rule: 'poker.raise', bigBlind: BIG_BLIND, levels, all: chipRange!.max, least: chipRange!.min };
    },
  },
});

// poker-ts shuffles with crypto.randomInt.
export default hermetic(poker);
