import { createChance } from 'cardcheck';
import { Administrator, createTurn, Player, squadron, type SquadronMove } from 'cardcheck/squadron';
import { expect, test } from 'vitest';
import { showMove } from '../../../src/engine/moves.js';
import { rigged } from '../../support/golf.js';
import {
  attack,
  back,
  DORNIERS,
  HEINKELS,
  lay,
  ODDS,
  PACK,
  passing,
  scripted,
  SPITFIRES,
  stacked,
  STIRLINGS,
  TAKE,
  WILDS,
} from '../../support/squadron.js';

const OPTIONS = { players: 2, mode: 'war', maxTurns: 1000, maxBattles: 20 } as const;

test('the bot splits a squadron when wild cards make two of it', () => {
  const player = new Player('Red', rigged(0));
  player.firstHand([...SPITFIRES, ...WILDS.slice(0, 2)]);
  expect(player.takeTurn(createTurn('Red', WILDS.slice(2), [], [])).discards).toEqual([
    [SPITFIRES[0], SPITFIRES[1], WILDS[0]],
    [SPITFIRES[2], WILDS[1], WILDS[2]],
  ]);
});

test.each([
  [249, undefined],
  [250, 'most-points'],
])('a best total of %i after a battle gives the outcome %s', (total, outcome) => {
  const { war } = squadron.setup(stacked(), OPTIONS);
  war.totals[0] = total - war.battle.scores()[0]!;
  war.battle.ending = 'empty-deck';
  war.settle();
  expect(war.outcome).toBe(outcome);
});

test('a last player wins at once, and the battle is not scored', () => {
  const sore = { ...scripted('Red', passing({ discards: [HEINKELS] })), inform: () => JSON.parse('') };
  const blue = scripted('Blue', passing({ attacks: [{ fighters: SPITFIRES, bombers: HEINKELS }] }));
  const chance = stacked(HEINKELS, ODDS.slice(0, 4), SPITFIRES);
  expect(new Administrator([sore, blue], chance, { maxTurns: 2 }).playBattle()).toMatchObject({
    outcome: 'last-player',
    winners: ['Blue'],
    battles: 0,
  });
});

test('the seat that ends a battle stays the seat, and reshuffles are counted', () => {
  const play = (players: number, turns: number) => {
    const state = squadron.setup(stacked(), { ...OPTIONS, players, mode: 'battle' });
    for (let move = 0; move < turns * 2; move++) {
      const moves = squadron.moves(state);
      squadron.apply(state, move % 2 === 0 ? moves[0]! : moves.at(-1)!, createChance(1));
    }
    return state.war.battle;
  };
  expect(play(14, 1)).toMatchObject({ ending: 'empty-deck', seat: 0, reshuffles: 0 });
  expect(play(13, 8)).toMatchObject({ ending: undefined, seat: 8, reshuffles: 1 });
});

test('the illegal moves of a position are one of each sort', () => {
  const chance = stacked(HEINKELS, STIRLINGS, PACK[0]!, SPITFIRES, DORNIERS, WILDS[0]!, ODDS.slice(1));
  const state = squadron.setup(chance, { ...OPTIONS, mode: 'battle', maxTurns: 2 });
  const play = (...moves: SquadronMove[]) => {
    for (const move of moves) squadron.apply(state, move, chance);
    // Cards by their initial and tag, to keep the lists short.
    return squadron.illegalMoves!(state).map((move) => showMove(move).replace(/([A-Z])[\w -]+ #/g, '$1'));
  };

  expect(play()).toMatchInlineSnapshot(`
    [
      "take from=stack count=0",
      "take from=stack count=1.5",
      "take from=stack count=2",
      "return card=H1",
      "lay cards=[H1, H2, H3]",
      "lay cards=[S1, S2, S3]",
    ]
  `);
  expect(play(TAKE)).toMatchInlineSnapshot(`
    [
      "take from=deck",
      "take from=stack count=1",
      "return card=B2",
      "lay cards=[H1, H2]",
      "lay cards=[H1, H3, H3]",
      "lay cards=[S1, S3, S3]",
    ]
  `);
  expect(play(lay(HEINKELS), lay(STIRLINGS), back(PACK[0]!), TAKE).length).toBe(6);
  expect(play(attack(SPITFIRES, HEINKELS))).toMatchInlineSnapshot(`
    [
      "take from=deck",
      "take from=stack count=1",
      "return card=B1",
      "lay cards=[D1, D2]",
      "lay cards=[D1, D3, D3]",
      "attack fighters=[D1, D2, D3] bombers=[S1, S2, S3]",
      "attack fighters=[D1, D2, D3] bombers=[H1, H2, H3]",
      "lay cards=[D1, K1, K1]",
      "attack fighters=[D1, D2, K1] bombers=[S1, S2, S3]",
      "attack fighters=[D1, D2, K1] bombers=[H1, H2, H3]",
    ]
  `);
  expect(play(back(WILDS[0]!))).toMatchInlineSnapshot(`
    [
      "take from=deck",
      "take from=stack count=1",
      "return card=B1",
    ]
  `);
});
