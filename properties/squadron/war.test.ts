import { compare, createChance } from 'cardcheck';
import { Administrator, type Card, type Done, Player, squadron, type Turn } from 'cardcheck/squadron';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DeckOnlyPlayer } from '../../simulations/deck-only-player.js';
import { PACK } from '../../spec/support/squadron.js';
import { referenceScore } from '../reference/squadron.js';
import { forAll } from '../support/for-all.js';
import { SEED } from '../support/settings.js';

function seat(count: number, seed: number, Kind = Player) {
  return Array.from({ length: count }, (_, at) => new Kind(`seat ${at}`, createChance(seed + at + 1)));
}

/** Plays fairly for some turns, and then lays one card three times over. */
class Turncoat extends Player {
  turnsLeft = 12;

  override takeTurn(turn: Turn): Done {
    const [stranger, done] = [turn.inspectStack().at(-1)!, super.takeTurn(turn)];
    return this.turnsLeft-- > 0
      ? done
      : { ...done, discards: [...done.discards, [stranger, stranger, stranger]] };
  }
}

test('all 100 cards are conserved through takes, attacks, reshuffles and ejections', async () => {
  const reached = new Set<string>();
  await forAll(
    fc.tuple(fc.integer({ min: 2, max: 10 }), fc.nat(), fc.constantFrom(Player, DeckOnlyPlayer)),
    ([count, seed, Kind]) => {
      const players = [...seat(count, seed, Kind), new Turncoat('turncoat', createChance(seed))];
      for (const player of players) player.inform = () => void reached.add('attack');
      let deckSize = 100;
      const result = new Administrator(players, createChance(seed), { maxTurns: 200 }).playBattle((zones) => {
        const cards = Object.values(zones).flat();
        expect([cards.length, new Set([...cards, ...PACK]).size, new Set(cards).size]).toEqual([
          100, 100, 100,
        ]);
        if (zones.deck!.length > deckSize) reached.add('reshuffle');
        deckSize = zones.deck!.length;
      });
      if (result.players.at(-1)!.out) reached.add('ejection');
    },
    25,
  );
  expect([...reached].toSorted()).toEqual(['attack', 'ejection', 'reshuffle']);
});

test('battles between random bots end, with scores that match the reference', () =>
  forAll(
    fc.tuple(fc.integer({ min: 2, max: 14 }), fc.nat()),
    ([count, seed]) => {
      let last: Record<string, Card[]> = {};
      const { outcome, players } = new Administrator(seat(count, seed), createChance(seed)).playBattle(
        (zones) => (last = zones),
      );
      const expected = players.map((_, at) =>
        referenceScore(last[`hand ${at}`]!.map(String), last[`table ${at}`]!.map(String)),
      );
      expect([outcome, players.map(({ total }) => total)]).toEqual(['most-points', expected]);
    },
    40,
  ));

describe('some tables never end, and the limits say so', () => {
  test('a war of four or more random bots', () => {
    const outcomes = [4, 5, 8].map((count) => new Administrator(seat(count, 1), createChance(1)).playWar());
    for (const result of outcomes)
      expect(result).toMatchObject({ outcome: 'battle-limit', battles: 20, winners: [] });
  });

  test('a battle of bots that only take from the deck', () =>
    forAll(
      fc.tuple(fc.integer({ min: 2, max: 10 }), fc.nat()),
      ([count, seed]) => {
        const result = new Administrator(seat(count, seed, DeckOnlyPlayer), createChance(seed)).playBattle();
        expect(result).toMatchObject({ outcome: 'turn-limit', turns: 1000, winners: [] });
      },
      5,
    ));
});

test.each([
  ['greedy', 'random', 60],
  ['expert', 'greedy', 160],
])('%s beats %s at a confidence of 0.99', async (better, worse, games) => {
  const { pairs } = await compare(squadron, { games, seed: SEED, bots: [better, worse], confidence: 0.99 });
  expect(pairs[0]!.verdict).toBe(`${better} beats ${worse}`);
});
