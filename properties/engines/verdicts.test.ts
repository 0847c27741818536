// @module-tag slow
import { check } from 'cardcheck';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../support/for-all.js';
import { engineWith, faults, habits } from './generated.js';

const seeds = fc.nat();

test('a sound engine neither fails nor gets a false warning', () =>
  forAll(
    fc.tuple(habits, seeds),
    async ([habit, seed]) => {
      const { failures, warnings, held } = await check(engineWith(habit), {
        seed,
        runs: 60,
        shrinkEffort: 0,
      });
      const isBias = (warning: string) =>
        habit.shuffle === 'a sort by coin toss' && warning.startsWith('fair-deal');
      expect([failures, warnings.filter((warning) => !isBias(warning))]).toEqual([[], []]);
      expect(held).toEqual(expect.arrayContaining(['card-conservation', 'determinism']));
    },
    12,
  ));

test.each([1, 2, 3, 4, 5, 6])(
  'ids that recur from a pool are not taken for the same cards, with seed %i',
  async (seed) => {
    const [habit] = fc.sample(habits, { seed, numRuns: 1 });
    const pooled = {
      shuffle: 'chance.shuffle',
      luck: 'crypto',
      cards: 'nanoid',
      movesNameIds: true,
      rounds: 2,
    } as const;
    expect(
      (await check(engineWith({ ...habit!, ...pooled }), { seed, runs: 60, shrinkEffort: 0 })).failures,
    ).toEqual([]);
  },
);

test('a planted loss or leak is found, unless the report says that it could not be tested', () =>
  forAll(
    fc.tuple(habits, faults, seeds),
    async ([habit, fault, seed]) => {
      const { failures, partial } = await check(engineWith(habit, fault), {
        seed,
        runs: 60,
        shrinkEffort: 0.02,
      });
      const property = fault.kind === 'a loss' ? 'card-conservation' : 'hidden-information';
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
  const habit = {
    shuffle: 'riffles',
    luck: 'Math.random',
    cards: 'text',
    movesNameIds: false,
    isCopied: false,
    sortsHands: false,
    hasEmptyZones: false,
    seats: 2,
    packs: 1,
    rounds: 1,
    isValidator: false,
    pace: 'sync',
    isClass: false,
  } as const;
  const { held, partial } = await check(engineWith(habit, { kind: 'a leaked suit', after: 1 }), {
    seed: 0,
    runs: 60,
  });
  expect(held).not.toContain('hidden-information');
  expect(partial).toContainEqual(expect.objectContaining({ property: 'hidden-information' }));
});
