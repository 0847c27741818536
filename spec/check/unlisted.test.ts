import { check, fromLoop, hermetic, replay } from 'cardcheck';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { LABELS } from '../support/rules.js';

const rankOf = (card) => '23456789TJQKA'.indexOf(card[0]);

/** Each plays one card, or a pair, that beats the last. `takes` says which moves that are not on offer get through. */
function climbing(takes = () => false, packs = 1) {
  const pack = Array.from({ length: packs }, (_, at) => LABELS.map((card) => card + "'".repeat(at))).flat();
  const moves = ({ hands, seat, last }) => {
    const singles = hands[seat].filter((card) => !last || rankOf(card) > rankOf(last)).map((card) => [card]);
    const pairs = singles.flatMap(([a]) =>
      hands[seat]
        .filter((b) => a[0] === b[0] && hands[seat].indexOf(a) < hands[seat].indexOf(b))
        .map((b) => [a, b]),
    );
    return [...(last ? [[]] : []), ...singles, ...pairs];
  };
  const isOver = ({ hands }) => hands.some(({ length }) => length === 0);
  return {
    name: 'climbing',
    setup(chance) {
      const stock = chance.shuffle(pack);
      return { hands: [stock.splice(0, 6), stock.splice(0, 6)], stock, pile: [], last: null, seat: 0 };
    },
    moves,
    apply(state, cards) {
      const isListed =
        !isOver(state) && moves(state).some((move) => String(move.toSorted()) === String(cards.toSorted()));
      if (!isListed && !takes(state, cards)) throw new Error('illegal');
      const { hands, seat, pile } = state;
      const hand = hands[seat].filter((card) => !cards.includes(card));
      return {
        ...state,
        hands: hands.with(seat, hand),
        pile: [...pile, ...cards],
        last: cards[0] ?? null,
        seat: 1 - seat,
      };
    },
    isOver,
    seat: ({ seat }) => seat,
    zones: ({ hands, stock, pile }) => ({ 'hand 0': hands[0], 'hand 1': hands[1], stock, pile }),
    illegalMoves: 'unlisted',
  };
}

const holds = ({ hands, seat }, cards) => cards.length === 1 && hands[seat].includes(cards[0]);
const quick = { runs: 300, shrinkEffort: 0.1 };

test.each([
  ['a lower card', 1, climbing((state, cards) => state.last && holds(state, cards))],
  [
    'a lower card, from a great many',
    1,
    climbing((state, cards) => state.last && holds(state, cards), 6),
    climbing(undefined, 6),
  ],
  ['a pass on the lead', 0, climbing((_, cards) => cards.length === 0)],
  ["the rival's card", 0, climbing((state, cards) => holds({ ...state, seat: 1 - state.seat }, cards))],
  ['the move just made', 1, hermetic(climbing(({ pile }, [card]) => card && card === pile.at(-1)))],
])('%s is found in %i moves, and replays', async (_, length, game, sound = climbing()) => {
  for (const seed of [1, 2]) {
    const { failures } = await check(game, { ...quick, seed, out: scratch()() });
    expect(failures).toMatchObject([{ property: 'illegal-moves-refused', moves: { length } }]);
    expect((await replay(game, failures[0]!.file!)).fails).toBe(true);
    expect((await replay(sound, failures[0]!.file!)).fails).toBe(false);
  }
});

test('a sound game holds, though it takes a pair in either order', async () => {
  const { held, warnings } = await check(climbing(), { ...quick, seed: 1 });
  expect([held, warnings]).toEqual([expect.arrayContaining(['illegal-moves-refused']), []]);
});

test('it is the first thing that the hint offers, and no other word will do', async () => {
  const { skipped } = await check({ ...climbing(), illegalMoves: undefined }, { seed: 1, runs: 1 });
  expect(skipped.map(({ reason }) => reason)).toContainEqual(
    expect.stringMatching(/^set illegalMoves to 'unlisted'/),
  );
  await expect(check({ ...climbing(), illegalMoves: 'all' })).rejects.toThrow("a function or 'unlisted'");
});

test('a loop is not advised to use it', async () => {
  const loop = fromLoop({
    name: 'loop',
    create: (_, __, ask) => ({ ask }),
    run: ({ ask }) => ask(0, ['on']),
  });
  expect((await check(hermetic(loop), { seed: 1, runs: 1 })).skipped).toContainEqual(
    expect.objectContaining({ reason: 'a loop is handed only the moves that it offers' }),
  );
});

test('a shrunk refusal is of a move that the game lists there', async () => {
  // Any refusal leaves its mark, so even a move that is no candidate would show the fault.
  const game = {
    name: 'marking',
    setup: () => ({ moves: 0, marks: 0 }),
    moves: ({ moves }) => (moves < 3 ? ['on'] : ['on', 'off']),
    apply(state, move) {
      if (move === 'on') return { ...state, moves: state.moves + 1 };
      throw new RangeError(String(state.marks++));
    },
    isRefusal: (error) => error instanceof RangeError,
    isOver: ({ moves }) => moves === 6,
    scores: ({ marks }) => [marks],
  };
  expect((await check(game, { ...quick, seed: 1 })).failures).toMatchObject([
    { property: 'illegal-moves-refused', moves: { length: 3 } },
  ]);
});
