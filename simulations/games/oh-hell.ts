// Oh Hell with lives. A move gathers the cards and deals again, one more each round, until the whole pack is
// dealt or a seat has missed too many bids.
import { type Chance, defineGame } from 'cardcheck';
import { bySeat, packOf, seatsWithMost } from './parts.js';

export type Fault = 'trump turned from an empty stock';

interface State {
  hands: string[][];
  taken: string[][];
  trick: string[];
  turned: string[];
  stock: string[];
  trumps: string | null;
  bids: (number | null)[];
  lives: number[];
  points: number[];
  round: number;
  turn: number;
  isOver: boolean;
}

type Move = { bid: number } | { play: string };

const RANKS = '9TJQKA';
const PACK = packOf(RANKS, 'CDHS');
const BID_MADE = 10;
const suitOf = (card: string) => card[1]!;

function trickWinner({ trick, trumps, turn }: State) {
  const suits = [suitOf(trick[0]!), trumps];
  const powers = trick.map(
    (card) => suits.lastIndexOf(suitOf(card)) * RANKS.length + RANKS.indexOf(card[0]!),
  );
  return (turn + powers.indexOf(Math.max(...powers))) % trick.length;
}

function scoreRound({ taken, bids, lives, points }: State) {
  taken.forEach((cards, seat) => {
    const tricks = cards.length / taken.length;
    if (tricks === bids[seat]) points[seat]! += BID_MADE + tricks;
    else lives[seat]!--;
  });
}

export function ohHell(fault?: Fault) {
  function deal(seats: number, round: number, chance: Chance) {
    const stock = chance.shuffle(PACK);
    const hands = Array.from({ length: seats }, () => stock.splice(0, round));
    const turned = stock.splice(0, 1);
    const hasTrumps = turned.length > 0 || fault === 'trump turned from an empty stock';
    return {
      hands,
      taken: hands.map((): string[] => []),
      turned,
      stock,
      trumps: hasTrumps ? suitOf(turned[0]!) : null,
      bids: hands.map(() => null),
      round,
      turn: round % seats,
    };
  }

  return defineGame({
    name: 'oh-hell',
    options: { players: [4, 3], lives: [8, 2] },
    setup: (chance, { players, lives }): State => ({
      ...deal(players, 1, chance),
      trick: [],
      lives: new Array<number>(players).fill(lives),
      points: new Array<number>(players).fill(0),
      isOver: false,
    }),
    moves({ hands, trick, bids, round, turn }): Move[] {
      if (bids.includes(null)) return Array.from({ length: round + 1 }, (_, bid) => ({ bid }));
      const following = hands[turn]!.filter((card) => trick.length > 0 && suitOf(card) === suitOf(trick[0]!));
      return (following.length > 0 ? following : hands[turn]!).map((play) => ({ play }));
    },
    apply(state, move, chance) {
      const { hands, trick, turn } = state;
      if ('bid' in move) state.bids[turn] = move.bid;
      else trick.push(...hands[turn]!.splice(hands[turn]!.indexOf(move.play), 1));
      state.turn = (turn + 1) % hands.length;
      if (trick.length < hands.length) return state;

      state.turn = trickWinner(state);
      state.taken[state.turn]!.push(...trick.splice(0));
      if (hands[0]!.length > 0) return state;

      scoreRound(state);
      state.isOver = state.lives.includes(0) || state.turned.length === 0;
      return state.isOver ? state : { ...state, ...deal(hands.length, state.round + 1, chance) };
    },
    isOver: ({ isOver }) => isOver,

    zones: ({ hands, taken, trick, turned, stock }) => ({
      ...bySeat('hand', hands),
      ...bySeat('taken', taken),
      trick,
      turned,
      stock,
    }),
    cards: () => PACK,
    invariants: { 'lives-never-run-below-zero': ({ lives }) => lives.every((left) => left >= 0) },
    seat: ({ turn }) => turn,
    view: ({ hands, taken, trick, turned, bids, lives, points }, seat) => ({
      hand: hands[seat],
      taken,
      trick,
      turned,
      bids,
      lives,
      points,
    }),
    hidden: ({ hands, stock }, seat) => [...hands.toSpliced(seat, 1).flat(), ...stock],
    scores: ({ points }) => [...points],
    winners: ({ points }) => seatsWithMost(points),
  });
}

export default ohHell();
