import { Deck, golf, Hand } from 'cardcheck/golf';
import { expect, test } from 'vitest';
import { finish, opened, stacked } from '../../support/golf.js';

test('the situations tell a matched line from lines that cross', () => {
  const reached = (grid: string) => {
    const game = opened({}, stacked(`${grid} AC 2C 3C 4C 5C 6C 7C 8C 9C`));
    return ['matched line', 'crossing lines'].map((name) => golf.situations![name]!(game));
  };
  expect(reached('5H 5D 2S / 5C 2H 3D / 6H 4S 6C')).toEqual([false, false]);
  expect(reached('5H 5D 5S / 2C 2H 2D / 7H 4S 6C')).toEqual([true, false]);
  expect(reached('5H 5D 5S / 5C 2H 3D / 5H 4S 6C')).toEqual([true, true]);
});

test('the opened hands follow the last frame', () => {
  const game = finish(opened());
  expect(golf.render!(game).split('='.repeat(20))[2]).toBe(
    '\n\nSeat 0, opened:\nAC  2C  3C\n7D  9D  JD\nKD  2H  4H\n\nSeat 1, opened:\n3H  JC  QC\nKC  AD  2D\n3D  4D  5D',
  );
});

test("a list of moves is the caller's to keep", () => {
  const game = opened();
  game.draw('deck');
  (golf.moves(game) as unknown[]).pop();
  expect(golf.moves(game)).toHaveLength(9);
});

test('misuse throws real errors', () => {
  expect(() => new Deck().add('AS' as never)).toThrow(TypeError);
  expect(() => new Hand().peek(0)).toThrow(RangeError);
  expect(() => opened().draw('hand' as never)).toThrow(RangeError);
  expect(() => opened().flip(5)).toThrow(Error);
});
