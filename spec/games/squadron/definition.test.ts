import { check } from 'cardcheck';
import { type Card, squadron, type SquadronMove } from 'cardcheck/squadron';
import { expect, test } from 'vitest';
import {
  attack,
  back,
  DORNIERS,
  HEINKELS,
  lay,
  ODDS,
  refusal,
  SPITFIRES,
  stacked,
  STIRLINGS,
  TAKE,
  WILDS,
} from '../../support/squadron.js';

const OPTIONS = { players: 2, mode: 'battle', maxTurns: 1000, maxBattles: 20 } as const;
const RED = [...HEINKELS, ...STIRLINGS, ODDS[0]!];
const BLUE = [...SPITFIRES, ...DORNIERS, WILDS[0]!];
const OPENING = [TAKE, lay(HEINKELS), lay(STIRLINGS), back(ODDS[0]!)];

function after(...moves: SquadronMove[]) {
  const chance = stacked(RED, BLUE, WILDS[1]!, ODDS[1]!, ODDS[2]!);
  return moves.reduce((state, move) => squadron.apply(state, move, chance), squadron.setup(chance, OPTIONS));
}

test('a turn starts with the deck, or any depth of the stack', () => {
  expect(squadron.moves(after(...OPENING))).toEqual([
    TAKE,
    ...[1, 2].map((count) => ({ kind: 'take', from: 'stack', count })),
  ]);
});

test('after the take come attacks on enemy bombers, lays and returns', () => {
  const mixed = (cards: Card[]) => [cards[0]!, cards[1]!, WILDS[0]!];
  expect(squadron.moves(after(...OPENING, TAKE))).toEqual([
    ...[SPITFIRES, mixed(SPITFIRES)].map((fighters) => attack(fighters, HEINKELS)),
    ...[SPITFIRES, mixed(SPITFIRES), DORNIERS, mixed(DORNIERS)].map(lay),
    ...[...BLUE, ODDS[2]!].map(back),
  ]);
});

test('laying the last card ends the battle, with no return', () => {
  const state = after(
    ...OPENING,
    { kind: 'take', from: 'stack', count: 2 },
    attack(SPITFIRES, HEINKELS),
    lay(DORNIERS),
    lay([WILDS[0]!, WILDS[1]!, ODDS[0]!]),
  );
  expect([squadron.isOver(state), squadron.scores!(state), squadron.winners!(state)]).toEqual([
    true,
    [25, 90],
    [1],
  ]);
  expect(refusal(() => squadron.apply(state, TAKE, stacked()))).toBe('timing: the game is over');
  expect(squadron.render!(state).split('\n')).toEqual([
    expect.stringMatching(
      /^Turn 2: seat 1 takes 2 from the stack, shoots down \[Heinkel He 111 #1, .*\] with \[Supermarine .*\], lays \[Dornier .*\], lays \[Keepem #1, Keepem #2, Bell P-39D #1\]\.$/,
    ),
    'Battle scores: 25, 90. Totals: 25, 90.',
    '  Deck: 84. Stack: 0.',
    '  Seat 0: 1 in hand; bombers Short Stirling.',
    '  Seat 1: 0 in hand; fighters Supermarine Spitfire, Bell P-39D; bombers Dornier Do 26; shot down Heinkel He 111.',
    'The game is over.',
  ]);
});

test.each<[SquadronMove[], object, string]>([
  [[], lay(HEINKELS), 'timing: a turn starts with a take'],
  [[], back(ODDS[0]!), 'timing: a turn starts with a take'],
  [[], attack(HEINKELS, HEINKELS), 'timing: a turn starts with a take'],
  [[TAKE], TAKE, 'timing: a turn has exactly one take'],
  [[TAKE], { kind: 'pass' }, "contract: { kind: 'pass' } is not a take, a lay, an attack or a return"],
])('a move out of order is refused: $2', (moves, move, message) => {
  expect(refusal(() => after(...moves, move as SquadronMove))).toContain(message);
});

test('a mode that does not exist is refused', () => {
  expect(() => squadron.setup(stacked(), { ...OPTIONS, mode: 'duel' as never })).toThrow(
    "mode must be 'battle' or 'war', not 'duel'",
  );
});

test('a seat sees its own hand and the table, and the rest is hidden', () => {
  const state = after(...OPENING);
  expect(squadron.view!(state, 1)).toEqual({
    seat: 1,
    hasTaken: false,
    hand: BLUE,
    stack: [ODDS[0], WILDS[1]],
    deckSize: 84,
    sides: [
      { handSize: 1, laid: [HEINKELS, STIRLINGS], downed: [], total: 0 },
      { handSize: 7, laid: [], downed: [], total: 0 },
    ],
  });
  expect(squadron.hidden!(state, 1)).toHaveLength(85);
  expect(squadron.render!(state, 1)).toContain('Your hand: Dornier Do 26 #1');
  expect(squadron.render!(state, 1)).not.toContain(String(ODDS[1]));
});

test('every property runs and holds', async () => {
  const result = await check(squadron, { runs: 30, seed: 1, hangSeconds: 60, moveLimit: 600 });
  expect(result).toMatchObject({ ok: true, skipped: [] });
});
