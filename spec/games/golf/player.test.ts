import { createChance } from 'cardcheck';
import { Player } from 'cardcheck/golf';
import { expect, test } from 'vitest';
import { handOf, opened, rigged } from '../../support/golf.js';

const hand = handOf('AH 2H 3H 4H 5H 6H 7H 8H 9H', [0, 1, 2]);

test('it picks a pile with even odds', () => {
  expect([0.49, 0.5].map((float) => new Player(rigged(float)).chooseDrawDiscard())).toEqual([true, false]);
});

test('it replaces a face-down card with the probability of its bias, and any of them', () => {
  const position = (...floats: number[]) => new Player(rigged(...floats)).chooseReplace(hand);
  expect([position(0.74, 0), position(0.74, 0.99), position(0.75, 0), position(0.75, 0.99)]).toEqual([
    3, 8, 0, 2,
  ]);
});

test('it flips only face-down cards', () => {
  expect(new Player(rigged(0)).chooseFlip(hand)).toBe(3);
});

test('its patience runs out after so many face-up picks in a row', () => {
  const player = new Player(rigged(0), { bias: 0, patience: 2 });
  expect([1, 2, 3, 4, 5, 6].map(() => player.chooseReplace(hand))).toEqual([0, 0, 3, 0, 0, 3]);
});

test.each([0.01, 0.5, 0.75, 0.99])(
  'at bias %d, the default patience is the least that bites with odds under 1e-15',
  (bias) => {
    const { patience } = new Player(createChance(1), { bias });
    expect((1 - bias) ** patience).toBeLessThan(1e-15);
    expect((1 - bias) ** (patience - 1)).toBeGreaterThanOrEqual(1e-15);
  },
);

test('a turn is made of its choices, which a subclass may change', () => {
  class Thrifty extends Player {
    override chooseDrawDiscard = () => true;
    override chooseReplace = () => 8;
  }
  const game = opened();
  new Thrifty(createChance(1)).takeTurn(game);
  expect([game.hands[0]!.peek(8), game.discards.peek(), game.seat].join()).toBe('6D,9C,1');
});

test.each([
  [{ bias: -0.1 }, 'bias must be a number from 0 to 1, not -0.1'],
  [{ bias: 1.1 }, 'bias must be a number from 0 to 1, not 1.1'],
  [{ bias: '0.5' as never }, "bias must be a number from 0 to 1, not '0.5'"],
  [{ bias: 0.009 }, 'a bias under 0.01 needs a patience'],
  [{ patience: -1 }, 'patience must be a whole number from 0 up, not -1'],
  [{ patience: 1.5 }, 'patience must be a whole number from 0 up, not 1.5'],
])('%j is refused', (settings, message) => {
  expect(() => new Player(createChance(1), settings)).toThrow(message);
});
