// Crazy Eights for two, where a player may always draw instead of playing. Cards are objects, moves are
// places in the hand, and the engine shuffles by itself, so the deal reaches cardcheck as bare numbers.
import { type Chance, defineGame } from 'cardcheck';

export type Fault =
  'last eight ends nothing' | 'restock keeps the top' | 'thirteenth card dropped' | 'eights score face value';

interface Card {
  value: number;
  suit: string;
}

interface State {
  north: Card[];
  south: Card[];
  stock: Card[];
  pile: Card[];
  suit: string;
  turn: number;
  winner?: number;
}

type Move = { type: 'draw' } | { type: 'play'; index: number; call?: string };

const SUITS = ['♣', '♦', '♥', '♠'];
const pack = () => SUITS.flatMap((suit) => Array.from({ length: 13 }, (_, at) => ({ value: at + 1, suit })));
const handOf = (state: State, seat: number) => (seat === 0 ? state.north : state.south);
const penalty = (hand: Card[], eight: number) =>
  hand.reduce((total, { value }) => total + (value === 8 ? eight : Math.min(value, 10)), 0);

function shuffle(cards: Card[], chance: Chance) {
  for (let last = cards.length - 1; last > 0; last--) {
    const other = Math.floor(chance.float() * (last + 1));
    [cards[last], cards[other]] = [cards[other]!, cards[last]!];
  }
  return cards;
}

export function crazyEights(fault?: Fault) {
  const scores = (state: State) =>
    [0, 1].map((seat) => penalty(handOf(state, seat), fault === 'eights score face value' ? 8 : 50));

  function draw(state: State, hand: Card[], chance: Chance) {
    if (state.stock.length === 0) {
      state.stock = shuffle(
        fault === 'restock keeps the top' ? [...state.pile] : state.pile.slice(0, -1),
        chance,
      );
      state.pile = state.pile.slice(-1);
    }
    hand.push(...state.stock.splice(-1));
    if (fault === 'thirteenth card dropped') hand.splice(12);
  }

  return defineGame({
    name: 'crazy-eights',
    setup(chance): State {
      const stock = shuffle(pack(), chance);
      const [north, south, pile] = [stock.splice(-5), stock.splice(-5), stock.splice(-1)];
      return { north, south, stock, pile, suit: pile[0]!.suit, turn: 0 };
    },
    moves(state): Move[] {
      const plays = handOf(state, state.turn).flatMap(({ value, suit }, index): Move[] => {
        if (value === 8) return SUITS.map((call) => ({ type: 'play', index, call }));
        return suit === state.suit || value === state.pile.at(-1)!.value ? [{ type: 'play', index }] : [];
      });
      return [...plays, { type: 'draw' }];
    },
    apply(state, move, chance) {
      const hand = handOf(state, state.turn);
      if (move.type === 'draw') draw(state, hand, chance);
      else {
        state.pile.push(...hand.splice(move.index, 1));
        state.suit = move.call ?? state.pile.at(-1)!.suit;
        if (hand.length === 0 && !(move.call && fault === 'last eight ends nothing'))
          state.winner = state.turn;
      }
      state.turn = 1 - state.turn;
      return state;
    },
    isOver: ({ winner }) => winner !== undefined,

    zones: ({ north, south, stock, pile }) => ({ north, south, stock, pile }),
    label: ({ value, suit }: Card) => `${suit}${value}`,
    cards: pack,
    invariants: {
      'an-empty-hand-wins': (state) =>
        state.winner !== undefined || (state.north.length > 0 && state.south.length > 0),
      'final-scores': (state) =>
        state.winner === undefined ||
        scores(state).every((score, seat) => score === penalty(handOf(state, seat), 50)),
    },
    seat: ({ turn }) => turn,
    view: (state, seat) => ({
      hand: handOf(state, seat),
      top: state.pile.at(-1),
      suit: state.suit,
      other: handOf(state, 1 - seat).length,
    }),
    hidden: (state, seat) => [...handOf(state, 1 - seat), ...state.stock],
    scores,
    winners: ({ winner }) => [winner!],
  });
}

export default crazyEights();
