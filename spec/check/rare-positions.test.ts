// Faults that show only in a rare position, or for a rare card, are found on every seed.
import { check } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/support/lists.js';
import { dealt, drawGame, ownShuffle, PACK } from '../support/draw-game.js';

const SEEDS = [1, 2, 3];

async function expectOnEverySeed(game, failure: object, runs = 1000) {
  for (const seed of SEEDS)
    expect((await check(game, { seed, runs, shrinkEffort: 0 })).failures).toMatchObject([failure]);
}

async function expectHeld(game, property: string, runs = 100) {
  expect(await check(game, { seed: 1, runs })).toMatchObject({
    held: expect.arrayContaining([property]),
    warnings: [],
  });
}

describe('an illegal move', () => {
  const cheating = (isAccepted: (made: number) => boolean) => ({
    name: 'cheating',
    setup: () => 0,
    moves: () => ['a', 'b'],
    isOver: (made) => made >= 600,
    illegalMoves: () => [...range(200).map((card) => `play ${card}`), 'cheat'],
    apply(made, move) {
      if (move.length > 1 && !(move === 'cheat' && isAccepted(made))) throw new Error('refused');
      return made + 1;
    },
  });

  test.each([0, 600])('is tried after %i moves, though it is one of many and the run is short', (length) =>
    expectOnEverySeed(
      cheating((made) => made === length),
      { property: 'illegal-moves-refused', moves: { length } },
      30,
    ),
  );

  test('holds where all are refused', () =>
    expectHeld(
      cheating(() => false),
      'illegal-moves-refused',
      30,
    ));
});

describe('a phase that comes once in 500 moves', () => {
  const withPhase = (fault?: string) => ({
    ...drawGame,
    moves: ({ isOdd }) => (isOdd ? ['swear'] : ['knock', 'nod']),
    illegalMoves: () => ['cheat'],
    apply(state, move, chance) {
      if (move === 'cheat' && !(fault === 'cheat' && state.isOdd)) throw new Error('refused');
      return { ...state, turn: 1 - state.turn, made: state.made + 1, isOdd: chance.int(500) === 0 };
    },
    isOver: ({ made }) => made === 60,
    view: (state, seat) => ({
      ...drawGame.view(state, seat),
      isRed: fault === 'leak' && state.isOdd && /[DH]/.test(state.stock[0]),
    }),
  });

  test('is tried with illegal moves', () =>
    expectOnEverySeed(withPhase('cheat'), { property: 'illegal-moves-refused' }));
  test('is searched for leaks', () =>
    expectOnEverySeed(withPhase('leak'), { property: 'hidden-information' }));
  test('holds where it is sound', () => expectHeld(withPhase(), 'hidden-information'));
});

describe.each([
  ['one pack', PACK, 1, (cards, chance) => chance.shuffle(cards)],
  ['six packs', range(6).flatMap(() => PACK), 1, ownShuffle],
  [
    'six packs of bare ranks, over ten rounds',
    range(6).flatMap(() => PACK.map(([rank]) => rank)),
    10,
    ownShuffle,
  ],
])('a shoe of %s', (_, cards, rounds, shuffle) => {
  const deal = (shoe, gone, round) => ({
    hand: shoe.splice(0, 2),
    dealer: shoe.splice(0, 2),
    shoe,
    gone,
    round,
  });
  const showing = (tell: (state) => unknown) => ({
    name: 'shoe',
    setup: (chance) => deal(shuffle([...cards], chance), [], 0),
    moves: ({ hand }) => (hand.length < 4 ? ['hit', 'stand'] : ['stand']),
    apply: ({ hand, dealer, shoe, gone, round }, move) =>
      move === 'hit'
        ? { hand: [...hand, shoe.shift()], dealer, shoe, gone, round }
        : deal(shoe, [...gone, ...hand, ...dealer], round + 1),
    isOver: ({ round }) => round === rounds,
    seat: () => 0,
    zones: ({ hand, dealer, shoe, gone }) => ({ hand, dealer, shoe, gone }),
    hidden: ({ dealer, shoe }) => [dealer[1], ...shoe],
    view: (state) => ({ hand: state.hand, up: state.dealer[0], odds: tell(state) }),
  });

  test.each<[string, (state) => unknown]>([
    ['the hole card', ({ dealer }) => (dealer[1] === cards[0] ? 2 : 1)],
    ['the next card', ({ shoe }) => (shoe[0] === cards[0] ? 2 : 1)],
  ])('leaks if a view tells one value of %s', { tags: 'slow' }, (_, tell) =>
    expectOnEverySeed(showing(tell), { property: 'hidden-information' }),
  );

  test('holds if it tells none', { tags: 'slow' }, () =>
    expectHeld(
      showing(() => 1),
      'hidden-information',
      300,
    ),
  );
});

describe.each([
  ['Fisher-Yates', ownShuffle],
  ['a sort by coin toss', (cards, chance) => cards.sort(() => chance.float() - 0.5)],
])('a cut for the deal by %s', (_, shuffle) => {
  const cutting = (view) => ({
    ...drawGame,
    view,
    setup(chance) {
      const dealer = shuffle([...PACK], chance).indexOf('JS') % 2;
      const state = dealt(ownShuffle([...PACK], chance));
      return { ...state, hands: dealer ? state.hands : state.hands.toReversed(), turn: 1 - dealer };
    },
  });

  test('does not hide a leak', () =>
    expectOnEverySeed(
      cutting(({ hands }) => hands.flat()),
      { property: 'hidden-information' },
      30,
    ));
  test('is no blind spot', () => expectHeld(cutting(drawGame.view), 'hidden-information'));
});

describe.each([
  ['chance.shuffle', (cards, chance) => chance.shuffle(cards)],
  ['its own shuffle', ownShuffle],
])('a stock that is renewed by %s', (_, shuffle) => {
  const renewing = (tell: (state, seat: number) => unknown) => ({
    ...drawGame,
    moves: () => ['knock', 'nod'],
    apply: (state, _, chance) => ({
      ...state,
      stock: shuffle([...state.stock], chance),
      turn: 1 - state.turn,
      made: state.made + 1,
    }),
    view: (state, seat) => ({ hand: state.hands[seat], hint: state.made > 0 && tell(state, seat) }),
  });

  test('does not hide a leak of a hand that was dealt before', () =>
    expectOnEverySeed(
      renewing(({ hands }, seat) => /[DH]/.test(hands[1 - seat][0])),
      { property: 'hidden-information' },
      30,
    ));
  test('holds with no leak', () =>
    expectHeld(
      renewing(() => true),
      'hidden-information',
    ));
});

describe('a game that only its bot can finish', () => {
  const nextOf = (rung: number) => (rung * 5 + (rung >> 3)) % 8;
  const ladder = (losesACard: boolean) => ({
    name: 'ladder',
    setup: (chance) => ({ deck: chance.shuffle(PACK), rung: 0 }),
    moves: () => range(8),
    apply(state, move) {
      state.rung = move === nextOf(state.rung) ? state.rung + 1 : 0;
      if (losesACard && state.rung === 200) state.deck.pop();
      return state;
    },
    isOver: ({ rung }) => rung === 200,
    view: ({ rung }) => rung,
    zones: ({ deck }) => ({ deck }),
    bots: { climber: () => nextOf },
  });

  test("has its fault found in the bot's game, even in a short run", () =>
    expectOnEverySeed(ladder(true), { property: 'card-conservation', moves: { length: 200 } }, 3));

  test('terminates', async () => {
    const { held, unfinished, unfinishedGame } = await check(ladder(false), {
      seed: 1,
      runs: 20,
      moveLimit: 300,
    });
    expect([held.includes('termination'), unfinished > 0, unfinishedGame]).toEqual([true, true, null]);
  });
});
