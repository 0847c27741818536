// A solitaire with two suits. The stock is turned once, a card at a time. The top card of the waste or of a
// column goes home in order from the ace, or onto the next higher card of its suit in a column.
import { defineGame } from 'cardcheck';
import { bySeat, packOf } from './parts.js';

export type Fault = 'no bonus for winning';

interface State {
  /** The face-down part of each column. */
  down: string[][];
  up: string[][];
  homes: string[][];
  stock: string[];
  waste: string[];
}

type Move = 'turn' | { card: string; to: 'home' | number };

const RANKS = 'A23456789TJQK';
const SUITS = 'HS';
const PACK = packOf(RANKS, SUITS);
const COLUMN_SIZES = [4, 5, 6];
const BONUS = 100;
const rankOf = (card: string) => RANKS.indexOf(card[0]!);
const homeOf = ({ homes }: State, card: string) => homes[SUITS.indexOf(card[1]!)]!;
const fits = (card: string, onto?: string) => onto?.[1] === card[1] && rankOf(onto!) === rankOf(card) + 1;
const isWon = ({ homes }: State) => homes.flat().length === PACK.length;

function moves(state: State): Move[] {
  const tops = [state.waste, ...state.up].flatMap((pile) => pile.slice(-1));
  const plays = tops.flatMap((card): Move[] => [
    ...(homeOf(state, card).length === rankOf(card) ? [{ card, to: 'home' as const }] : []),
    ...state.up.flatMap((column, to) => (fits(card, column.at(-1)) ? [{ card, to }] : [])),
  ]);
  return state.stock.length > 0 ? ['turn', ...plays] : plays;
}

function turnUpColumns({ down, up }: State) {
  up.forEach((column, at) => {
    if (column.length === 0) column.push(...down[at]!.splice(-1));
  });
}

export function patience(fault?: Fault) {
  const score = (state: State) =>
    state.homes.flat().length + (isWon(state) && fault !== 'no bonus for winning' ? BONUS : 0);

  return defineGame({
    name: 'patience',
    setup(chance): State {
      const stock = chance.shuffle(PACK);
      const down = COLUMN_SIZES.map((size) => stock.splice(0, size));
      return { down, up: down.map((column) => column.splice(-1)), homes: [[], []], stock, waste: [] };
    },
    moves,
    apply(state, move) {
      if (move === 'turn') state.waste.push(state.stock.pop()!);
      else {
        const from = [state.waste, ...state.up].find((pile) => pile.at(-1) === move.card)!;
        const to = move.to === 'home' ? homeOf(state, move.card) : state.up[move.to]!;
        to.push(from.pop()!);
        turnUpColumns(state);
      }
      return state;
    },
    isOver: (state) => moves(state).length === 0,

    zones: ({ down, up, homes, stock, waste }) => ({
      ...bySeat('down', down),
      ...bySeat('up', up),
      ...bySeat('home', homes),
      stock,
      waste,
    }),
    cards: () => PACK,
    invariants: { 'a-win-earns-the-bonus': (state) => !isWon(state) || score(state) > BONUS },
    seat: () => 0,
    view: ({ down, up, homes, stock, waste }) => ({
      down: down.map((column) => column.length),
      up,
      homes,
      stock: stock.length,
      waste,
    }),
    hidden: ({ down, stock }) => [...down.flat(), ...stock],
    scores: (state) => [score(state)],
    winners: (state) => (isWon(state) ? [0] : []),
  });
}

export default patience();
