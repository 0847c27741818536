// Nine Card Golf on boardgame.io, as the yardstick for speed. A whole turn is one move, which is its best case.
import { createRequire } from 'node:module';
import type { Game } from 'boardgame.io';
import { Deck } from 'cardcheck/golf';
import { golfScore } from '../spec/support/rules.js';

// It reads this as it loads. Outside production it also checks that each state can be serialised.
process.env.NODE_ENV = 'production';
const require = createRequire(import.meta.url);
const { Simulate, RandomBot } = require('boardgame.io/ai') as typeof import('boardgame.io/ai');
const { InitializeGame } = require('boardgame.io/internal') as typeof import('boardgame.io/internal');

interface G {
  deck: string[];
  discards: string[];
  hands: { cards: string[]; faceDown: number[] }[];
}

const PACK = new Deck().cards().map(String);
const POSITIONS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const golf: Game<G> = {
  disableUndo: true,
  setup({ random }) {
    const deck = random.Shuffle(PACK);
    const hands = [0, 1].map(() => ({
      cards: deck.splice(-9),
      faceDown: random.Shuffle(POSITIONS).slice(3),
    }));
    return { hands, discards: deck.splice(-1), deck };
  },
  turn: { maxMoves: 1 },
  moves: {
    turn({ G, playerID, random }, pile: 'deck' | 'discards', position: number) {
      if (G[pile].length === 0) G.deck = random.Shuffle(G.discards.splice(0, G.discards.length - 1));
      const hand = G.hands[Number(playerID)]!;
      G.discards.push(...hand.cards.splice(position, 1, G[pile].pop()!));
      hand.faceDown = hand.faceDown.filter((other) => other !== position);
    },
  },
  endIf: ({ G }) =>
    G.hands.some(({ faceDown }) => faceDown.length === 0) && {
      scores: G.hands.map(({ cards }) => golfScore(cards)),
    },
};

/** Two bots with the `random` strategy's odds play so many games. Gives the mean number of turns. */
export async function playOnBoardgameIo(games: number): Promise<number> {
  const enumerate = ({ hands }: G, _ctx: unknown, player: string) => {
    const { faceDown } = hands[Number(player)]!;
    const positions = Math.random() < 0.75 ? faceDown : POSITIONS.filter((at) => !faceDown.includes(at));
    return positions.flatMap((at) =>
      ['deck', 'discards'].map((pile) => ({ move: 'turn', args: [pile, at] })),
    );
  };
  let turns = 0;
  for (let played = 0; played < games; played++) {
    const state = InitializeGame({ game: golf, numPlayers: 2 });
    turns += (await Simulate({ game: golf, bots: new RandomBot({ enumerate }), state })).state.ctx.turn;
  }
  return turns / games;
}
