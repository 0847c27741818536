import { check, routeMathRandom } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { HangOrExit } from '../../src/engine/host.js';
import { changed, highCard, losesACard, onPairOfFours, QUICK, type State } from '../support/high-card.js';

const fail = (message: string) => {
  throw new Error(message);
};

test('a sound game passes every property', async () => {
  expect(await check(highCard, { ...QUICK, hangSeconds: 60 })).toMatchObject({
    ok: true,
    games: 200,
    moves: 1200,
    skipped: [],
    held: 'card-conservation chips no-crash no-dead-end no-nan termination determinism hidden-information illegal-moves-refused fair-deal no-hang'.split(
      ' ',
    ),
  });
});

describe('each property fails on a planted fault, at its shortest', () => {
  const lenient = (damage: (state: State) => unknown) =>
    changed({
      apply(state, move, chance) {
        if (state.pile.length > 0 && state.deck.includes(move.card)) damage(state);
        return highCard.apply(state, move, chance);
      },
    });

  test.each<[string, number, RegExp, typeof highCard]>([
    ['card-conservation', 2, /^\w+ was lost from deck\n12 cards became 11$/, losesACard],
    [
      'card-conservation',
      2,
      /^4\w was duplicated, and is in pile and deck\n/,
      onPairOfFours(({ deck, pile }) => deck.push(pile.at(-1)!)),
    ],
    [
      'card-conservation',
      2,
      /undefined came from nowhere, and is in deck \(×2\)/,
      onPairOfFours(({ deck }) => (deck.length += 2)),
    ],
    ['card-conservation', 2, /and 2 more like these/, onPairOfFours(({ deck }) => deck.splice(0))],
    [
      'card-conservation',
      0,
      /^5a was lost from the pack/,
      changed({ cards: (options) => [...highCard.cards!(options), '5a'] }),
    ],
    ['chips', 2, /^chips went from 10 to 9$/, onPairOfFours(({ chips }) => chips[0]!--)],
    ['chips', 2, /^chips went from 10 to NaN$/, onPairOfFours(({ chips }) => chips.pop())],
    [
      'no-crash',
      2,
      /^the engine threw Error: boom\nat spec\/check\/properties.test.ts:\d+, called from spec\S+$/,
      onPairOfFours(() => fail('boom')),
    ],
    ['no-crash', 0, /no deal/, changed({ setup: () => fail('no deal') })],
    ['no-crash', 6, /no winner/, changed({ winners: () => fail('no winner') })],
    [
      'no-dead-end',
      2,
      /^the game is not over, but seat 0 has no move$/,
      onPairOfFours(({ hands, deck, seat }) => deck.push(...hands[seat]!.splice(0))),
    ],
    ['termination', 5, /^the game outran its maxMoves of 4$/, changed({ maxMoves: 4 })],
    [
      'no-fours',
      1,
      /^'no-fours' returned false$/,
      changed({ invariants: { 'no-fours': ({ pile }) => !pile.includes('4a') } }),
    ],
    [
      'no-fours',
      1,
      /to not include '4a'/,
      changed({ invariants: { 'no-fours': ({ pile }) => expect(pile).not.toContain('4a') } }),
    ],
    [
      'turn-passes',
      2,
      /returned false/,
      onPairOfFours((state) => (state.seat = 1 - state.seat), {
        postconditions: {
          'turn-passes':
            ({ seat }) =>
            (after) =>
              after.seat !== seat,
        },
      }),
    ],
    [
      'hidden-information',
      0,
      /^exchanging \w+ and \w+, both hidden from seat \d, changed the view/,
      changed({ view: ({ deck }) => ({ next: deck[0] }) }),
    ],
    [
      'hidden-information',
      0,
      /changed the view/,
      changed({ view: ({ deck }) => ({ left: new Set(deck.slice(0, 2)), big: 1n }) }),
    ],
    [
      'hidden-information',
      0,
      /changed the moves of seat 0/,
      changed({
        moves: (state) =>
          highCard
            .moves(state)
            .map((move) => ({ ...move, beats: state.pile.length === 0 && move.card > state.hands[1]![0]! })),
      }),
    ],
    [
      'illegal-moves-refused',
      0,
      /^the illegal move "play card=\w+" was accepted$/,
      changed({
        apply: (state, move, chance) =>
          state.deck.includes(move.card) ? state : highCard.apply(state, move, chance),
      }),
    ],
    ['illegal-moves-refused', 1, /was refused, but changed the zones/, lenient(({ pile }) => pile.pop())],
    [
      'illegal-moves-refused',
      1,
      /left a state on which the engine throws/,
      lenient((state) => Object.assign(state, { hands: null })),
    ],
    [
      'no-hang',
      0,
      /drew from chance 500000 times/,
      changed({
        setup: (chance) => {
          for (;;) chance.int(2);
        },
      }),
    ],
  ])('%s after %i moves: %s', async (property, length, message, game) => {
    const { ok, failures, held } = await check(game, QUICK);
    expect([ok, held, failures]).toMatchObject([
      false,
      [],
      [{ property, message: expect.stringMatching(message), moves: { length } }],
    ]);
  });
});

test.each([0, null, ''])('an invariant that returns %j fails', async (verdict) => {
  const { failures } = await check(changed({ invariants: { loose: () => verdict as never } }), QUICK);
  expect(failures).toMatchObject([{ property: 'loose' }]);
});

describe('determinism', () => {
  const ownShuffle = changed({
    setup: (chance, options) =>
      highCard.setup(
        {
          ...chance,
          shuffle: (items) =>
            items
              .map((item) => ({ item, key: Math.random() }))
              .toSorted((a, b) => a.key - b.key)
              .map(({ item }) => item),
        },
        options,
      ),
  });

  test('fails on a stray Math.random, and suggests the cure', async () => {
    const { failures } = await check(ownShuffle, QUICK);
    expect(failures).toMatchObject([
      { property: 'determinism', message: expect.stringContaining('routeMathRandom') },
    ]);
  });

  test('holds once Math.random is routed', async () => {
    expect(await check(routeMathRandom(ownShuffle), QUICK)).toMatchObject({
      ok: true,
      held: expect.arrayContaining(['hidden-information']),
    });
  });

  test('fails on state that games share', async () => {
    let played = 0;
    const { failures } = await check(changed({ scores: () => [played++, 0] }), QUICK);
    expect(failures).toMatchObject([
      { property: 'determinism', message: expect.stringContaining('changed the scores') },
    ]);
  });

  test('takes the blame for a failure that a replay does not show', async () => {
    let calls = 0;
    const { failures } = await check(changed({ invariants: { flaky: () => ++calls !== 3 } }), QUICK);
    expect(failures).toMatchObject([
      { property: 'determinism', message: expect.stringMatching(/^flaky failed .* but not on a replay/) },
    ]);
  });
});

describe('termination', () => {
  const stalling = (moves: string[]) => ({
    name: 'stalling',
    setup: () => 'wait',
    moves: () => moves,
    apply: (_: string, move: string) => move,
    isOver: (last: string) => last === 'stop',
  });

  test('fails if no plain game ends', { tags: 'slow' }, async () => {
    const { failures } = await check(stalling(['wait', 'rest']), {
      ...QUICK,
      skip: ['determinism', 'no-crash'],
    });
    expect(failures).toMatchObject([
      {
        property: 'termination',
        message: 'not one of 100 games, played at random, ended within 10000 moves',
      },
    ]);
  });

  test('a game that reaches the move limit is unfinished, and no failure', async () => {
    const { ok, unfinished } = await check(stalling(['wait', 'stop']), { ...QUICK, moveLimit: 3 });
    expect([ok, unfinished > 0]).toEqual([true, true]);
  });
});

test(
  'no-hang ends a loop with the moves that lead to it, and puts Math.random back',
  { tags: 'slow' },
  async () => {
    const { random } = Math;
    const looping = routeMathRandom(
      onPairOfFours(() => {
        for (;;);
      }),
    );
    const { failures } = await check(looping, { ...QUICK, hangSeconds: 0.5, shrinkEffort: 0.2 });
    expect(failures).toMatchObject([
      { property: 'no-hang', message: 'a call to the engine had not returned after 0.5 s' },
    ]);
    expect(failures[0]!.moves.slice(-2)).toMatchObject(
      [{ card: /^4/ }, { card: /^4/ }].map(({ card }) => ({ card: expect.stringMatching(card) })),
    );
    expect(Math.random).toBe(random);
  },
);

test('an engine that ends its process is shrunk too', async () => {
  const exiting = onPairOfFours(() => {
    throw new HangOrExit('exited with status 3', 0, {});
  });
  const { failures } = await check(exiting, { ...QUICK, shrinkEffort: 1 });
  expect(failures).toMatchObject([
    { property: 'no-crash', message: 'the engine exited with status 3', moves: { length: 2 } },
  ]);
});

test('rounding in a conserved fraction is no failure', async () => {
  const game = changed({ conserved: { pot: ({ pile }) => (pile.length % 2 === 0 ? 0.3 : 0.1 + 0.2) } });
  expect((await check(game, QUICK)).ok).toBe(true);
});
