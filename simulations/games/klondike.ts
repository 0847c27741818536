// Klondike, turning one card at a time, once through the stock. Moves name places, and never a card.
import { defineGame } from 'cardcheck';
import { bySeat, packOf } from './parts.js';

export type Fault = 'a full foundation earns nothing';

interface State {
  /** The face-down part of each column. */
  down: string[][];
  up: string[][];
  foundations: string[][];
  stock: string[];
  waste: string[];
}

/** Place 7 is the waste. */
type Move = { type: 'turn' } | { type: 'found'; from: number } | { type: 'build'; from: number; to: number };

const RANKS = 'A23456789TJQK';
const SUITS = 'CDSH';
const PACK = packOf(RANKS, SUITS);
const BONUS = 50;

const rankOf = (card: string) => RANKS.indexOf(card[0]!);
const suitOf = (card: string) => SUITS.indexOf(card[1]!);
const fits = (card: string, onto: string) =>
  rankOf(onto) === rankOf(card) + 1 && (suitOf(card) + suitOf(onto)) % 2 === 1;
const fullFoundations = ({ foundations }: State) =>
  foundations.filter(({ length }) => length === RANKS.length).length;

/** A column's face-up cards move all together, so no move can be taken back. */
function moves({ up, waste, foundations, stock }: State): Move[] {
  const plays = [...up, waste.slice(-1)].flatMap((cards, from): Move[] => {
    const top = cards.at(-1);
    if (top === undefined) return [];
    const builds = up.flatMap((column, to): Move[] =>
      column.length > 0 && fits(cards[0]!, column.at(-1)!) ? [{ type: 'build', from, to }] : [],
    );
    return foundations[suitOf(top)]!.length === rankOf(top) ? [{ type: 'found', from }, ...builds] : builds;
  });
  return stock.length > 0 ? [{ type: 'turn' }, ...plays] : plays;
}

export function klondike(fault?: Fault) {
  const score = (state: State) =>
    state.foundations.flat().length + (fault ? 0 : fullFoundations(state) * BONUS);

  return defineGame({
    name: 'klondike',
    setup(chance): State {
      const stock = chance.shuffle(PACK);
      const down = [1, 2, 3, 4, 5, 6, 7].map((size) => stock.splice(0, size));
      return {
        down,
        up: down.map((column) => column.splice(-1)),
        foundations: [[], [], [], []],
        stock,
        waste: [],
      };
    },
    moves,
    apply(state, move) {
      const { up, down, waste, stock, foundations } = state;
      if (move.type === 'turn') waste.push(stock.pop()!);
      else {
        const from = up[move.from] ?? waste;
        const cards = from.splice(move.type === 'build' && from !== waste ? 0 : -1);
        (move.type === 'build' ? up[move.to]! : foundations[suitOf(cards[0]!)]!).push(...cards);
        if (from !== waste && from.length === 0) from.push(...down[move.from]!.splice(-1));
      }
      return state;
    },
    isOver: (state) => moves(state).length === 0,
    zones: ({ down, up, foundations, stock, waste }) => ({
      ...bySeat('down', down),
      ...bySeat('up', up),
      ...bySeat('foundation', foundations),
      stock,
      waste,
    }),
    cards: () => PACK,
    invariants: {
      'a-full-foundation-earns-the-bonus': (state) => score(state) >= fullFoundations(state) * BONUS,
    },
    scores: (state) => [score(state)],
  });
}

export default klondike();
