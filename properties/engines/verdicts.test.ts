// @module-tag slow
import { check } from 'cardcheck';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../support/for-all.js';
import { engineWith, faults, habits } from './generated.js';

const seeds = fc.nat();
const PLAIN = { cards: 'text', seats: 2, packs: 1, rounds: 1, pace: 'sync' };
/** A game that only the bot can finish would otherwise go on for 10,000 moves. */
const moveLimit = 40;

test('a sound engine neither fails nor gets a warning, unless its shuffle is biased', () =>
  forAll(
    fc.tuple(habits, seeds),
    async ([habit, seed]) => {
      const options = { seed, runs: 60, shrinkEffort: 0, moveLimit, keepGoing: true };
      const { failures, warnings, held } = await check(engineWith(habit), options);
      const broken = habit.shuffle === 'a sort by coin toss' ? ['fair-deal'] : [];
      expect([failures.map(({ property }) => property), warnings]).toEqual([broken, []]);
      expect(held).toEqual(expect.arrayContaining(['card-conservation', 'determinism', 'termination']));
    },
    12,
  ));

test.each([1, 2, 3, 4, 5, 6])(
  'ids that recur from a pool are not taken for the same cards, with seed %i',
  async (seed) => {
    const [habit] = await Promise.resolve(fc.sample(habits, { seed, numRuns: 1 }));
    const pooled = {
      shuffle: 'chance.shuffle',
      luck: 'crypto',
      cards: 'nanoid',
      movesNameIds: true,
      rounds: 2,
    } as const;
    expect(
      (await check(engineWith({ ...habit!, ...pooled }), { seed, runs: 60, shrinkEffort: 0, moveLimit }))
        .failures,
    ).toEqual([]);
  },
);

const BROKEN_BY = {
  'a loss': 'card-conservation',
  'a leaked card': 'hidden-information',
  'a leaked suit': 'hidden-information',
  'a cheat': 'illegal-moves-refused',
};

test('a planted fault is found, unless the report says that it could not be tested', () =>
  forAll(
    fc.tuple(habits, faults, seeds).filter(([{ pace }, { kind }]) => pace !== 'a loop' || kind !== 'a cheat'),
    async ([habit, fault, seed]) => {
      const options = { seed, runs: 300, shrinkEffort: 0.02, moveLimit };
      const { failures, partial } = await check(engineWith(habit, fault), options);
      const property = BROKEN_BY[fault.kind];
      if (property === 'hidden-information' && habit.shuffle === 'riffles')
        expect(partial).toContainEqual({
          property,
          reason: expect.stringContaining('not recognised'),
          required: false,
        });
      else expect(failures).toMatchObject([{ property }]);
    },
    12,
  ));

test('a few tosses of a riffle are not taken for the whole shuffle', async () => {
  const habit = { ...PLAIN, shuffle: 'riffles', luck: 'Math.random' } as const;
  const fault = { kind: 'a leaked suit', round: 1, after: 1, isInRarePhase: false } as const;
  const { held, partial } = await check(engineWith(habit, fault), {
    seed: 0,
    runs: 60,
  });
  expect(held).not.toContain('hidden-information');
  expect(partial).toContainEqual(expect.objectContaining({ property: 'hidden-information' }));
});

test.each([
  [1, { luck: 'chance', packs: 2 }],
  [3, { luck: 'chance', packs: 2 }],
  [1, { luck: 'crypto', cards: 'uuid' }],
  [2, { luck: 'crypto', cards: 'uuid' }],
])('a sort by coin toss is known after a cut by one, with seed %i and %o', async (seed, more) => {
  const habit = { ...PLAIN, shuffle: 'a sort by coin toss', cutsForTheDeal: true, ...more };
  const { failures } = await check(engineWith(habit), { seed, runs: 20 });
  expect(failures).toMatchObject([{ property: 'fair-deal' }]);
});

test('ids are known for ids though the draws of a cut pass for harmless', async () => {
  const habit = {
    ...PLAIN,
    shuffle: 'a sort by coin toss',
    luck: 'crypto',
    cards: 'nanoid',
    seats: 3,
    packs: 2,
    rounds: 2,
    isCopied: true,
    isValidator: true,
    cutsForTheDeal: true,
    hasSupply: true,
  };
  const { failures } = await check(engineWith(habit), { seed: 2147483617, runs: 60, skip: ['fair-deal'] });
  expect(failures).toEqual([]);
});

test.each([1, 2, 3, 4])(
  'a leak in a later deal is found after a dear reshuffle has used up the learning, with seed %i',
  async (seed) => {
    const twists = { cutsForTheDeal: true, hasMisdeal: true, reshuffles: true };
    const habit = { ...PLAIN, ...twists, shuffle: 'random pairs', luck: 'chance', rounds: 2 };
    const fault = { kind: 'a leaked suit', round: 2, after: 2, isInRarePhase: false };
    const options = { seed, runs: 300, shrinkEffort: 0 };
    expect((await check(engineWith(habit, fault), options)).failures).toMatchObject([
      { property: 'hidden-information' },
    ]);
    expect((await check(engineWith(habit), options)).held).toContain('hidden-information');
  },
);
