import { createChance } from 'cardcheck';
import { type Card, createTurn, Player } from 'cardcheck/squadron';
import { illegalResults, legalResults, playerLaws, turns } from 'cardcheck/squadron/testing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { HEINKELS, labels, PACK, STIRLINGS, WILDS } from '../../spec/support/squadron.js';
import { planLaying } from '../../src/games/squadron/plan.js';
import { handAfter } from '../../src/games/squadron/testing/results.js';
import { areAxis, bruteForce } from '../reference/squadron.js';
import { forAll } from '../support/for-all.js';
import { runs } from '../support/settings.js';
import { judge } from '../support/squadron.js';

const sorted = (zones: Record<string, Card[]>) => labels(Object.values(zones).flat()).toSorted();

test('end() reports just what was taken', () =>
  forAll(legalResults(), ({ turn: { deck, stack }, takes: [from] }) => {
    const turn = createTurn('you', deck, stack, []);
    if (from!.kind === 'deck') expect(turn.getCardFromDeck()).toBe(deck[0]);
    else expect([...turn.getCardsFromStack(from!.count), ...turn.inspectStack()]).toEqual([...stack]);
    expect(turn.end()).toEqual(from);
  }));

test('canAttack gives exactly the open enemy bombers', () =>
  forAll(turns(), ({ deck, stack, bombers }) => {
    const turn = createTurn('you', deck, stack, bombers);
    expect(turn.canAttack('Allies')).toEqual(bombers.filter((cards) => areAxis(labels(cards))));
    expect(turn.canAttack('Axis')).toEqual(bombers.filter((cards) => !areAxis(labels(cards))));
  }));

test('every legal result is accepted, and puts its cards where it says', () =>
  forAll(
    legalResults(),
    (play) => {
      const { kind, before, after } = judge(play);
      const { attacks, discards } = play.done;
      const onTable = [
        ...attacks.flatMap(({ fighters, bombers }) => [fighters, bombers]),
        ...discards,
      ].flat();
      expect([kind, sorted(after)]).toEqual([undefined, sorted(before)]);
      expect(labels(after['table 0']!).toSorted()).toEqual(labels(onTable).toSorted());
    },
    300,
  ));

test('every violation is refused under its kind, with the state unchanged', () =>
  forAll(
    illegalResults(),
    (play) => {
      const { kind, before, after } = judge(play);
      expect([kind, after]).toEqual([play.kind, before]);
    },
    300,
  ));

test('the bot is legal, and equals a brute-force optimum, on hands of up to 12 cards', () =>
  forAll(
    fc.tuple(turns({ maxHand: 11 }), fc.nat()),
    ([setup, seed]) => {
      const [player, stack] = [
        new Player('you', createChance(seed)),
        setup.stack.slice(0, 12 - setup.hand.length),
      ];
      const turn = createTurn('you', setup.deck, stack, setup.bombers);
      player.firstHand(setup.hand);
      const [done, from] = [player.takeTurn(turn.playerSide()), turn.end()];
      const { attacks, discards } = done;
      const hand = labels(handAfter(setup, from));
      expect(judge({ turn: setup, takes: [from], done }).kind).toBeUndefined();
      expect([attacks.length, discards.length]).toEqual(bruteForce(hand, setup.bombers.map(labels)));
    },
    500,
  ));

test('the bot looks at each card of a 60-card hand only a few times', () => {
  // Counted, not timed. A search over the ways to place seven wild cards would look thousands of times.
  let looks = 0;
  const watched = (card: Card): Card =>
    Object.create(card, { aircraft: { get: () => (looks++, card.aircraft) } });
  const pairs = PACK.slice(0, 93).filter((_, at) => at % 3 !== 0);
  const hand = [...WILDS, ...pairs.slice(0, 53)].map(watched);
  const { attacks, discards } = planLaying(hand, (alliance) => [alliance === 'Axis' ? STIRLINGS : HEINKELS]);
  expect([hand.length, attacks.length, discards.length]).toEqual([60, 2, 5]);
  expect(looks).toBeLessThan(10 * hand.length);
});

const laws = playerLaws((name, chance) => new Player(name, chance), { numRuns: runs(50) });
for (const [name, law] of Object.entries(laws)) test(name, law);
