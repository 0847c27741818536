import { createChance } from 'cardcheck';
import { Game, golf, Player } from 'cardcheck/golf';
import { botSettings, positions } from 'cardcheck/golf/testing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { rigged } from '../../spec/support/golf.js';
import { forAll } from '../support/for-all.js';

const tableSizes = fc.integer({ min: 2, max: 12 });
const boundOf = (players: number, patience: number) => (6 * (patience + 1) - 1) * players + 1;

test('no move raises a face-down count', () =>
  forAll(fc.tuple(positions(), fc.array(fc.nat(), { minLength: 20 })), ([game, choices]) => {
    const counts = () => game.hands.map((hand) => hand.positions('down').length);
    for (const choice of choices) {
      const [before, moves] = [counts(), golf.moves(game)];
      if (moves.length > 0) golf.apply(game, moves[choice % moves.length]!, createChance(choice));
      expect(counts().filter((count, seat) => count > before[seat]!)).toEqual([]);
    }
  }));

test('with bias 1, P players take exactly 5·P + 1 turns', () =>
  forAll(fc.tuple(tableSizes, fc.nat()), ([players, seed]) => {
    const chance = createChance(seed);
    const game = new Game(chance, { players });
    game.play(
      game.hands.map(() => new Player(chance, { bias: 1 })),
      undefined,
      1000,
    );
    expect(game.turns).toBe(5 * players + 1);
  }));

test('the patience bound holds for hostile random streams', () => {
  // High floats ask for a face-up card every time.
  const hostile = fc.oneof(
    fc.constant(1 - 2 ** -53),
    fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true }),
  );
  const streams = fc.array(hostile, { minLength: 1, maxLength: 8 });
  return forAll(fc.tuple(tableSizes, botSettings(), streams), ([players, settings, floats]) => {
    const game = new Game(createChance(0), { players });
    const seated = game.hands.map(() => new Player(rigged(...floats), settings));
    game.play(seated, undefined, boundOf(players, seated[0]!.patience));
    expect(game.phase).toBe('over');
  });
});

test('the most hostile stream needs every turn of the bound', () =>
  forAll(fc.tuple(tableSizes, fc.nat(10)), ([players, patience]) => {
    const game = new Game(createChance(0), { players });
    game.play(
      game.hands.map(() => new Player(rigged(0.999), { patience })),
      undefined,
      10_000,
    );
    expect(game.turns).toBe(boundOf(players, patience));
  }));
