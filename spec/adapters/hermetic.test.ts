import crypto, { randomBytes, randomInt, randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { type Chance, check, createChance, defineGame, hermetic, routeMathRandom, simulate } from 'cardcheck';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { whileRouted } from '../../src/engine/ambient.js';
import { swap } from '../../src/support/lists.js';
import { changed, highCard, losesACard, QUICK, type State } from '../support/high-card.js';

/** What `draw` gives when it is called in a hermetic game's setup. */
async function drawn<T>(draw: () => T, seed = 1): Promise<Awaited<T>> {
  const game = hermetic({
    ...highCard,
    setup: async () => ({ value: await draw() }),
    isOver: () => true,
  } as never);
  const state = await game.setup(createChance(seed), {});
  await game.close!(state);
  return (state as { value: Awaited<T> }).value;
}

const globals = () => [Math.random, Date, Date.now, setTimeout, crypto.randomInt, process.hrtime];

/** A chance whose shuffle is an engine's own loop over `below`. */
function shufflingBy(below: (bound: number) => number): Chance {
  const shuffle = <T>(given: readonly T[]) => {
    const left = [...given];
    return given.map(() => left.splice(below(left.length), 1)[0]!);
  };
  return { ...createChance(0), shuffle };
}

describe('luck', () => {
  test.each<[string, () => unknown]>([
    ['Math.random', () => Math.random()],
    ['randomInt', () => randomInt(5, 1e9)],
    ['randomInt with a callback', () => promisify<number, number>(crypto.randomInt)(1e9)],
    ['a few randomBytes', () => randomBytes(6)],
    ['many randomBytes', () => promisify(crypto.randomBytes)(32)],
    ['randomFillSync', () => crypto.randomFillSync(new Uint16Array(4), 1, 2)],
    ['randomUUID', () => randomUUID()],
    ['the global randomUUID', () => globalThis.crypto.randomUUID()],
    ['getRandomValues', () => globalThis.crypto.getRandomValues(new Uint32Array(2))],
    ["node:crypto's getRandomValues", () => crypto.getRandomValues(new Uint8Array(21))],
  ])('%s follows the seed, after an await too', async (_, draw) => {
    const later = () => stat('.').then(draw);
    expect(await drawn(later)).toEqual(await drawn(draw));
    expect(await drawn(draw, 2)).not.toEqual(await drawn(draw));
  });

  test('values have the real ranges and shapes', async () => {
    const many = <T>(draw: () => T) => drawn(() => new Set(Array.from({ length: 200 }, draw)));
    expect(await many(() => randomInt(-1, 2))).toEqual(new Set([-1, 0, 1]));
    const ids = await many(() => randomUUID());
    expect([...ids].filter((id) => /^\w{8}-\w{4}-4\w{3}-[89ab]\w{3}-\w{12}$/.test(id))).toHaveLength(200);
    const [before, filled, after] = await drawn(() => crypto.randomFillSync(new Uint32Array(3), 1, 1));
    expect([before, filled! > 0, after]).toEqual([0, true, 0]);
    await expect(drawn(() => randomInt(3, 3))).rejects.toThrow('out of range');
  });

  test('ids that are made in the midst of a shuffle do not hide it', async () => {
    const below = (bound: number) => randomUUID() && randomBytes(16) && randomInt(bound);
    const setup = () => highCard.setup(shufflingBy(below), {});
    const view = ({ deck }: State) => ({ top: deck[0] });
    expect((await check(hermetic(changed({ setup, view })), QUICK)).failures).toMatchObject([
      { property: 'hidden-information', moves: [] },
    ]);
    expect((await check(hermetic(changed({ setup })), { seed: 1, runs: 20 })).held).toContain(
      'hidden-information',
    );
  });

  const downward =
    (otherOf: (last: number) => number) =>
    <T>(given: readonly T[]) => {
      const items = [...given];
      for (let last = items.length - 1; last > 0; last--) swap(items, last, otherOf(last));
      return items;
    };
  const words = (count: number) => globalThis.crypto.getRandomValues(new Uint32Array(count));

  test.each<[string, () => Chance['shuffle']]>([
    ['the remainder of a word', () => downward((last) => words(1)[0]! % (last + 1))],
    ['a word as a fraction', () => downward((last) => Math.floor((words(1)[0]! / 2 ** 32) * (last + 1)))],
    [
      'the remainder of four bytes',
      () => shufflingBy((bound) => randomBytes(4).readUInt32BE() % bound).shuffle,
    ],
  ])(
    'a shuffle by %s is recognised, so that its cards can be exchanged',
    { tags: 'slow' },
    async (_, shuffle) => {
      const setup = (chance: Chance) => highCard.setup({ ...chance, shuffle: shuffle() }, {});
      expect((await check(hermetic(changed({ setup })), { seed: 1, runs: 20 })).held).toContain(
        'hidden-information',
      );
    },
  );

  test('a function that was kept while a module loaded is routed too', async () => {
    const kept = whileRouted(() => Math.random);
    expect(await drawn(kept)).toBe(await drawn(() => Math.random()));
    expect(kept()).not.toBe(kept());
  });
});

describe('time', () => {
  test.each<[string, () => unknown]>([
    ['a date', () => [new Date().constructor === Date, new Date() instanceof Date, Date.name, typeof Date()]],
    [
      'a closed timer',
      () =>
        new Promise((resolve) => (setTimeout(resolve, 1, 'fired').close(), setTimeout(resolve, 5, 'closed'))),
    ],
    [
      'a timer as this',
      () =>
        new Promise((resolve) => {
          const timer = setTimeout(function (this: unknown) {
            resolve(this === timer);
          });
        }),
    ],
    [
      'a callback that is none',
      async () =>
        Promise.resolve()
          .then(() => Reflect.apply(setTimeout, undefined, [5]))
          .catch(({ code }) => code),
    ],
    [
      'an aborted sleep',
      () =>
        sleep(5, 0, { signal: AbortSignal.abort('why') }).catch(({ name, code, cause }) => [
          name,
          code,
          cause,
        ]),
    ],
  ])("%s behaves as Node's does", async (_, use) => expect(await drawn(use)).toEqual(await use()));

  test.each<[string, () => Promise<unknown>]>([
    ['setTimeout', () => new Promise((resolve) => setTimeout(resolve, 3_600_000))],
    ['timers/promises', () => sleep(3_600_000)],
    ['a promisified setTimeout', () => promisify(setTimeout)(3_600_000)],
    ['an interval', () => new Promise((resolve) => setInterval(resolve, 3_600_000))],
    ['a file and then a sleep', () => stat('.').then(() => sleep(3_600_000))],
  ])('an hour by %s passes at once, on every clock', async (_, wait) => {
    const clocks = () => [
      Date.now(),
      +new Date(),
      performance.now(),
      process.hrtime()[0] * 1000,
      Number(process.hrtime.bigint()) / 1e6,
    ];
    const spans = await drawn(async () => {
      const before = clocks();
      await wait();
      return clocks().map((time, at) => time - before[at]!);
    });
    expect(spans).toEqual(Array(5).fill(3_600_000));
  });

  test('timers fire in order, and cleared and aborted ones do not', async () => {
    const fired = await drawn(async () => {
      const calls: string[] = [];
      setTimeout(() => calls.push('late'), 20);
      setImmediate(() => calls.push('next'));
      clearTimeout(setTimeout(() => calls.push('cleared'), 10));
      const stop = new AbortController();
      sleep(15, '', { signal: stop.signal }).catch((error: Error) => calls.push(error.name));
      setTimeout(() => stop.abort(), 5);
      await sleep(30);
      return calls;
    });
    expect(fired).toEqual(['next', 'AbortError', 'late']);
  });

  test('a busy wait ends, and a date that is given stays as given', async () => {
    const date = await drawn(() => {
      for (const end = Date.now() + 500; Date.now() < end;);
      return new Date(5);
    });
    expect([date instanceof Date, +date]).toEqual([true, 5]);
  });

  test('a pause between turns passes, and a time limit on a turn does not', async () => {
    type Paused = State & { isPaused?: boolean };
    const game = changed({
      moves: (state: Paused) => (state.isPaused ? [] : highCard.moves(state)),
      apply(state: Paused, move, chance) {
        state.isPaused = true;
        setTimeout(() => (state.isPaused = false), 1000);
        setTimeout(() => state.deck.pop(), 30_000);
        return highCard.apply(state, move, chance);
      },
      illegalMoves: undefined,
    });
    expect((await check(game, QUICK)).failures).toMatchObject([{ property: 'no-dead-end' }]);
    expect((await check(hermetic(game), { seed: 1, runs: 20 })).ok).toBe(true);
  });

  test('a call that waits for ever beside a heartbeat is a failure', async () => {
    await expect(drawn(() => new Promise(() => setInterval(() => {}, 10)))).rejects.toThrow(
      'still waiting after',
    );
  });
});

test('what runs beside a game keeps the real luck and time, and all is put back', async () => {
  const [before, began] = [globals(), Date.now()];
  const inside = drawn(() => stat('.').then(() => [Date.now(), Math.random()]));
  const outside = [Date.now(), Math.random()];
  expect(outside[0]).toBeGreaterThanOrEqual(began);
  expect(await inside).toEqual([Date.UTC(2025, 0, 1, 12), await drawn(() => Math.random())]);
  await expect(drawn(() => JSON.parse('{'))).rejects.toThrow('JSON');
  expect(globals()).toEqual(before);
});

test("the test runner's fake timers are left as they are", async () => {
  vi.useFakeTimers({ now: 7 });
  onTestFinished(() => void vi.useRealTimers());
  await drawn(() => new Promise((resolve) => setTimeout(resolve, 500)));
  expect([Date.now(), vi.getTimerCount()]).toEqual([7, 0]);
});

test('ids and times in views repeat, whatever is refused, looked at, copied or undone', async () => {
  type Logged = State & { log: unknown[]; last?: Logged };
  const game = defineGame({
    name: 'logged',
    isOver: (state: Logged) => highCard.isOver(state),
    seat: (state: Logged) => state.seat,
    setup: (chance): Logged => ({ ...highCard.setup(chance, {}), log: [randomUUID()] }),
    moves: (state) => [...highCard.moves(state), { kind: 'play', card: 'none' }],
    isRefusal: (error) => String(error).includes('not in the hand'),
    async apply(last, move, chance) {
      const entry = [randomUUID(), await sleep(100), Date.now()];
      const next = highCard.apply(structuredClone({ ...last, last: undefined }), move, chance);
      return { ...next, log: [...last.log, entry], last };
    },
    view: ({ log }: Logged) => ({ log, sent: Date.now(), id: randomUUID(), noise: Math.random() }),
    copies: { clone: (state) => structuredClone(state) },
    undo: ({ last }) => last!,
  });
  expect((await check(hermetic(game), { seed: 1, runs: 20 })).failures).toEqual([]);
});

describe.each([
  ['hermetic', hermetic],
  ['routeMathRandom', routeMathRandom as typeof hermetic],
])('%s', (_, wrap) => {
  const below = (bound: number) => Math.floor(Math.random() * bound);

  test('shrinks an async engine that shuffles for itself', async () => {
    const setup = () => Promise.resolve().then(() => highCard.setup(shufflingBy(below), {}));
    expect((await check(wrap({ ...losesACard, setup }), QUICK)).failures).toMatchObject([
      { property: 'card-conservation', moves: { length: 2 } },
    ]);
  });

  test('keeps the luck of games apart when they take turns', async () => {
    const game = wrap({
      ...highCard,
      setup: () => stat('.').then(() => highCard.setup(shufflingBy(below), {})),
    });
    const deal = async (seed: number) => {
      const state = await game.setup(createChance(seed), {});
      await game.close?.(state);
      return state;
    };
    expect(await Promise.all([deal(1), deal(2)])).toEqual([await deal(1), await deal(2)]);
  });

  test("keeps a class's methods, getters and private fields, and routes its bots", async () => {
    class Countdown {
      readonly #start = 9;
      bots = { own: () => (_: unknown, moves: readonly number[]) => moves[below(2)]! };
      get name() {
        return 'countdown';
      }
      setup() {
        return this.#start + below(9);
      }
      moves() {
        return [1, 2];
      }
      apply(left: number, move: number) {
        return left - move;
      }
      isOver(left: number) {
        return left <= 0;
      }
      scores(left: number) {
        return [left, this.#start];
      }
    }
    const run = () => simulate(wrap(new Countdown()), { seed: 1, games: 50, bots: ['own', 'own'] });
    expect(await run()).toEqual(await run());
    expect((await check(wrap(new Countdown()), { seed: 1, runs: 20 })).ok).toBe(true);
  });

  test('refuses what is no game', () => {
    expect(() => wrap({ name: 'empty' } as never)).toThrow(`the game lacks 'setup'`);
  });
});
