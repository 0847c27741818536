// @module-tag slow
// What only a real process shows. These run the built command.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { countdown, scratch } from '../support/cli.js';

const BIN = 'dist/cli/bin.js';

/** Sends Ctrl-C once the game has said on stderr that it is under way. */
async function interrupted(members: string, ...args: string[]) {
  const path = scratch({
    'game.mts': `let calls = 0; const call = () => { if (++calls === 5000) console.error('go'); return true; };\n${countdown(members)}`,
  });
  const child = spawn(process.execPath, [
    BIN,
    ...args.map((arg) => arg.replace('FOLDER', path())),
    path('game.mts'),
  ]);
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  return { status, stdout, files: readdirSync(path()) };
}

test('loading the library leaves Ctrl-C to its user', () => {
  const script = "await import('cardcheck'); console.log(String(process.listenerCount('SIGINT')))";
  expect(
    spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' }).stdout,
  ).toBe('0\n');
});

test('piping into head prints no stack', () => {
  const { stdout, stderr } = spawnSync(
    'sh',
    ['-c', `"$0" ${BIN} play squadron --seed 1 --option mode=war | head -1`, process.execPath],
    { encoding: 'utf8' },
  );
  expect([stdout, stderr]).toEqual([expect.stringMatching(/^Turn 1: [^\n]*\n$/), '']);
});

test.each(['1', '2'])("an engine's logging stays out of the JSON, on %s workers", (workers) => {
  const game = scratch({ 'game.mjs': countdown("moves: () => (console.log('thinking'), [9]),") })('game.mjs');
  const args = [BIN, 'simulate', game, '--games', '2', '--json', '--workers', workers];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect([JSON.parse(stdout).games, stderr]).toEqual([2, expect.stringContaining('thinking')]);
});

test('Ctrl-C on a simulation reports the games done', async () => {
  const { status, stdout } = await interrupted(
    'moves: () => call() && [1],',
    'simulate',
    '--games',
    '1e9',
    '--workers',
    '2',
  );
  expect([status, stdout]).toEqual([
    130,
    expect.stringMatching(/^countdown: [\d,]+ games?, seed \d+, interrupted/),
  ]);
});

test('Ctrl-C while shrinking prints and saves the failure', async () => {
  const faulty = 'invariants: { positive: ({ left }) => call() && left >= 0 },';
  const { status, stdout, files } = await interrupted(
    faulty,
    'check',
    '--shrink-effort',
    '1000',
    '--out',
    'FOLDER',
  );
  expect([status, stdout, files.length]).toEqual([
    1,
    expect.stringMatching(/positive fails after[^]*interrupted/),
    2,
  ]);
});
