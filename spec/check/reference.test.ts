import { check } from 'cardcheck';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { changed, type Changes, highCard, onPairOfFours, QUICK, type State } from '../support/high-card.js';

const NAME = 'agrees-with-reference';
const against = highCard;
const noFourOnFour = (state: State) =>
  highCard
    .moves(state)
    .filter(({ card }, at) => at === 0 || !card.startsWith('4') || !state.pile.at(-1)?.startsWith('4'));
/** Lists the whole pack, and leaves it to `apply` to refuse. */
const validating = (changes: Changes = {}) =>
  changed({
    moves: () => highCard.cards!({}).map((card) => ({ kind: 'play', card })),
    isRefusal: () => true,
    ...changes,
  });

test.each<[string, typeof highCard]>([
  ['itself', highCard],
  [
    'one that lists its moves in another order',
    changed({ moves: (state) => highCard.moves(state).toReversed() }),
  ],
  [
    'one that sorts its hands',
    changed({ zones: (state) => ({ ...highCard.zones!(state), 'hand 0': state.hands[0]!.toSorted() }) }),
  ],
  [
    'one with fewer members',
    changed({ scores: undefined, zones: ({ pile }) => ({ pile }), cards: undefined }),
  ],
  ['one that only validates', validating()],
])('a game agrees with %s, either way round', { tags: 'slow' }, async (_, other) => {
  const skip = ['card-conservation'];
  for (const [game, reference] of [
    [other, highCard],
    [highCard, other],
  ] as const) {
    expect(await check(game, { ...QUICK, skip, against: reference })).toMatchObject({
      ok: true,
      held: expect.arrayContaining([NAME]),
    });
  }
});

test.each<[RegExp, number, typeof highCard]>([
  [
    /^some moves are legal in only one\n {2}only in the reference: +play card=4\w/,
    1,
    changed({ moves: noFourOnFour }),
  ],
  [
    /^the cards in pile differ\n {2}this game: +4\w\n {2}the reference: +4\w 4\w/,
    2,
    onPairOfFours(({ pile, deck }) => deck.push(pile.pop()!), {
      isOver: ({ hands }) => hands[1]!.length === 0,
    }),
  ],
  [
    /^the end differs\n {2}this game: +it is over\n {2}the reference: +it goes on/,
    5,
    changed({ isOver: ({ pile }) => pile.length === 5 }),
  ],
  [
    /^the scores differ/,
    0,
    changed({
      scores: (state) => highCard.scores!(state).map((score) => score + Number(state.deck[0] === '1a')),
    }),
  ],
  [
    /^the winners differ\n {2}this game: +\[0\]\n {2}the reference: +\[0,1\]/,
    6,
    changed({ winners: (state) => highCard.winners!(state).slice(0, 1) }),
  ],
  [
    /only one\n {2}only in the reference: +play card=4a/,
    0,
    validating({
      apply: (state, move, chance) =>
        highCard.apply(
          state,
          move.card === '4a' && state.pile.length === 0 ? { ...move, card: '' } : move,
          chance,
        ),
    }),
  ],
])('a difference is shown from both sides: %s', async (message, length, game) => {
  const { failures } = await check(game, { ...QUICK, shrinkEffort: 0.2, against });
  expect(failures).toMatchObject([
    { property: NAME, message: expect.stringMatching(message), moves: { length } },
  ]);
});

test('a reference that throws is not the game crashing', async () => {
  const { failures } = await check(highCard, {
    ...QUICK,
    against: onPairOfFours((state) => (state.pile = null!)),
  });
  expect(failures).toMatchObject([
    { property: NAME, message: expect.stringMatching(/^the reference threw/), moves: { length: 2 } },
  ]);
});

test('two engines that deal differently are bad input', async () => {
  const game = changed({
    setup: (chance, options) =>
      highCard.setup({ ...chance, shuffle: (items) => chance.shuffle(items.toReversed()) }, options),
  });
  await expect(check(game, { ...QUICK, against })).rejects.toThrow(
    /deal differently from the same chance \(the cards in hand 0 differ/,
  );
});

test('a saved difference guards while there is a reference, and is named when there is none', async () => {
  const [out, game] = [scratch()(), changed({ moves: noFourOnFour })];
  await check(game, { ...QUICK, against, out });
  expect(await check(game, { against, out })).toMatchObject({ games: 0, failures: [{ property: NAME }] });
  expect((await check(game, { ...QUICK, out })).warnings).toEqual([
    expect.stringContaining('name a reference with --against'),
  ]);
});
