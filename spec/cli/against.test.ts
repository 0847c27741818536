import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandLine } from '../../src/report/command-line.js';
import { cardcheck, countdown, scratch } from '../support/cli.js';

const engines = () =>
  scratch({
    'old.mjs': countdown(),
    'same.mjs': countdown('moves: () => [2, 1],'),
    'new.mjs': countdown('moves: ({ left }) => (left === 3 ? [1] : [1, 2]),'),
    'other-deal.mjs': countdown('setup: (chance) => ({ left: 5 + chance.int(9), seat: 0 }),'),
  });

test.each(['1', '2'])(
  'a move that is never offered is found, on %s workers',
  { tags: 'slow' },
  async (workers) => {
    const path = engines();
    const games = [path('new.mjs'), '--against', path('old.mjs')];
    const files = ['--out', path('saved'), '--junit', path('junit.xml'), '--html', path('page.html')];
    const { status, stdout } = await cardcheck([`check --seed 1 --workers ${workers}`, games, files]);
    expect([status, stdout]).toEqual([
      1,
      expect.stringContaining('agrees-with-reference fails after 1 move '),
    ]);

    const file = path(`saved/${readdirSync(path('saved'))[0]}`);
    const words = ['replay', path('new.mjs'), file, '--against', path('old.mjs')];
    expect(stdout).toContain(commandLine(words));
    for (const output of ['junit.xml', 'page.html'])
      expect(readFileSync(path(output), 'utf8')).toMatch(/\.json\S* --against \S.*old\.mjs/);
    expect(await cardcheck([words])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('still fails'),
    });
    expect(await cardcheck([words.with(1, path('same.mjs'))])).toMatchObject({ status: 0 });
    expect(await cardcheck([words.slice(0, 3)])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('name a reference with --against'),
    });
  },
);

test('an engine that lists its moves in another order agrees', async () => {
  const path = engines();
  const games = [path('same.mjs'), '--against', path('old.mjs')];
  const { status, stdout } = await cardcheck(['check --seed 1 --runs 20 --json --out', [path()], games]);
  expect([status, JSON.parse(stdout).held]).toEqual([0, expect.arrayContaining(['agrees-with-reference'])]);
});

test.each([
  [['new.mjs'], 'other-deal.mjs', /deal differently/],
  [['new.mjs'], 'gone.mjs', /cannot find the module .*gone\.mjs/],
  [['new.mjs', 'same.mjs'], 'old.mjs', /needs one game/],
  [[], 'old.mjs', /needs one game/],
])('%j against %s is refused in one line', async (games, reference, cause) => {
  const path = engines();
  const { status, stderr } = await cardcheck(['check', games.map(path), ['--against', path(reference)]]);
  expect([status, stderr.trimEnd().split('\n')]).toEqual([2, [expect.stringMatching(cause)]]);
});
