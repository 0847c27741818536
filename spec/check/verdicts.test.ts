import { assertGame, check } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { checkText } from '../../src/report/check.js';
import { drawGame, PACK, waitingGame } from '../support/draw-game.js';
import { QUICK } from '../support/high-card.js';

const OPTIONS = { ...QUICK, runs: 100, skip: ['fair-deal'] };
const failuresOf = async (game, options = {}) => (await check(game, { ...OPTIONS, ...options })).failures;

/** A game of no cards, whose state counts its moves. */
const counting = (changes: object) => ({
  name: 'counting',
  setup: () => ({ made: 0 }),
  moves: () => ['a', 'b'],
  apply: (state, last: string) => ({ ...state, last, made: state.made + 1 }),
  isOver: ({ made }) => made === 6,
  ...changes,
});

test('the sound games that the faults below are planted in pass', { tags: 'slow' }, async () => {
  for (const game of [drawGame, waitingGame, counting({})])
    expect(await check(game, OPTIONS)).toMatchObject({ ok: true, partial: [], warnings: [] });
});

describe('every member is called', () => {
  const boom = () => {
    throw new Error('boom');
  };
  test.each<[string, number, object]>([
    ['view, at one position', 7, { view: ({ made }) => (made === 7 ? boom() : {}) }],
    ['render, for a seat', 0, { render: (_, seat?: number) => (seat === undefined ? '' : boom()) }],
    ['hidden, late', 11, { hidden: ({ made }) => (made === 11 ? boom() : []) }],
    ['a target', 3, { targets: { far: ({ made }) => (made === 3 ? boom() : 0) } }],
    ['close', 0, { close: boom }],
  ])('%s', async (_, length, changes) => {
    expect(await failuresOf({ ...drawGame, ...changes })).toMatchObject([
      { property: 'no-crash', message: expect.stringContaining('boom'), moves: { length } },
    ]);
  });

  test('but none that needs a seat is asked of a finished game', async () => {
    const illegalMoves = (state) => (drawGame.isOver(state) ? boom() : []);
    expect(await failuresOf({ ...drawGame, illegalMoves })).toEqual([]);
  });
});

describe('ends', () => {
  const trap = (isTrapped: (state) => boolean) =>
    counting({
      moves: (state) => (isTrapped(state) ? ['pass'] : ['a', 'b']),
      apply: (state, last: string) => (last === 'pass' ? state : { ...state, last, made: state.made + 1 }),
      setup: (chance) => ({ made: 0, die: chance.int(6) }),
    });

  test.each<[number, (state) => boolean]>([
    [0, ({ die }) => die === 4],
    [3, ({ made, last }) => made === 3 && last === 'b'],
  ])('seats that can only pass after %i moves are at a dead end', async (length, isTrapped) => {
    expect(await failuresOf(trap(isTrapped))).toMatchObject([{ property: 'no-dead-end', moves: { length } }]);
  });

  test('forced moves that shift cards for ever are no dead end', async () => {
    const war = counting({
      setup: (chance) => ({ cards: ['A', 'B', 'C'], isEndless: chance.int(20) === 0, made: 0 }),
      moves: () => ['flip'],
      apply: (state) => ({
        ...state,
        cards: [...state.cards.slice(1), state.cards[0]],
        made: state.made + 1,
      }),
      isOver: ({ isEndless, made }) => !isEndless && made === 3,
      zones: ({ cards }) => ({ cards }),
    });
    const { ok, unfinished, unfinishedGame, partial } = await check(war, {
      ...OPTIONS,
      runs: 40,
      moveLimit: 50,
    });
    expect([ok, unfinished > 0, unfinishedGame]).toMatchObject([true, true, { moves: [] }]);
    expect(partial).toMatchObject([{ property: 'termination' }]);
  });

  test.each<[RegExp, (options) => boolean]>([
    [/with players=4 ended/, ({ players }) => players === 4],
    [/with players=3.*jokers=true ended/, ({ players, jokers }) => players === 3 && jokers],
  ])('no game %s', { tags: 'slow' }, async (message, isEndless) => {
    const game = counting({
      options: { players: [2, 3, 4], jokers: [false, true] },
      setup: (_, options) => ({ made: 0, isEndless: isEndless(options) }),
      isOver: (state) => !state.isEndless && state.made === 6,
    });
    expect(await failuresOf(game)).toMatchObject([
      { property: 'termination', message: expect.stringMatching(message) },
    ]);
  });
});

test.each<[string, object]>([
  ['a score', { scores: ({ made }) => [made < 2 ? 0 : NaN, 0] }],
  ['a view', { view: ({ made }) => ({ pots: new Map([['main', made < 2 ? 0 : NaN]]) }) }],
])('no-nan finds NaN in %s', async (_, changes) => {
  expect(await failuresOf({ ...drawGame, ...changes })).toMatchObject([
    { property: 'no-nan', moves: { length: 2 } },
  ]);
});

describe('a check that tests nothing', () => {
  test('holds nothing if no move was made', async () => {
    const { held, warnings } = await check({ ...drawGame, isOver: () => [] }, OPTIONS);
    expect([held, warnings]).toEqual([[], [expect.stringContaining('no move was made')]]);
  });

  test('does not hold conservation over no cards', async () => {
    expect((await check(counting({ zones: () => ({ hand: [] }) }), OPTIONS)).held).not.toContain(
      'card-conservation',
    );
  });

  test('reads zones from a Map', async () => {
    const zones = (state) => new Map(Object.entries({ ...drawGame.zones(state), pile: [] }));
    expect(await failuresOf({ ...drawGame, zones })).toMatchObject([
      { property: 'card-conservation', moves: { length: 1 } },
    ]);
  });

  test('refuses one label for all cards', async () => {
    const game = counting({ zones: () => ({ pack: PACK.map((name) => ({ name })) }), label: String });
    await expect(check(game, OPTIONS)).rejects.toThrow('labelled [object Object]');
  });

  test('warns of a misspelt member', async () => {
    expect((await check(counting({ invarients: {} }), OPTIONS)).warnings).toEqual([
      expect.stringContaining('invariants'),
    ]);
  });
});

describe('a short run', () => {
  const game = { ...drawGame, invariants: { sound: () => true } };

  test('holds nothing, and says what it saw and what it takes', async () => {
    const result = await check(game, { seed: 1, runs: 4 });
    expect(result).toMatchObject({ ok: true, held: [] });
    expect(result.partial).toContainEqual({
      property: 'sound',
      reason: 'only 4 games were played, and it takes 20',
      required: false,
    });
    expect(checkText(result)).toMatch(
      /^draw-game: too short a run to trust.*\n {2}Partial\n {4}only 4 games.*:\n {6}card-conservation, sound,/,
    );
    expect((await check(game, { seed: 1, runs: 4, require: ['sound'] })).ok).toBe(false);
  });

  test('is long enough with that many', async () => {
    expect(checkText(await check(game, { seed: 1, runs: 20 }))).toMatch(
      /^✓ .*\n {2}Held: card-conservation, sound,/,
    );
  });
});

test('conserved alone does not check the rules', async () => {
  const hasChecked = async (rules: object) =>
    (await check({ ...drawGame, ...rules }, { seed: 1, runs: 1 })).checkedRules;
  expect([
    await hasChecked({ conserved: { chips: () => 1 } }),
    await hasChecked({ invariants: { sound: () => true } }),
  ]).toEqual([false, true]);
});

describe('reports', () => {
  const error = new RangeError('too long');
  const game = counting({
    invariants: { short: ({ made }) => made < 3 || error },
    scores: ({ made }) => [made, 0],
    render: ({ made }) => `${made} made`,
  });

  test('a broken invariant shows the scores on either side, and the table', async () => {
    expect(await failuresOf(game)).toMatchObject([
      {
        property: 'short',
        message: expect.stringContaining('too long'),
        scores: { before: [2, 0], after: [3, 0] },
        table: '3 made',
      },
    ]);
  });

  test("assertGame's error has the engine's own as its cause", async () => {
    await expect(assertGame(game, OPTIONS)).rejects.toMatchObject({ cause: error });
  });

  test.each<[string, () => unknown]>([
    ['Math.random', () => Math.random()],
    ['clock', () => performance.now()],
    ['crypto', () => crypto.getRandomValues(new Uint32Array(1))[0]],
  ])('a determinism failure names %s as its source', async (source, draw) => {
    const failures = await failuresOf(
      counting({ setup: () => ({ made: 0, id: draw() }), moves: ({ id }) => [`go ${id}`] }),
    );
    expect(failures).toMatchObject([{ property: 'determinism', message: expect.stringContaining(source) }]);
  });
});

describe('a failure has an origin', () => {
  /** One bug is met first and takes four moves. The other is rare and takes one. */
  const twoCrashes = counting({
    setup: (chance) => ({ made: 0, die: chance.int(40) }),
    apply(state) {
      if (state.die === 0) throw new TypeError('B');
      if (state.made === 3) throw new RangeError('A');
      return { ...state, made: state.made + 1 };
    },
  });

  test('and shrinking never leaves it', async () => {
    expect(await failuresOf(twoCrashes)).toMatchObject([
      { message: expect.stringContaining('RangeError: A'), moves: { length: 4 } },
    ]);
  });

  test('so keepGoing tells two crashes apart', async () => {
    const failures = await failuresOf(twoCrashes, { keepGoing: true, runs: 300 });
    expect(failures.map(({ moves }) => moves.length)).toEqual([4, 1]);
  });
});

describe('keepGoing', () => {
  const after = (act: (state) => unknown) => (state, move: string) => {
    act(drawGame.apply(state, move));
    return state;
  };
  const losesAnAce = after(({ pile, made }) => made > 2 && pile.at(-1)[0] === 'A' && pile.pop());

  test('gives three reports for three bugs, and says what held', { tags: 'slow' }, async () => {
    const game = {
      ...drawGame,
      apply: losesAnAce,
      view: (state) => (state.made === 2 ? state.hands : []),
      invariants: {
        'no-pair-of-kings': ({ pile }) => pile.filter((card: string) => card[0] === 'K').length < 2,
      },
    };
    const { failures, held } = await check(game, { ...OPTIONS, keepGoing: true });
    expect(Object.fromEntries(failures.map(({ property, moves }) => [property, moves.length]))).toEqual({
      'card-conservation': 3,
      'hidden-information': 2,
      'no-pair-of-kings': 2,
    });
    expect(held).toContain('no-crash');
  });

  test('gives one report for one bug that breaks three rules', async () => {
    const size = (state) => Object.values(drawGame.zones(state)).flat().length;
    const game = {
      ...drawGame,
      apply: losesAnAce,
      conserved: { size },
      invariants: { 'a-card-a-move': ({ pile, made }) => pile.length === made },
    };
    expect(await failuresOf(game, { keepGoing: true })).toHaveLength(1);
  });
});
