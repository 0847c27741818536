import { check, defineGame } from 'cardcheck';
import { expect, test } from 'vitest';

const PACK = Array.from({ length: 40 }, (_, at) => `c${at}`);
const SEEDS = Array.from({ length: 25 }, (_, at) => at + 1);

/** Each hand is half of the pack, so half of all exchanges leave a card in the hand that it was in. */
async function cardsThatMatter(isBroken: (hand: string[]) => boolean, seed: number) {
  const game = defineGame({
    name: 'halves',
    setup: (chance) => chance.shuffle(PACK),
    moves: () => [],
    apply: (deck) => deck,
    isOver: () => true,
    zones: (deck) => ({ 'hand 0': deck.slice(0, 20), 'hand 1': deck.slice(20) }),
    invariants: { sound: (deck) => !isBroken(deck.slice(0, 20)) },
  });
  const { failures } = await check(game, { seed, shrinkEffort: 0.01 });
  return failures[0]!.matter!.map(({ card }) => card).sort();
}

test('both cards of a pair matter, though each may lie anywhere in a long hand', async () => {
  const hasBoth = (hand: string[]) => hand.includes('c38') && hand.includes('c39');
  for (const seed of SEEDS) expect(await cardsThatMatter(hasBoth, seed)).toEqual(['c38', 'c39']);
});

test('of two sets in a hand, of which either would do, one matters', async () => {
  const hasEither = (hand: string[]) =>
    ['c0 c1 c2', 'c3 c4 c5'].some((set) => set.split(' ').every((card) => hand.includes(card)));
  for (const seed of SEEDS)
    expect((await cardsThatMatter(hasEither, seed)).join(' ')).toMatch(/^(c0 c1 c2|c3 c4 c5)$/);
});
