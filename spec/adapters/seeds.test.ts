import { check, createChance, simulate, toSeedrandom } from 'cardcheck';
import { assertFairShuffle } from 'cardcheck/testing';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { seedNumber } from '../../src/support/chance.js';
import { cardcheck } from '../support/cli.js';
import { changed, highCard } from '../support/high-card.js';

test('text stands for the same whole number in every version', () => {
  expect(seedNumber('c8559b8')).toBe(271790840970071);
  expect(createChance('c8559b8').float()).toBe(createChance(seedNumber('c8559b8')).float());
});

test('text that spells a whole number is that number, and spaces round it do not count', () => {
  expect(['42', ' -7\r\n', '1e3'].map(seedNumber)).toEqual([42, -7, 1000]);
  expect(seedNumber('main\n')).toBe(seedNumber('main'));
});

test('alike texts, and hashes that look like large numbers, give different seeds', () => {
  const texts = ['a', 'aa', 'A', '1.5', '1234e567', '1234e56', '9'.repeat(40), `${'9'.repeat(39)}8`];
  const seeds = [...texts, ...Array.from({ length: 5000 }, (_, at) => `build ${at}`)].map(seedNumber);
  expect(new Set(seeds).size).toBe(seeds.length);
});

test('a run with a text seed gives the number that repeats it', async () => {
  const result = await simulate(highCard, { seed: 'nightly', games: 20 });
  expect(await simulate(highCard, { seed: result.seed, games: 20 })).toEqual(result);
  expect((await check(highCard, { seed: 'nightly', runs: 1 })).seed).toBe(result.seed);
  expect((await cardcheck('simulate golf --games 5 --seed nightly')).stdout).toContain(`seed ${result.seed}`);
});

test('a chance can draw from a seedrandom generator, and shuffles fairly', () => {
  expect(createChance(seedrandom('x')).float()).toBe(seedrandom('x')());
  const { shuffle } = createChance(seedrandom.alea('x'));
  expect(() => assertFairShuffle((items) => shuffle(items), { seed: 1 })).not.toThrow();
});

test("toSeedrandom's numbers are the chance's own", () => {
  const [random, { float }] = [toSeedrandom(createChance(1)) satisfies seedrandom.PRNG, createChance(1)];
  expect([random(), random.quick(), random.double(), random.int32() >>> 0]).toEqual([
    float(),
    float(),
    float(),
    float() * 2 ** 32,
  ]);
});

test('an engine that seeds its own generator is told the fix, which works', async () => {
  const dealingBy = (make: typeof toSeedrandom) =>
    changed({ setup: (chance) => highCard.setup(createChance(make(chance)), {}) });
  const run = (make: typeof toSeedrandom) => check(dealingBy(make), { seed: 1, runs: 20 });
  expect((await run((chance) => seedrandom(String(chance.float())))).warnings).toContainEqual(
    expect.stringContaining('toSeedrandom(chance)'),
  );
  expect(await run(toSeedrandom)).toMatchObject({
    warnings: [],
    held: expect.arrayContaining(['hidden-information']),
  });
});

test.each<[string, () => unknown]>([
  ['the seed is empty', () => createChance(' ')],
  ['seed must be a whole number', () => createChance(0.5)],
  ['a generator must give numbers from 0 up to 1', () => createChance(() => seedrandom('x').int32()).float()],
  ['toSeedrandom takes the chance', () => toSeedrandom(7 as never)],
])('bad use is refused: %s', (message, use) => {
  expect(use).toThrow(
    expect.objectContaining({ name: 'UsageError', message: expect.stringContaining(message) }),
  );
});
