import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cardcheck, countdown, scratch } from '../support/cli.js';

const OVERSHOOTS = "invariants: { 'never below zero': ({ left }) => left >= 0 },";

/** A faulty module that has been checked, and the file that was saved. */
async function checked(members = OVERSHOOTS, ...flags: string[]) {
  const path = scratch({
    'game.mjs': countdown(members),
    'mended.mjs': countdown(OVERSHOOTS.replace('left >= 0', 'true')),
  });
  const run = await cardcheck([
    'check --seed 1 --shrink-effort 0.05',
    [path('game.mjs'), '--out', path('out')],
    ...flags,
  ]);
  return { ...run, path, file: path(`out/${readdirSync(path('out'))[0]}`) };
}

describe('check', () => {
  test('with no game named, checks the built-in ones', { tags: 'slow' }, async () => {
    const { status, stdout, stderr } = await cardcheck([
      'check --runs 20 --seed 1 --move-limit 50 --out',
      [scratch()()],
    ]);
    expect([status, stderr, stdout.match(/^✓ \w+: no failure in 20 games/gm)]).toEqual([
      0,
      '',
      ['✓ golf: no failure in 20 games', '✓ squadron: no failure in 20 games'],
    ]);
  });

  test('--json prints a line a game', { tags: 'slow' }, async () => {
    const { stdout } = await cardcheck([
      'check --json --runs 2e0 --seed 1 --skip no-hang,Determinism --out',
      [scratch()(), ' GOLF ', 'golf'],
    ]);
    const line = {
      game: 'golf',
      ok: true,
      seed: 1,
      games: 2,
      unfinished: 0,
      skipped: { length: 2 },
      failures: [],
    };
    expect(
      stdout
        .trimEnd()
        .split('\n')
        .map((text) => JSON.parse(text)),
    ).toMatchObject([line, line]);
  });

  test('a failure exits with 1, and gives a command that a shell reads back', async () => {
    const { status, stdout, path, file } = await checked();
    expect(status).toBe(1);
    expect(stdout).toMatch(/^✗ countdown: 'never below zero' fails after 3 moves \(shortest found/);
    expect(stdout).toContain(`npx cardcheck replay "${path('game.mjs')}" "${file}"`);
  });

  test('a required property that is skipped exits with 1', async () => {
    const path = scratch({ 'game.mjs': countdown() });
    const { status, stdout } = await cardcheck([
      'check --runs 1 --require card-conservation',
      [path('game.mjs'), '--out', path()],
    ]);
    expect([status, stdout]).toEqual([1, expect.stringContaining('add zones to the game (required)')]);
  });

  test('workers print the same bytes', { tags: 'slow' }, async () => {
    const out = scratch()();
    const printed = (workers: number) =>
      cardcheck([`check golf --runs 20 --seed 1 --move-limit 100 --workers ${workers} --out`, [out]]);
    expect(await printed(2)).toEqual(await printed(1));
  });

  test('a terminal gets progress and the time on stderr', async () => {
    const path = scratch({ 'game.mjs': countdown() });
    const { stdout, stderr } = await cardcheck(['check --time 0.01', [path('game.mjs'), '--out', path()]], {
      isTTY: true,
    });
    expect([stdout, stderr]).toEqual([
      expect.stringMatching(/^(✓ )?countdown: /),
      expect.stringMatching(/starting, 0 games[^]*Took [\d.]+ s/),
    ]);
  });
});

describe('replay', () => {
  test('walks the moves, and exits with 1 until the game is mended', { tags: 'slow' }, async () => {
    const { path, file } = await checked(
      `${OVERSHOOTS} zones: ({ left }) => left > 3 ? { high: ['A'] } : { low: ['A'] },`,
    );
    expect(await cardcheck(['replay', [path('game.mjs'), file]])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /^countdown\nDeal\n {2}high {2}A\nMoves\n {2}1\. seat 0: 2\n {4}high {2}lost A; now empty\n[^]*3\. seat 0: 2\n✗ never below zero still fails/,
      ),
    });
    expect(await cardcheck(['replay', [path('mended.mjs'), file]])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('✓ never below zero now holds'),
    });

    writeFileSync(path('crashing.mjs'), countdown(`${OVERSHOOTS} apply() { throw new Error('stop'); },`));
    expect((await cardcheck(['replay', [path('crashing.mjs'), file]])).stdout).toContain(
      '✗ no-crash fails first, so it is not known whether never below zero holds',
    );

    writeFileSync(file, readFileSync(file, 'utf8').replace('"move":2', '"move":3'));
    expect(await cardcheck(['replay', [path('game.mjs'), file]])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no longer fits the game: move 1, 3, is not legal'),
    });
    expect(await cardcheck(['replay golf', [file]])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is a game of countdown, not of golf'),
    });
  });

  test('a saved hang still hangs, and ends all the same', { tags: 'slow' }, async () => {
    const { path, file } = await checked('setup() { for (;;); },', '--hang-seconds 0.1');
    expect(await cardcheck(['replay --hang-seconds 0.1', [path('game.mjs'), file]])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('no-hang still fails'),
    });
  });
});

test('--stats counts the same calls under a debugger', async () => {
  const deals = async (isDebugged: boolean) => {
    const { stdout, stderr } = await cardcheck('check golf --runs 3 --seed 1 --workers 1 --stats', {
      isDebugged,
    });
    return /^ +exploring +([\d,]+) +([\d,]+)/m.exec(stdout + stderr)!.slice(1);
  };
  expect(await deals(true)).toEqual(await deals(false));
});
