import type { Game } from 'boardgame.io';
import { check, createChance, simulate } from 'cardcheck';
import { fromBoardgameIo } from 'cardcheck/boardgame.io';
import { expect, test } from 'vitest';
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
    enumerate: (...position) => [
      ...auction.ai!.enumerate(...position),
      { type: 'MAKE_MOVE', payload: { type: 'bid', args: 3 } } as never,
    ],
  },
};

test('phases, stages and events play through, at each table size, with dice fed from chance', async () => {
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
});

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
