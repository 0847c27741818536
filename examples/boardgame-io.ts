// A boardgame.io game whose playerView lets a hand slip. Check it with: npx cardcheck check examples/boardgame-io.ts
import type { Game } from 'boardgame.io';
import { fromBoardgameIo } from 'cardcheck/boardgame.io';

interface G {
  deck: string[];
  hands: Record<string, string[]>;
  played: string[];
  /** For the log: who did what, and with which cards in hand. */
  lastPlay?: { player: string; hand: string[] };
}

const PACK = ['C', 'D', 'H', 'S'].flatMap((suit) =>
  ['9', '10', 'J', 'Q', 'K', 'A'].map((rank) => rank + suit),
);

const shedding: Game<G> = {
  name: 'shedding',
  setup({ ctx, random }) {
    const deck = random.Shuffle(PACK);
    return {
      hands: Object.fromEntries(ctx.playOrder.map((player) => [player, deck.splice(0, 3)])),
      deck,
      played: [],
    };
  },
  turn: { maxMoves: 1 },
  moves: {
    play({ G, playerID }, card: string) {
      G.hands[playerID] = G.hands[playerID]!.filter((other) => other !== card);
      G.played.push(card);
      G.lastPlay = { player: playerID, hand: G.hands[playerID] };
    },
  },
  endIf: ({ G, ctx }) =>
    G.hands[ctx.currentPlayer]!.length === 0 ? { winner: ctx.currentPlayer } : undefined,
  // It hides the deck and the other hands, and forgets `lastPlay`.
  playerView: ({ G, playerID }) => ({ ...G, deck: [], hands: { [playerID!]: G.hands[playerID!] } }),
  ai: { enumerate: (G, _ctx, player) => G.hands[player]!.map((card) => ({ move: 'play', args: [card] })) },
};

export default fromBoardgameIo(shedding, {
  zones: ({ G }) => ({ 'hand 0': G.hands['0']!, 'hand 1': G.hands['1']!, played: G.played, deck: G.deck }),
  hidden: ({ G }, seat) => [...G.hands[1 - seat]!, ...G.deck],
});
