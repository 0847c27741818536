// @module-tag slow
import { type Chance, check } from 'cardcheck';
import { describe, expect, test, vi } from 'vitest';
import { FAULTS } from '../../simulations/faults/index.js';
import crazyEights from '../../simulations/games/crazy-eights.js';
import goFish from '../../simulations/games/go-fish.js';
import hearts from '../../simulations/games/hearts.js';
import { checkText } from '../../src/report/check.js';
import { Search } from '../../src/shrink/minimise.js';
import { changed, highCard, losesACard, onPairOfFours, QUICK } from '../support/high-card.js';

describe('a slice of the benchmark, at a third of the effort', () => {
  const SLICE = /crossing lines|refused move|total of hidden|wild card used|own bombers|third card|restock/;

  test.each(FAULTS.filter(({ name }) => SLICE.test(name)))(
    '$name',
    async ({ game, options, property, shortest }) => {
      const { failures } = await check(game, { seed: 1, options, runs: 20_000, shrinkEffort: 1 / 3 });
      expect(failures).toMatchObject([{ property, moves: { length: shortest } }]);
    },
  );

  test.each([goFish, crazyEights, hearts] as never[])('no false alarm on $name', async (game) => {
    expect(await check(game, { seed: 1, runs: 100 })).toMatchObject({
      ok: true,
      held: expect.arrayContaining(['hidden-information']),
    });
  });
});

test.each([1, 2, 3, 4, 5, 6, 7])(
  'the queen of spades breaks hearts in its shortest game, with seed %i',
  async (seed) => {
    const { game, shortest } = FAULTS.find(({ name }) => /queen of spades/.test(name))!;
    expect((await check(game, { seed, runs: 20_000 })).failures).toMatchObject([
      { moves: { length: shortest } },
    ]);
  },
);

test('the cards that matter are marked, and the rest are put in order', async () => {
  const [{ matter, deal }] = (await check(losesACard, QUICK)).failures as never as [
    { matter: { card: string; zone: string }[]; deal: Record<string, string[]> },
  ];
  expect(matter.map(({ card, zone }) => `${card[0]} in ${zone}`)).toEqual(['4 in hand 0', '4 in hand 1']);
  const rest = Object.values(deal)
    .flat()
    .filter((card) => !card.startsWith('4'));
  expect(rest.join(' ')).toBe('1a 2a 3a 1b 2b 3b 1c 2c 3c');
});

test('the result fails the same property, though another fails sooner', async () => {
  const game = onPairOfFours(({ deck }) => deck.pop(), {
    invariants: { rare: ({ hands, pile }) => pile.length > 0 || hands[0]!.join() !== '1a,2a,3a' },
  });
  expect((await check(game, QUICK)).failures).toMatchObject([
    { property: 'card-conservation', moves: { length: 2 } },
  ]);
});

test('options shrink toward their defaults, as far as the failure allows', async () => {
  const game = changed({
    options: { stake: [1, 2, 3, 4, 5], colour: ['red', 'green', 'blue'] },
    setup: (chance, options) => ({ ...highCard.setup(chance, options), chips: [Number(options.stake), 0] }),
    invariants: { cheap: ({ chips, pile }) => chips[0]! * pile.length < 3 || chips[0]! < 3 },
  });
  expect((await check(game, QUICK)).failures).toMatchObject([
    { options: { stake: 3, colour: 'red' }, moves: { length: 1 } },
  ]);
});

test('shrinking that runs out of time says so, and keeps the failure', async () => {
  const minimise = Reflect.get(Search.prototype, 'minimise');
  const spy = vi.spyOn(Search.prototype, 'minimise').mockImplementation(function (this: object, ...given) {
    Reflect.get(this, 'order').deadline = 0;
    return minimise.apply(this as never, given);
  });
  const result = await check(losesACard, QUICK).finally(() => spy.mockRestore());
  expect(result.failures).toMatchObject([{ property: 'card-conservation', shrinking: { finished: false } }]);
  expect(checkText(result)).toContain('(not shrunk, because its time ran out; raise the shrink effort)');
});

test('dice shrink too', async () => {
  const dice = {
    name: 'dice',
    setup: () => [] as number[],
    moves: () => ['roll'],
    apply: (rolls: number[], _: string, chance: Chance) => [...rolls, chance.int(6)],
    isOver: (rolls: number[]) => rolls.length === 40,
    invariants: { modest: (rolls: number[]) => rolls.filter((roll) => roll === 5).length < 3 },
  };
  expect((await check(dice, { ...QUICK, shrinkEffort: 0.1 })).failures[0]!.moves).toHaveLength(3);
});

describe('an engine that shuffles by itself', () => {
  const swap = (cards: unknown[], a: number, b: number) => ([cards[a], cards[b]] = [cards[b], cards[a]]);

  test.each<[string, (cards: unknown[], chance: Chance) => unknown]>([
    [
      'down from the end',
      (cards, { int }) =>
        cards.forEach((_, at) => swap(cards, cards.length - 1 - at, int(cards.length - at))),
    ],
    [
      'up from the start',
      (cards, { float }) =>
        cards.forEach((_, at) => swap(cards, at, at + Math.floor(float() * (cards.length - at)))),
    ],
    ['with any place', (cards, { int }) => cards.forEach((_, at) => swap(cards, at, int(cards.length)))],
    ['inside out', (cards, { int }) => cards.forEach((_, at) => swap(cards, at, int(at + 1)))],
    [
      'by picking',
      (cards, { int }) => cards.push(...cards.slice().map(() => cards.splice(int(cards.length), 1)[0])),
    ],
    [
      'by sorting keys',
      (cards, { float }) =>
        cards.splice(
          0,
          12,
          ...cards
            .map((card) => ({ card, key: float() }))
            .toSorted((a, b) => a.key - b.key)
            .map(({ card }) => card),
        ),
    ],
  ])('%s still has its cards marked', async (_, mix) => {
    const setup: typeof highCard.setup = (chance, options) => {
      const shuffle = <T>(items: readonly T[]) => {
        const cards = [...items];
        mix(cards, chance);
        return cards;
      };
      return highCard.setup({ ...chance, shuffle }, options);
    };
    const { failures } = await check({ ...losesACard, setup }, QUICK);
    expect(failures).toMatchObject([
      { moves: { length: 2 }, matter: [{ zone: 'hand 0' }, { zone: 'hand 1' }] },
    ]);
  });
});

test('a shuffle that cannot be recognised leaves the cards that matter unknown, not none', async () => {
  const pack = Array.from({ length: 104 }, (_, at) => at % 52);
  const game = {
    name: 'sorted',
    setup: ({ float }: Chance) =>
      pack.reduce<number[]>(
        (pile, card) => (float() < 0.5 ? [...pile.toReversed(), card] : [card, ...pile]),
        [],
      ),
    moves: () => [],
    apply: () => [],
    isOver: () => true,
    zones: (deck: number[]) => ({ hand: deck.slice(-2), deck: deck.slice(0, -2) }),
    invariants: { 'no pair': (deck: number[]) => deck.at(-1)! % 13 !== deck.at(-2)! % 13 },
  };
  expect((await check(game, QUICK)).failures).toMatchObject([{ property: 'no pair', matter: null }]);
});
