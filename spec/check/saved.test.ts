import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { assertGame, check } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { changed, type Changes, highCard, losesACard, QUICK } from '../support/high-card.js';

async function saved(game = losesACard) {
  const out = scratch()();
  const [failure] = (await check(game, { ...QUICK, out })).failures;
  return { out, failure: failure!, file: failure!.file! };
}

test('a failure is saved as readable JSON, and nothing else is left in the folder', async () => {
  const { out, file } = await saved();
  expect(readdirSync(out)).toEqual([expect.stringMatching(/^high-card-card-conservation-\w{8}\.json$/)]);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({
    format: 'cardcheck-counterexample',
    version: 2,
    deal: [{ shuffle: { length: 12 }, pile: { length: 12 } }],
    zones: { deck: { length: 6 } },
    moves: { length: 2 },
  });
});

test('it is replayed first, whatever the seed, and is kept once it passes', async () => {
  const { out, failure } = await saved();
  expect(await check(losesACard, { seed: 2, out })).toMatchObject({
    games: 0,
    failures: [{ ...failure, shrunkFrom: null, shrinking: null }],
  });
  expect(await check(highCard, { ...QUICK, out })).toMatchObject({ ok: true, replayed: 1, warnings: [] });
  expect(readdirSync(out)).toHaveLength(1);
});

test.each<[string, Changes]>([
  [
    'move 1, play card=4\\w, is not legal',
    { moves: (state) => highCard.moves(state).map((move) => ({ ...move, kind: 'lay' })) },
  ],
  ['the game ends before move 2', { isOver: ({ pile }) => pile.length > 0 }],
])('one that no longer fits is reported by name: %s', async (misfit, changes) => {
  const { out, file } = await saved();
  const { ok, replayed, warnings } = await check(changed(changes), { ...QUICK, out });
  expect([ok, replayed, warnings]).toEqual([
    true,
    0,
    [expect.stringMatching(`${basename(file)} no longer fits the game: ${misfit}`)],
  ]);
});

test('an option that the game has lost is a misfit, and one that it has gained is not', async () => {
  const { out } = await saved({ ...losesACard, options: { jokers: [0] } });
  expect((await check(highCard, { ...QUICK, out })).warnings[0]).toContain("the game has no option 'jokers'");
  const gained = { ...losesACard, options: { jokers: [0], packs: [1] } };
  expect((await check(gained, { ...QUICK, out })).failures).toMatchObject([
    { options: { jokers: 0, packs: 1 }, shrunkFrom: null, shrinking: null },
  ]);
});

test('a passing assertGame still tells of a misfit', async () => {
  const { out } = await saved();
  const warning = new Promise((told) => process.once('warning', told));
  await assertGame(changed({ isOver: ({ pile }) => pile.length > 0 }), { ...QUICK, out });
  expect(await warning).toMatchObject({
    name: 'CardcheckWarning',
    message: expect.stringContaining('no longer fits'),
  });
});

test("another game's file and a stray one are only named", async () => {
  const { out } = await saved({ ...losesACard, name: 'other' });
  writeFileSync(`${out}/notes.json`, '{}');
  expect(await check(highCard, { ...QUICK, out })).toMatchObject({
    ok: true,
    replayed: 0,
    warnings: [
      expect.stringMatching(/^not replayed: .*notes.json/),
      expect.stringContaining('it is a game of other, not of high-card'),
    ],
  });
});

test.each(['../../etc/up', '/', 'C:\\up', '..', 'x'.repeat(500)])(
  'a game named %.20s stays in its folder',
  async (name) => {
    const { out, file } = await saved({ ...losesACard, name });
    expect(dirname(file)).toBe(resolve(out));
  },
);

test('a folder that cannot be written costs the file, and not the counterexample', async () => {
  const out = scratch({ taken: '' })('taken');
  const { failures, warnings } = await check(losesACard, { ...QUICK, out });
  expect([failures, warnings.at(-1)]).toMatchObject([
    [{ file: null, moves: { length: 2 } }],
    expect.stringContaining('could not be saved'),
  ]);
});

describe('a file as people save it', () => {
  const reversed = (_: string, value: unknown) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).toReversed())
      : value;

  test.each<[string, (text: string) => string]>([
    ['a byte-order mark', (text) => `\uFEFF${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['tabs and reordered keys', (text) => JSON.stringify(JSON.parse(text), reversed, '\t')],
  ])('reads the same with %s', async (_, resave) => {
    const { out, file, failure } = await saved();
    writeFileSync(file, resave(readFileSync(file, 'utf8')));
    expect((await check(losesACard, { out })).failures).toEqual([
      { ...failure, shrunkFrom: null, shrinking: null },
    ]);
  });

  test.each<[string, (text: string) => string]>([
    ['is damaged: it is not JSON', (text) => text.slice(0, 100)],
    [
      'has version 3, newer than the 2 that this cardcheck reads; upgrade',
      (text) => text.replace('"version": 2', '"version": 3'),
    ],
    ["is damaged: its version is '2'", (text) => text.replace('"version": 2', '"version": "2"')],
    ['is damaged at deal.0', (text) => text.replace('"shuffle":[', '"shuffle":[0,')],
    ['is over the limit of 64 MiB', (text) => text.padEnd(2 ** 26 + 1)],
  ])('is refused if it %s', async (message, damage) => {
    const { out, file } = await saved();
    writeFileSync(file, damage(readFileSync(file, 'utf8')));
    await expect(check(losesACard, { out })).rejects.toThrow(message);
  });
});
