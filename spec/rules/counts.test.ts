// @module-tag slow
// The judges against the published counts, by enumeration.
import { expect, test } from 'vitest';
import { PACK } from '../../src/rules/cards.js';
import { RULES } from '../../src/rules/index.js';
import { bestHand } from '../../src/rules/poker-hands.js';
import { addCount } from '../../src/support/lists.js';

function eachHandOfFive(visit, held = [], from = 0) {
  if (held.length === 5) return visit(held);
  for (let at = from; at < PACK.length; at++) eachHandOfFive(visit, [...held, PACK[at]], at + 1);
}

test('the 2,598,960 hands of poker', () => {
  const categories = new Map();
  const strengths = new Map();
  eachHandOfFive((held) => {
    const { category, strength } = bestHand(held);
    addCount(categories, category);
    strengths.set(strength, category);
  });
  const fromLowest = new Set([...strengths].sort(([a], [b]) => a - b).map(([, category]) => category));
  expect([...fromLowest].map((category) => categories.get(category))).toEqual([
    1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 40,
  ]);
  expect(strengths.size).toBe(7462);
});

test('the 12,994,800 shows of cribbage', () => {
  const shows = Array(30).fill(0);
  eachHandOfFive((held) =>
    held.forEach((starter, at) => {
      shows[RULES['cribbage.points'].judge({ shows: [{ hand: held.toSpliced(at, 1), starter }] }).answer]++;
    }),
  );
  expect(shows.reduce((a, b) => a + b)).toBe(12_994_800);
  expect([19, 25, 26, 27, 28, 29].map((points) => shows[points])).toEqual([0, 0, 0, 0, 76, 4]);
});
