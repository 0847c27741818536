// Guess whether the next card is higher or lower. Three right guesses win a round and its prize, and the pack
// is shuffled for the next. One wrong guess ends the game.
import { type Chance, defineGame } from 'cardcheck';
import { packOf } from './parts.js';

export type Fault = 'the last round has no prize';

interface State {
  row: string[];
  stock: string[];
  round: number;
  winnings: number;
  hasLost: boolean;
}

const RANKS = '23456789TJQKA';
const PACK = packOf(RANKS, 'CDHS');
const ROUNDS = 8;
const rankOf = (card: string) => RANKS.indexOf(card[0]!);

function deal(chance: Chance) {
  const stock = chance.shuffle(PACK);
  return { row: stock.splice(0, 1), stock };
}

export function higherOrLower(fault?: Fault) {
  const prizes = Array.from({ length: fault ? ROUNDS - 1 : ROUNDS }, (_, round) => ({ coins: 2 ** round }));

  return defineGame({
    name: 'higher-or-lower',
    setup: (chance): State => ({ ...deal(chance), round: 0, winnings: 0, hasLost: false }),
    moves: () => ['higher', 'lower'],
    apply(state, guess, chance) {
      const { row, stock, round, winnings } = state;
      row.unshift(stock.pop()!);
      state.hasLost = Math.sign(rankOf(row[0]!) - rankOf(row[1]!)) !== (guess === 'higher' ? 1 : -1);
      if (state.hasLost || row.length <= 3) return state;
      return { ...state, ...deal(chance), round: round + 1, winnings: winnings + prizes[round]!.coins };
    },
    isOver: ({ hasLost, round }) => hasLost || round === ROUNDS,

    zones: ({ row, stock }) => ({ row, stock }),
    cards: () => PACK,
    seat: () => 0,
    view: ({ row, round, winnings }) => ({ row, round, winnings }),
    hidden: ({ stock }) => stock,
    scores: ({ winnings }) => [winnings],
  });
}

export default higherOrLower();
