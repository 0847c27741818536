import { type Chance, createChance } from 'cardcheck';
import { Game, type GolfOptions, Hand, parseCard } from 'cardcheck/golf';

export const cardsOf = (text: string) => text.split(/[\s/]+/).map(parseCard);

export function handOf(text: string, faceUp: number[] = []): Hand {
  const hand = new Hand();
  for (const card of cardsOf(text)) hand.add(card);
  for (const position of faceUp) hand.turnUp(position);
  return hand;
}

/** Chance that shuffles nothing, and whose floats are these, over and over. */
export function rigged(...floats: number[]): Chance {
  let drawn = 0;
  const float = () => floats[drawn++ % floats.length]!;
  return { float, int: (bound) => Math.floor(float() * bound), shuffle: (items) => [...items] };
}

/** A game in which every seat has turned up its top row. In pack order, seat 0 has AC to 9C. */
export function opened(options: Partial<GolfOptions> = {}, chance = rigged(0)): Game {
  const game = new Game(chance, options);
  for (const _ of game.hands) for (const position of [0, 1, 2]) game.flip(position);
  return game;
}

export function playTurn(game: Game, from: 'deck' | 'discard', position: number): void {
  game.draw(from);
  game.replace(position);
}

/** Chance whose first shuffle leaves these cards on top of the deck. */
export function stacked(text: string): Chance {
  const top = cardsOf(text).toReversed();
  return { ...createChance(0), shuffle: (items) => [...items.slice(top.length), ...top] as never };
}

/** Seat 0 turns up its last six cards, while seat 1 keeps replacing its first. */
export function finish(game: Game): Game {
  for (const position of [3, 0, 4, 0, 5, 0, 6, 0, 7, 0, 8]) playTurn(game, 'deck', position);
  return game;
}
