import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { withChance } from '../../../engine/ambient.js';
import { type Chance, createChance } from '../../../support/chance.js';
import { law, type LawOptions, type Laws } from '../../../testing/laws.js';
import { Administrator } from '../administrator.js';
import { Battle } from '../battle.js';
import { applyDone, type Done, readDone } from '../done.js';
import { Hand } from '../hand.js';
import { Deck, Stack } from '../piles.js';
import { planLaying } from '../plan.js';
import { Player, type PlayerLike } from '../player.js';
import { isTargetOf } from '../squadron.js';
import { AdministeredTurn } from '../turn.js';
import type { Violation } from '../violation.js';
import { turns, type TurnSetup } from './generators.js';
import { handAfter } from './results.js';

/** A battle at the start of this turn: seat 0 moves, and seat 1 has the bombers. */
export function battleAt({ hand, deck, stack, bombers }: TurnSetup, chance: Chance): Battle {
  const sides = [
    { hand: new Hand(hand), laid: [], downed: [], isOut: false },
    { hand: new Hand(), laid: bombers, downed: [], isOut: false },
  ];
  return new Battle(chance, new Deck(deck), new Stack(stack), sides, 0);
}

const SHORT_WAR = { maxTurns: 60, maxBattles: 2 };

/**
 * The laws of a Squadron Scramble player, for any implementation. It may draw from `chance` or `Math.random`.
 * The last law is the `random` strategy's: leave it out for a player that holds cards back on purpose.
 */
export function playerLaws(
  makePlayer: (name: string, chance: Chance) => PlayerLike,
  options: LawOptions = {},
): Laws {
  const playTurn = (setup: TurnSetup, seed: number): { done: Done; turn: AdministeredTurn } => {
    const chance = createChance(seed);
    const refusals: Violation[] = [];
    const turn = new AdministeredTurn('you', setup.deck, setup.stack, setup.bombers, (refusal) =>
      refusals.push(refusal),
    );
    const answer = withChance(chance, () => {
      const player = makePlayer('you', chance);
      player.firstHand([...setup.hand]);
      return player.takeTurn(turn.playerSide());
    });
    if (refusals[0]) throw refusals[0];
    return { done: readDone(answer), turn };
  };
  const seededTurns = fc.tuple(turns(), fc.nat());

  return {
    'a player makes one take and returns a legal result': law(seededTurns, options, ([setup, seed]) => {
      const { done, turn } = playTurn(setup, seed);
      applyDone(battleAt(setup, createChance(seed)), turn.end(), done);
    }),
    'a player keeps track of its hand through a war': law(
      fc.tuple(fc.integer({ min: 1, max: 4 }), fc.nat()),
      options,
      ([rivals, seed]) => {
        const chance = createChance(seed);
        const others = Array.from({ length: rivals }, (_, at) => new Player(`rival ${at}`, chance));
        const result = withChance(chance, () =>
          new Administrator([makePlayer('you', chance), ...others], chance, SHORT_WAR).playWar(),
        );
        const { out } = result.players[0]!;
        assert.ok(!out, `put out after ${result.turns} turns, for ${out?.kind}: ${out?.reason}`);
      },
    ),
    'a player makes the most attacks, then the most discards': law(seededTurns, options, ([setup, seed]) => {
      const { done, turn } = playTurn(setup, seed);
      const best = planLaying(handAfter(setup, turn.end()), (alliance) =>
        setup.bombers.filter((target) => isTargetOf(alliance, target)),
      );
      const [made, possible] = [done, best].map(
        ({ attacks, discards }) => `${attacks.length} attacks and ${discards.length} discards`,
      );
      assert.ok(made === possible, `it made ${made}, where ${possible} were possible`);
    }),
  };
}
