// An engine that cannot list its moves, and only refuses the wrong ones. It has one bug.
// Find it with: npx cardcheck check examples/validator.ts
import { defineGame } from 'cardcheck';

const PACK = ['C', 'D', 'H', 'S'].flatMap((suit) =>
  ['9', 'T', 'J', 'Q', 'K', 'A'].map((rank) => rank + suit),
);

class RuleError extends Error {}

/** Three players play out their hands, and must follow suit. */
class Tricks {
  hands: string[][];
  trick: string[] = [];
  taken: string[] = [];
  turn = 0;

  constructor(deck: string[]) {
    this.hands = [deck.slice(0, 8), deck.slice(8, 16), deck.slice(16)];
  }

  play(card: string): void {
    const hand = this.hands[this.turn]!;
    if (!hand.includes(card)) throw new RuleError('you do not hold that card');
    hand.splice(hand.indexOf(card), 1);
    const led = this.trick[0]?.[1];
    if (card[1] !== led && hand.some((held) => held[1] === led)) throw new RuleError('you must follow suit');
    this.trick.push(card);
    if (this.trick.length === 3) this.taken.push(...this.trick.splice(0));
    this.turn = (this.turn + 1) % 3;
  }
}

export default defineGame({
  name: 'tricks',
  setup: (chance) => new Tricks(chance.shuffle(PACK)),

  // Every card is a candidate, and the engine says which are legal.
  moves: () => PACK,
  isRefusal: (error) => error instanceof RuleError,
  apply(game, card) {
    game.play(card);
    return game;
  },

  isOver: (game) => game.taken.length === PACK.length,
  seat: (game) => game.turn,
  zones: ({ hands, trick, taken }) => ({
    ...Object.fromEntries(hands.map((hand, seat) => [`hand ${seat}`, hand])),
    trick,
    taken,
  }),
});
