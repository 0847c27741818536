// An engine that runs its own loop, and awaits both its players at once. It has one bug.
// Find it with: npx cardcheck check examples/loop.ts
import { fromLoop } from 'cardcheck';

const PACK = ['C', 'D', 'H', 'S'].flatMap((suit) =>
  ['2', '3', '4', '5', '6', '7'].map((rank) => rank + suit),
);

interface Player {
  choose(hand: string[]): Promise<string>;
}

/** Both players show a card, and the higher takes the two. After a tie they wait in the pot for the next winner. */
class Duel {
  hands: string[][];
  won: string[][] = [[], []];
  pot: string[] = [];

  constructor(
    readonly deck: string[],
    readonly players: Player[],
  ) {
    this.hands = players.map(() => deck.splice(0, 6));
  }

  async play(): Promise<void> {
    while (this.hands[0]!.length > 0) {
      const shown = await Promise.all(this.players.map((player, seat) => player.choose(this.hands[seat]!)));
      this.hands = this.hands.map((hand) => hand.filter((card) => !shown.includes(card)));
      const lead = parseInt(shown[0]!) - parseInt(shown[1]!);
      if (lead === 0) this.pot = shown;
      else this.won[lead > 0 ? 0 : 1]!.push(...shown, ...this.pot.splice(0));
      await new Promise((resolve) => setTimeout(resolve, 1500));
    }
  }
}

export default fromLoop({
  name: 'duel',
  create(chance, _options, ask) {
    const players = [0, 1].map((seat): Player => ({ choose: (hand) => ask(seat, hand) }));
    return new Duel(chance.shuffle(PACK), players);
  },
  run: (duel) => duel.play(),

  zones: ({ hands, won, pot, deck }) => ({
    'hand 0': hands[0]!,
    'hand 1': hands[1]!,
    'won 0': won[0]!,
    'won 1': won[1]!,
    pot,
    deck,
  }),
  scores: ({ won }) => won.map((cards) => cards.length),
});
