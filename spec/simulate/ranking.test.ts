import { compare } from 'cardcheck';
import { squadron } from 'cardcheck/squadron';
import { expect, test } from 'vitest';
import { gamesOfADeal, seatingsOf } from '../../src/simulate/round-robin.js';
import { countEach, range } from '../../src/support/lists.js';
import { bidding, sayers } from '../support/bidding.js';

const FIVE = { games: 2000, seed: 1, bots: sayers(2, 6, 0, 4, 1) };

test.each([
  ['scores and winners', bidding()],
  ['only winners', { ...bidding(), scores: undefined }],
])('five bots are ranked at a game of two seats with %s', async (_, game) => {
  expect(await compare(game, FIVE)).toMatchObject({
    tableSize: 2,
    deals: 100,
    games: 2000,
    bots: FIVE.bots.map((bot) => ({ bot })),
    ranking: sayers(6, 4, 2, 1, 0),
    unseparated: [],
    worst: { bot: 'saying:say=0' },
  });
});

test.each([
  [5, 2],
  [5, 3],
  [4, 4],
  [3, 1],
])('%i bots at %i seats meet and sit alike on every deal', (bots, seats) => {
  const seatings = seatingsOf(1, 7, bots, seats);
  const counts = (keys: string[]) => [...countEach(keys).values()];
  const sittings = counts(seatings.flatMap((order) => order.map((bot, seat) => `${bot} ${seat}`)));
  expect(seatings).toHaveLength(gamesOfADeal(bots, seats));
  expect(sittings).toEqual(range(bots * seats).fill(seatings.length / bots));
  expect(new Set(counts(seatings.map((order) => String(order.toSorted((a, b) => a - b)))))).toEqual(
    new Set([seats]),
  );
});

test('the table is as pinned, or else the largest that the game lists and accepts', async () => {
  const sizeOf = async (bots: number, options = {}) =>
    (await compare(squadron, { games: 1, moveLimit: 1, bots: Array(bots).fill('random'), options }))
      .tableSize;
  expect([await sizeOf(5), await sizeOf(5, { players: 3 }), await sizeOf(15)]).toEqual([5, 3, 14]);
  await expect(sizeOf(2, { players: 3 })).rejects.toThrow('has 3 seats here, but 2 bots were named');
  await expect(sizeOf(60, { players: 8 })).rejects.toThrow('name fewer bots');
});

test('a round robin by scores takes more deals than one pair does', async () => {
  const run = (deals: number) =>
    compare({ ...bidding(1), winners: undefined }, { games: 3 * deals, seed: 1, bots: sayers(2, 6, 0) });
  expect(await run(1094)).toMatchObject({ ranking: sayers(6, 2, 0), unseparated: [] });
  expect((await run(1093)).pairs[0]!.verdict).toContain('takes 1094 deals');
});

test('neighbours that play alike are not separated', async () => {
  const { ranking, unseparated } = await compare(bidding(), {
    games: 600,
    seed: 1,
    bots: ['saying', ...sayers(5, 0)],
  });
  expect([ranking[0], unseparated]).toEqual(['saying:say=5', [['saying', 'saying:say=0']]]);
});

test('a game of one seat ranks its bots on the same deals', async () => {
  const { ranking, pairs } = await compare(
    { ...bidding(1), winners: undefined },
    { games: 1800, seed: 1, bots: sayers(1, 2) },
  );
  expect([ranking, pairs[0]!.score]).toEqual([sayers(2, 1), { mean: -1, interval: [-1, -1] }]);
});

test('a bot that never lost has no worst deal', async () => {
  const game = { ...bidding(), winners: () => [0, 1] };
  expect((await compare(game, { games: 10, bots: sayers(1, 2) })).worst).toBeNull();
});
