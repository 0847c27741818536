import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { check, type Failure } from 'cardcheck';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { annotationsOf } from '../../src/report/github.js';
import { junitOf } from '../../src/report/junit.js';
import { scenesOf } from '../../src/report/pages/scenes.js';
import { cardcheck, countdown, scratch } from '../support/cli.js';
import { losesACard, QUICK } from '../support/high-card.js';
import { ODD_GAME, project } from '../support/rummy.js';

/** Each case's name, and the element inside it. */
const casesIn = (xml: string) =>
  Object.fromEntries(
    [...xml.matchAll(/<testcase [^>]*?\bname="([^"]*)"[^>]*>\s*<([\w-]+)/g)].map(([, name, tag]) => [
      name,
      tag,
    ]),
  );

function onGitHub(summary: string) {
  vi.stubEnv('GITHUB_ACTIONS', 'true').stubEnv('GITHUB_STEP_SUMMARY', summary);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test('every failure of a run that keeps going is in every output', { tags: 'slow' }, () => {
  const { path, check: run } = project();
  const env = {
    FAULT: 'lose throw',
    GITHUB_ACTIONS: 'true',
    GITHUB_STEP_SUMMARY: path('summary.md'),
    GITHUB_WORKSPACE: dirname(path()),
  };
  const { stdout, status } = run(
    'rummy.ts --runs 100 --shrink-effort 0.05 --keep-going --require hidden-information --junit r/junit.xml --html r/page.html',
    env,
  );
  const read = (name: string) => readFileSync(path(name), 'utf8');

  expect(status).toBe(1);
  expect(casesIn(read('r/junit.xml'))).toMatchObject({
    'no-crash': 'failure',
    'card-conservation': 'failure',
    'hidden-information': 'failure',
    'no-dead-end': 'system-out',
    'illegal-moves-refused': 'skipped',
  });
  expect(read('r/junit.xml')).toMatch(/<testsuite name="rummy" tests="\d+" failures="3"/);
  expect(stdout).toMatch(
    /^::error file=cardcheck \w+\/rummy\.ts,line=10,title=rummy%3A no-crash fails::.*not the two/m,
  );
  expect(stdout.match(/^::error /gm)).toHaveLength(3);
  for (const name of ['summary.md', 'r/page.html'])
    for (const title of ['no-crash fails after 1 move', 'card-conservation fails after 2 moves'])
      expect(read(name)).toContain(title);
});

test('JUnit passes nothing when the check stopped at a failure', async () => {
  const cases = casesIn(junitOf([{ result: await check(losesACard, QUICK), source: 'game.ts' }]));
  expect(new Set(Object.values(cases))).toEqual(new Set(['failure', 'skipped']));
});

test('two games of one name have JUnit cases of their own', async () => {
  const result = await check(losesACard, QUICK);
  const classesOf = (...sources: string[]) => {
    const xml = junitOf(sources.map((source) => ({ result, source })));
    return [...new Set(xml.match(/(?<=classname=")[^"]*/g))];
  };
  expect(classesOf('a.ts')).toEqual([result.game]);
  expect(classesOf('a.ts', 'b.ts')).toEqual([`${result.game} (a.ts)`, `${result.game} (b.ts)`]);
});

test('JUnit keeps any text that XML can hold, and marks the characters that it cannot', async () => {
  const result = await check(losesACard, QUICK);
  const message = 'true &amp; <a b="c"> ]]> \t\r\n 🂡 \0\u001b\uffff\ud800.';
  const failures = [{ ...result.failures[0]!, message }];
  const xml = junitOf([
    { result: { ...result, game: 'true', failures, warnings: [message] }, source: 'a.ts' },
  ]);
  const [start, end] = ['true &amp;amp; &lt;a b=&quot;c&quot;&gt; ]]&gt; ', ` 🂡 ${'\uFFFD'.repeat(4)}.`];
  expect(xml).toContain(`<failure message="${start}&#9;&#13;&#10;${end}">`);
  expect(xml).toContain(`<system-err>${start}\t&#13;\n${end}</system-err>`);
  expect(xml).toContain('<testsuite name="true" ');
});

describe('on GitHub Actions', () => {
  test('a pass has a summary and no annotation', async () => {
    const path = scratch({ 'game.mjs': countdown(), 'summary.md': 'earlier\n' });
    onGitHub(path('summary.md'));
    const { stdout } = await cardcheck(['check --runs 5', [path('game.mjs'), '--out', path('out')]]);
    expect(stdout).not.toContain('::');
    expect(readFileSync(path('summary.md'), 'utf8')).toBe(
      `earlier\n### cardcheck passed\n\n\`\`\`text\n${stdout}\`\`\`\n\n`,
    );
  });

  test('names give no commands, and close no fence or element', async () => {
    const path = scratch({ 'odd.mjs': ODD_GAME });
    onGitHub(path('summary.md'));
    const { stdout } = await cardcheck([
      'check',
      [path('odd.mjs'), '--out', path('out'), '--junit', path('junit.xml'), '--html', path('page.html')],
    ]);
    const commands = stdout.split('\n').filter((line) => /^\s*::|##\[/.test(line));
    expect(commands).toEqual([
      expect.stringMatching(/^::error file=[^,]*,line=1,title=[^,:]*100%25%2C[^,:]*::✗/),
    ]);
    expect(readFileSync(path('summary.md'), 'utf8').match(/^`+/gm)).toEqual(['````', '````']);
    expect(readFileSync(path('page.html'), 'utf8')).not.toContain('<img');
    const xml = readFileSync(path('junit.xml'), 'utf8');
    for (const raw of ['<img', '\u001b']) expect(xml).not.toContain(raw);
    expect(xml).toContain('&amp;amp; ]]&gt;');
  });

  test('--json keeps its stream to itself, and a summary that cannot be written fails nothing', async () => {
    const path = scratch({ 'odd.mjs': ODD_GAME });
    onGitHub(path('no/such.md'));
    const { stdout, stderr, status } = await cardcheck([
      'check --json',
      [path('odd.mjs'), '--out', path('out')],
    ]);
    expect([status, stdout.includes('##['), JSON.parse(stdout).game.includes('##[')]).toEqual([
      1,
      false,
      true,
    ]);
    expect(stderr).toMatch(/^::error .*\ncardcheck: the job summary was not written/);
  });
});

test.each([
  ['--junit', 'folder', 'it is a folder'],
  ['--html', 'game.mjs/page.html', 'cannot write'],
  ['--html', 'game.mjs', 'will not write'],
])('%s %s is refused before the run', async (flag, name, cause) => {
  const path = scratch({ 'game.mjs': countdown() });
  mkdirSync(path('folder'));
  expect(await cardcheck(['check golf --time 1000', [flag, path(name)]])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

test('shards play the fresh games of the whole run between them', { tags: 'slow' }, async () => {
  const path = scratch({ 'game.mjs': countdown() });
  const run = async (flags: string[]) =>
    JSON.parse(
      (
        await cardcheck([
          'check --json --seed 1 --runs 99',
          [path('game.mjs'), '--out', path('out'), ...flags],
        ])
      ).stdout,
    );
  const [whole, first, second] = [
    await run([]),
    await run(['--shard', '1/2']),
    await run(['--shard', '2/2']),
  ];
  expect([first.games, second.games, first.moves + second.moves]).toEqual([49, 50, whole.moves]);
});

test('the page marks only the copy of a card that moved, or that matters', () => {
  const failure = {
    deal: { hand: ['7', '7'], pile: ['7'] },
    matter: [{ card: '7', zone: 'hand', index: 1 }],
    laterDeals: [],
    moves: ['play'],
    seats: [0],
    changed: [{ hand: ['7'], pile: ['7', '7'] }],
  } as unknown as Failure;
  expect(scenesOf(failure)[1]!.piles).toEqual([
    { zone: 'hand', size: 1, cards: [['7'], ['7', 'left']] },
    { zone: 'pile', size: 2, cards: [['7'], ['7', 'moved', 'matters']] },
  ]);
});

test(
  'a run that is refused leaves no green report behind, and names the games that were never checked',
  { tags: 'slow' },
  async () => {
    const path = scratch({
      'good.mjs': countdown(),
      'bad.mjs': countdown("name: 'bad', invariants: { some: ({ left }) => left !== 3 },"),
      'odd.mjs': countdown("name: 'odd', moves: () => 5,"),
    });
    const run = async (...games: string[]) => {
      const outputs = ['--html', path('page.html'), '--junit', path('junit.xml'), '--out', path('out')];
      const { status } = await cardcheck(['check --runs 20 --seed 1', games.map(path), outputs]);
      const headings = readFileSync(path('page.html'), 'utf8').match(/(?<=<h1[^>]*>)[^<]*/g);
      return { status, headings, junit: readFileSync(path('junit.xml'), 'utf8') };
    };
    expect(await run('good.mjs')).toMatchObject({ status: 0, headings: ['✓ countdown: no failure'] });
    expect(await run('missing.mjs')).toEqual({
      status: 2,
      headings: [expect.stringMatching(/missing.mjs was never checked: .*cannot find/)],
      junit: expect.stringContaining('errors="1"'),
    });
    expect(await run('good.mjs', 'bad.mjs', 'odd.mjs')).toMatchObject({
      status: 2,
      headings: [
        'Of 3 games, 1 failed, 1 never checked, 1 with no failure',
        '✗ bad: 1 failure',
        '✓ countdown: no failure',
      ],
    });
  },
);

test(
  'a pass of Golf is a few lines, and only counts the games that its players chose not to end',
  { tags: 'slow' },
  async () => {
    const out = scratch();
    const { stdout, stderr } = await cardcheck(['check golf --runs 130 --seed 1 --stats --out', [out()]]);
    expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(15);
    expect(stdout).toMatch(/^✓ golf: .* [1-9] unfinished, seed 1\)\n {2}Held:[^]*termination[^]*no-hang\n$/);
    expect(stderr).toMatch(/card-conservation +[\d,]+\n[^]*reshuffle +\d+/);
    expect(existsSync(out('unfinished'))).toBe(false);
  },
);

test('an annotation has what broke and the replay command within 4,096 characters, and JUnit cases have times', async () => {
  const result = await check(losesACard, { ...QUICK, out: scratch()() });
  const failures = [{ ...result.failures[0]!, message: 'lost '.repeat(2000) }];
  const report = { result: { ...result, failures }, source: 'game.ts', seconds: 6 };
  expect(annotationsOf(report, '.')[0]!.slice(0, 4096)).toMatch(
    /What broke.*lost lost.*npx cardcheck replay game.ts .*Deal/,
  );
  const times = [...junitOf([report]).matchAll(/<testcase .* time="(.*?)"/g)].map(([, time]) => Number(time));
  expect(times.reduce((a, b) => a + b)).toBeCloseTo(6, 1);
});
