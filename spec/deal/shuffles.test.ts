import { createChance } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { ALGORITHM_KINDS, drawsOf } from '../../src/deal/algorithms.js';
import { zonesAt } from '../../src/deal/experiment.js';
import { shufflesAt } from '../../src/deal/shuffles.js';
import { stackDeal } from '../../src/deal/stack.js';
import { engineOf } from '../../src/engine/engine.js';
import { play } from '../../src/engine/play.js';
import { runNow } from '../../src/engine/routine.js';
import { range, swap } from '../../src/support/lists.js';
import { dealt, ownShuffle, PACK, waitingGame } from '../support/draw-game.js';

test.each(range(ALGORITHM_KINDS.length))('loop %i reads back any order that it writes', (at) => {
  const chance = createChance(at);
  for (const size of [2, 3, 13, 52]) {
    const algorithm = ALGORITHM_KINDS[at]!(size, 200);
    const order = chance.shuffle(range(size));
    const run = range(drawsOf(algorithm, [])).map(() => ({ int: chance.int(2 ** 32), of: 2 ** 32 }));
    expect(algorithm.read(algorithm.write(order, run))).toEqual(order);
  }
});

const takeOut = (cards: string[], chance) => cards.splice(chance.int(cards.length), 1)[0]!;

describe.each<[string, (cards: string[], chance) => string[]]>([
  ['chance.shuffle', (cards, chance) => chance.shuffle(cards)],
  ['a shuffle of indexes', (cards, chance) => chance.shuffle(range(52)).map((at: number) => cards[at])],
  ['Fisher-Yates', ownShuffle],
  ['Fisher-Yates after a die', (cards, chance) => (chance.int(6), ownShuffle(cards, chance))],
  ['drawing every card from a bag', (cards, chance) => range(52).map(() => takeOut(cards, chance))],
  [
    'drawing only the hands from a bag',
    (cards, chance) => [...range(10).map(() => takeOut(cards, chance)), ...cards],
  ],
  ['sorting by the toss of a coin', (cards, chance) => cards.sort(() => chance.float() - 0.5)],
  [
    'the same the other way round, before a die',
    (cards, chance) => (cards.sort(() => 0.5 - chance.float()), chance.int(6), cards),
  ],
  [
    'swapping random pairs',
    (cards, chance) => (range(100).forEach(() => swap(cards, chance.int(52), chance.int(52))), cards),
  ],
  [
    'sorting by random keys',
    (cards, chance) =>
      cards
        .map((card) => ({ card, key: chance.float() }))
        .toSorted((a, b) => a.key - b.key)
        .map(({ card }) => card),
  ],
])('%s', (_, shuffle) => {
  const engine = engineOf({
    definition: {
      ...waitingGame,
      setup: (chance) => dealt(shuffle([...PACK], chance)),
      apply: (_state, _move: string, chance) => dealt(shuffle([...PACK], chance)),
    },
  });

  test.each([0, 1])('can be stacked at position %i', (position) => {
    const script = { options: {}, deal: [], luck: createChance(7), next: () => ({ move: 'nod' }) };
    const { trace } = runNow(play(engine, script, 1)).driver;
    const shuffles = runNow(shufflesAt(engine, { trace }, position));
    const placements = ['AS', 'KH', '2C'].map((card, index) => ({ card, zone: 'hand 1', index }));
    const start = { trace, zones: runNow(zonesAt(engine, trace, position))! };
    const stack = (shuffle, order, game) => shuffle.stack(game, order);
    const stacked = runNow(stackDeal(start, shuffles, placements, 1, { stack }));
    const zones = runNow(zonesAt(engine, stacked, position));
    expect(zones!['hand 1']!.slice(0, 3)).toEqual(['AS', 'KH', '2C']);
  });
});

test('two decks that are each sorted by the toss of a coin can both be stacked', () => {
  const setup = ({ float }) => ({
    ...dealt([]),
    hands: [PACK.slice(0, 26), PACK.slice(26)].map((deck) => deck.sort(() => float() - 0.5)),
  });
  const engine = engineOf({ definition: { ...waitingGame, setup } });
  const { trace } = runNow(
    play(engine, { options: {}, deal: [], luck: createChance(3), next: () => undefined }, 0),
  ).driver;
  const shuffles = runNow(shufflesAt(engine, { trace }, 0));
  const sorted = shuffles.toReversed().reduce((stacked, shuffle) => shuffle.stack(stacked, range(26)), trace);
  expect(runNow(zonesAt(engine, sorted, 0))).toMatchObject({
    'hand 0': PACK.slice(0, 26),
    'hand 1': PACK.slice(26),
  });
});

test('dice are not taken for a shuffle', () => {
  const engine = engineOf({
    definition: {
      ...waitingGame,
      setup: (chance) => ({ ...dealt([...PACK]), dice: range(12).map(() => chance.int(6)) }),
    },
  });
  const { trace } = runNow(play(engine, { options: {}, deal: [], next: () => undefined }, 0)).driver;
  expect(runNow(shufflesAt(engine, { trace }, 0))).toEqual([]);
});
