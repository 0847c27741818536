// A solitaire of seven open columns. The last card of a column goes on the waste if it is one rank higher or
// lower than the card there. The stock is turned once, and the game is won when the columns are empty.
import { defineGame } from 'cardcheck';
import { bySeat, packOf } from './parts.js';

export type Fault = 'a cleared table plays on';

interface State {
  columns: string[][];
  stock: string[];
  waste: string[];
}

const RANKS = 'A23456789TJQK';
const PACK = packOf(RANKS, 'CDHS');
const rankOf = (card: string) => RANKS.indexOf(card[0]!);
const isCleared = ({ columns }: State) => columns.every(({ length }) => length === 0);

function moves({ columns, stock, waste }: State) {
  const ends = columns.flatMap((column) => column.slice(-1));
  const plays = ends.filter((card) => Math.abs(rankOf(card) - rankOf(waste.at(-1)!)) === 1);
  return [...plays.map((card) => `play ${card}`), ...(stock.length > 0 ? ['turn'] : [])];
}

export function ladder(fault?: Fault) {
  const isOver = (state: State) => moves(state).length === 0 || (isCleared(state) && !fault);

  return defineGame({
    name: 'ladder',
    setup(chance): State {
      const stock = chance.shuffle(PACK);
      return {
        columns: Array.from({ length: 7 }, () => stock.splice(0, 5)),
        waste: stock.splice(0, 1),
        stock,
      };
    },
    moves,
    apply(state, move) {
      const from = state.columns.find((column) => move === `play ${column.at(-1)}`) ?? state.stock;
      state.waste.push(from.pop()!);
      return state;
    },
    isOver,

    zones: ({ columns, stock, waste }) => ({ ...bySeat('column', columns), stock, waste }),
    cards: () => PACK,
    invariants: { 'a-cleared-table-ends-the-game': (state) => !isCleared(state) || isOver(state) },
    seat: () => 0,
    view: ({ columns, stock, waste }) => ({ columns, waste, stock: stock.length }),
    hidden: ({ stock }) => stock,
  });
}

export default ladder();
