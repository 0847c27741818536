import { type AsyncGameDefinition, type Chance, compare, createChance, simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { expect, test } from 'vitest';
import auction from '../../simulations/games/auction.js';
import hearts from '../../simulations/games/hearts.js';
import { bidding } from '../support/bidding.js';
import { cardcheck } from '../support/cli.js';
import { changed, type Changes, highCard, type State } from '../support/high-card.js';

const QUICK = 'search:effort=0.05';
const RUN = { games: 10, seed: 1, bots: [QUICK, 'random'] };

test('it beats random at Golf', { tags: 'slow' }, async () => {
  const { pairs, warnings } = await compare(golf, {
    games: 60,
    seed: 1,
    bots: ['search:effort=0.1', 'random'],
    confidence: 0.99,
  });
  expect([pairs[0]!.verdict, warnings]).toEqual(['search:effort=0.1 beats random', []]);
});

test.each<[string, object]>([
  ['sealed bids', auction],
  ['suits that seats have shown to lack', hearts],
])('it keeps finding worlds in a game with %s', { tags: 'slow' }, async (_, game) => {
  const { seats } = await simulate(game as never, { games: 1 });
  const bots = seats.map((__, seat) => (seat === 1 ? 'search:effort=0.3' : 'random'));
  expect((await simulate(game as never, { games: 4, seed: 1, bots })).warnings).toEqual([]);
});

test('with no winners it goes for a high score, or for a low one if told', async () => {
  const game = { ...bidding(), winners: undefined };
  const scoreOf = async (bot: string) =>
    (await simulate(game, { ...RUN, bots: [bot, 'saying'] })).seats[0]!.score!.mean!;
  expect((await scoreOf(QUICK)) - (await scoreOf(`${QUICK}:goal=low`))).toBeCloseTo(6);
});

test(
  'a seed gives one answer on any number of workers, and play shows that game',
  { tags: 'slow' },
  async () => {
    const line = `golf --seed 1 --bots ${QUICK},random`;
    const { stdout } = await cardcheck(`simulate ${line} --games 4 --json`);
    expect((await cardcheck(`simulate ${line} --games 4 --json --workers 2`)).stdout).toBe(stdout);
    const { seats } = JSON.parse((await cardcheck(`simulate ${line} --games 1 --json`)).stdout);
    expect((await cardcheck(`play ${line}`)).stdout).toContain(`(${QUICK}): ${seats[0].score.mean}\n`);
  },
);

test('it leaves the deal as it would be without it', async () => {
  const game = changed({ measures: { top: ({ deck }) => parseInt(deck[0]!) } });
  expect((await simulate(game, RUN)).measures).toEqual(
    (await simulate(game, { ...RUN, bots: undefined })).measures,
  );
});

test("a game's own bot of that name comes first", async () => {
  const game = { ...bidding(), bots: { search: () => () => 0, six: () => () => 6 } };
  expect((await simulate(game, { ...RUN, bots: ['search', 'six'] })).seats[0]!.wins!.rate).toBe(0);
});

test(
  'it plays an async engine as it does the synchronous one, and closes every game that it opens',
  { tags: 'slow' },
  async () => {
    let open = 0;
    const game: AsyncGameDefinition<State, never> = {
      ...(highCard as never as AsyncGameDefinition<State, never>),
      setup: async (chance) => (open++, highCard.setup(chance, {})),
      apply: async (...given) => highCard.apply(...given),
      close() {
        open--;
      },
    };
    expect([await simulate(game, RUN), open]).toEqual([await simulate(highCard, RUN), 0]);
  },
);

test('it finds the best move among many that are refused', async () => {
  const plain = bidding();
  const game: typeof plain = {
    ...plain,
    moves: () => [...Array(200).keys()],
    isRefusal: (error) => error === 'no',
    apply(state, move, chance) {
      if (move > 6) throw 'no';
      return plain.apply(state, move, chance);
    },
    measures: { said: ({ said }) => said[1]! },
  };
  expect((await simulate(game, { ...RUN, bots: ['random', 'search:effort=0.2'] })).measures.said!.mean).toBe(
    6,
  );
});

test('a long choice is no hang', { tags: 'slow' }, async () => {
  const { games } = await simulate(highCard, {
    games: 1,
    seed: 1,
    bots: ['search:effort=20', 'random'],
    hangSeconds: 0.1,
  });
  expect(games).toBe(1);
});

test('it says so when it has to guess', async () => {
  const game = changed({
    setup: (chance) => ({ ...highCard.setup(chance, {}), chips: [chance.int(2 ** 30), 0] }),
    view: (state, seat) => ({ ...highCard.view!(state, seat), id: state.chips[0] }),
  });
  expect((await simulate(game, RUN)).warnings).toEqual([
    expect.stringContaining('moved at random in 20 of 20 choices'),
  ]);
});

let shared: State;
let deals = 0;

test.each<[string, Changes, string?]>([
  ['high-card lacks winners or scores', { winners: undefined, scores: undefined }],
  ['high-card lacks view, hidden', { view: undefined, hidden: undefined }],
  ['high-card lacks hidden', { hidden: undefined }],
  ['high-card lacks seat', { seat: undefined }],
  [
    'seed its own generator',
    { setup: (chance: Chance) => highCard.setup(createChance(chance.int(2 ** 30)), {}) },
  ],
  ['take all luck from chance', { setup: () => highCard.setup(createChance(deals++), {}) }],
  [
    'playing another game changed this one',
    { setup: (chance) => Object.assign((shared ??= {} as State), highCard.setup(chance, {})) },
  ],
  ['effort must be a number above 0 and at most 1000', {}, 'search:effort=0'],
  ["unknown setting 'efort'", {}, 'search:efort=2'],
  ["unknown playout bot 'search'", {}, 'search:playout=search'],
])('it refuses: %s', (message, changes, bot = QUICK) =>
  expect(simulate(changed(changes), { ...RUN, bots: [bot, bot] })).rejects.toThrow(message),
);
