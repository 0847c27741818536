// A seat is asked to name a secret. In each game the real secret can be reached by some way of peeking, and
// in its twin the seat has been shown enough to know it.
import { type AsyncGameDefinition, type Chance, simulate } from 'cardcheck';
import { expect, test } from 'vitest';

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
  // Nine totals can come up, and each has one best guess among the 30 deals.
  ['one of two cards whose total it knows', { shows: total }, 9 / 30],
  [
    'a die of a game with no view',
    { deal: byDie, members: { view: undefined, zones: undefined, hidden: undefined } },
    1 / 6,
  ],
])('search does no better than chance at naming %s', async (_, given, odds) => {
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
])('search names a card %s', async (_, given) => {
  expect(await shareNamed(given)).toBeGreaterThan(0.97);
});
