// uno-engine 2.0.3. Check it with: npx cardcheck check examples/uno-engine.ts
import { defineGame, routeMathRandom } from 'cardcheck';
import { type Card, Color, Game, Value } from 'uno-engine';

/** The engine keeps only the top discard, and does not say whether the player has drawn. */
interface State {
  game: Game;
  pile: Card[];
  hasDrawn: boolean;
}

type Move = { type: 'draw' | 'pass' } | { type: 'play'; card: string; color?: string };

const COLORS = ['RED', 'BLUE', 'GREEN', 'YELLOW'] as const;

/** A wild card takes a colour when it is played, but is still the same card. */
const label = (card: Card) =>
  card.isWildCard() ? Value[card.value] : `${Color[card.color!]}_${Value[card.value]}`;

const uno = defineGame({
  name: 'uno-engine',
  options: { players: [2, 4, 10] },

  setup(_chance, { players }): State {
    const game = new Game(Array.from({ length: players }, (_, seat) => String(seat)));
    return { game, pile: [game.discardedCard], hasDrawn: false };
  },

  moves({ game, hasDrawn }): Move[] {
    const plays = game.currentPlayer.hand.flatMap((card): Move[] => {
      if (card.isWildCard()) return COLORS.map((color) => ({ type: 'play', card: label(card), color }));
      return card.matches(game.discardedCard) ? [{ type: 'play', card: label(card) }] : [];
    });
    return [...plays, { type: hasDrawn ? 'pass' : 'draw' }];
  },

  apply({ game, pile }, move) {
    const deckBefore = game.deck.length;
    if (move.type === 'play') {
      const card = game.currentPlayer.hand.find((each) => label(each) === move.card)!;
      if (move.color) card.color = Color[move.color as (typeof COLORS)[number]];
      game.play(card);
      pile.push(card);
    } else if (move.type === 'draw') game.draw();
    else game.pass();
    // A refill is entitled to the discards under the top one.
    return {
      game,
      pile: game.deck.length > deckBefore ? pile.slice(-1) : pile,
      hasDrawn: move.type === 'draw',
    };
  },

  isOver: ({ game }) => game.players.some(({ hand }) => hand.length === 0),
  seat: ({ game }) => Number(game.currentPlayer.name),
  label,
  zones: ({ game, pile }) => ({
    ...Object.fromEntries(game.players.map(({ name, hand }) => [`hand ${name}`, hand])),
    pile,
    deck: game.deck.cards,
  }),
});

export default routeMathRandom(uno);
