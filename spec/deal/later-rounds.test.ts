import { check, routeMathRandom, scenario, simulate } from 'cardcheck';
import { expect, test } from 'vitest';
import { LABELS } from '../support/rules.js';

/** Round n deals n + 1 cards each, beginning with the seat that won the last. */
function contracts({ shuffle = (chance, cards) => chance.shuffle(cards), waitsToDeal = false } = {}) {
  const deal = (state, chance) => {
    const stock = shuffle(chance, [...LABELS]);
    const hands = [stock.splice(0, state.round + 1), stock.splice(0, state.round + 1)];
    return { ...state, hands: state.first ? hands.reverse() : hands, stock, pile: [], isDealt: true };
  };
  return {
    name: 'contracts',
    setup: (chance) => deal({ round: 1, first: 0 }, chance),
    moves: ({ hands, pile, isDealt }) => (isDealt ? hands[pile.length % 2] : ['deal']),
    apply(state, card, chance) {
      if (card === 'deal') return deal(state, chance);
      const hand = state.hands[state.pile.length % 2];
      state.pile.push(...hand.splice(hand.indexOf(card), 1));
      if (state.hands[1].length > 0) return state;
      const next = {
        ...state,
        round: state.round + 1,
        first: Number(card > state.pile.at(-2)),
        isDealt: false,
      };
      return waitsToDeal || next.round > 3 ? next : deal(next, chance);
    },
    isOver: ({ round }) => round > 3,
    seat: ({ pile }) => pile.length % 2,
    round: ({ round }) => round,
    zones: ({ hands, stock, pile }) => ({ 'hand 0': hands[0], 'hand 1': hands[1], stock, pile }),
    scores: ({ pile }) => [Number(pile[0] === 'AS'), 0],
  };
}

function ownShuffle(_, cards) {
  for (let at = cards.length - 1; at > 0; at--) {
    const other = Math.floor(Math.random() * (at + 1));
    [cards[at], cards[other]] = [cards[other], cards[at]];
  }
  return cards;
}

const from = {
  round: 3,
  deal: { 'hand 0': ['AS', 'KS', 'QS', 'JS'], 'hand 1': ['2C'] },
  moves: ['AS', '2C'],
};

test.each([
  ['as the round begins', contracts()],
  ['in a move of its own', contracts({ waitsToDeal: true })],
  ['by a shuffle of its own', routeMathRandom(contracts({ shuffle: ownShuffle }))],
])('a later round is stacked in a game that deals %s', async (_, game) => {
  for (const seed of [1, 2, 3, 4]) {
    const { state, offered } = await scenario(game, { ...from, seed });
    expect([state.round, state.pile, offered]).toEqual([3, ['AS', '2C'], ['KS', 'QS', 'JS']]);
  }
});

test('a round needs no deal, and may be the first', async () => {
  expect((await scenario(contracts(), { round: 2 })).offered).toHaveLength(3);
  expect((await scenario(contracts(), { round: 1, deal: { 'hand 0': ['AS', '2D'] } })).offered).toEqual([
    'AS',
    '2D',
  ]);
});

test('a check keeps the round, its cards and its moves as it shrinks', async () => {
  // The second round could show this too, and sooner.
  const invariants = {
    'no jack of spades': ({ hands, pile }) =>
      !(pile.includes('JS') && hands[0].includes('KS') && hands[0].includes('QS')),
  };
  const { failures } = await check({ ...contracts(), invariants }, { seed: 1, from, shrinkEffort: 0.1 });
  expect(failures[0]!.moves.slice(10)).toEqual(['AS', '2C', 'JS']);
  expect((await check(contracts(), { seed: 1, from, runs: 150 })).ok).toBe(true);
});

test("a check stacks an engine's own shuffle, though no property has a use for learning it", async () => {
  const game = routeMathRandom(contracts({ shuffle: ownShuffle }));
  for (const each of [from, { deal: { 'hand 0': ['AS'] } }])
    expect(await check(game, { seed: 1, from: each, runs: 20 })).toMatchObject({ ok: true, games: 20 });
});

test('every game of a simulation has it', async () => {
  expect((await simulate(contracts(), { seed: 1, games: 30, from })).seats[0]!.score.mean).toBe(1);
});

test.each([
  [
    contracts(),
    { round: 7 },
    'round 7 was not reached in 30 games of random play; they reached [ 1, 2, 3, 4 ]',
  ],
  [contracts(), { round: '2' }, "round must be a number, not '2'"],
  [contracts(), { round: 4 }, 'round 4 is reached, but has no shuffle to stack or no move to make'],
  [
    contracts(),
    { round: 2, deal: { 'hand 0': ['AS'] }, moves: ['AS', 'AS'] },
    "move 2, 'AS', is not on offer",
  ],
  [contracts(), { round: 2, deal: from.deal }, 'hand 0 has room for 3 of the 4 named'],
  [{ ...contracts(), round: undefined }, { round: 2 }, 'a round needs the member round'],
])('a scenario that cannot be played is refused: %#', async (game, given, message) => {
  await expect(scenario(game, { ...given, seed: 1 })).rejects.toThrow(message);
});
