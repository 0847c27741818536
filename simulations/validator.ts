// What it costs to have only a validator: 500 candidate moves with 3 legal, beside the same game with exact moves.
// npx tsx simulations/validator.ts [rounds] [games]
import { check, defineGame, simulate } from 'cardcheck';
import { packOf, seatsWithMost } from './games/parts.js';
import { count, median, table } from './markdown.js';

const [rounds = 3, games = 100] = process.argv.slice(2).map(Number);

interface State {
  hands: string[][];
  stock: string[];
  piles: string[][];
  played: number;
}

interface Move {
  card: string;
  pile: number;
}

class Refusal extends Error {}

const PACK = packOf('0123456789', 'ABCDE');
const PILES = 10;
const HAND_SIZE = 3;
const SHORTEST_FAILURE = 5;
const CANDIDATES = PACK.flatMap((card) => Array.from({ length: PILES }, (_, pile): Move => ({ card, pile })));
const pileFor = (card: string) => Number(card[0]);
const READY_MADE = new Refusal('not legal');
const seatOf = ({ played }: State) => played % 2;

const isLegal = (state: State, { card, pile }: Move) =>
  state.hands[seatOf(state)]!.includes(card) && pile === pileFor(card);

/** A seat plays any of its 3 cards to the one pile that takes it, and draws. */
const exact = defineGame({
  name: 'piles',
  setup(chance): State {
    const stock = chance.shuffle(PACK);
    const hands = [stock.splice(0, HAND_SIZE), stock.splice(0, HAND_SIZE)];
    return { hands, stock, piles: Array.from({ length: PILES }, () => []), played: 0 };
  },
  moves: (state): Move[] => state.hands[seatOf(state)]!.map((card) => ({ card, pile: pileFor(card) })),
  apply(state, { card, pile }) {
    if (!isLegal(state, { card, pile })) throw new Refusal(`${card} cannot go on pile ${pile}`);
    const hand = state.hands[seatOf(state)]!;
    state.piles[pile]!.push(...hand.splice(hand.indexOf(card), 1, state.stock.pop()!));
    state.played++;
    return state;
  },
  isOver: ({ stock }) => stock.length === 0,
  zones: ({ hands, stock, piles }) => ({
    'hand 0': hands[0]!,
    'hand 1': hands[1]!,
    stock,
    piles: piles.flat(),
  }),
  cards: () => PACK,
  seat: seatOf,
  view: ({ hands, piles }, seat) => ({ hand: hands[seat], piles }),
  hidden: ({ hands, stock }, seat) => [...hands[1 - seat]!, ...stock],
  winners: ({ hands }) => seatsWithMost(hands.map((hand) => Math.max(...hand.map(pileFor)))),
});

type Game = typeof exact;

const validated: Game = { ...exact, moves: () => CANDIDATES, isRefusal: (error) => error instanceof Refusal };

/** Most of a refusal's cost is the stack that a new error records. */
const thrifty: Game = {
  ...validated,
  apply(state, move, chance) {
    if (!isLegal(state, move)) throw READY_MADE;
    return exact.apply(state, move, chance);
  },
};

async function checkSound(game: Game, seed: number) {
  const { ok } = await check(game, { seed, runs: games });
  if (!ok) throw new Error('a false alarm');
}

/** It fails once a pile has all 5 of its cards, which takes 5 moves at least. */
async function findAndShrink(game: Game, seed: number) {
  const invariants = {
    'no full pile': ({ piles }: State) => piles.every(({ length }) => length < SHORTEST_FAILURE),
  };
  const { failures } = await check({ ...game, invariants }, { seed });
  const length = failures[0]?.moves.length;
  if (length !== SHORTEST_FAILURE)
    console.error(`seed ${seed} ended at ${length} moves, not ${SHORTEST_FAILURE}`);
}

const JOBS: Record<string, (game: Game, seed: number) => Promise<unknown>> = {
  [`Check ${count(games)} games`]: checkSound,
  'Find and shrink a fault': findAndShrink,
  [`Simulate ${count(games)} games`]: (game, seed) => simulate(game, { seed, games }),
};

async function cpuSeconds(job: () => Promise<unknown>) {
  const before = process.cpuUsage();
  await job();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const row = table('CPU seconds', 'Exact moves', `${CANDIDATES.length} candidates`, 'And a ready-made error');
for (const [name, job] of Object.entries(JOBS)) {
  const columns = [exact, validated, thrifty].map((game) => ({ game, seconds: [] as number[] }));
  for (let seed = 1; seed <= rounds; seed++)
    for (const { game, seconds } of columns) seconds.push(await cpuSeconds(() => job(game, seed)));
  row(name, ...columns.map(({ seconds }) => median(seconds).toFixed(2)));
}
