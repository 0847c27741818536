import { readFileSync, writeFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { maxBy, sum } from '../../src/support/lists.js';
import { cardcheck, countdown, scratch } from '../support/cli.js';

const RUN = 'simulate golf --games 1_000 --seed 1 --bots random,greedy,random';
const ROUND_ROBIN = 'compare golf --games 200 --seed 1 --option players=2 --bots random,greedy,random:bias=1';
const read = (path: string) => readFileSync(path, 'utf8');

test.each([
  ['simulate', `${RUN} --workers 1`],
  ['compare', 'compare golf --games 300 --seed 1 --bots random,greedy,random:bias=1 --workers 1'],
  ['round-robin', ROUND_ROBIN],
  ['sweep', 'simulate golf --games 100 --seed 1 --sweep players=2,3'],
])('the golden report of %s', async (name, line) => {
  await expect((await cardcheck(line)).stdout).toMatchFileSnapshot(`../fixtures/transcripts/${name}.txt`);
});

test('workers give the same bytes, in the report and in the CSV file', { tags: 'slow' }, async () => {
  const path = scratch();
  const output = async (workers: number) => [
    await cardcheck([`${RUN} --json --workers ${workers} --csv`, [path('games.csv')]]),
    read(path('games.csv')),
  ];
  expect(await output(3)).toEqual(await output(1));
});

test('any row of the CSV file can be watched with play', async () => {
  const csv = scratch()('new folder/games.csv');
  await cardcheck(['simulate golf --games 20 --seed 7 --workers 1 --csv', [csv]]);
  const [header, ...rows] = read(csv).trimEnd().split('\n');
  expect([header, rows.length]).toEqual(['game,finished,bot_0,score_0,won_0,bot_1,score_1,won_1,turns', 20]);
  const [index, , , first, , , second] = rows[17]!.split(',');
  expect((await cardcheck(`play golf --seed 7 --game ${index}`)).stdout).toContain(
    `(random): ${first}\nScore of seat 1 (random): ${second}\n`,
  );
});

test("users' names stay text in the page and the CSV file", async () => {
  const members = `name: '<script>1</script>', scores: () => [-4, 1], measures: { '=SUM(A1),"<img src=x>"': () => 0.25 }, bots: { '@<b>': () => (_, moves) => moves[0] },`;
  const path = scratch({ 'game.mjs': countdown(members) });
  await cardcheck([
    'simulate --games 5 --workers 1 --bots @<b>,random',
    [path('game.mjs'), '--csv', path('a.csv'), '--html', path('a.html')],
  ]);
  expect(read(path('a.csv'))).toContain(`,"'=SUM(A1),""<img src=x>"""\n0,1,'@<b>,-4,0,random,1,0,0.25\n`);
  const { document } = parseHTML(read(path('a.html')));
  expect(document.querySelectorAll('script, img, b, link, [src], [href]')).toHaveLength(0);
  expect([document.querySelector('h1')!.textContent, document.querySelectorAll('figure').length]).toEqual([
    expect.stringContaining('<script>1</script>'),
    2,
  ]);
});

describe("a user's bot", () => {
  const bots = {
    'first.mjs': 'export default (chance, { skip = 0 }) => (view, moves) => moves[skip];',
    'thrower.mjs':
      'export default (chance) => (view, moves) => { if (chance.int(500) === 0) throw new Error("tilt"); return moves[0]; };',
    'cheat.mjs': 'export default () => () => ({ kind: "flip", position: 9 });',
  };

  test('loads from a path, with settings', async () => {
    const bot = `${scratch(bots)('first.mjs')}:skip=1`;
    const { stdout } = await cardcheck([
      'simulate golf --games 5 --workers 1 --json --bots',
      [`${bot},random`],
    ]);
    expect(JSON.parse(stdout).seats[0].bot).toBe(bot);
  });

  test.each([
    ['thrower.mjs', 'threw: tilt', 2],
    ['cheat.mjs', "picked { kind: 'flip', position: 9 }, which is not a legal move", 1],
  ])(
    '%s stops the run, with a command that shows it again',
    { tags: 'slow' },
    async (name, what, workers) => {
      const bot = scratch(bots)(name);
      const { status, stderr } = await cardcheck([
        `simulate golf --seed 1 --workers ${workers} --option packs=2 --bots`,
        [`random,${bot}`],
      ]);
      const [, index] = /--game (\d+)/.exec(stderr)!;
      const command = `play golf --seed 1 --game ${index} --bots`;
      expect([status, stderr]).toEqual([
        1,
        `cardcheck: in game ${index}, the bot ${bot} in seat 1 ${what}\nWatch it: npx cardcheck ${command} "random,${bot}" --option packs=2\n`,
      ]);
      expect(await cardcheck([command, [`random,${bot}`], '--option packs=2'])).toMatchObject({
        status,
        stderr,
      });
    },
  );
});

test('an error keeps its kind on the way back from a worker', { tags: 'slow' }, async () => {
  const run = (game: string) => cardcheck(['simulate --seed 1 --games 2 --workers 2', [game]]);
  expect(await run('poker')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^cardcheck: unknown game/),
  });
  expect(await run(scratch({ 'game.mjs': countdown('moves: () => [],') })('game.mjs'))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^cardcheck: in game 0, the engine failed: .* no move\nWatch it/),
  });
});

describe('shards', () => {
  async function shards(run = RUN) {
    const path = scratch();
    for (const shard of [1, 2, 3]) {
      await cardcheck([
        `${run} --workers 1 --shard ${shard}/3 --csv`,
        [path(`${shard}.csv`), '--out', path(`${shard}.json`)],
      ]);
    }
    return path;
  }

  test.each([RUN, ROUND_ROBIN])('merge in any order into the bytes of %s', { tags: 'slow' }, async (run) => {
    const path = await shards(run);
    for (const flags of [[], ['--json']]) {
      const merged = await cardcheck([
        'merge',
        [path('3.json'), path('1.json'), path('2.json'), '--html', path('merged.html')],
        flags,
      ]);
      expect(merged).toEqual(
        await cardcheck([
          `${run} --workers 1`,
          ['--csv', path('all.csv'), '--html', path('all.html')],
          flags,
        ]),
      );
    }
    expect(read(path('merged.html'))).toBe(read(path('all.html')));
    expect([1, 2, 3].map((shard) => read(path(`${shard}.csv`))).join('')).toBe(read(path('all.csv')));
  });

  test('read the same with a byte-order mark, CRLF and sorted keys', { tags: 'slow' }, async () => {
    const path = await shards();
    const merge = () => cardcheck(['merge', [1, 2, 3].map((shard) => path(`${shard}.json`))]);
    const clean = await merge();
    const sorted = (_: string, value: object) =>
      value?.constructor === Object
        ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => a.localeCompare(b)))
        : value;
    writeFileSync(
      path('1.json'),
      `\uFEFF${JSON.stringify(JSON.parse(read(path('1.json'))), sorted, 4).replaceAll('\n', '\r\n')}`,
    );
    expect(await merge()).toEqual(clean);
  });

  test(
    "are printed if no file is named, and read as PowerShell's > saves them",
    { tags: 'slow' },
    async () => {
      const path = await shards();
      const merge = () => cardcheck(['merge', [1, 2, 3].map((shard) => path(`${shard}.json`))]);
      const clean = await merge();
      const { stdout } = await cardcheck(`${RUN} --shard 1/3`);
      expect(stdout).toBe(read(path('1.json')));
      writeFileSync(path('1.json'), `\uFEFF${stdout.replace('\n', '\r\n')}`, 'utf16le');
      expect(await merge()).toEqual(clean);
    },
  );

  test("of the first release merge with this one's", { tags: 'slow' }, async () => {
    const path = scratch();
    await cardcheck([`${RUN} --shard 2/2 --out`, [path('2.json')]]);
    const { stdout } = await cardcheck([
      'merge --json spec/fixtures/formats/shard-v1-1.json',
      [path('2.json')],
    ]);
    expect(JSON.parse(stdout)).toMatchObject({
      ...JSON.parse(read('spec/fixtures/merged.json')),
      surveyed: 500,
    });
  });

  test.each([
    ['--out a.json', '--out names the file for a --shard'],
    ['--shard 1/2 --out game.ts', 'will not write'],
    ['--shard 1/2 --out a.json --csv ./a.json', 'give each a file of its own'],
    ['--shard 1/2 --sweep packs=1,2', 'cannot be used with'],
  ])('refuse %s', async (flags, message) => {
    expect(await cardcheck(`${RUN} ${flags}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test('are refused if one is missing, repeated, cut short or of another run', { tags: 'slow' }, async () => {
    const [path, other] = [await shards(), await shards(RUN.replace('--seed 1', '--seed 2'))];
    writeFileSync(path('short.json'), read(path('3.json')).replace('"shard":3', '"shard":2'));
    const refusal = async (...files: string[]) => {
      const { status, stderr } = await cardcheck(['merge', [path('1.json'), ...files]]);
      return `${status} ${stderr}`;
    };
    expect(await refusal(path('3.json'))).toMatch(/^2 .*missing shards of 3: 2;/);
    expect(await refusal(path('1.json'))).toMatch(/^2 .*shard 1\/3 is repeated/);
    expect(await refusal(path('short.json'))).toMatch(/^2 .*holds 334 of its 333 games/);
    expect(await refusal(other('2.json'))).toMatch(/^2 .*is from another run .* its seed is 2, not 1/);
  });
});

test(
  "a comparison's worst deal is the one that its rows say, and its command shows that game",
  { tags: 'slow' },
  async () => {
    const csv = scratch()('games.csv');
    const { stdout } = await cardcheck([
      'compare golf --games 60 --seed 1 --bots greedy,random --csv',
      [csv],
    ]);
    const losses = read(csv)
      .trimEnd()
      .split('\n')
      .slice(1)
      .flatMap((line) => {
        const [deal, , ...cells] = line.split(',');
        const [own, other] = cells[0] === 'random' ? [1, 4] : [4, 1];
        return cells[own + 1] === '0'
          ? [{ deal, score: cells[own], margin: Number(cells[own]) - Number(cells[other]) }]
          : [];
      });
    const badness = (deal?: string) =>
      sum(losses.filter((loss) => loss.deal === deal).map(({ margin }) => 1000 + margin));
    const { deal, score } = maxBy(losses, (loss) => badness(loss.deal) * 1000 + loss.margin);
    const [, command] = /Watch it: npx cardcheck (.*)/.exec(stdout)!;
    expect(stdout).toContain(`random lost worst on deal ${deal}.`);
    expect((await cardcheck(command!)).stdout).toContain(`(random): ${score}\n`);
  },
);

test('a sweep writes one CSV file, and a page whose plot has the fair share', async () => {
  const path = scratch();
  await cardcheck([
    'simulate golf --games 2 --seed 1 --sweep players=2,3',
    ['--csv', path('a.csv'), '--html', path('a.html')],
  ]);
  const rows = read(path('a.csv'))
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  expect(rows.map((row) => `${row[0]} ${row[1]} ${row[9]} ${row.length}`)).toEqual([
    'players game bot_2 13',
    '2 0  13',
    '2 1  13',
    '3 0 random 13',
    '3 1 random 13',
  ]);
  const { document } = parseHTML(read(path('a.html')));
  expect(['table', '.mark'].map((what) => document.querySelectorAll(what).length)).toEqual([5, 8]);
});

test('a game that fails in a sweep is shown with its value', async () => {
  const members =
    'options: { odd: [0] }, setup: (chance, { odd }) => ({ left: 5, seat: 0, odd }), moves: ({ odd }) => (odd === 2 ? [] : [9]),';
  const { stderr } = await cardcheck([
    'simulate --games 2 --sweep odd=1,2',
    [scratch({ 'game.mjs': countdown(members) })('game.mjs')],
  ]);
  expect(stderr).toMatch(/--option odd=2\n$/);
});

test.each(['simulate --games 2', 'compare --games 2 --json', 'play', 'simulate --games 2 --shard 1/1'])(
  '%s warns of options and settings that do not do what they seem to',
  { tags: 'slow' },
  async (command) => {
    const path = scratch({
      'game.mjs': countdown('options: { knock: [10] },'),
      'bot.mjs': 'export default (chance, { skip = 0 }) => (view, moves) => moves[skip];',
    });
    const { status, stdout, stderr } = await cardcheck([
      `${command} --seed 1 --option knock=1 --option knock=5,10 --bots`,
      [`${path('bot.mjs')}:skpi=1,random`, path('game.mjs')],
    ]);
    const told = stdout.startsWith('{') ? stderr : stdout + stderr;
    expect(status).toBe(0);
    for (const warning of [
      'knock is given more than once',
      "the one text '5,10'",
      "never read its setting 'skpi'; it reads skip",
    ])
      expect(told).toContain(warning);
  },
);
