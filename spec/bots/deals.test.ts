// The bot `search` in games of several deals.
import { compare, simulate } from 'cardcheck';
import { expect, test } from 'vitest';
import { euchre } from '../support/euchre.js';

const SEARCH = 'search:effort=0.15';

test('it beats random at a partnership game of several deals', { tags: 'slow' }, async () => {
  const { pairs } = await compare(euchre(), { games: 60, seed: 1, bots: [SEARCH, 'random'] });
  expect(pairs[0]!.verdict).toBe(`${SEARCH} beats random`);
});

test('at its usual effort it seldom moves at random there', { tags: 'slow' }, async () => {
  expect((await simulate(euchre(), { games: 6, seed: 1, bots: ['search', 'random'] })).warnings).toEqual([]);
});

/** In each deal seat 0 names seat 1's card, and seat 1 shows it. The pack is gathered in the order that it lay. */
function guessing(deals: number, { peeks = false, isClass = false } = {}) {
  const deal = (state, chance) => {
    const [own, ...stock] = chance.shuffle([...state.stock, ...state.own]);
    return Object.assign(state, { own: [own], stock, guess: null });
  };
  class Table {}
  return {
    name: 'guessing',
    setup: (chance) =>
      deal(
        Object.assign(isClass ? new Table() : {}, { stock: 'abcdef'.split(''), own: [], right: 0, dealt: 0 }),
        chance,
      ),
    moves: ({ guess }) => (guess ? ['show', 'wave'] : 'abcdef'.split('')),
    apply(state, move, chance) {
      if (!state.guess) return Object.assign(state, { guess: move });
      state.right += Number(state.guess === state.own[0]);
      return ++state.dealt === deals ? state : deal(state, chance);
    },
    isOver: ({ dealt }) => dealt === deals,
    seat: ({ guess }) => (guess ? 1 : 0),
    zones: ({ own, stock }) => ({ own, stock }),
    view: ({ right, dealt, own }) => ({ right, dealt, own: peeks ? own : null }),
    hidden: ({ own, stock }) => (peeks ? stock : [...own, ...stock]),
    scores: ({ right }) => [right, 0],
  };
}

test.each([false, true])(
  'it names a hidden card no better than chance, and a shown one always (a class: %s)',
  async (isClass) => {
    const rightOf = async (peeks: boolean) => {
      const { seats, warnings } = await simulate(guessing(10, { peeks, isClass }), {
        games: 12,
        seed: 1,
        bots: ['search:effort=0.05', 'random'],
      });
      expect(warnings).toEqual([]);
      return seats[0]!.score!;
    };
    // Each game is ten guesses at odds of one in six.
    const standardError = Math.sqrt((10 * 5) / 36 / 12);
    expect((await rightOf(false)).mean).toBeLessThan(10 / 6 + 2.2 * standardError);
    expect((await rightOf(true)).mean).toBe(10);
  },
);

test('a choice costs no more calls after many deals', async () => {
  const callsADeal = async (deals: number) => {
    const game = guessing(deals, { peeks: true });
    let calls = 0;
    const apply = (...given: [unknown, unknown, unknown]) => (calls++, game.apply(...given));
    await simulate({ ...game, apply }, { games: 1, seed: 1, bots: ['search:effort=0.2', 'random'] });
    return calls / deals;
  };
  expect(await callsADeal(60)).toBeLessThan(1.25 * (await callsADeal(15)));
});
