import { check } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { dealt, drawGame, ownShuffle, PACK, waitingGame } from '../support/draw-game.js';
import { QUICK } from '../support/high-card.js';

const PROPERTY = 'hidden-information';
const OPTIONS = { ...QUICK, runs: 100, skip: ['fair-deal'] };

/** Shows a seat its rival's hand whenever `when` holds. */
const showing = (game, when: (state) => unknown = () => true) => ({
  ...game,
  view: (state, seat: number) => ({
    ...game.view(state, seat),
    ...(when(state) ? { rival: [...state.hands[1 - seat]] } : {}),
  }),
});

const faceDown = {
  ...drawGame,
  setup: (chance) => ({ ...drawGame.setup(chance), down: [] }),
  apply(state, move: string) {
    const hand = state.hands[state.turn];
    state.pile.push(...state.down);
    state.down = hand.splice(hand.indexOf(move.slice(5)), 1);
    return { ...state, turn: 1 - state.turn, made: state.made + 1 };
  },
  isOver: ({ made }) => made === 8,
  zones: (state) => ({ ...drawGame.zones(state), down: state.down }),
  hidden: (state, seat: number) => [
    ...drawGame.hidden(state, seat),
    ...(seat === state.turn ? state.down : []),
  ],
};

const deckEach = {
  ...waitingGame,
  setup: (chance) => ({
    ...dealt([]),
    hands: [chance.shuffle(PACK.slice(0, 26)), chance.shuffle(PACK.slice(26))],
  }),
};

const dealtByAMove = (shuffle: (cards: string[], chance) => string[]) => ({
  ...waitingGame,
  setup: () => ({ ...dealt([]), stock: [...PACK] }),
  apply: (state, _: string, chance) =>
    state.made % 4 === 0
      ? { ...dealt(shuffle([...PACK], chance)), made: state.made + 1 }
      : waitingGame.apply(state),
  hidden: (state, seat: number) => (state.made === 0 ? [] : drawGame.hidden(state, seat)),
});
const byChance = dealtByAMove((cards, chance) => chance.shuffle(cards));
const byItself = dealtByAMove(ownShuffle);

const fromABag = (pick: (chance, size: number) => number) => ({
  ...waitingGame,
  setup(chance) {
    const stock = [...PACK];
    const drawn = Array.from({ length: 10 }, () => stock.splice(pick(chance, stock.length), 1)[0]);
    return { ...dealt(drawn), stock, turn: chance.int(2) };
  },
});
const bagOfInts = fromABag((chance, size) => chance.int(size));
const bagOfFloats = fromABag((chance, size) => Math.floor(chance.float() * size));

/** A seat sees the ids of its rival's cards, and plays its own by id. */
const withIds = (idOf: (name: string, chance) => string) => ({
  ...drawGame,
  setup: (chance) => dealt(chance.shuffle(PACK.map((name) => ({ name, id: idOf(name, chance) })))),
  moves: ({ hands, turn }) => hands[turn].map(({ id }) => ({ id })),
  apply(state, { id }) {
    const hand = state.hands[state.turn];
    state.pile.push(
      ...hand.splice(
        hand.findIndex((card) => card.id === id),
        1,
      ),
    );
    hand.push(state.stock.shift());
    return waitingGame.apply(state);
  },
  label: ({ name }) => name,
  view: ({ hands }, seat: number) => ({
    hand: hands[seat],
    rival: hands[1 - seat].map(({ id }) => id),
  }),
});
const freshId = (chance) => chance.int(2 ** 32).toString(36);
const opaque = withIds((_, chance) => freshId(chance));

class Peephole {
  readonly #cards: string[];

  constructor(cards: string[]) {
    this.#cards = cards;
  }

  get top() {
    return this.#cards[0];
  }
}

const long = { ...waitingGame, isOver: ({ made }) => made === 340 };

describe.each<[string, number, RegExp, object, object]>([
  ['a card played face down', 1, /at down\[0\]/, faceDown, { ...faceDown, view: ({ down }) => ({ down }) }],
  [
    'the first of two decks',
    0,
    /at rival/,
    deckEach,
    { ...deckEach, view: ({ hands }) => ({ rival: hands[0] }) },
  ],
  ['a deal made by a move', 1, /at rival/, byChance, showing(byChance)],
  ['the third round', 9, /at rival/, byChance, showing(byChance, ({ made }) => made > 8)],
  [
    "a later round of the engine's own shuffle",
    5,
    /at rival/,
    byItself,
    showing(byItself, ({ made }) => made > 4),
  ],
  ['a hand drawn from a bag by int', 0, /at rival/, bagOfInts, showing(bagOfInts)],
  [
    'a hand drawn from a bag by float',
    2,
    /at rival/,
    bagOfFloats,
    showing(bagOfFloats, ({ made }) => made > 1),
  ],
  ['a late position', 321, /at rival/, long, showing(long, ({ made }) => made > 320)],
  [
    'a getter',
    0,
    /at top/,
    { ...drawGame, view: ({ pile }) => new Peephole(pile) },
    { ...drawGame, view: ({ stock }) => new Peephole(stock) },
  ],
  [
    'a history',
    0,
    /at history\[0\]\.deck\[\d\].*\n.*Hanabi/,
    drawGame,
    { ...drawGame, view: ({ stock }) => ({ history: [{ deck: stock.slice(0, 4) }] }) },
  ],
  [
    'an id that a card has in every game',
    0,
    /at rival/,
    opaque,
    withIds((name) => `id${PACK.indexOf(name)}`),
  ],
  [
    'an id that begins with the suit',
    0,
    /at rival/,
    opaque,
    withIds((name, chance) => `${name[1]}-${freshId(chance)}`),
  ],
])('%s', (_, length, message, sound, leaky) => {
  test(`leaks after ${length} moves`, { tags: 'slow' }, async () => {
    const { failures } = await check(leaky, OPTIONS);
    expect(failures).toMatchObject([
      { property: PROPERTY, message: expect.stringMatching(message), moves: { length } },
    ]);
  });

  test('has a sound twin that is tested, and passes', async () => {
    const { ok, evidence, warnings } = await check(sound, OPTIONS);
    expect([ok, warnings]).toEqual([true, []]);
    expect(evidence[PROPERTY]).toBeGreaterThan(0);
  });
});

test('the report shows the hands that a move dealt', async () => {
  const { failures } = await check(showing(byChance), OPTIONS);
  expect(failures[0]!.laterDeals).toMatchObject([{ move: 1, zones: { 'hand 0': { length: 5 } } }]);
});

test('hands that are shown, logged and shuffled again within one move are no leak', async () => {
  const game = {
    ...waitingGame,
    setup: (chance) => ({ ...dealt(ownShuffle([...PACK], chance)), log: [] }),
    apply(state, _: string, chance) {
      const shown = state.hands.flat();
      const { hands } = dealt(ownShuffle([...shown], chance));
      return { ...waitingGame.apply(state), hands, log: [...state.log, shown] };
    },
    view: ({ hands, log }, seat: number) => ({ hand: hands[seat], log }),
  };
  expect((await check(game, OPTIONS)).failures).toEqual([]);
});

test('a zone that no exchange can reach is named, and fails require', async () => {
  const game = {
    ...drawGame,
    zones: (state) => ({ ...drawGame.zones(state), 'down 0': ['joker', 'rules'] }),
    hidden: (state, seat: number) => [...drawGame.hidden(state, seat), 'joker', 'rules'],
  };
  const { ok, held, partial } = await check(game, { ...OPTIONS, require: [PROPERTY] });
  expect([ok, held.includes(PROPERTY)]).toEqual([false, false]);
  expect(partial).toEqual([{ property: PROPERTY, reason: 'never tested cards in `down 0`', required: true }]);
});

test.each([
  ['a card that was seen and hidden again may stay in a log, but is a blind spot if it is named anew', PACK],
  ['with two packs, clearing the copy that was never seen does not clear its twin', [...PACK, ...PACK]],
])('%s', async (_, pack) => {
  const game = (isNamed) => ({
    ...waitingGame,
    cards: () => pack,
    setup(chance) {
      const state = dealt(chance.shuffle(pack));
      return { ...state, pile: state.stock.splice(0, 1) };
    },
    apply: (state) => ({
      ...waitingGame.apply(state),
      hands: [[...state.hands[0], ...state.pile], state.hands[1]],
      pile: [],
    }),
    view: (state, seat) => ({ ...drawGame.view(state, seat), taken: isNamed(state) && state.hands[0][5] }),
  });
  const [sound, leaking] = [game(() => true), game(({ made }) => made === 7)];
  expect((await check(sound, OPTIONS)).held).toContain(PROPERTY);
  expect((await check(leaking, OPTIONS)).partial).toMatchObject([
    { reason: 'never tested cards in `view.taken`' },
  ]);
});

test('a leak at one late position, which few games reach, is found', async () => {
  const game = {
    ...waitingGame,
    setup: (chance) => ({ ...drawGame.setup(chance), length: chance.int(40) === 0 ? 190 : 6 }),
    isOver: ({ made, length }) => made === length,
  };
  const { failures } = await check(
    showing(game, ({ made }) => made === 170),
    { ...OPTIONS, shrinkEffort: 0 },
  );
  expect(failures).toMatchObject([{ property: PROPERTY, moves: { length: 170 } }]);
});

test('a log that shows a third seat the card that was passed is never held', async () => {
  const passing = (isLogged: boolean) => ({
    name: 'passing',
    options: { players: [3] },
    setup(chance) {
      const pack = chance.shuffle(PACK);
      return { hands: [0, 1, 2].map(() => pack.splice(0, 5).toSorted()), made: 0, log: [] };
    },
    moves: ({ hands, made }) => hands[made % 3].map((card: string) => `pass ${card}`),
    apply({ hands, made, log }, move: string) {
      const card = move.slice(5);
      const next = hands.map((hand: string[], seat: number) =>
        seat === (made + 1) % 3 ? [...hand, card].toSorted() : hand.filter((other) => other !== card),
      );
      return { hands: next, made: made + 1, log: [...log, card] };
    },
    isOver: ({ made }) => made === 2,
    seat: ({ made }) => made % 3,
    zones: ({ hands }) => ({ 'hand 0': hands[0], 'hand 1': hands[1], 'hand 2': hands[2] }),
    view: ({ hands, log }, seat: number) => ({ hand: hands[seat], log: isLogged ? log : log.length }),
    hidden: ({ hands, log }, seat: number) =>
      hands
        .toSpliced(seat, 1)
        .flat()
        .filter((card: string) => log[seat] !== card),
  });
  const options = { ...OPTIONS, skip: ['card-conservation', 'fair-deal'] };
  expect((await check(passing(true), options)).held).not.toContain(PROPERTY);
  expect((await check(passing(false), options)).held).toContain(PROPERTY);
});

test('cards that moves draw from a bag are named as untested', async () => {
  const takeOut = (bag: string[], chance) => bag.splice(chance.int(bag.length), 1)[0]!;
  const setup = (chance) =>
    ((bag) => dealt([...Array.from({ length: 10 }, () => takeOut(bag, chance)), ...bag]))([...PACK]);
  const apply = (state, move: string, chance) => (
    state.stock.unshift(takeOut(state.stock, chance)),
    drawGame.apply(state, move)
  );
  const { ok, partial } = await check({ ...drawGame, setup, apply }, { seed: 1, runs: 20 });
  expect([ok, partial[0]]).toMatchObject([
    true,
    { property: 'hidden-information', reason: expect.stringContaining('one at a time') },
  ]);
});
