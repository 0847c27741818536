// Rummy with two packs and sorted hands, so a card in plain sight may have a hidden twin. Only sets are laid.
// The discards are shuffled into a new stock once, and the game ends when that runs out too.
import { type Chance, defineGame } from 'cardcheck';
import { bySeat, packOf, seatsWithMost, sum } from './parts.js';

interface State {
  hands: string[][];
  laid: string[][];
  stock: string[];
  discards: string[];
  hasDrawn: boolean;
  hasRestocked: boolean;
  turn: number;
}

type Move = { draw: 'stock' | 'discards' } | { lay: string } | { discard: string };

const RANKS = 'A23456789TJQK';
const PACKS = packOf(RANKS, 'CDHSCDHS');
const HAND_SIZE = 10;
const SMALLEST_SET = 3;
const ofRank = (cards: string[], rank: string) => cards.filter((card) => card[0] === rank);
const pointsOf = (cards: string[]) => sum(cards.map((card) => Math.min(RANKS.indexOf(card[0]!) + 1, 10)));
const scores = ({ hands, laid }: State) => hands.map((hand, seat) => pointsOf(laid[seat]!) - pointsOf(hand));

function endTurn(state: State, chance: Chance) {
  state.hasDrawn = false;
  state.turn = (state.turn + 1) % state.hands.length;
  if (state.stock.length > 0 || state.hasRestocked) return;
  state.stock = chance.shuffle(state.discards.splice(0, state.discards.length - 1));
  state.hasRestocked = true;
}

export default defineGame({
  name: 'rummy',
  options: { players: [3, 2, 5] },
  setup(chance, { players }): State {
    const stock = chance.shuffle(PACKS);
    const hands = Array.from({ length: players }, () => stock.splice(0, HAND_SIZE).sort());
    const discards = stock.splice(0, 1);
    return {
      hands,
      laid: hands.map(() => []),
      stock,
      discards,
      hasDrawn: false,
      hasRestocked: false,
      turn: 0,
    };
  },
  moves({ hands, hasDrawn, turn }): Move[] {
    if (!hasDrawn) return [{ draw: 'stock' }, { draw: 'discards' }];
    const hand = hands[turn]!;
    const sets = RANKS.split('').filter((rank) => ofRank(hand, rank).length >= SMALLEST_SET);
    return [...sets.map((lay) => ({ lay })), ...[...new Set(hand)].map((discard) => ({ discard }))];
  },
  apply(state, move, chance) {
    const { hands, laid, discards, turn } = state;
    const hand = hands[turn]!;
    if ('draw' in move === state.hasDrawn) throw new Error('a turn has one draw, at its start');
    if ('draw' in move) {
      hands[turn] = [...hand, state[move.draw].pop()!].sort();
      state.hasDrawn = true;
    } else if ('lay' in move) {
      laid[turn]!.push(...ofRank(hand, move.lay));
      hands[turn] = hand.filter((card) => card[0] !== move.lay);
    } else {
      discards.push(...hand.splice(hand.indexOf(move.discard), 1));
      endTurn(state, chance);
    }
    return state;
  },
  isOver: ({ hands, stock, hasDrawn }) =>
    hands.some((hand) => hand.length === 0) || (stock.length === 0 && !hasDrawn),

  zones: ({ hands, laid, stock, discards }) => ({
    ...bySeat('hand', hands),
    ...bySeat('laid', laid),
    stock,
    discards,
  }),
  cards: () => PACKS,
  invariants: {
    'hands-are-sorted': ({ hands }) => hands.every((hand) => hand.join() === hand.toSorted().join()),
  },
  illegalMoves: ({ hands, hasDrawn, turn }): Move[] =>
    hasDrawn ? [{ draw: 'stock' }] : [{ discard: hands[turn]![0]! }],
  seat: ({ turn }) => turn,
  view: ({ hands, laid, stock, discards }, seat) => ({
    hand: hands[seat],
    held: hands.map((hand) => hand.length),
    laid,
    discards,
    stock: stock.length,
  }),
  hidden: ({ hands, stock }, seat) => [...hands.toSpliced(seat, 1).flat(), ...stock],
  scores,
  winners: (state) => seatsWithMost(scores(state)),
});
