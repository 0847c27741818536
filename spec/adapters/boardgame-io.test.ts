import type { Game } from 'boardgame.io';
import { check, createChance, simulate } from 'cardcheck';
import { fromBoardgameIo } from 'cardcheck/boardgame.io';
import { describe, expect, test } from 'vitest';
import { QUICK } from '../support/high-card.js';

interface G {
  bids: Record<string, number>;
  rolls: number[];
}

/** Everyone bids at once, in a stage. Then, in a second phase, each rolls dice in turn. */
const auction: Game<G> = {
  name: 'auction',
  minPlayers: 2,
  maxPlayers: 3,
  setup: () => ({ bids: {}, rolls: [] }),
  phases: {
    bidding: {
      start: true,
      next: 'rolling',
      turn: {
        activePlayers: { all: 'bid', maxMoves: 1 },
        stages: {
          bid: {
            moves: {
              bid: ({ G, playerID }, amount: number) =>
                amount > 2 ? 'INVALID_MOVE' : void (G.bids[playerID] = amount),
            },
          },
        },
      },
      endIf: ({ G, ctx }) => Object.keys(G.bids).length === ctx.numPlayers,
    },
    rolling: {
      moves: {
        roll: ({ G, random }) =>
          void G.rolls.push(random.D6() + random.Die(4, 2)[1]! + Math.floor(random.Number())),
      },
    },
  },
  endIf: ({ G }) =>
    G.rolls.length === 2 &&
    (G.rolls[0] === G.rolls[1] ? { draw: true } : { winner: G.rolls[0]! > G.rolls[1]! ? '0' : '1' }),
  playerView: ({ G, playerID }) => ({ ...G, bids: { mine: G.bids[playerID!] } }),
  ai: {
    enumerate: (_, { phase }) =>
      phase === 'bidding'
        ? [1, 2].map((amount) => ({ move: 'bid', args: [amount] }))
        : [{ move: 'roll' }, { event: 'endTurn' }],
  },
};

const listingTooMuch: Game<G> = {
  ...auction,
  ai: {
    enumerate(...position) {
      const moves = auction.ai!.enumerate(...position);
      const isBidding = JSON.stringify(moves).includes('"bid"');
      return isBidding
        ? [...moves, { type: 'MAKE_MOVE', payload: { type: 'bid', args: 3 } } as never]
        : moves;
    },
  },
};

test(
  'phases, stages and events play through, at each table size, with dice fed from chance',
  { tags: 'slow' },
  async () => {
    const game = fromBoardgameIo(auction, {
      illegalMoves: () => [{ move: 'bid', args: [3] }],
      situations: {
        'three players': ({ ctx }) => ctx.numPlayers === 3,
        'seat 1 bids first': ({ G }) => Object.keys(G.bids).join() === '1',
        'highest roll': ({ G }) => G.rolls.includes(10),
      },
    });
    expect(await check(game, { seed: 1, runs: 60 })).toMatchObject({
      ok: true,
      warnings: [],
      held: expect.arrayContaining(['determinism', 'illegal-moves-refused']),
    });
  },
);

test('a view is what playerView lets through', () => {
  const [game, chance] = [fromBoardgameIo(auction), createChance(1)];
  const dealt = game.setup(chance, { players: 2 });
  const [bidder, state] = [game.seat!(dealt), game.apply(dealt, { move: 'bid', args: [2] }, chance)];
  expect([bidder, 1 - bidder].map((seat) => (game.view!(state, seat).G as G).bids)).toEqual([
    { mine: 2 },
    {},
  ]);
  expect(game.seat!(state)).toBe(1 - bidder);
});

test('a listed move that is INVALID_MOVE is a failure, unless such moves are to be dropped', async () => {
  expect((await check(fromBoardgameIo(listingTooMuch), QUICK)).failures).toMatchObject([
    {
      property: 'no-crash',
      moves: [{ move: 'bid', args: [3] }],
      message: expect.stringContaining('action/invalid_move'),
    },
  ]);
  expect((await check(fromBoardgameIo(listingTooMuch, { dropInvalid: true }), { seed: 1, runs: 5 })).ok).toBe(
    true,
  );
});

test('winners and draws are read from gameover', async () => {
  const { ties, undecided, seats } = await simulate(fromBoardgameIo(auction), { games: 60, seed: 1 });
  expect([ties > 0, undecided, seats.map(({ wins }) => wins!.rate! > 0.3)]).toEqual([true, 0, [true, true]]);
});

test('what it cannot play is refused', async () => {
  expect(() => fromBoardgameIo({})).toThrow('needs the game to list its moves in ai.enumerate');
  await expect(check(fromBoardgameIo(auction), { options: { players: 4 } })).rejects.toThrow(
    'the game does not seat 4 players',
  );
  const fussy = fromBoardgameIo(
    { ...auction, validateSetupData: (data) => `no ${data}` },
    { setupData: 'jokers' },
  );
  await expect(check(fussy, { options: { players: 2 } })).rejects.toThrow('no jokers');
});

describe('candidate moves', () => {
  const moves = () => [...[1, 2, 3].map((amount) => ({ move: 'bid', args: [amount] })), { move: 'roll' }];
  const bare = { ...auction, ai: undefined };

  test('the game picks the legal ones, across phases, and they stay out of counterexamples', async () => {
    expect(await check(fromBoardgameIo(bare, { moves }), { seed: 1, runs: 20 })).toMatchObject({
      ok: true,
      held: expect.arrayContaining(['illegal-moves-refused']),
    });
    const game = fromBoardgameIo(bare, { moves, invariants: { 'no roll': ({ G }) => G.rolls.length === 0 } });
    expect((await check(game, QUICK)).failures).toMatchObject([
      { moves: [{ move: 'bid' }, { move: 'bid' }, { move: 'roll' }] },
    ]);
  });

  test('an active player with no legal move is no dead end, while another has one', async () => {
    const inOrder: Game<{ next: number }> = {
      setup: () => ({ next: 0 }),
      turn: { activePlayers: { all: 'waiting' } },
      moves: {
        go: ({ G, playerID }) => (Number(playerID) === G.next ? { next: G.next + 1 } : 'INVALID_MOVE'),
      },
      endIf: ({ G }) => G.next === 2,
    };
    const game = fromBoardgameIo(inOrder, { moves: () => [{ move: 'go' }] });
    expect((await check(game, { seed: 1, runs: 20 })).failures).toEqual([]);
  });

  test.each([
    [{ move: 'bidd' }, `the game has no move 'bidd'; known: bid, roll`],
    [{ event: 'endturn' }, `the game has no event 'endturn'`],
    ['bid', 'list a boardgame.io move as { move, args }'],
  ])('%j is refused', async (candidate, message) => {
    await expect(
      check(fromBoardgameIo(bare, { moves: () => [candidate as never] }), QUICK),
    ).rejects.toMatchObject({
      name: 'UsageError',
      message: expect.stringContaining(message),
    });
  });
});

test.each([false, true])('a misspelt event fails (dropInvalid: %s)', async (dropInvalid) => {
  const game = fromBoardgameIo(
    { ...auction, ai: { enumerate: () => [{ event: 'endTrun' }] } },
    { dropInvalid },
  );
  expect((await check(game, QUICK)).failures).toMatchObject([
    { property: 'no-crash', message: expect.stringContaining(`no event 'endTrun'`) },
  ]);
});

test("dropInvalid's trials leave a plugin's data alone", () => {
  type Purse = { coins: number };
  const earning: Game<object, { purse: Purse }> = {
    plugins: [
      { name: 'purse', setup: () => ({ coins: 0 }), api: ({ data }) => data, flush: ({ api }) => api },
    ],
    moves: { earn: ({ purse }) => void (purse.coins += 1) },
    ai: { enumerate: () => [{ move: 'earn' }] },
  };
  const [game, chance] = [fromBoardgameIo(earning as Game<object>, { dropInvalid: true }), createChance(1)];
  let state = game.setup(chance, { players: 2 });
  for (let turn = 0; turn < 3; turn++) state = game.apply(state, { move: 'earn', args: [] }, chance);
  expect(state).toMatchObject({ plugins: { purse: { data: { coins: 3 } } } });
});

describe('what the server sends', () => {
  type Cards = { deck: string[]; hands: string[][]; down: string[] };
  const PACK = ['2C', '3C', '4C', '5C', '6C', '7C', '8C', '9C'];
  const deal = (deck: string[]): Cards => ({ hands: [deck.splice(0, 2), deck.splice(0, 2)], deck, down: [] });

  /** Players lay cards face down. */
  function faceDown({ redact = true, dealsInSetup = false }) {
    const game: Game<Cards> = {
      setup: ({ random }) =>
        dealsInSetup ? deal(random.Shuffle(PACK)) : { deck: PACK, hands: [[], []], down: [] },
      turn: { maxMoves: 1 },
      moves: {
        deal: { move: ({ random }) => deal(random.Shuffle(PACK)), client: false },
        lay: {
          move({ G, playerID }, card: string) {
            const hand = G.hands[Number(playerID)]!;
            G.down.push(...hand.splice(hand.indexOf(card), 1));
          },
          redact,
        },
      },
      endIf: ({ G }) => G.down.length === 4,
      playerView: ({ G, playerID }) => ({ hand: G.hands[Number(playerID)] }),
    };
    return fromBoardgameIo(game, {
      moves: ({ G }, seat) =>
        G.deck.length === 8
          ? [{ move: 'deal' }]
          : G.hands[seat]!.map((card) => ({ move: 'lay', args: [card] })),
      zones: ({ G }) => ({ 'hand 0': G.hands[0]!, 'hand 1': G.hands[1]!, down: G.down, deck: G.deck }),
      hidden: ({ G }, seat) => [
        ...G.hands[1 - seat]!,
        ...G.deck,
        ...G.down.filter((_, at) => at % 2 === seat),
      ],
    });
  }

  test('a move that is not redacted leaks through the log', async () => {
    expect((await check(faceDown({ redact: false }), QUICK)).failures).toMatchObject([
      { property: 'hidden-information', moves: { length: 2 }, message: expect.stringContaining('log[') },
    ]);
    expect(await check(faceDown({}), { seed: 1, runs: 20 })).toMatchObject({
      warnings: [],
      held: expect.arrayContaining(['hidden-information']),
    });
  });

  test('a secret that setup deals is sent to every seat, so hidden-information is not held', async () => {
    expect((await check(faceDown({ dealsInSetup: true }), { seed: 1, runs: 20 })).partial).toMatchObject([
      { property: 'hidden-information', reason: expect.stringContaining('initialState') },
    ]);
  });

  test('a secret that setup deals draws a warning, and an open deal does not', async () => {
    const warningsOf = async (game: object) =>
      (await check(game as never, { seed: 1, runs: 2, skip: ['hidden-information'] })).warnings;
    expect(await warningsOf(faceDown({ dealsInSetup: true }))).toEqual([
      expect.stringMatching(/initialState.*in a first move/),
    ]);
    const open = {
      ...auction,
      setup: ({ random }) => ({ bids: {}, rolls: [], first: random.D6() }),
    } satisfies Game<G>;
    expect(await warningsOf(fromBoardgameIo(open))).toEqual([]);
  });
});

test('a game for one is played by one', async () => {
  const game = fromBoardgameIo({
    name: 'alone',
    maxPlayers: 1,
    setup: () => ({ plays: 0 }),
    moves: { play: ({ G }) => ({ plays: G.plays + 1 }) },
    endIf: ({ G }) => G.plays === 3,
    ai: { enumerate: () => [{ move: 'play' }] },
  });
  expect(game.options).toMatchObject({ players: [1] });
  expect(await check(game, { seed: 1, runs: 5 })).toMatchObject({ ok: true, moves: 15 });
});
