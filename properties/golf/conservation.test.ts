import { createChance } from 'cardcheck';
import { Deck, Game, golf } from 'cardcheck/golf';
import { turns } from 'cardcheck/golf/testing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../support/for-all.js';

const TABLES = [2, 3, 4, 5, 6, 8, 11].flatMap((players) =>
  [1, 2, 3].filter((packs) => packs * 54 >= players * 9 + 2).map((packs) => ({ players, packs })),
);

test.each(TABLES)(
  '$players players keep $packs packs whole after every move, through reshuffles',
  async (table) => {
    const whole = new Deck(table.packs).cards().map(String).toSorted().join();
    let reshuffles = 0;
    const pattern = fc.array(turns(), { maxLength: 20 });
    await forAll(
      fc.tuple(fc.nat(), pattern),
      ([seed, generated]) => {
        const chance = createChance(seed);
        const game = new Game(chance, table);
        const play = (move: Parameters<typeof golf.apply>[1]) => {
          golf.apply(game, move, chance);
          expect(Object.values(golf.zones!(game)).flat().map(String).toSorted().join()).toBe(whole);
        };
        while (game.phase === 'flip') play(golf.moves(game)[0]!);
        // The pattern repeats with the last cell left face down, so that the pile must run out.
        const repeated = [...generated, { from: 'deck', position: 0 } as const];
        while (game.reshuffles < 2) {
          const { from, position } = repeated[game.turns % repeated.length]!;
          play({ kind: 'draw', from });
          play({ kind: 'replace', position: position % 8 });
        }
        reshuffles += game.reshuffles;
      },
      2,
    );
    expect(reshuffles).toBeGreaterThan(0);
  },
);
