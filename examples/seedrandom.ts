// An engine that takes a seedrandom generator. It has one bug.
// Find it with: npx cardcheck check examples/seedrandom.ts
import { defineGame, toSeedrandom } from 'cardcheck';
import type { PRNG } from 'seedrandom';

const PACK = ['C', 'D', 'H', 'S'].flatMap((suit) => ['A', '2', '3', '4', '5'].map((rank) => rank + suit));

/** Draw a card, or discard a pair. Whoever sheds their hand wins, and the game ends with the stock. */
class Pairs {
  stock = [...PACK];
  hands: string[][];
  discards: string[] = [];
  turn = 0;

  constructor(random: PRNG) {
    for (let last = this.stock.length - 1; last > 0; last--) {
      const other = Math.floor(random.quick() * (last + 1));
      [this.stock[last], this.stock[other]] = [this.stock[other]!, this.stock[last]!];
    }
    this.hands = [this.stock.splice(0, 4), this.stock.splice(0, 4)];
  }

  pairs(): string[] {
    const ranks = this.hands[this.turn]!.map((card) => card[0]!);
    return [...new Set(ranks.filter((rank, at) => ranks.indexOf(rank) < at))];
  }

  take(action: string): this {
    const hand = this.hands[this.turn]!;
    if (action === 'draw') hand.push(this.stock.pop()!);
    else {
      this.discards.push(...hand.filter((card) => card[0] === action).slice(0, 2));
      this.hands[this.turn] = hand.filter((card) => card[0] !== action);
    }
    this.turn = 1 - this.turn;
    return this;
  }
}

export default defineGame({
  name: 'pairs',
  // In production this is `new Pairs(seedrandom(matchId))`.
  setup: (chance) => new Pairs(toSeedrandom(chance)),
  moves: (game) => ['draw', ...game.pairs()],
  apply: (game, action) => game.take(action),
  isOver: ({ stock, hands }) => stock.length === 0 || hands.some((hand) => hand.length === 0),

  seat: (game) => game.turn,
  zones: ({ hands, discards, stock }) => ({ 'hand 0': hands[0]!, 'hand 1': hands[1]!, discards, stock }),
});
