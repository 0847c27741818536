// After a refusal, an undo or a copy, a game must go on as the original does.
import { check, hermetic } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/support/lists.js';
import { dealt, drawGame, PACK } from '../support/draw-game.js';

const OPTIONS = { seed: 1, runs: 40, shrinkEffort: 0.1 };
const failuresOf = async (game, options = {}) => (await check(game, { ...OPTIONS, ...options })).failures;
const failure = (property: string, length: number, words: RegExp) => [
  { property, moves: { length }, message: expect.stringMatching(words) },
];

class RuleError extends Error {}

/** `cheat` is refused, unless the state has been unlocked. */
const refusing = (onRefusal: (state) => unknown, onMove: (state) => unknown = () => {}, changes = {}) => ({
  ...drawGame,
  illegalMoves: () => ['cheat'],
  apply(state, move) {
    if (move === 'cheat' && state.isUnlocked) return state;
    if (move === 'cheat') {
      onRefusal(state);
      throw new RuleError('refused');
    }
    onMove(state);
    return drawGame.apply(state, move);
  },
  ...changes,
});
const flag = (state) => (state.isFlagged = true);

describe('after a refusal', () => {
  test('a sound game passes', async () => {
    const game = refusing(flag, () => {}, {
      isRefusal: (error) => error instanceof RuleError,
      invariants: { sound: () => 1 },
    });
    expect(await check(game, OPTIONS)).toMatchObject({ ok: true, partial: [], warnings: [] });
  });

  test('the game must take the same course', async () => {
    const game = refusing(flag, (state) => state.isFlagged && state.stock.reverse());
    expect(await failuresOf(game)).toMatchObject(
      failure('illegal-moves-refused', 1, /"cheat" was refused before move 1, but changed the zones/),
    );
  });

  test.each<[number, object]>([
    [0, { invariants: { clean: ({ isFlagged }) => (isFlagged ? null : true) } }],
    [
      1,
      {
        postconditions: {
          clean:
            () =>
            ({ isFlagged }) =>
              !isFlagged,
        },
      },
    ],
  ])('it must keep the same rules: %#', async (length, rules) => {
    expect(await failuresOf(refusing(flag, () => {}, rules))).toMatchObject(
      failure('illegal-moves-refused', length, /'clean' was broken/),
    );
  });

  test('a throw that isRefusal does not accept is a crash', async () => {
    const game = refusing(
      (state) => state.nothing.here,
      () => {},
      { isRefusal: (error) => error instanceof RuleError },
    );
    expect(await failuresOf(game)).toMatchObject(
      failure('no-crash', 0, /^given the illegal move "cheat", the engine threw TypeError/),
    );
  });
});

describe.each<[string, number, (change: (state) => object) => object]>([
  ['clone', 0, (change) => ({ copies: { clone: (state) => change(structuredClone(state)) } })],
  [
    'undo',
    1,
    (change) => ({
      apply: (state, move) => ({
        ...refusing(() => {}).apply(structuredClone({ ...state, last: null }), move),
        last: state,
      }),
      undo: ({ last }) => change(last),
    }),
  ],
])('after %s', (property, length, withTrip) => {
  const changing = (change: object, rules = {}) =>
    refusing(
      () => {},
      () => {},
      { ...withTrip((state) => ({ ...state, ...change })), ...rules },
    );

  test('a sound game passes', async () => {
    expect(
      (await check(changing({}, { invariants: { clean: ({ isFlagged }) => !isFlagged } }), OPTIONS)).held,
    ).toContain(property);
  });

  test('the same moves must be refused', async () => {
    expect(await failuresOf(changing({ isUnlocked: true }))).toMatchObject(
      failure(property, length, /the illegal move "cheat" was accepted/),
    );
  });

  test('the same rules must be kept', async () => {
    const game = changing({ isFlagged: true }, { invariants: { clean: ({ isFlagged }) => !isFlagged } });
    expect(await failuresOf(game)).toMatchObject(failure(property, length, /'clean' was broken/));
  });
});

describe('a number that grows from game to game', () => {
  let count = 0;
  const showing = (text: (first: number) => unknown) => ({
    ...drawGame,
    setup: (chance) => ({ ...dealt(chance.shuffle(PACK)), first: (count += 10) }),
    view: ({ first }) => text(first),
  });

  test.each<(first: number) => unknown>([
    (pot) => `Pot: ${pot}`,
    (pot) => ({ text: `call ${pot}, or raise to ${pot + 2}` }),
    (pot) => [`chips${pot}`],
  ])('is no id if nothing says that it names something: %#', async (text) => {
    expect(await failuresOf(showing(text))).toMatchObject([{ property: 'determinism' }]);
  });

  test.each<(first: number) => unknown>([
    (id) => ({ tableId: id, text: `welcome to ${id}` }),
    (id) => `Table #${id}`,
    (id) => range(5).map((card) => `back of ${id + card}`),
  ])('is an id if something does: %#', async (text) => {
    expect(await failuresOf(showing(text))).toEqual([]);
  });

  test('is no id in a copy that adds one to each card', async () => {
    const game = {
      name: 'adding',
      setup: () => ({ made: 0, hand: [3, 5, 7] }),
      moves: () => ['a', 'b'],
      apply: (state) => ({ ...state, made: state.made + 1 }),
      isOver: ({ made }) => made === 4,
      zones: ({ hand }) => ({ hand }),
      copies: { clone: (state) => ({ ...state, hand: state.hand.map((card) => card + 1) }) },
    };
    expect(await failuresOf(game)).toMatchObject(failure('clone', 0, /"3" became "4"/));
  });
});

describe('a reference', () => {
  const rolling = (roll: (chance) => number) => ({
    name: 'die',
    setup: () => 0,
    moves: () => ['roll'],
    apply: (_, __, chance) => 1 + roll(chance),
    isOver: (face) => face > 0,
    scores: (face) => [face],
  });
  const die = (faces: number) => rolling((chance) => chance.int(faces));

  test('must ask the same of chance', async () => {
    expect(await failuresOf(die(5), { against: die(6) })).toMatchObject(
      failure(
        'agrees-with-reference',
        1,
        /ask chance for different things in move 1\n.*int below 5\n.*int below 6\n/,
      ),
    );
  });

  test('even where it is asked only after a rare deal', async () => {
    const drawingLots = (seats: number) => ({
      ...drawGame,
      setup(chance) {
        const state = dealt(chance.shuffle(PACK));
        return { ...state, turn: state.stock[0][0] === 'A' ? chance.int(seats) : 0 };
      },
    });
    expect(await failuresOf(drawingLots(1), { against: drawingLots(2), runs: 200 })).toMatchObject(
      failure('agrees-with-reference', 0, /the seat to move differs/),
    );
  });

  test('may make a draw that changes nothing, and say in another way that a game goes on', async () => {
    const idle = rolling((chance) => [chance.int(6), chance.float()][0]);
    expect(
      await failuresOf({ ...die(6), isOver: (face) => face > 0 || undefined }, { against: idle }),
    ).toEqual([]);
  });
});

describe('a room that drops messages which come too fast', () => {
  const isTooFast = (state, most: number) => {
    state.times = state.times.filter((time) => time > Date.now() - 1000);
    return state.times.length >= most || !state.times.push(Date.now());
  };

  test.each([
    ['candidates', { moves: () => range(8) }],
    [
      'illegal moves',
      { moves: ({ made }) => [made], illegalMoves: ({ made }) => range(8).filter((move) => move !== made) },
    ],
  ])('is sound if it is given time before each, though it refuses %s', async (_, listing) => {
    const room = hermetic({
      name: 'room',
      setup: () => ({ made: 0, times: [], at: 0 }),
      isOver: ({ made }) => made === 4,
      isRefusal: (error) => error instanceof RuleError,
      view: ({ at }) => at,
      async apply(state, move) {
        await new Promise((wake) => setTimeout(wake, 400));
        if (isTooFast(state, 3)) return state;
        if (move !== state.made || state.made === 4) throw new RuleError();
        return Object.assign(state, { made: state.made + 1, at: Date.now() });
      },
      ...listing,
    });
    expect(await check(room, { ...OPTIONS, runs: 20 })).toMatchObject({
      ok: true,
      unfinished: 0,
      warnings: [],
    });
  });

  test('is at a dead end if it is not, and is told that the clock stands still', async () => {
    const room = hermetic({
      ...drawGame,
      setup: (chance) => ({ ...dealt(chance.shuffle(PACK)), times: [] }),
      apply: (state, move) => (isTooFast(state, 4) ? state : drawGame.apply(state, move)),
    });
    expect(await failuresOf(room, { moveLimit: 50, shrinkEffort: 0 })).toMatchObject(
      failure('no-dead-end', 4, /no move changes anything.*\nThe game's clock stands still/),
    );
  });
});
