// One hand of Hearts with no passing. Cards are numbers, and every card is dealt into a sorted hand.
import { defineGame } from 'cardcheck';

export type Fault = 'queen breaks hearts' | 'moon not shot';

interface State {
  hands: number[][];
  taken: number[][];
  trick: number[];
  turn: number;
}

const PACK = Array.from({ length: 52 }, (_, card) => card);
const SEATS = [0, 1, 2, 3];
const [HEARTS, TWO_OF_CLUBS, QUEEN_OF_SPADES] = [2, 0, 49];
const suitOf = (card: number) => Math.floor(card / 13);
const isHeart = (card: number) => suitOf(card) === HEARTS;
const pointsOf = (cards: number[]) =>
  cards.filter(isHeart).length + (cards.includes(QUEEN_OF_SPADES) ? 13 : 0);
const orElse = (cards: number[], others: number[]) => (cards.length > 0 ? cards : others);

export function hearts(fault?: Fault) {
  function scores({ taken }: State) {
    const points = taken.map(pointsOf);
    return points.includes(26) && fault !== 'moon not shot' ? points.map((own) => 26 - own) : points;
  }

  function moves({ hands, taken, trick, turn }: State) {
    const hand = hands[turn]!;
    if (hand.includes(TWO_OF_CLUBS)) return [TWO_OF_CLUBS];
    if (trick.length > 0)
      return orElse(
        hand.filter((card) => suitOf(card) === suitOf(trick[0]!)),
        hand,
      );
    const breaks = (card: number) =>
      isHeart(card) || (fault === 'queen breaks hearts' && card === QUEEN_OF_SPADES);
    return taken.flat().some(breaks)
      ? hand
      : orElse(
          hand.filter((card) => !isHeart(card)),
          hand,
        );
  }

  return defineGame({
    name: 'hearts',
    setup(chance): State {
      const pack = chance.shuffle(PACK);
      const hands = SEATS.map(() => pack.splice(0, 13).sort((a, b) => a - b));
      return {
        hands,
        taken: SEATS.map(() => []),
        trick: [],
        turn: hands.findIndex((hand) => hand.includes(TWO_OF_CLUBS)),
      };
    },
    moves,
    apply(state, card) {
      state.hands[state.turn] = state.hands[state.turn]!.filter((other) => other !== card);
      state.trick.push(card);
      state.turn = (state.turn + 1) % 4;
      if (state.trick.length < 4) return state;
      const best = Math.max(...state.trick.filter((other) => suitOf(other) === suitOf(state.trick[0]!)));
      state.turn = (state.turn + state.trick.indexOf(best)) % 4;
      state.taken[state.turn]!.push(...state.trick.splice(0));
      return state;
    },
    isOver: ({ hands }) => hands.every((hand) => hand.length === 0),

    zones: ({ hands, taken, trick }) => ({
      ...Object.fromEntries(
        SEATS.flatMap((seat) => [
          [`hand ${seat}`, hands[seat]!],
          [`taken ${seat}`, taken[seat]!],
        ]),
      ),
      trick,
    }),
    cards: () => PACK,
    maxMoves: 52,
    invariants: {
      'no-score-of-26-alone': (state) => scores(state).filter((score) => score === 26).length !== 1,
    },
    postconditions: {
      'hearts-must-be-broken': ({ hands, taken, trick, turn }, card) => {
        const isEarly =
          trick.length === 0 && isHeart(card) && !taken.flat().some(isHeart) && !hands[turn]!.every(isHeart);
        return () => !isEarly;
      },
    },
    seat: ({ turn }) => turn,
    view: ({ hands, taken, trick }, seat) => ({ hand: hands[seat], taken, trick }),
    hidden: ({ hands }, seat) => hands.filter((_, owner) => owner !== seat).flat(),
    scores,
  });
}

export default hearts();
