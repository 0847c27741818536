// Four seats take turns to pick from a row of numbered cards, three each. The highest totals share a prize.
import { defineGame } from 'cardcheck';
import { bySeat, seatsWithMost, sum } from './parts.js';

export type Fault = 'a prize split three ways loses a coin';

interface State {
  picked: number[][];
  row: number[];
  stock: number[];
  coins: number[];
  prize: number;
}

const PACK = Array.from({ length: 300 }, (_, at) => at + 1);
const SEATS = [0, 1, 2, 3];
const picksIn = ({ picked }: State) => picked.flat().length;
const isOver = (state: State) => picksIn(state) === 3 * SEATS.length;
const scores = ({ picked }: State) => picked.map(sum);

export function draft(fault?: Fault) {
  function award(state: State) {
    const winners = seatsWithMost(scores(state));
    for (const seat of winners) state.coins[seat] = Math.floor(state.prize / winners.length);
    state.prize = fault ? 0 : state.prize % winners.length;
  }

  return defineGame({
    name: 'draft',
    setup(chance): State {
      const stock = chance.shuffle(PACK);
      return { picked: SEATS.map(() => []), row: stock.splice(0, 4), stock, coins: [0, 0, 0, 0], prize: 100 };
    },
    moves: ({ row }) => row.map((_, place) => ({ place })),
    apply(state, { place }) {
      state.picked[picksIn(state) % SEATS.length]!.push(...state.row.splice(place, 1, state.stock.pop()!));
      if (isOver(state)) award(state);
      return state;
    },
    isOver,

    zones: ({ picked, row, stock }) => ({ ...bySeat('picked', picked), row, stock }),
    cards: () => PACK,
    conserved: { coins: ({ coins, prize }) => sum(coins) + prize },
    seat: (state) => picksIn(state) % SEATS.length,
    view: ({ picked, row }) => ({ picked, row }),
    hidden: ({ stock }) => stock,
    scores,
    winners: (state) => seatsWithMost(scores(state)),
  });
}

export default draft();
