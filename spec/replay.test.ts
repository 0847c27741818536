import { pathToFileURL } from 'node:url';
import { check, replay } from 'cardcheck';
import { expect, test } from 'vitest';
import { scratch } from './support/cli.js';
import { changed, highCard, losesACard, onPairOfFours, QUICK } from './support/high-card.js';

async function saved(game: typeof highCard, options = {}) {
  const { failures } = await check(game, { ...QUICK, out: scratch()(), ...options });
  return failures[0]!.file!;
}

test("a saved game fails until the fault is mended, and gives the engine's state", async () => {
  const file = await saved(losesACard);
  expect(await replay(losesACard, file)).toMatchObject({
    fails: true,
    moves: { length: 2 },
    state: { deck: { length: 5 } },
  });
  const { fails, state, moves } = await replay(highCard, pathToFileURL(file));
  expect([fails, state.deck.length, state.pile]).toEqual([false, 6, moves.map(({ card }) => card)]);
});

test('an engine may be asynchronous, and its last move may throw', async () => {
  const throws = onPairOfFours(() => JSON.parse(''));
  const slow = {
    ...throws,
    apply: async (...given: Parameters<typeof throws.apply>) => throws.apply(...given),
  };
  expect(await replay(slow, await saved(throws))).toMatchObject({
    fails: true,
    state: { pile: { length: 2 } },
  });
});

test('a saved game that still does not repeat is blamed on the engine as it is today', async () => {
  const out = scratch()();
  const lucky = changed({ scores: () => [Math.random(), 0] });
  const [first] = (await check(lucky, { ...QUICK, out })).failures;
  expect(first!.message).toContain('The engine used Math.random');

  let played = 0;
  const [again] = (await check(changed({ scores: () => [played++, 0] }), { ...QUICK, out })).failures;
  expect(again).toMatchObject({
    file: first!.file,
    message: expect.stringContaining('state that games share'),
  });
});

test('a file that proves nothing is refused', async () => {
  const file = await saved(losesACard);
  await expect(replay(changed({ name: 'other' }), file)).rejects.toThrow(
    'is a game of high-card, not of other',
  );
  await expect(replay(changed({ isOver: ({ pile }) => pile.length > 0 }), file)).rejects.toThrow(
    'no longer fits the game',
  );
  await expect(replay(highCard, `${file}x`)).rejects.toThrow('cannot read');
  await expect(replay(highCard, null as never)).rejects.toThrow(
    'replay needs the path of a saved game, not null',
  );
});
