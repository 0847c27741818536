import { spawnSync } from 'node:child_process';
import { existsSync, linkSync, mkdirSync, openSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeFolder } from '../../src/support/files.js';
import { cardcheck, countdown, scratch } from '../support/cli.js';

const GAME = countdown('bots: { one: () => () => 1 }, options: { size: [1, 2] },');
const CHECK = 'check @game.mjs --runs 5 --seed 1 --out @saved';
const SIMULATE = 'simulate @game.mjs --games 5 --seed 1 --workers 1';
const COMPARE = 'compare @game.mjs --games 4 --seed 1 --workers 1 --bots one,random';
const WRITERS = [
  `${CHECK} --junit`,
  `${CHECK} --html`,
  `${SIMULATE} --csv`,
  `${SIMULATE} --sweep size=1,2 --csv`,
  `${SIMULATE} --html`,
  `${SIMULATE} --shard 2/2 --csv`,
  `${SIMULATE} --shard 1/2 --out`,
  `${COMPARE} --csv`,
  `${COMPARE} --html`,
  'merge spec/fixtures/formats/shard-v2-1.json spec/fixtures/formats/shard-v2-2.json --html',
];

/** In a command, `@name` is a file of the project. */
function project(files: Record<string, string> = {}) {
  const path = scratch({ 'game.mjs': GAME, ...files });
  const run = (line: string) =>
    cardcheck([line.split(' ').map((word) => (word[0] === '@' ? path(word.slice(1)) : word))]);
  return { path, run, read: (name: string) => readFileSync(path(name), 'utf8') };
}

describe.each(WRITERS)('%s', (command) => {
  test("leaves a user's file, whatever it is", async () => {
    const files = {
      'game.mjs': GAME,
      'package.json': '{ "name": "mine" }',
      'index.html': '<!doctype html><title>My game</title>',
      'prices.csv': 'game,price\ngolf,3\n',
      'pom.xml': '<?xml version="1.0"?><project/>',
    };
    const { run, read } = project(files);
    for (const [name, text] of Object.entries(files)) {
      expect(await run(`${command} @${name}`)).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining(name),
      });
      expect(read(name)).toBe(text);
    }
  });

  test('replaces an empty file, and then its own', { tags: 'slow' }, async () => {
    const { run, read } = project({ result: '' });
    expect([(await run(`${command} @result`)).status, read('result').length > 0]).toEqual([0, true]);
    const { length } = read('result');
    expect([(await run(`${command} @result`)).status, read('result').length]).toEqual([0, length]);
  });

  test('finds a folder that cannot be written before the work', async () => {
    expect(await project().run(`${command} @game.mjs/deep/result`)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('cannot write'),
    });
  });
});

test.each([
  [`${CHECK} --junit @result --html @result`, 'names it too'],
  [`${CHECK} --junit @result --html @link`, 'names it too'],
  [`${CHECK} --junit @result --html @hard`, 'names it too'],
  [`${SIMULATE} --csv @new --html @./new`, 'names it too'],
  [`${CHECK} --from @result --junit @link`, 'uses it for something else'],
  [`${CHECK} --junit @saved`, 'uses it for something else'],
  ['merge @result --html @result', 'uses it for something else'],
  ['check @game.mjs --out @game.mjs/saved', 'cannot write'],
  ['record @game.mjs --playthroughs @game.mjs/recorded', 'cannot write'],
])('%s is refused', async (command, cause) => {
  const { run, read, path } = project({ result: '' });
  symlinkSync(path('result'), path('link'));
  linkSync(path('result'), path('hard'));
  expect(await run(command)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(read('result')).toBe('');
});

test('a command line that is refused touches nothing, not even an older result', async () => {
  const { run, read, path } = project({ notes: 'mine' });
  await run(`${CHECK} --junit @result`);
  const older = read('result');
  for (const rest of ['--runs many', '--rnus 5', '--html @notes'])
    expect([(await run(`${CHECK} --junit @result ${rest}`)).status, read('result')]).toEqual([2, older]);
  await run(`${CHECK} --junit @reports/new.xml --rnus 5`);
  expect(existsSync(path('reports'))).toBe(false);
});

test.each([`${SIMULATE} --html`, `${SIMULATE} --csv`, `${SIMULATE} --shard 1/2 --out`, `${COMPARE} --html`])(
  'a run of %s that fails leaves no older result',
  { tags: 'slow' },
  async (command) => {
    const { run, read } = project({ 'broken.mjs': 'export default {' });
    await run(`${command} @result`);
    expect((await run(`${command.replace('game.mjs', 'broken.mjs')} @result`)).status).toBe(2);
    expect(read('result')).toBe('');
  },
);

test.each([
  [`${SIMULATE} --csv`, /^game,finished,/gm],
  [`${CHECK} --junit`, /<testsuites/g],
])('%s /dev/stdout prints the file once', async (command, mark) => {
  const { run } = project();
  expect((await run(`${command} /dev/stdout`)).stdout.match(mark)).toHaveLength(1);
  expect((await run(`${command} /dev/null`)).status).toBe(0);
});

test('/dev/stdout adds to a log that it is redirected to', { tags: 'slow' }, () => {
  const { path, read } = project();
  writeFileSync(path('log'), 'earlier\n');
  const args = [resolve('dist/cli/bin.js'), 'simulate', 'game.mjs', '--games', '2', '--csv', '/dev/stdout'];
  spawnSync(process.execPath, args, { cwd: path(), stdio: ['ignore', openSync(path('log'), 'a'), 'ignore'] });
  expect(read('log')).toMatch(/^earlier\ngame,finished,/);
});

test('several runs may make the same folders at once', async () => {
  const folder = scratch()('a/b/c');
  await Promise.all([makeFolder(folder), makeFolder(folder)]);
  expect(existsSync(folder)).toBe(true);
});

test('a file in the way is named', async () => {
  await expect(makeFolder(scratch({ a: '' })('a/b'))).rejects.toThrow(/EEXIST.*a'$/);
});

test('a folder that exists but takes no child is refused, and not tried for ever', () => {
  const cwd = scratch()('removed');
  mkdirSync(cwd);
  const script = `
    const { writeText, writing } = await import(process.argv[1]);
    (await import('node:fs')).rmdirSync(process.cwd());
    await writing('it', writeText('./a/b/junit.xml', '')).catch(({ message }) => console.log(message));`;
  const built = new URL('../../dist/support/files.js', import.meta.url).href;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script, built], {
    cwd,
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect(stdout).toMatch(/^cannot write .*ENOENT/);
});
