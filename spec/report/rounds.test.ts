import { check, defineGame } from 'cardcheck';
import { expect, test } from 'vitest';
import { checkText } from '../../src/report/check.js';
import { annotationsOf } from '../../src/report/github.js';
import { threeRounds } from '../support/three-rounds.js';

const QUICK = { seed: 1, shrinkEffort: 0.03 };

test("a failure in a later round shows that round's deal, and folds the moves before it", async () => {
  const result = await check(threeRounds, QUICK);
  expect(checkText(result)).toMatchInlineSnapshot(`
    "✗ three-rounds: 'no late ace' fails after 5 moves (shortest found; the first had 5 moves)

      Deal of round 3, in move 4 (the cards in [brackets] matter)
        hand   2C [AS]
        stock  3C 4C 5C 6C 7C 8C
      Moves
        … 4 moves led to this deal …
        5. AS
      The last move changed
        hand  lost AS; now 2C
        pile  gained AS; now AS
      What broke
        'no late ace' returned false

      Stopped after 6 games (35 moves, 0 unfinished, seed 1)
      Skipped
        hidden-information     add seat, view, hidden to the game
        illegal-moves-refused  set illegalMoves to 'unlisted', or to a function that lists some"
  `);
  expect(result.failures[0]).toMatchObject({ moves: { length: 5 }, laterDeals: [{ move: 2 }, { move: 4 }] });
  expect(annotationsOf({ result, source: 'game.ts' }, '.')[0]).toContain('Deal of round 3, in move 4');
});

test('a move that fails as it ends a round is shown with the round that it was made in', async () => {
  const game = defineGame({ ...threeRounds, invariants: { 'two rounds': ({ round }) => round < 3 } });
  expect(checkText(await check(game, QUICK))).toMatch(
    /\n\n {2}Deal of round 2, in move 2 [^]*Deal in move 4 [^]*… 2 moves led to this deal …\n +3\. /,
  );
});

test('nothing is folded without `round`, or where a round begins with no deal', async () => {
  for (const round of [undefined, ({ pile }: { pile: string[] }) => pile.length]) {
    const text = checkText(await check({ ...threeRounds, round }, QUICK));
    expect(text).toMatch(/\n\n {2}Deal \([^]*Moves\n +1\. /);
  }
});
