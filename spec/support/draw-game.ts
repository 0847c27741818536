// Its states are left untyped, so that a test can add what it likes.
export const PACK = 'CDHS'.split('').flatMap((suit) => 'A23456789TJQK'.split('').map((rank) => rank + suit));

export const dealt = (stock) => ({
  hands: [stock.splice(0, 5), stock.splice(0, 5)],
  stock,
  pile: [],
  turn: 0,
  made: 0,
});

/** A sound game with a full pack. Each seat plays a card and draws one, for twelve moves. */
export const drawGame = {
  name: 'draw-game',
  setup: (chance) => dealt(chance.shuffle(PACK)),
  moves: ({ hands, turn }) => hands[turn].map((card: string) => `play ${card}`),
  apply(state, move: string) {
    const hand = state.hands[state.turn];
    state.pile.push(...hand.splice(hand.indexOf(move.slice(5)), 1));
    hand.push(...state.stock.splice(0, 1));
    return Object.assign(state, { turn: 1 - state.turn, made: state.made + 1 });
  },
  isOver: ({ made }) => made === 12,
  seat: ({ turn }) => turn,
  zones: ({ hands, stock, pile }) => ({ 'hand 0': hands[0], 'hand 1': hands[1], stock, pile }),
  view: ({ hands, pile }, seat: number) => ({ hand: [...hands[seat]], pile: [...pile] }),
  hidden: ({ hands, stock }, seat: number) => [...hands[1 - seat], ...stock],
};

/** The same deal, with moves that only hand the turn on. */
export const waitingGame = {
  ...drawGame,
  moves: () => ['knock', 'nod'],
  apply: (state) => ({ ...state, turn: 1 - state.turn, made: state.made + 1 }),
};

/** Shuffles as an engine does for itself, out of bare numbers. */
export function ownShuffle<T>(cards: T[], chance): T[] {
  for (let last = cards.length - 1; last > 0; last--) {
    const other = Math.floor(chance.float() * (last + 1));
    [cards[last], cards[other]] = [cards[other]!, cards[last]!];
  }
  return cards;
}

/** No shuffle that cardcheck recognises. Sixteen riffles are as good as fair. */
export function riffled<T>(cards: T[], chance, riffles = 16): T[] {
  const cuts = cards.map(() => Math.floor(chance.float() * 2));
  const halves = [cards.splice(0, cuts.filter((cut) => cut === 0).length), cards];
  const pile = cuts.map((cut) => halves[cut]!.shift()!);
  return riffles > 1 ? riffled(pile, chance, riffles - 1) : pile;
}
