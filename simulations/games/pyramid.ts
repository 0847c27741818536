// A solitaire of 28 cards in seven overlapping rows. A free king goes out alone, and other free cards go in pairs
// that add up to 13. The top of the waste is free too, and the stock is turned once.
// Each card cleared from the rows scores one, and clearing the whole pack earns a bonus.
import { defineGame } from 'cardcheck';
import { bySeat, packOf, sum } from './parts.js';

export type Fault = 'clearing the whole pack earns no bonus';

interface State {
  rows: (string | null)[][];
  stock: string[];
  waste: string[];
  out: string[];
}

const RANKS = 'A23456789TJQK';
const PACK = packOf(RANKS, 'CDHS');
const BONUS = 50;
const valueOf = (card: string) => RANKS.indexOf(card[0]!) + 1;
const cardsIn = (row: (string | null)[]) => row.filter((card) => card !== null);
const clearedIn = (rows: State['rows']) => rows.flat().filter((card) => card === null).length;

function moves({ rows, stock, waste }: State) {
  const uncovered = rows.flatMap((row, depth) =>
    row.filter((_, at) => !rows[depth + 1]?.slice(at, at + 2).some(Boolean)),
  );
  const free = [...cardsIn(uncovered), ...waste.slice(-1)];
  const takes = free.flatMap((card, at) => [[card], ...free.slice(0, at).map((other) => [other, card])]);
  return [
    ...takes.filter((cards) => sum(cards.map(valueOf)) === 13).map((cards) => `take ${cards.join(' ')}`),
    ...(stock.length > 0 ? ['turn'] : []),
  ];
}

export function pyramid(fault?: Fault) {
  const score = ({ rows, out }: State) =>
    clearedIn(rows) + (out.length === PACK.length && !fault ? BONUS : 0);

  return defineGame({
    name: 'pyramid',
    setup(chance): State {
      const stock = chance.shuffle(PACK);
      return {
        rows: Array.from({ length: 7 }, (_, depth) => stock.splice(0, depth + 1)),
        stock,
        waste: [],
        out: [],
      };
    },
    moves,
    apply({ rows, stock, waste, out }, move): State {
      const taken = move.split(' ').slice(1);
      if (move === 'turn') return { rows, stock: stock.slice(1), waste: [...waste, stock[0]!], out };
      return {
        rows: rows.map((row) => row.map((card) => (taken.includes(card!) ? null : card))),
        stock,
        waste: waste.filter((card) => !taken.includes(card)),
        out: [...out, ...taken],
      };
    },
    isOver: (state) => state.rows[0]![0] === null || moves(state).length === 0,

    zones: ({ rows, stock, waste, out }) => ({ ...bySeat('row', rows.map(cardsIn)), stock, waste, out }),
    cards: () => PACK,
    invariants: {
      'a-cleared-pack-earns-the-bonus': (state) => state.out.length < PACK.length || score(state) > BONUS,
    },
    scores: (state) => [score(state)],
  });
}

export default pyramid();
