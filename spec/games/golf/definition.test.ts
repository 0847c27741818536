import { type Chance, check } from 'cardcheck';
import { Game, golf } from 'cardcheck/golf';
import { expect, test, vi } from 'vitest';
import { opened, playTurn, rigged } from '../../support/golf.js';

test('the moves on offer follow the phase, and all others are listed as illegal', () => {
  const game = new Game(rigged(0));
  const offered = () => golf.moves(game).map((move) => Object.values(move).join(' '));
  game.flip(4);
  expect(offered().join()).toBe('flip 0,flip 1,flip 2,flip 3,flip 5,flip 6,flip 7,flip 8');
  for (const position of [0, 1, 0, 1, 2]) game.flip(position);
  expect(offered()).toEqual(['draw deck', 'draw discard']);
  game.draw('deck');
  expect(offered()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8].map((position) => `replace ${position}`));
  expect(
    golf.illegalMoves!(game)
      .map((move) => Object.values(move).join(' '))
      .join(),
  ).toBe(
    'flip -1,replace -1,flip 9,replace 9,flip 0,flip 1,flip 2,flip 3,flip 4,flip 5,flip 6,flip 7,flip 8,draw deck,draw discard',
  );
  game.replace(2);
  for (const position of [0, 3, 0, 5, 0, 6, 0, 7, 0, 8]) playTurn(game, 'deck', position);
  expect([golf.isOver(game), offered()]).toEqual([true, []]);
});

test.each([
  ['deck', [true, false]],
  ['discard', [true, true]],
] as const)('a card drawn from the %s is seen by seats %j', (from, seen) => {
  const game = opened();
  const card = game.draw(from);
  expect([0, 1].map((seat) => golf.view!(game, seat).held === card)).toEqual(seen);
  expect([0, 1].map((seat) => !golf.hidden!(game, seat).includes(card))).toEqual(seen);
});

test('a view holds what lies face up, and the rest is hidden', () => {
  const game = opened();
  const down = Array(6).fill(null);
  expect(JSON.parse(JSON.stringify(golf.view!(game, 1)))).toEqual({
    seat: 1,
    phase: 'draw',
    grids: [
      ['AC', '2C', '3C', ...down],
      ['10C', 'JC', 'QC', ...down],
    ],
    discards: ['6D'],
    held: null,
    deckSize: 35,
    packs: 1,
    match: 'rank',
  });
  expect(golf.hidden!(game, 1)).toHaveLength(54 - 7);
});

test(
  'it offers every optional member but maxMoves, so every property runs and holds',
  { tags: 'slow' },
  async () => {
    const result = await check(golf, { runs: 150, seed: 1, hangSeconds: 60, moveLimit: 500 });
    expect(result).toMatchObject({ ok: true, skipped: [], warnings: [] });
    expect(golf.maxMoves).toBeUndefined();
  },
);

test('a clone plays on from the same position, with its own cards and its own chance', () => {
  const game = opened();
  game.draw('deck');
  const seen = (each: Game) => [golf.zones!(each), golf.view!(each, 1), each.seat, each.turns];
  const before = seen(game);
  const chance = { ...rigged(0), shuffle: vi.fn(rigged(0).shuffle) } as Chance;
  const clone = golf.copies!.clone!(game, chance);
  expect(seen(clone)).toEqual(before);
  clone.replace(0);
  while (clone.reshuffles === 0) playTurn(clone, 'deck', 0);
  expect(chance.shuffle).toHaveBeenCalledOnce();
  expect(seen(game)).toEqual(before);
});
