// The show of one hand of Cribbage. Each seat is dealt five cards and lays one away, and a starter is cut.
import { defineGame } from 'cardcheck';
import { bySeat, packOf, seatsWithMost, sum } from './parts.js';

export type Fault = 'no hand scores more than 28';

interface State {
  hands: string[][];
  crib: string[];
  starter: string[];
  stock: string[];
}

const RANKS = 'A23456789TJQK';
const PACK = packOf(RANKS, 'CDHS');
const rankOf = (card: string) => RANKS.indexOf(card[0]!) + 1;
const isRun = (ranks: number[]) =>
  new Set(ranks).size === ranks.length && Math.max(...ranks) - Math.min(...ranks) === ranks.length - 1;

function pointsOf(hand: string[], starter: string) {
  const sets = [...hand, starter]
    .map(rankOf)
    .reduce<number[][]>((all, rank) => [...all, ...all.map((set) => [...set, rank])], [[]]);
  const fifteens = sets.filter((set) => sum(set.map((rank) => Math.min(rank, 10))) === 15);
  const pairs = sets.filter((set) => set.length === 2 && set[0] === set[1]);
  const runs = sets.filter((set) => set.length > 2 && isRun(set)).map(({ length }) => length);
  const flush = hand.every((card) => card[1] === hand[0]![1]) ? 4 + Number(starter[1] === hand[0]![1]) : 0;
  const longestRuns = runs.filter((length) => length === Math.max(...runs));
  return (
    2 * (fifteens.length + pairs.length) + sum(longestRuns) + flush + Number(hand.includes(`J${starter[1]}`))
  );
}

const shown = ({ hands, starter: [starter] }: State) =>
  hands.map((hand) => (starter ? pointsOf(hand, starter) : 0));

export function cribbage(fault?: Fault) {
  const scores = (state: State) => shown(state).map((points) => (fault ? Math.min(points, 28) : points));

  return defineGame({
    name: 'cribbage',
    setup(chance): State {
      const stock = chance.shuffle(PACK);
      return { hands: [stock.splice(0, 5), stock.splice(0, 5)], crib: [], starter: [], stock };
    },
    moves: ({ hands, crib }) => hands[crib.length]!.map((away) => ({ away })),
    apply(state, { away }) {
      const hand = state.hands[state.crib.length]!;
      state.crib.push(...hand.splice(hand.indexOf(away), 1));
      if (state.crib.length === 2) state.starter.push(state.stock.pop()!);
      return state;
    },
    isOver: ({ starter }) => starter.length > 0,

    zones: ({ hands, crib, starter, stock }) => ({ ...bySeat('hand', hands), crib, starter, stock }),
    cards: () => PACK,
    invariants: { 'every-point-is-scored': (state) => sum(scores(state)) === sum(shown(state)) },
    seat: ({ crib }) => crib.length,
    view: ({ hands }, seat) => ({ hand: hands[seat] }),
    hidden: ({ hands, crib, stock }, seat) => [...hands[1 - seat]!, ...crib.toSpliced(seat, 1), ...stock],
    scores,
    winners: (state) => seatsWithMost(scores(state)),
  });
}

export default cribbage();
