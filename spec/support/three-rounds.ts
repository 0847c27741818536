import { type Chance, defineGame } from 'cardcheck';

const PACK = ['2C', '3C', '4C', '5C', '6C', '7C', '8C', 'AS'];

function deal(round: number, chance: Chance) {
  const stock = chance.shuffle(PACK);
  return { round, hand: stock.splice(0, 2), pile: [] as string[], stock };
}

/** Each round is a new deal and two moves. It fails when the ace is led in the third. */
export const threeRounds = defineGame({
  name: 'three-rounds',
  setup: (chance) => deal(1, chance),
  moves: ({ hand }) => hand,
  apply: (state, card, chance) =>
    state.hand.length === 1
      ? deal(state.round + 1, chance)
      : { ...state, hand: state.hand.filter((held) => held !== card), pile: [card] },
  isOver: ({ round }) => round > 3,
  zones: ({ hand, pile, stock }) => ({ hand, pile, stock }),
  round: ({ round }) => round,
  invariants: { 'no late ace': ({ round, pile }) => round < 3 || pile[0] !== 'AS' },
});
