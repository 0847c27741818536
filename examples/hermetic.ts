// An engine with its own shuffle, ids, clock and pauses. It has one bug.
// Find it with: npx cardcheck check examples/hermetic.ts
import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineGame, hermetic } from 'cardcheck';

interface Card {
  id: string;
  face: string;
}

const FACES = ['C', 'D', 'H', 'S'].flatMap((suit) => 'A23456789TJQK'.split('').map((rank) => rank + suit));

function total(hand: Card[]): number {
  const hard = hand.reduce((sum, { face }) => sum + ('A23456789'.indexOf(face[0]!) + 1 || 10), 0);
  const aces = hand.filter(({ face }) => face.startsWith('A')).length;
  return hard <= 11 ? hard + aces * 10 : hard;
}

/** One hand of blackjack. */
class Blackjack {
  shoe = FACES.map((face): Card => ({ id: randomUUID(), face }));
  player: Card[] = [];
  dealer: Card[] = [];
  endedAt: Date | undefined;

  async deal(): Promise<this> {
    for (let last = this.shoe.length - 1; last > 0; last--) {
      const other = randomInt(last + 1);
      [this.shoe[last], this.shoe[other]] = [this.shoe[other]!, this.shoe[last]!];
    }
    for (const hand of [this.player, this.dealer, this.player]) await this.draw(hand);
    return this;
  }

  async act(action: string): Promise<this> {
    if (action === 'hit') await this.draw(this.player);
    else while (total(this.dealer) < 17) await this.draw(this.dealer);
    if (action === 'stand' || total(this.player) > 21) this.endedAt = new Date();
    return this;
  }

  private async draw(hand: Card[]): Promise<void> {
    await sleep(800);
    hand.push(this.shoe.pop()!);
  }
}

export default hermetic(
  defineGame({
    name: 'blackjack',
    setup: () => new Blackjack().deal(),
    moves: () => ['hit', 'stand'],
    apply: (game, action) => game.act(action),
    isOver: (game) => game.endedAt !== undefined,

    zones: ({ player, dealer, shoe }) => ({ player, dealer, shoe }),
    label: ({ face }: Card) => face,
    invariants: {
      'two cards are never bust': ({ player, dealer }) =>
        [player, dealer].every((hand) => hand.length > 2 || total(hand) <= 21),
    },
  }),
);
