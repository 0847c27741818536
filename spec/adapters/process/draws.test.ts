import { createChance } from 'cardcheck';
import { expect, test } from 'vitest';
import { answer, Guesser } from '../../../src/adapters/process/draws.js';
import { range } from '../../../src/support/lists.js';

const int = (bound: number) => ({ chance: 'int', bound });
const FLOAT = { chance: 'float' };

/** Plays a program's side of some calls, each a list of draws. It asks only for what was not guessed. */
function converse(calls, chance = createChance(1)) {
  const guesser = new Guesser();
  const [results, trips] = [[], calls.map(() => 0)];
  for (const [at, draws] of calls.entries()) {
    let [guesses, used] = [guesser.begin(chance) ?? [], 0];
    for (const draw of draws) {
      const { result, ...guessed } = guesses[used] ?? {};
      if (JSON.stringify(guessed) === JSON.stringify(draw)) {
        results.push(result);
        used++;
        continue;
      }
      trips[at]++;
      guesser.settle(used, chance);
      results.push(answer(draw, chance));
      [guesses, used] = [guesser.after(draw, chance) ?? [], 0];
    }
    guesser.settle(used, chance);
  }
  return { results, trips };
}

const SHUFFLES = {
  'falling bounds': range(51).map((at) => int(52 - at)),
  'rising bounds': range(51).map((at) => int(2 + at)),
  floats: range(51).map(() => FLOAT),
};

test.each(Object.entries(SHUFFLES))('a shuffle by %s soon takes no trip at all', (_, shuffle) => {
  expect(converse([shuffle, shuffle, shuffle]).trips).toEqual([3, 3, 0]);
});

test('a wrong guess never changes what is drawn', () => {
  const odd = [int(6), int(6), FLOAT, FLOAT, { chance: 'shuffle', size: 3 }, int(2), int(9)];
  const calls = [...Object.values(SHUFFLES).flatMap((each) => [each, each, each.slice(0, 9)]), odd, [], odd];
  const chance = createChance(1);
  expect(converse(calls).results).toEqual(calls.flat().map((draw) => answer(draw, chance)));
});

test('luck that cannot be taken back is not guessed', () => {
  const { int: whole, float, shuffle } = createChance(1);
  expect(converse([SHUFFLES.floats], { int: whole, float, shuffle }).trips).toEqual([51]);
});
