import { defineGame } from 'cardcheck';

export interface State {
  hands: string[][];
  pile: string[];
  deck: string[];
  seat: number;
  chips: number[];
}

const PACK = ['a', 'b', 'c'].flatMap((suit) => [1, 2, 3, 4].map((rank) => `${rank}${suit}`));
const scores = ({ pile }: State) =>
  [0, 1].map((seat) =>
    pile.filter((_, at) => at % 2 === seat).reduce((total, card) => total + parseInt(card), 0),
  );

/** A sound game, small enough to plant any fault in. Two players play out three cards each. */
export const highCard = defineGame({
  name: 'high-card',
  setup(chance): State {
    const deck = chance.shuffle(PACK);
    return { hands: [deck.splice(0, 3), deck.splice(0, 3)], pile: [], deck, seat: 0, chips: [5, 5] };
  },
  moves: ({ hands, seat }) => hands[seat]!.map((card) => ({ kind: 'play', card })),
  apply(state, { card }) {
    const hand = state.hands[state.seat]!;
    if (!hand.includes(card)) throw new Error(`${card} is not in the hand`);
    state.pile.push(...hand.splice(hand.indexOf(card), 1));
    state.seat = 1 - state.seat;
    return state;
  },
  isOver: ({ pile }) => pile.length >= 6,

  zones: ({ hands, pile, deck }) => ({ 'hand 0': hands[0]!, 'hand 1': hands[1]!, pile, deck }),
  cards: () => PACK,
  conserved: { chips: ({ chips }) => chips[0]! + chips[1]! },
  illegalMoves: ({ deck }) => deck.slice(0, 1).map((card) => ({ kind: 'play', card })),
  maxMoves: 6,
  seat: ({ seat }) => seat,
  view: ({ hands, pile }, seat): object => ({ hand: hands[seat], pile }),
  hidden: ({ hands, deck }, seat) => [...hands[1 - seat]!, ...deck],
  scores,
  winners: (state) => [0, 1].filter((seat) => scores(state)[seat]! >= scores(state)[1 - seat]!),
});

export type Changes = Partial<typeof highCard>;

export const changed = (changes: Changes): typeof highCard => ({ ...highCard, ...changes });

/** The game, with `spoil` done to its state whenever a 4 is played on a 4. That takes two moves. */
export function onPairOfFours(spoil: (state: State) => unknown, changes: Changes = {}) {
  return changed({
    apply(state, move, chance) {
      highCard.apply(state, move, chance);
      if (state.pile.slice(-2).filter((card) => card.startsWith('4')).length === 2) spoil(state);
      return state;
    },
    ...changes,
  });
}

export const losesACard = onPairOfFours(({ deck }) => deck.pop());

/** Enough for a game this small. */
export const QUICK = { seed: 1, runs: 200, shrinkEffort: 0.03 };
