import { createChance, routeMathRandom } from 'cardcheck';
import { assertFairShuffle } from 'cardcheck/testing';
import { describe, expect, test } from 'vitest';
import { engineOf } from '../../src/engine/engine.js';
import { Recorder } from '../../src/engine/recorder.js';
import { stream } from '../../src/support/chance.js';
import { changed } from '../support/high-card.js';

describe('createChance', () => {
  test('a seed gives the same outcomes in every version', () => {
    const { int, float, shuffle } = createChance(1);
    expect([int(1000), float(), shuffle([1, 2, 3, 4, 5])]).toMatchInlineSnapshot(`
      [
        444,
        0.21328439400531352,
        [
          4,
          5,
          1,
          3,
          2,
        ],
      ]
    `);
  });

  test.each([
    ['a seed', createChance(1)],
    ['a generator', createChance(createChance(1).float)],
  ])('from %s, a large bound gets its low bits too', (_, { int }) => {
    const drawn = Array.from({ length: 100 }, () => int(2 ** 40));
    expect(new Set(drawn.map((number) => number % 4)).size).toBe(4);
    expect(Math.max(...drawn) / 2 ** 40).toBeCloseTo(1, 1);
  });

  test('a shuffle is fair, and leaves its argument alone', () => {
    expect(() =>
      assertFairShuffle((items, chance) => chance.shuffle(Object.freeze(items)), { seed: 1 }),
    ).not.toThrow();
  });

  test.each<[string, (at: number) => number]>([
    ['seeds', (at) => createChance(at).float()],
    ['large seeds', (at) => createChance(-at * 2 ** 32).float()],
    ['games', (at) => stream(1, at, 0).float()],
    ['seats', (at) => stream(1, 0, at).float()],
  ])('neighbouring %s give unrelated first draws', (_, firstDraw) => {
    const pairs = Array.from(
      { length: 20_000 },
      (_, at) => (firstDraw(at) - 0.5) * (firstDraw(at + 1) - 0.5) * 12,
    );
    expect(Math.abs(pairs.reduce((a, b) => a + b)) / Math.sqrt(pairs.length)).toBeLessThan(4);
  });

  test.each([0, -1, 1.5, NaN])('a bound of %d is refused', (bound) => {
    expect(() => createChance(1).int(bound)).toThrow(
      `chance.int needs a whole bound of 1 or more, not ${bound}`,
    );
  });
});

test('a recording is fitted to what the engine asks, and chance goes on past its end', () => {
  const recorder = new Recorder(engineOf({ definition: changed({}) }), createChance(1));
  recorder.begin([{ int: 7, of: 10 }, { shuffle: [2, 0, 1] }, { shuffle: [1, 0] }]);
  expect([recorder.int(5), recorder.shuffle(['a', 'b']), recorder.shuffle(['a', 'b', 'c'])]).toEqual([
    2,
    ['a', 'b'],
    ['b', 'a', 'c'],
  ]);
  expect(recorder.float()).toBe(createChance(1).float());
});

test('routeMathRandom answers from chance during a call, and always puts Math.random back', () => {
  const { random } = Math;
  const tell = (): never => {
    throw new Error(String(Math.random()));
  };
  const game = routeMathRandom(
    changed({ setup: tell, apply: tell, playOut: tell, bots: { teller: () => tell } }),
  );
  const calls = [
    () => game.setup(createChance(1), {}),
    () => game.apply(null as never, null as never, createChance(1)),
    () => game.playOut!(createChance(1), {}, [], 1),
    () => game.bots!.teller!(createChance(1), {})({}, []),
  ];
  for (const call of calls) {
    expect(call).toThrow(String(createChance(1).float()));
    expect(Math.random).toBe(random);
  }
});
