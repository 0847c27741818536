// Simultaneous play. Each round turns up a lot for each seat, and every seat seals a bid from its hand. The
// bids are then opened together: the highest takes the dearest lot, and so on down. States are never changed.
import { defineGame } from 'cardcheck';
import { bySeat, seatsWithMost, sum } from './parts.js';

export type Fault = 'a three-way tie has two winners';

interface State {
  hands: string[][];
  /** The bids of this round so far, by seat. */
  sealed: string[];
  spent: string[];
  stock: string[];
  onSale: string[];
  won: string[][];
}

const SEATS = [0, 1, 2];
const ROUNDS = 12;
const NUMBERS = Array.from({ length: SEATS.length * ROUNDS }, (_, at) => at + 1);
const BIDS = NUMBERS.map((number) => `#${number}`);
/** $1, $3, $6, $10 and so on, up to $666. */
const LOTS = NUMBERS.map((number) => `$${(number * (number + 1)) / 2}`);
const FORTUNE = 1000;
const valueOf = (card: string) => Number(card.slice(1));
const rising = (cards: string[]) => cards.toSorted((a, b) => valueOf(a) - valueOf(b));
const scores = ({ won }: State) => won.map((lots) => sum(lots.map(valueOf)));
const isOver = (state: State) => state.onSale.length === 0 || Math.max(...scores(state)) >= FORTUNE;

function openBids(state: State): State {
  const { sealed, spent, stock, onSale, won } = state;
  const lotFor = (bid: string) => rising(onSale)[rising(sealed).indexOf(bid)]!;
  return {
    ...state,
    sealed: [],
    spent: [...spent, ...sealed],
    stock: stock.slice(SEATS.length),
    onSale: stock.slice(0, SEATS.length),
    won: won.map((lots, seat) => [...lots, lotFor(sealed[seat]!)]),
  };
}

export function auction(fault?: Fault) {
  const mostWinners = fault === 'a three-way tie has two winners' ? 2 : SEATS.length;
  const winners = (state: State) => seatsWithMost(scores(state)).slice(0, mostWinners);

  return defineGame({
    name: 'auction',
    setup(chance): State {
      const bids = chance.shuffle(BIDS);
      const hands = SEATS.map(() => rising(bids.splice(0, ROUNDS)));
      const stock = chance.shuffle(LOTS);
      const onSale = stock.splice(0, SEATS.length);
      return { hands, sealed: [], spent: [], stock, onSale, won: SEATS.map(() => []) };
    },
    moves: ({ hands, sealed }) => [...hands[sealed.length]!],
    apply(state, bid) {
      const hands = state.hands.map((hand) => hand.filter((card) => card !== bid));
      const next = { ...state, hands, sealed: [...state.sealed, bid] };
      return next.sealed.length === SEATS.length ? openBids(next) : next;
    },
    isOver,

    zones: ({ hands, sealed, spent, stock, onSale, won }) => ({
      ...bySeat('hand', hands),
      ...bySeat('won', won),
      sealed,
      spent,
      stock,
      'on sale': onSale,
    }),
    cards: () => [...BIDS, ...LOTS],
    maxMoves: BIDS.length,
    invariants: {
      'all-the-richest-win': (state) =>
        !isOver(state) || winners(state).length === seatsWithMost(scores(state)).length,
    },
    seat: ({ sealed }) => sealed.length,
    view: ({ hands, sealed, spent, onSale, won }, seat) => ({
      hand: hands[seat],
      bid: sealed[seat] ?? null,
      spent,
      onSale,
      won,
    }),
    hidden: ({ hands, sealed, stock }, seat) => [
      ...hands.toSpliced(seat, 1).flat(),
      ...sealed.toSpliced(seat, 1),
      ...stock,
    ],
    scores,
    winners,
  });
}

export default auction();
