// Five-card stud for two, with one bet a street and no raises. The first card of a hand is its hole card,
// which a showdown reveals. The house pays a bonus for each hand shown, by its class.
import { defineGame } from 'cardcheck';
import { bySeat, packOf, seatsWithMost, sum } from './parts.js';

export type Fault = 'a royal flush ignores the hole card';

interface State {
  hands: string[][];
  deck: string[];
  chips: number[];
  pot: number;
  house: number;
  /** What has been said in this street. */
  said: Move[];
  ending: 'fold' | 'showdown' | null;
}

type Move = 'check' | 'bet' | 'call' | 'fold';

const RANKS = '23456789TJQKA';
const PACK = packOf(RANKS, 'CDHS');
const HAND_SIZE = 5;
const BONUSES = {
  'high card': 0,
  pair: 1,
  'two pairs': 2,
  'three of a kind': 3,
  straight: 4,
  flush: 6,
  'full house': 9,
  'four of a kind': 25,
  'straight flush': 50,
  'royal flush': 250,
};
type HandClass = keyof typeof BONUSES;
const CLASSES = Object.keys(BONUSES) as HandClass[];
/** By how many ordered pairs of cards share a rank, counting each card with itself. */
const MATCHED: Record<number, HandClass> = {
  7: 'pair',
  9: 'two pairs',
  11: 'three of a kind',
  13: 'full house',
  17: 'four of a kind',
};

const ranksOf = (cards: string[]) => cards.map((card) => RANKS.indexOf(card[0]!));
const hasAce = (cards: string[]) => cards.some((card) => card[0] === 'A');
const seatOf = ({ said }: State) => said.length % 2;

/** Aces are high only. */
function classOf(hand: string[]): HandClass {
  const ranks = ranksOf(hand);
  const matched = MATCHED[sum(ranks.map((rank) => ranks.filter((other) => other === rank).length))];
  if (matched) return matched;
  const isFlush = hand.every((card) => card[1] === hand[0]![1]);
  const isStraight = Math.max(...ranks) - Math.min(...ranks) === HAND_SIZE - 1;
  if (isFlush && isStraight) return hasAce(hand) ? 'royal flush' : 'straight flush';
  if (isFlush) return 'flush';
  return isStraight ? 'straight' : 'high card';
}

/** Hands of one class go by their highest card alone. */
const strengthOf = (hand: string[]) =>
  CLASSES.indexOf(classOf(hand)) * RANKS.length + Math.max(...ranksOf(hand));
const shownHands = ({ hands, ending }: State) => (ending === 'showdown' ? hands : []);

function award(state: State, seats: number[]) {
  for (const seat of seats) state.chips[seat]! += state.pot / seats.length;
  state.pot = 0;
}

export function stud(fault?: Fault) {
  function bonusFor(hand: string[]) {
    const isMissed = fault && classOf(hand) === 'royal flush' && !hasAce(hand.slice(1));
    return BONUSES[isMissed ? 'straight flush' : classOf(hand)];
  }

  function endStreet(state: State) {
    state.said = [];
    if (state.hands[0]!.length < HAND_SIZE) {
      for (const hand of state.hands) hand.push(state.deck.pop()!);
      return;
    }
    state.ending = 'showdown';
    award(state, seatsWithMost(state.hands.map(strengthOf)));
    state.hands.forEach((hand, seat) => {
      state.chips[seat]! += bonusFor(hand);
      state.house -= bonusFor(hand);
    });
  }

  return defineGame({
    name: 'stud',
    setup(chance): State {
      const deck = chance.shuffle(PACK);
      const hands = [deck.splice(-2), deck.splice(-2)];
      return { hands, deck, chips: [-1, -1], pot: 2, house: 0, said: [], ending: null };
    },
    moves: ({ said }): Move[] => (said.includes('bet') ? ['call', 'fold'] : ['check', 'bet']),
    apply(state, move) {
      const seat = seatOf(state);
      state.said.push(move);
      if (move === 'bet' || move === 'call') {
        state.chips[seat]!--;
        state.pot++;
      }
      if (move === 'fold') {
        state.ending = 'fold';
        award(state, [1 - seat]);
      }
      if (move === 'call' || (move === 'check' && seat === 1)) endStreet(state);
      return state;
    },
    isOver: ({ ending }) => ending !== null,

    zones: ({ hands, deck }) => ({ ...bySeat('hand', hands), deck }),
    cards: () => PACK,
    conserved: { chips: ({ chips, pot, house }) => sum(chips) + pot + house },
    invariants: {
      'bonuses-follow-the-table': (state) =>
        state.house + sum(shownHands(state).map((hand) => BONUSES[classOf(hand)])) === 0,
    },
    situations: Object.fromEntries(
      CLASSES.map((name) => [name, (state: State) => shownHands(state).map(classOf).includes(name)]),
    ),
    targets: { 'best hand shown': (state) => Math.max(0, ...shownHands(state).map(strengthOf)) },
    seat: seatOf,
    view: ({ hands, chips, pot, said, ending }, seat) => ({
      hand: hands[seat],
      other: hands[1 - seat]!.slice(ending === 'showdown' ? 0 : 1),
      chips,
      pot,
      said,
    }),
    hidden: ({ hands, deck, ending }, seat) =>
      ending === 'showdown' ? deck : [hands[1 - seat]![0]!, ...deck],
    scores: ({ chips }) => [...chips],
    winners: ({ chips }) => seatsWithMost(chips),
  });
}

export default stud();
