import { compare } from 'cardcheck';
import { expect, test } from 'vitest';
import { cardcheck } from '../support/cli.js';

/** Each of two seats draws a number from its own luck, and the greater wins. */
const draws = {
  name: 'draws',
  setup: () => [] as number[],
  moves: () => [0, 1, 2, 3, 4, 5],
  apply: (said: number[], number: number) => [...said, number],
  isOver: (said: number[]) => said.length === 2,
  seat: (said: number[]) => said.length,
  scores: (said: number[]) => [said[0] ?? 0, said[1] ?? 0],
  winners: (said: number[]) => [0, 1].filter((seat) => said[seat] === Math.max(...said)),
  bots: {
    mirror: (chance) => () => 5 - chance.int(6),
    better: (chance) => () => Math.max(1, chance.int(6)),
    top: () => () => 5,
  },
};

/** The same game between `random` and `mirror`, far faster. */
const playOut = (_chance, _options, seats) =>
  seats.map(({ bot, chance }) => (bot === 'mirror' ? 5 - chance.int(6) : chance.int(6)));

test.each([
  ['wins', draws, 600],
  ['scores', { ...draws, winners: undefined, playOut }, 4000],
])(
  'equal bots are parted in at most one run in 20, by their %s',
  { tags: 'slow' },
  async (_, game, games) => {
    let parted = 0;
    for (let seed = 0; seed < 300; seed++)
      parted += Number(
        (await compare(game, { bots: ['random', 'mirror'], games, seed, untilClear: true })).isClear,
      );
    expect(parted).toBeLessThanOrEqual(15);
  },
);

test('it stops sooner the plainer the ranking is, and only once all neighbours are apart', async () => {
  const run = (bots: string[]) => compare(draws, { bots, games: 100_000, seed: 1, untilClear: true });
  expect(await run(['random', 'top'])).toMatchObject({ isClear: true, deals: 30 });
  const close = await run(['random', 'better', 'top']);
  expect(close).toMatchObject({ isClear: true, ranking: ['top', 'better', 'random'], unseparated: [] });
  expect([close.deals > 30, close.games < 100_000]).toEqual([true, true]);
});

test(
  'the command says why it stopped, at the same game for any workers, and takes no shard',
  { tags: 'slow' },
  async () => {
    const words = 'compare golf --seed 1 --until-clear --bots';
    const { stdout } = await cardcheck(`${words} greedy,expert --workers 1`);
    expect(stdout).toMatch(
      /^expert is the best bot, at 95% confidence\.\n[^]*It stopped once the ranking was clear/,
    );
    expect((await cardcheck(`${words} greedy,expert --workers 2`)).stdout).toBe(stdout);
    expect((await cardcheck(`${words} random,random:bias=0.76 --games 200`)).stdout).toMatch(
      /^No bot was shown to be the best[^]*It ran out of games/,
    );
    expect(await cardcheck(`${words} greedy,expert --shard 1/2`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--shard'),
    });
  },
);
