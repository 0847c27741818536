// Your own Deck and Hand under cardcheck's laws, and a whole game under assertGame. Run it with: npx vitest run
import { assertGame } from 'cardcheck';
import { golf, parseCard } from 'cardcheck/golf';
import { deckLaws, handLaws } from 'cardcheck/golf/testing';
import { test } from 'vitest';

class Pile {
  constructor(public cards: string[]) {}

  mix() {
    const left = this.cards.splice(0);
    while (left.length > 0) this.cards.push(...left.splice(Math.floor(Math.random() * left.length), 1));
  }

  at(position: number) {
    const card = this.cards[position];
    if (!card) throw new Error(`no card at ${position}`);
    return card;
  }

  deal() {
    const card = this.at(0);
    this.cards.shift();
    return card;
  }
}

class Grid {
  cells = new Pile([]);
  open = new Set<number>();

  add(card: string) {
    if (this.cells.cards.length === 9) throw new Error('the grid is full');
    this.cells.cards.push(card);
  }
  peek = (position: number) => this.cells.at(position);
  turnUp = (position: number) => this.peek(position) && this.open.add(position);
  isFaceUp = (position: number) => this.open.has(position);
  isDone = () => this.open.size === 9;

  replace(position: number, card: string) {
    this.turnUp(position);
    return this.cells.cards.splice(position, 1, card)[0]!;
  }

  score() {
    const cards = this.cells.cards.map(parseCard);
    const lines = ['012', '345', '678', '036', '147', '258', '048', '246'];
    const matched = lines
      .filter((line) => new Set(line.split('').map((at) => cards[Number(at)]!.rank)).size === 1)
      .join('');
    return cards.reduce((total, card, at) => total + (matched.includes(String(at)) ? 0 : card.points), 0);
  }
}

const card = (label: string) => label;
const deck = (cards: string[]) => {
  const pile = new Pile(cards);
  return {
    shuffle: () => pile.mix(),
    draw: () => pile.deal(),
    peek: (position: number) => pile.at(position),
    add: (top: string) => pile.cards.unshift(top),
    size: () => pile.cards.length,
    isEmpty: () => pile.cards.length === 0,
  };
};

const laws = {
  ...deckLaws({ card, deck }, { seed: 1 }),
  ...handLaws({ card, hand: () => new Grid() }, { seed: 1 }),
};
for (const [name, law] of Object.entries(laws)) test(name, law);

test('a whole game keeps its rules', () => assertGame(golf, { runs: 50, seed: 1 }));
