// A deck-building game for two. Each seat has a deck of its own, buys cards in the open, and shuffles its
// discards back when the deck runs out. Cards are objects, and a public log names those that are hidden again.
import { type Chance, defineGame } from 'cardcheck';
import { bySeat, seatsWithMost, sum } from './parts.js';

const KINDS = {
  copper: { cost: 0, coins: 1, points: 0 },
  silver: { cost: 3, coins: 2, points: 0 },
  gold: { cost: 5, coins: 3, points: 0 },
  farm: { cost: 2, coins: 0, points: 1 },
  castle: { cost: 6, coins: 0, points: 4 },
};

interface Card {
  kind: keyof typeof KINDS;
  number: number;
}

interface Side {
  deck: Card[];
  hand: Card[];
  discards: Card[];
}

interface State {
  sides: Side[];
  market: Card[];
  bought: string[];
  turns: number;
}

type Move = { buy: Card['kind'] | null };

const SEATS = [0, 1];
const HAND_SIZE = 4;
const TURNS = 40;
const label = ({ kind, number }: Card) => `${kind} ${number}`;
const run = (kind: Card['kind'], length: number, first = 1) =>
  Array.from({ length }, (_, at): Card => ({ kind, number: first + at }));
const startingDeck = (seat: number) => [...run('copper', 7, 1 + seat * 7), ...run('farm', 3, 1 + seat * 3)];
const fullMarket = () => [...run('silver', 8), ...run('gold', 6), ...run('farm', 6, 7), ...run('castle', 4)];
const seatOf = ({ turns }: State) => turns % SEATS.length;
const scores = ({ sides }: State) =>
  sides.map(({ deck, hand, discards }) =>
    sum([...deck, ...hand, ...discards].map(({ kind }) => KINDS[kind].points)),
  );

function drawHand(side: Side, chance: Chance) {
  if (side.deck.length < HAND_SIZE) side.deck.push(...chance.shuffle(side.discards.splice(0)));
  side.hand = side.deck.splice(0, HAND_SIZE);
}

export default defineGame({
  name: 'market',
  setup(chance): State {
    const sides = SEATS.map((seat): Side => ({
      deck: chance.shuffle(startingDeck(seat)),
      hand: [],
      discards: [],
    }));
    for (const side of sides) drawHand(side, chance);
    return { sides, market: fullMarket(), bought: [], turns: 0 };
  },
  moves(state): Move[] {
    const coins = sum(state.sides[seatOf(state)]!.hand.map(({ kind }) => KINDS[kind].coins));
    const onSale = [...new Set(state.market.map(({ kind }) => kind))];
    return [null, ...onSale.filter((kind) => KINDS[kind].cost <= coins)].map((buy) => ({ buy }));
  },
  apply(state, { buy }, chance) {
    const side = state.sides[seatOf(state)]!;
    const place = state.market.findIndex(({ kind }) => kind === buy);
    const bought = buy ? state.market.splice(place, 1) : [];
    state.bought.push(...bought.map(label));
    side.discards.push(...bought, ...side.hand);
    drawHand(side, chance);
    state.turns++;
    return state;
  },
  isOver: ({ market, turns }) => turns === TURNS || !market.some(({ kind }) => kind === 'castle'),

  zones: ({ sides, market }) => ({
    ...bySeat(
      'deck',
      sides.map(({ deck }) => deck),
    ),
    ...bySeat(
      'hand',
      sides.map(({ hand }) => hand),
    ),
    ...bySeat(
      'discards',
      sides.map(({ discards }) => discards),
    ),
    market,
  }),
  label,
  cards: () => [...SEATS.flatMap(startingDeck), ...fullMarket()],
  maxMoves: TURNS,
  invariants: { 'hands-are-full': ({ sides }) => sides.every(({ hand }) => hand.length === HAND_SIZE) },
  seat: seatOf,
  view: ({ sides, market, bought }, seat) => ({
    hand: sides[seat]!.hand,
    decks: sides.map(({ deck }) => deck.length),
    discards: sides.map(({ discards }) => discards),
    market,
    bought,
  }),
  hidden: ({ sides }, seat) => [...sides.flatMap(({ deck }) => deck), ...sides[1 - seat]!.hand],
  scores,
  winners: (state) => seatsWithMost(scores(state)),
});
