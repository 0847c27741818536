// A game with a new pack each round, and cards that the rules make and destroy. It has one bug.
// Find it with: npx cardcheck check examples/rounds.ts
import { type Chance, defineGame } from 'cardcheck';

const PACK = ['C', 'D', 'H', 'S'].flatMap((suit) => ['J', 'Q', 'K', 'A'].map((rank) => rank + suit));
const ROUNDS = 3;

interface State {
  round: number;
  hands: string[][];
  pile: string[];
  stock: string[];
  turn: number;
}

function deal(round: number, chance: Chance): State {
  const stock = chance.shuffle(PACK);
  return { round, hands: [stock.splice(0, 3), stock.splice(0, 3)], pile: [], stock, turn: round % 2 };
}

/** Shed your hand. A jack gives the rival a curse, which vanishes when played and takes the top card back. */
function play(state: State, card: string, chance: Chance): State {
  const { hands, pile, turn } = state;
  const hand = hands[turn]!;
  hand.splice(hand.indexOf(card), 1);
  if (card === 'curse') hand.push(...pile.slice(-1));
  else pile.push(card);
  if (card.startsWith('J')) hands[1 - turn]!.push('curse');
  return hand.length === 0 ? deal(state.round + 1, chance) : { ...state, turn: 1 - turn };
}

export default defineGame({
  name: 'curses',
  setup: (chance) => deal(0, chance),
  moves: ({ hands, turn }) => [...new Set(hands[turn])],
  apply: play,
  isOver: ({ round }) => round === ROUNDS,

  seat: ({ turn }) => turn,
  zones: ({ hands, pile, stock }) => ({ 'hand 0': hands[0]!, 'hand 1': hands[1]!, pile, stock }),
  round: ({ round }) => round,
  isToken: (card) => card === 'curse',
});
