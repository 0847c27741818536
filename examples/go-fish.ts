// Go Fish for two, with one bug. Find it with: npx cardcheck check examples/go-fish.ts
import { defineGame } from 'cardcheck';

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
const PACK = ['C', 'D', 'H', 'S'].flatMap((suit) => RANKS.map((rank) => rank + suit));

interface State {
  hands: [string[], string[]];
  pond: string[];
  books: string[];
  turn: 0 | 1;
}

const rankOf = (card: string): string => card.slice(0, -1);

/** Removes the cards of a rank from a hand, and returns them. */
function giveUp(state: State, seat: 0 | 1, rank: string): string[] {
  const cards = state.hands[seat].filter((card) => rankOf(card) === rank);
  state.hands[seat] = state.hands[seat].filter((card) => rankOf(card) !== rank);
  return cards;
}

function layBooks(state: State, seat: 0 | 1): void {
  for (const rank of RANKS) {
    const held = state.hands[seat].filter((card) => rankOf(card) === rank);
    if (held.length === 4) state.books.push(...giveUp(state, seat, rank));
  }
}

export default defineGame({
  name: 'go-fish',

  setup(chance): State {
    const pond = chance.shuffle(PACK);
    const state: State = { hands: [pond.splice(0, 5), pond.splice(0, 5)], pond, books: [], turn: 0 };
    layBooks(state, 0);
    layBooks(state, 1);
    return state;
  },

  moves: (state) => [...new Set(state.hands[state.turn].map(rankOf))].map((rank) => `ask ${rank}`),

  apply(state, move) {
    const asker = state.turn;
    const other = asker === 0 ? 1 : 0;
    const given = giveUp(state, other, move.slice('ask '.length));
    state.hands[asker].push(...(given.length > 0 ? given : state.pond.splice(0, 1)));
    // An empty hand draws a card.
    if (state.hands[other].length === 0) state.hands[other].push(...state.pond.splice(0, 1));
    layBooks(state, asker);
    if (given.length === 0) state.turn = other;
    return state;
  },

  isOver: (state) => state.books.length === PACK.length,

  seat: (state) => state.turn,
  zones: ({ hands, pond, books }) => ({ 'hand 0': hands[0], 'hand 1': hands[1], pond, books }),
  cards: () => PACK,
});
