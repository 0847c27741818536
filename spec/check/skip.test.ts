import { check, hermetic, replay, scenario } from 'cardcheck';
import { expect, test } from 'vitest';
import { cardcheck, countdown, scratch } from '../support/cli.js';
import { highCard } from '../support/high-card.js';

const broken = { ...highCard, invariants: { 'known fault': () => false } };
const game = { ...broken, skip: ['known fault'] };
const quick = { seed: 1, runs: 20, shrinkEffort: 0 };

test("a definition's skip holds in a check, under an adapter, and in a scenario", async () => {
  for (const each of [game, hermetic(game)])
    expect(await check(each, quick)).toMatchObject({
      ok: true,
      checkedRules: false,
      skipped: expect.arrayContaining([expect.objectContaining({ property: 'known fault' })]),
    });
  await expect(scenario(broken)).rejects.toThrow('known fault');
  expect((await scenario(game)).offered).not.toEqual([]);
});

test('require overrides it, and so does asking to replay a failure of that property', async () => {
  const { failures } = await check(game, { ...quick, require: ['Known Fault'], out: scratch()() });
  expect(failures).toMatchObject([{ property: 'known fault' }]);
  expect((await replay(game, failures[0]!.file!)).fails).toBe(true);
});

test('an unknown name or a bare one is refused, and a function of that name is a helper', async () => {
  await expect(check({ ...highCard, skip: ['fair-dael'] })).rejects.toThrow("unknown property 'fair-dael'");
  await expect(check({ ...highCard, skip: 'fair-deal' })).rejects.toThrow("'skip' must be an array of names");
  expect((await check({ ...highCard, skip: () => {} }, quick)).ok).toBe(true);
});

test('with no-hang in it, a game that hangs is left out, and the check ends', { tags: 'slow' }, async () => {
  const stuck = `skip: ['no-hang'], setup: (chance) => ({ left: chance.int(15) === 0 ? 99 : 5, seat: 0 }),
    moves({ left }) { while (left === 99); return [1, 2]; }`;
  const path = scratch({ 'game.mjs': countdown(stuck) });
  const { status, stdout } = await cardcheck([
    'check',
    [path('game.mjs')],
    '--seed 1 --runs 20 --hang-seconds 0.1 --json',
  ]);
  expect([status, JSON.parse(stdout).skipped]).toEqual([
    0,
    expect.arrayContaining([expect.objectContaining({ property: 'no-hang' })]),
  ]);
});
