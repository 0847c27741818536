import { check } from 'cardcheck';
import { afterEach, expect, test, vi } from 'vitest';
import { Marker } from '../../src/explore/marks.js';
import { Search } from '../../src/shrink/minimise.js';
import { cardcheck, countdown, scratch } from '../support/cli.js';
import { highCard, losesACard, QUICK } from '../support/high-card.js';

const slip = () => {
  throw new TypeError('a slip');
};
afterEach(() => void vi.restoreAllMocks());

test('a fault of our own in the middle of a game is not put down to the engine', async () => {
  vi.spyOn(Marker.prototype, 'visit').mockImplementation(slip);
  await expect(check(highCard, QUICK)).rejects.toMatchObject({
    message: 'a fault in cardcheck itself, and not in high-card, stopped the check with seed 1: a slip',
    result: { ok: false, failures: [], held: [] },
  });
});

test('a failure that was found before it is kept', async () => {
  vi.spyOn(Search.prototype, 'minimise').mockImplementation(slip);
  await expect(check(losesACard, QUICK)).rejects.toMatchObject({
    result: { failures: [{ property: 'card-conservation', shrinking: { finished: false } }] },
  });
});

test('the command shows that failure, says whose the fault is, and does not exit with 1', async () => {
  vi.spyOn(Search.prototype, 'minimise').mockImplementation(slip);
  const path = scratch({ 'game.mjs': countdown(`invariants: { positive: ({ left }) => left > 0 },`) });
  expect(
    await cardcheck(['check', [path('game.mjs')], '--seed 7 --out', [path('out')]], { isDebugged: true }),
  ).toEqual({
    status: 70,
    stdout: expect.stringMatching(
      /positive fails .*not shrunk, because of a fault in cardcheck[^]*Replay it/,
    ),
    stderr: expect.stringMatching(
      /^cardcheck: a fault in cardcheck itself, .* seed 7: a slip\n[^]*TypeError/,
    ),
  });
});

test("what the user's own callback throws is not taken for ours", async () => {
  await expect(check(highCard, { ...QUICK, onProgress: slip })).rejects.toThrow(/^a slip$/);
});
