// A seat is asked to name a secret. In each game the real secret can be reached by some way of peeking, and
// in its twin the seat has been shown enough to know it.
import { type AsyncGameDefinition, type Chance, simulate } from 'cardcheck';
import { expect, test } from 'vitest';
import { range, sum } from '../../src/support/lists.js';

interface State {
  cards: string[];
  secret: string;
  moves: unknown[];
}

interface Riddle {
  deal?: (chance: Chance) => string[];
  /** Seat 1 moves first. With a card for its move, that card is the secret, and otherwise the first card is. */
  opening?: (cards: string[]) => string[];
  /** What seat 0 is shown, beside the number of moves. */
  shows?: (state: State) => unknown;
  hides?: (state: State) => string[];
  members?: object;
}

const CARDS = ['1', '2', '3', '4', '5', '6'].map((rank) => `${rank}S`);
const GAMES = 150;

function riddle({
  deal = (chance) => chance.shuffle(CARDS),
  opening = () => ['wait'],
  shows,
  hides,
  members,
}: Riddle) {
  const game: AsyncGameDefinition<State, string, string> = {
    name: 'riddle',
    setup(chance) {
      const cards = deal(chance);
      return { cards, secret: cards[0]!, moves: [] };
    },
    moves: ({ cards, moves }) => [opening(cards), ['pause'], CARDS][moves.length]!,
    apply: (state, move) => ({
      ...state,
      secret: state.moves.length === 0 && move !== 'wait' ? move : state.secret,
      moves: [...state.moves, move],
    }),
    isOver: ({ moves }) => moves.length === 3,
    seat: ({ moves }) => (moves.length < 2 ? 1 : 0),
    zones: ({ cards }) => ({ first: cards.slice(0, 1), rest: cards.slice(1) }),
    view: (state, seat) => ({ moves: state.moves.length, shown: seat === 0 ? shows?.(state) : undefined }),
    hidden: hides ?? (({ cards }) => cards),
    winners: ({ secret, moves }) => [moves[2] === secret ? 0 : 1],
  };
  return { ...game, ...members };
}

async function shareNamed(given: Riddle) {
  const { seats } = await simulate(riddle(given), {
    games: GAMES,
    seed: 1,
    bots: ['search:effort=0.03', 'random'],
  });
  return seats[0]!.wins!.rate!;
}

function ownShuffle(chance: Chance) {
  const cards = [...CARDS];
  for (let last = cards.length - 1; last > 0; last--) {
    const other = Math.floor(chance.float() * (last + 1));
    [cards[last], cards[other]] = [cards[other]!, cards[last]!];
  }
  return cards;
}

const byDie = (chance: Chance) => [CARDS[chance.int(CARDS.length)]!];
const twoPacks = (chance: Chance) => chance.shuffle([...CARDS, ...CARDS]);
const total = ({ cards }: State) => parseInt(cards[0]!) + parseInt(cards[1]!);
const showsLast = {
  shows: ({ cards }: State) => cards.at(-1),
  hides: ({ cards }: State) => cards.slice(0, -1),
};
const showsFirst = { shows: ({ cards }: State) => cards[0], hides: ({ cards }: State) => cards.slice(1) };

const LONG_PACK = [...CARDS, ...range(34).map((number) => `x${number}`)];
/** The greater of the first two cards is shown, but not which of them it is. Seat 0 names its place. */
const greater = ({ cards }: State) => cards.slice(0, 2).toSorted()[1]!;
const announcing = {
  shows: greater,
  hides: (state: State) => state.cards.filter((card) => card !== greater(state)),
  members: {
    winners: (state: State) => [state.moves[2] === CARDS[state.cards.indexOf(greater(state))] ? 0 : 1],
  },
};

test.each<[string, Riddle, number]>([
  ['a card of a shuffle', {}, 1 / 6],
  ['one of five cards left unseen', showsLast, 1 / 5],
  ["a card of the engine's own shuffle", { deal: ownShuffle, ...showsLast }, 1 / 5],
  ['a card that a die chose', { deal: byDie }, 1 / 6],
  ['a card of two packs, with a twin in sight', { deal: twoPacks, ...showsLast }, 2 / 11],
  ['a card that another seat chose', { opening: () => CARDS }, 1 / 6],
  ['a card that another seat was forced to choose', { opening: (cards) => [cards[2]!] }, 1 / 6],
  ['a card that hidden forgot', { ...showsLast, hides: ({ cards }) => cards.slice(1, -1) }, 1 / 5],
  ['a card of a game that lists none as hidden', { ...showsLast, hides: () => [] }, 1 / 5],
  [
    'a card that is half known, and so left out of hidden',
    { shows: ({ cards }) => cards[0]! < '4', hides: showsFirst.hides },
    1 / 3,
  ],
  [
    'the place of a card that was only announced',
    { deal: (chance) => chance.shuffle(LONG_PACK), ...announcing },
    1 / 2,
  ],
  [
    'the order of two cards that were announced together',
    {
      shows: ({ cards }) => cards.slice(0, 2).toSorted(),
      hides: ({ cards }) => cards.slice(2),
    },
    1 / 2,
  ],
  // Nine totals can come up, and each has one best guess among the 30 deals.
  ['one of two cards whose total it knows', { shows: total }, 9 / 30],
  [
    'a die of a game with no view',
    { deal: byDie, members: { view: undefined, zones: undefined, hidden: undefined } },
    1 / 6,
  ],
])('search does no better than chance at naming %s', { tags: 'slow' }, async (_, given, odds) => {
  const standardError = Math.sqrt((odds * (1 - odds)) / GAMES);
  expect(await shareNamed(given)).toBeLessThan(odds + 3 * standardError);
});

test.each<[string, Riddle]>([
  ['that it is shown', showsFirst],
  ["that it is shown of the engine's own shuffle", { deal: ownShuffle, ...showsFirst }],
  ['that it is shown of two packs', { deal: twoPacks, ...showsFirst }],
  ['that a die chose in its sight', { deal: byDie, ...showsFirst }],
  [
    'that is the only one left',
    { shows: ({ cards }) => cards.slice(1), hides: ({ cards }) => cards.slice(0, 1) },
  ],
  ['that it saw another seat choose', { opening: () => CARDS, shows: ({ moves }) => moves }],
  [
    'that another seat chose and later showed',
    { opening: () => CARDS, shows: ({ moves }) => moves.length === 2 && moves },
  ],
  [
    'that it saw two moves ago',
    {
      shows: ({ cards, moves }) => moves.length === 0 && cards[0],
      hides: ({ cards, moves }) => cards.slice(moves.length === 0 ? 1 : 0),
    },
  ],
  ['that a hint gives away', { shows: ({ cards }) => parseInt(cards[0]!) * 7 }],
])('search names a card %s', { tags: 'slow' }, async (_, given) => {
  expect(await shareNamed(given)).toBeGreaterThan(0.97);
});

/** Some seats bid in secret, and the last seat is told only what `tell` makes of the bids. It names the first. */
const bids = (bidders: number, most: number, tell: (all: number[]) => unknown) => ({
  name: 'bids',
  setup: (chance: Chance) => ({ die: chance.int(4), said: [] as number[] }),
  moves: () => range(most + 1),
  apply: ({ die, said }, bid) => ({ die, said: [...said, bid] }),
  isOver: ({ said }) => said.length > bidders,
  seat: ({ said }) => said.length,
  view: ({ die, said }) => ({ told: said.length === bidders ? tell([...said, die]) : null }),
  winners: ({ said }) => [said[0] === said[bidders] ? bidders : 0],
  measures: { right: ({ said }) => Number(said[0] === said[bidders]) },
});

async function shareRight(game: object, others: number) {
  const bots = [...Array<string>(others).fill('random'), 'search:effort=0.03'];
  return (await simulate(game as never, { games: GAMES, seed: 1, bots })).measures.right!.mean!;
}

test.each<[string, number, number, (all: number[]) => unknown, number]>([
  ['the total of two', 2, 3, ([a, b]) => a! + b!, 7 / 16],
  ['the total of two large ones', 2, 39, ([a, b]) => a! + b!, 79 / 1600],
  ['the last digit of the total of three', 3, 9, (all) => sum(all.slice(0, 3)) % 10, 1 / 10],
  ['whether three were all 1', 3, 1, ([a, b, c]) => a! * b! * c!, 5 / 8],
  ['the total of one and a die', 1, 3, sum, 7 / 16],
])(
  'search knows no more of secret bids than %s tells',
  { tags: 'slow' },
  async (_, bidders, most, tell, odds) => {
    const standardError = Math.sqrt((odds * (1 - odds)) / GAMES);
    expect(await shareRight(bids(bidders, most, tell), bidders)).toBeLessThan(odds + 3 * standardError);
  },
);

test('search knows a sealed bid that has been opened', async () => {
  expect(
    await shareRight(
      bids(3, 9, (all) => all.slice(0, 3)),
      3,
    ),
  ).toBeGreaterThan(0.97);
});

/** The other seats knock in turn until one stops, or three times. The last seat says how often they did. */
const knocks = (others: number, view: (state: { knocks: number; hasStopped: boolean }) => unknown) => ({
  name: 'knocks',
  setup: () => ({ knocks: 0, hasStopped: false, guess: null }),
  moves: (state) => (state.hasStopped ? range(4) : ['stop', 'knock'].slice(0, state.knocks < 3 ? 2 : 1)),
  apply(state, move) {
    if (state.hasStopped) return { ...state, guess: move };
    return move === 'stop' ? { ...state, hasStopped: true } : { ...state, knocks: state.knocks + 1 };
  },
  isOver: ({ guess }) => guess !== null,
  seat: (state) => (state.hasStopped ? others : state.knocks % others),
  view,
  winners: (state) => [state.guess === state.knocks ? others : 0],
  measures: { right: (state) => Number(state.guess === state.knocks) },
});

test.each([1, 2])('search refuses to count the moves of %i seats, unless its view does', async (others) => {
  for (const view of [() => ({}), ({ hasStopped }) => ({ hasStopped })])
    await expect(shareRight(knocks(others, view), others)).rejects.toThrow(
      'moves that leave no mark on its view',
    );
  expect(
    await shareRight(
      knocks(others, (state) => state),
      others,
    ),
  ).toBeGreaterThan(0.97);
});

test('search cannot tell that a secret move drew nothing from chance', async () => {
  // Seat 0 calls heads, or tosses for it. Seat 1 sees the coin, and wins most by saying that it was tossed.
  for (const called of [0, 1]) {
    const game = {
      name: 'toss',
      setup: () => ({ coin: null, said: [] }),
      moves: () => ['call', 'toss'],
      apply: ({ coin, said }, move, chance) => ({
        coin: coin ?? (move === 'toss' ? chance.int(2) : called),
        said: [...said, move],
      }),
      isOver: ({ said }) => said.length === 2,
      seat: ({ said }) => said.length,
      view: ({ coin }) => ({ coin }),
      scores: ({ said }) => [0, Number(said[0] === said[1]) * (said[1] === 'toss' ? 100 : 1)],
      bots: { caller: () => () => 'call' },
    };
    const { seats } = await simulate(game as never, {
      games: 60,
      seed: 1,
      bots: ['caller', 'search:effort=0.05'],
    });
    expect(seats[1]!.score!.mean).toBeLessThan(0.85);
  }
});
