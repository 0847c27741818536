// Ids that differ between two runs of one game.
import { readdirSync } from 'node:fs';
import { check, replay } from 'cardcheck';
import { nanoid } from 'nanoid';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { dealt, drawGame, PACK } from '../support/draw-game.js';

let count = 0;
const QUICK = { seed: 1, runs: 30, shrinkEffort: 0.2 };

/** Moves and views name cards by id. */
const withIds = (newId: (card: string) => string | number, onPlay = (_state, _card: string) => {}) => ({
  ...drawGame,
  setup: (chance) => ({
    ...dealt(chance.shuffle(PACK)),
    ids: new Map(PACK.map((card) => [card, newId(card)])),
  }),
  moves: ({ hands, turn, ids }) => hands[turn].map((card) => ({ cardId: ids.get(card) })),
  apply(state, { cardId }) {
    const card = PACK.find((each) => state.ids.get(each) === cardId)!;
    onPlay(state, card);
    return drawGame.apply(state, `play ${card}`);
  },
  view: ({ hands, ids }, seat) => ({
    hand: Object.fromEntries(hands[seat].map((card) => [`id-${ids.get(card)}`, card])),
    rivalIds: hands[1 - seat].map((card) => ids.get(card)),
  }),
});

describe.each<[string, () => string | number]>([
  ['nanoid', () => nanoid()],
  ['a counter', () => ++count],
  ['a counter in text', () => `card_${++count}`],
])('ids from %s', (_, newId) => {
  test('are no difference and no leak', { tags: 'slow' }, async () => {
    const { held, warnings } = await check(withIds(newId), QUICK);
    expect([held, warnings]).toEqual([expect.arrayContaining(['determinism', 'hidden-information']), []]);
  });

  test('do not keep a failure from being shrunk, saved and replayed', async () => {
    const faulty = withIds(newId, (state, card) => card[0] === 'Q' && state.stock.pop());
    const out = scratch()();
    const { failures } = await check(faulty, { ...QUICK, out });
    expect(failures).toMatchObject([{ property: 'card-conservation', moves: { length: 1 } }]);
    const file = `${out}/${readdirSync(out)[0]}`;
    expect([(await replay(faulty, file)).fails, (await replay(withIds(newId), file)).fails]).toEqual([
      true,
      false,
    ]);
  });

  test('do not hide a later leak', { tags: 'slow' }, async () => {
    const game = withIds(newId);
    const view = (state, seat) => ({
      ...game.view(state, seat),
      suit: state.made === 3 && state.hands[1 - seat][0][1],
    });
    expect((await check({ ...game, view }, QUICK)).failures).toMatchObject([
      { property: 'hidden-information' },
    ]);
  });
});

test('an id that keeps its suit is a leak', async () => {
  const { failures } = await check(
    withIds((card) => `${card[1]}-${nanoid()}`),
    QUICK,
  );
  expect(failures).toMatchObject([{ property: 'hidden-information' }]);
});

test('cards with long names, shuffled by luck that escapes, are not taken for ids', async () => {
  const pack = PACK.map((card) => `the-${card}-card`);
  const game = {
    ...drawGame,
    setup: () => dealt(pack.toSorted(() => Math.random() - 0.5)),
    moves: () => ['wait'],
    apply: (state) => ({ ...state, made: 12 }),
  };
  expect((await check(game, QUICK)).failures).toMatchObject([
    {
      property: 'determinism',
      message: expect.stringMatching(/used Math\.random at spec.check.ids\.test\.ts:\d+/),
    },
  ]);
});

test('in a test, a Math.random that was kept is named as a cause', async () => {
  const kept = Math.random;
  const { failures } = await check(
    { ...drawGame, setup: () => dealt(PACK.toSorted(() => kept() - 0.5)) },
    QUICK,
  );
  expect(failures).toMatchObject([
    { property: 'determinism', message: expect.stringContaining('kept Math.random') },
  ]);
});
