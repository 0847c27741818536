import { stat } from 'node:fs/promises';
import { type Chance, check, createChance, fromLoop, hermetic, simulate } from 'cardcheck';
import { describe, expect, test, vi } from 'vitest';
import { highCard, QUICK, type State } from '../support/high-card.js';

type Move = { kind: string; card: string };
type Ask = (seat: number, moves: readonly Move[]) => Promise<Move>;
type Table = State & { ask: Ask; chance: Chance };

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const hasPairOfFours = ({ pile }: State) => pile.slice(-2).filter((card) => card[0] === '4').length === 2;

/** High card as a loop, which does `afterMove` after each move. */
async function playOut(table: Table, afterMove: (table: Table) => unknown = () => {}) {
  while (!highCard.isOver(table)) {
    highCard.apply(table, await table.ask(table.seat, highCard.moves(table)), table.chance);
    await afterMove(table);
  }
}

function looping(run: (table: Table) => Promise<unknown> = playOut, members: object = {}) {
  const kept = ['name', 'zones', 'view', 'hidden', 'scores', 'winners'];
  return fromLoop<Table, Move, string>({
    ...(Object.fromEntries(Object.entries(highCard).filter(([key]) => kept.includes(key))) as {
      name: string;
    }),
    create: (chance, _options, ask) => ({ ...highCard.setup(chance, {}), ask, chance }),
    run,
    ...members,
  });
}

const spoiling = (spoil: (table: Table) => unknown) =>
  looping((table) => playOut(table, () => hasPairOfFours(table) && spoil(table)));

test('a sound loop holds, and simulates the very games of its plain twin', async () => {
  const game = looping((table) => playOut(table, () => sleep(60_000)));
  expect(await check(game, { seed: 1, runs: 30 })).toMatchObject({
    ok: true,
    warnings: [],
    held: expect.arrayContaining(['determinism', 'hidden-information', 'card-conservation']),
  });
  const options = { seed: 1, games: 50 };
  expect(await simulate(game, options)).toEqual(await simulate(highCard, options));
});

test.each<[string, (table: Table) => unknown, string, string]>([
  ['loses a card', ({ deck }) => deck.pop(), 'card-conservation', 'was lost from deck'],
  ['throws', () => Promise.reject(new Error('two fours')), 'no-crash', 'two fours'],
  ['throws in a timer', () => new Promise(() => setTimeout(() => JSON.parse('{'), 9)), 'no-crash', 'JSON'],
  ['stops', () => new Promise(() => {}), 'no-crash', 'the loop stopped without ending or asking'],
  ['offers no move', ({ ask }) => ask(0, []), 'no-dead-end', ''],
])('a loop that %s is shrunk to the shortest game', { tags: 'slow' }, async (_, spoil, property, message) => {
  expect((await check(spoiling(spoil), QUICK)).failures).toMatchObject([
    { property, message: expect.stringContaining(message), moves: { length: 2 } },
  ]);
});

test('a heartbeat does not hide that a loop has stopped', async () => {
  const game = looping(() => new Promise(() => setInterval(() => {}, 1000)));
  await expect(game.setup(createChance(1), {})).rejects.toThrow('stopped without ending or asking');
});

test('a loop may wait for something real', async () => {
  const game = looping((table) => playOut(table, () => stat('.')));
  expect((await check(game, { seed: 1, runs: 3 })).ok).toBe(true);
});

test('questions that are open at once are answered in every order, and no time limit runs out', async () => {
  const orders = new Set<string>();
  const game = looping(async (table) => {
    const order: number[] = [];
    const answers = [0, 1, 2].map((seat) =>
      table.ask(seat, highCard.moves(table)).then(() => order.push(seat)),
    );
    await Promise.race([Promise.all(answers), sleep(30_000)]);
    orders.add(order.join(''));
  });
  // Both are written for two seats.
  await check({ ...game, scores: undefined, hidden: undefined }, { seed: 1, runs: 60 });
  expect([...orders].toSorted()).toEqual(['012', '021', '102', '120', '201', '210']);
});

test('games that are alive at once keep their own luck and time', async () => {
  const game = hermetic(
    looping((table) =>
      playOut(table, () => sleep(Math.random() * 1000).then(() => table.chips.push(Date.now()))),
    ),
  );
  const play = async (seed: number) => {
    const chance = createChance(seed);
    const table = await game.setup(chance, {});
    while (!game.isOver(table)) await game.apply(table, game.moves(table)[0]!, chance);
    await game.close!(table);
    return table.chips;
  };
  const alone = [await play(1), await play(2)];
  expect(await Promise.all([play(1), play(2)])).toEqual(alone);
  expect(alone[0]).not.toEqual(alone[1]);
});

describe('an abandoned game', () => {
  const abandon = async (game: ReturnType<typeof looping>, chance = createChance(1)) =>
    game.close!(await game.setup(chance, {}));

  test("runs the engine's finally, then close, and leaves the timers as they were", async () => {
    const [calls, real] = [[] as string[], setTimeout];
    const run = (table: Table) => {
      setImmediate(() => setInterval(() => calls.push('tick'), 5));
      return playOut(table).finally(() => calls.push('finally'));
    };
    await abandon(looping(run, { close: () => sleep(1).then(() => void calls.push('close')) }));
    await sleep(20);
    expect([calls, setTimeout]).toEqual([['finally', 'close'], real]);
  });

  test('is no unhandled rejection, though the engine hands its answers to callbacks', async () => {
    const listener = vi.fn();
    process.once('unhandledRejection', listener);
    await abandon(
      looping((table) => new Promise((resolve) => void table.ask(0, highCard.moves(table)).then(resolve))),
    );
    await sleep(1);
    process.off('unhandledRejection', listener);
    expect(listener).not.toHaveBeenCalled();
  });

  test('draws no more from its chance, and stops though it asks again after any error', async () => {
    const [chance, twin] = [createChance(1), createChance(1)];
    let asks = 0;
    const stubborn = looping(async (table) => {
      for (; ; asks++) await table.ask(0, highCard.moves(table)).catch(() => table.chance.float());
    });
    await abandon(stubborn, chance);
    highCard.setup(twin, {});
    expect([asks, chance.float()]).toEqual([1, twin.float()]);
  });
});

const shared = {};

test.each<[string, object]>([
  [`'run' is undefined`, { run: undefined }],
  [`fromLoop takes no 'moves', since ask(seat, moves) lists them`, { moves: () => [] }],
  [`'create' must return the engine`, { create: () => undefined }],
  [`'run' must give a promise of the game's end`, { run: () => {} }],
  [`'run' ended before any answer`, { run: async ({ ask }: Table) => void ask(0, []) }],
  [
    'does not wait for ask()',
    { run: async ({ ask }: Table) => Array.from({ length: 2000 }, () => ask(0, [])) },
  ],
  [`the seat's number, counting from 0, not 'ann'`, { run: ({ ask }: Table) => ask('ann' as never, []) }],
  ['an array of the legal moves, not undefined', { run: async ({ ask }: Table) => ask(0, undefined!) }],
])('bad use is refused: %s', async (message, members) => {
  await expect(async () => check(looping(playOut, members), QUICK)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining(message),
  });
});

test('two games cannot share one engine', async () => {
  const game = fromLoop({
    name: 'one',
    create: (_, __, ask) => Object.assign(shared, { ask }),
    run: ({ ask }) => ask(0, [1]),
  });
  const first = await game.setup(createChance(1), {});
  await expect(game.setup(createChance(2), {})).rejects.toThrow('build a new one each time');
  await game.close!(first);
});

test('what a loop logs of being abandoned is not shown', async () => {
  const error = vi.spyOn(console, 'error').mockImplementation(() => {});
  const run = ({ ask }) =>
    ask(0, ['go'])
      .then(() => ask(0, ['go']))
      .catch((thrown) => console.error(thrown));
  await check(fromLoop({ name: 'logs', create: (_chance, _options, ask) => ({ ask }), run }), {
    seed: 1,
    runs: 2,
    moveLimit: 1,
  });
  expect(error.mock.calls).toEqual([]);
  error.mockRestore();
});
