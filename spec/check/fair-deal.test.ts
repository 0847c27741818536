import { type Chance, check, createChance } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { biasIn } from '../../src/deal/bias.js';
import { decksOf } from '../../src/deal/layout.js';
import { range, swap } from '../../src/support/lists.js';
import { dealt as dealtToTwo, drawGame } from '../support/draw-game.js';

const PACK = range(52).map((card) => `c${card}`);
type Deal = (chance: Chance) => Record<string, string[]>;

const swapping = (partnerOf: (at: number, chance: Chance) => number) => (chance: Chance) => {
  const cards = [...PACK];
  for (const at of range(cards.length)) swap(cards, at, partnerOf(at, chance));
  return cards;
};
const withAnyCard = swapping((_, chance) => chance.int(52));
const dealt = (stock: string[]) => ({ 'hand 0': stock.splice(0, 7), 'hand 1': stock.splice(0, 7), stock });
const deals = (deal: Deal, seed = 1, count = 3000) => {
  const chance = createChance(seed);
  return range(count).map(() => deal(chance));
};

const twoDecks: Deal = ({ shuffle }) => {
  const [red, blue] = [shuffle([...PACK.slice(0, 20), 'x', 'x']), shuffle([...PACK.slice(10, 40), 'x'])];
  return { 'hand 0': red.splice(0, 5), 'hand 1': blue.splice(0, 5), red, blue, board: ['king'] };
};

describe('the test of the deals', () => {
  test.each<[string, Deal]>([
    ['each card swapped with any other', (chance) => dealt(withAnyCard(chance))],
    [
      'a card that never stays put',
      (chance) => dealt(swapping((at) => (at === 0 ? 0 : chance.int(at)))(chance)),
    ],
    ['a sort by coin toss', (chance) => dealt(PACK.toSorted(() => chance.float() - 0.5))],
    ['a last card left out', ({ shuffle }) => dealt([...shuffle(PACK.slice(0, -1)), 'c51'])],
    [
      'one copy of three that is never dealt',
      ({ shuffle }) =>
        ((cards) => dealt([...cards.splice(0, 14), ...shuffle([...cards, 'c51'])]))(
          shuffle([...PACK, ...PACK, ...PACK.slice(0, -1)]),
        ),
    ],
    [
      'one deck of two',
      (chance) => ({ fair: chance.shuffle(PACK.map((card) => `${card}'`)), other: withAnyCard(chance) }),
    ],
  ])('finds %s', (_, deal) => expect(biasIn(deals(deal), createChance(1))).toBeDefined());

  test.each<[string, Deal]>([
    ['a plain deal', ({ shuffle }) => dealt(shuffle(PACK))],
    ['two packs', ({ shuffle }) => dealt(shuffle([...PACK, ...PACK]))],
    ['decks that share some cards', twoDecks],
    [
      'piles of ten equal cards',
      ({ shuffle }) =>
        Object.fromEntries(shuffle(PACK.slice(0, 6)).map((card, at) => [`pile ${at}`, Array(10).fill(card)])),
    ],
    ['a part of the pack', ({ shuffle }) => ({ ...dealt(shuffle(PACK)), stock: [] })],
    [
      'hands of chance sizes',
      ({ shuffle, int }) => ((stock) => ({ hand: stock.splice(0, int(9)), stock }))(shuffle(PACK)),
    ],
    [
      'large sorted hands',
      ({ shuffle }) =>
        ((cards) => ({ north: cards.splice(26).toSorted(), south: cards.toSorted() }))(shuffle(PACK)),
    ],
  ])('passes %s', (_, deal) => {
    expect(range(5).filter((seed) => biasIn(deals(deal, seed, 1000), createChance(seed)))).toEqual([]);
  });

  test('tells the decks apart', () => {
    expect(decksOf(deals(twoDecks, 1, 200), createChance(1))).toEqual([
      ['hand 0', 'red'],
      ['hand 1', 'blue'],
    ]);
  });
});

describe('the property', () => {
  const game = (shuffle: (chance: Chance) => string[], dealsAt = 0) => ({
    name: 'dealt',
    setup: (chance: Chance) => ({ moves: 0, zones: dealt(dealsAt === 0 ? shuffle(chance) : [...PACK]) }),
    moves: () => ['go'],
    apply: (
      { moves, zones }: { moves: number; zones: Record<string, string[]> },
      _: string,
      chance: Chance,
    ) => ({
      moves: moves + 1,
      zones: moves + 1 === dealsAt ? dealt(shuffle(chance)) : zones,
    }),
    isOver: ({ moves }: { moves: number }) => moves === 2,
    zones: ({ zones }: { zones: Record<string, string[]> }) => zones,
  });

  test.each([0, 1])('warns of a biased deal in step %i, and holds of a fair one', async (dealsAt) => {
    expect(await check(game(withAnyCard, dealsAt), { seed: 1 })).toMatchObject({
      ok: true,
      partial: [{ property: 'fair-deal' }],
      warnings: [expect.stringMatching(/^fair-deal: cards favour places: in 3000 deals, c\d+ lay in /)],
    });
    expect(
      await check(
        game(({ shuffle }) => shuffle(PACK), dealsAt),
        { seed: 1 },
      ),
    ).toMatchObject({ partial: [], evidence: { 'fair-deal': 3000 } });
  });

  test('fails if it is required', async () => {
    const { failures } = await check(game(withAnyCard), { seed: 1, require: ['fair-deal'] });
    expect(failures).toMatchObject([{ property: 'fair-deal', moves: [] }]);
  });

  test('is partial until the run is as long as it says, and then sees both classic slips', async () => {
    const fair = game(({ shuffle }) => shuffle(PACK));
    const { partial } = await check(fair, { seed: 1, runs: 10 });
    expect(partial).toMatchObject([
      { property: 'fair-deal', reason: expect.stringMatching(/about \d+ runs$/) },
    ]);
    const runs = Number(/(\d+) runs/.exec(partial[0]!.reason)![1]);
    expect((await check(fair, { seed: 1, runs })).held).toContain('fair-deal');
    const neverStays = swapping((at, chance) => (at === 0 ? 0 : chance.int(at)));
    const neverDrawn = ({ shuffle }: Chance) =>
      ((cards) => [...cards.splice(0, 14), ...shuffle([...cards, 'c51'])])(shuffle(PACK.slice(0, -1)));
    for (const slip of [neverStays, neverDrawn])
      expect((await check(game(slip), { seed: 1, runs })).warnings).toEqual([
        expect.stringContaining('favour'),
      ]);
  });

  test('is listed even where it cannot run', async () => {
    const { skipped } = await check(
      game(() => [...PACK]),
      { seed: 1, runs: 10 },
    );
    expect(skipped).toContainEqual({
      property: 'fair-deal',
      reason: expect.stringContaining('no say'),
      required: false,
    });
  });
});

test('a game that shuffles by sorting at random is checked to the end, with a warning of bias', async () => {
  const game = { ...drawGame, setup: ({ float }) => dealtToTwo(PACK.toSorted(() => float() - 0.5)) };
  expect(await check(game, { seed: 1, runs: 400 })).toMatchObject({
    ok: true,
    games: 400,
    warnings: [expect.stringContaining('cards favour places')],
  });
});
