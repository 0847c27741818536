// @module-tag slow
// Each command as users get it: the built file, with the engine in a child process.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { countdown, scratch } from '../support/cli.js';

function project(files: Record<string, string>) {
  const path = scratch(files);
  mkdirSync(path('node_modules'));
  symlinkSync(resolve('.'), path('node_modules/cardcheck'), 'junction');
  for (const name of ['lodash', 'nanoid', 'uuid'])
    symlinkSync(resolve('node_modules', name), path(`node_modules/${name}`), 'junction');
  const run = (words: string, input = '') =>
    spawnSync(process.execPath, [resolve('dist/cli/bin.js'), ...words.split(' ')], {
      cwd: path(),
      encoding: 'utf8',
      input,
    });
  return { path, run };
}

test('check saves a failure, and replay shows it', () => {
  const { path, run } = project({ 'game.mjs': countdown('invariants: { some: ({ left }) => left !== 3 },') });
  expect(run('check game.mjs --seed 1')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('after 1 move'),
  });
  const [file] = readdirSync(path('counterexamples'));
  expect(run(`replay game.mjs counterexamples/${file}`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('some still fails'),
  });
});

const pickACard = (bonus: number) => `export default {
  name: 'pick',
  options: { size: [2, 3] },
  setup(chance, { size }) {
    const deck = chance.shuffle([...'abcdefghijklmnop']);
    return { hand: deck.splice(0, size), deck, pile: [], points: 0 };
  },
  moves: ({ hand }) => hand.map((card) => ({ card })),
  apply(state, { card }) {
    state.pile.push(...state.hand.splice(state.hand.indexOf(card), 1));
    if (state.pile.join('') === 'ab') state.points += ${bonus};
    if (state.pile.join('') === 'cd') state.points -= 1;
    return state;
  },
  isOver: ({ hand }) => hand.length === 0,
  zones: ({ hand, deck, pile }) => ({ hand, deck, pile }),
  scores: ({ points }) => [points],
};`;

test('record shows a rare branch, check sees it change, and record accepts the change', () => {
  const { path, run } = project({ 'game.mjs': pickACard(5) });
  const read = () => readFileSync(path('playthroughs/pick.json'), 'utf8');
  const gamesIn = (text: string) => text.match(/^ {4}\{\n[^]*?^ {4}\}/gm)!;
  expect(run('record game.mjs').stdout).toContain('Read them, and commit the file.');
  const first = read();
  for (const shown of ['option: size=2', 'option: size=3', 'score change: 5']) expect(first).toContain(shown);
  expect([run('record game.mjs').stdout, read()]).toEqual([expect.stringContaining('is unchanged'), first]);
  expect(run('check game.mjs --runs 5').status).toBe(0);

  writeFileSync(path('game.mjs'), pickACard(6));
  expect(run('check game.mjs --runs 5')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/playthroughs fails after 2 moves[^]*recorded: +5\n +now: +6/),
  });
  expect(run('record game.mjs').stdout).toMatch(/game \d+ was updated: after move 2, the scores differ/);
  const unchanged = gamesIn(first).filter((game) => !game.includes('"scores":[5]'));
  expect(unchanged).not.toEqual([]);
  expect(gamesIn(read())).toEqual(expect.arrayContaining(unchanged));
  expect(run('check game.mjs --runs 5').status).toBe(0);
});

test('play asks a person', () => {
  const { run } = project({ 'game.mjs': countdown() });
  expect(run('play game.mjs --bots human,random --seed 1', '1\n'.repeat(9))).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/your move[^]*Score of seat 0 \(human\)/),
  });
});

test.each(['simulate', 'compare'])('%s gives what merge makes of its shards', (command) => {
  const { run } = project({ 'game.mjs': countdown('bots: { one: () => () => 1 },') });
  const words = `${command} game.mjs --bots one,random --games 100 --seed 1 --workers 1`;
  for (const shard of [1, 2]) expect(run(`${words} --shard ${shard}/2 --out ${shard}.json`).status).toBe(0);
  const whole = run(words);
  expect([whole.status, whole.stdout]).toEqual([0, run('merge 1.json 2.json').stdout]);
});

const borrowing = (wrapper: string) => `
import { ${wrapper} } from 'cardcheck';
import _ from 'lodash';
import { nanoid } from 'nanoid';
import { v4, v7 } from 'uuid';
const ids = [nanoid, v4, () => v7().slice(-12), () => _.uniqueId('card')];
export default ${wrapper}({
  name: 'borrowing',
  setup() {
    const stock = _.shuffle(_.range(16).map((at) => ({ face: 'c' + at, id: ids[at % 4]() })));
    return { hands: [stock.splice(0, 3), stock.splice(0, 3)], stock, turn: 0 };
  },
  moves: ({ hands, turn }) => hands[turn].map(({ id }) => 'play ' + id),
  apply(state, move) {
    state.stock.push(..._.remove(state.hands[state.turn], ({ id }) => move === 'play ' + id));
    return { ...state, turn: 1 - state.turn };
  },
  isOver: ({ hands }) => hands[1].length === 0,
  zones: ({ hands, stock }) => ({ 'hand 0': hands[0], 'hand 1': hands[1], stock }),
  label: ({ face }) => face,
  seat: ({ turn }) => turn,
  view: ({ hands }, seat) => hands[seat],
  hidden: ({ hands, stock }, seat) => [...hands[1 - seat], ...stock],
});`;

test.each(['routeMathRandom', 'hermetic'])('lodash, uuid and nanoid work under %s', (wrapper) => {
  const { stdout } = project({ 'game.mjs': borrowing(wrapper) }).run(
    'check game.mjs --seed 1 --runs 120 --json',
  );
  expect(JSON.parse(stdout)).toMatchObject({
    failures: [],
    warnings: [],
    held: expect.arrayContaining(['determinism', 'hidden-information']),
  });
});

test('coverage says that an engine in node_modules is not counted', () => {
  const { path, run } = project({
    'game.mjs':
      "import rules from 'rules';\nexport default { ...rules, isOver: (state) => rules.isOver(state) };",
  });
  mkdirSync(path('node_modules/rules'));
  writeFileSync(path('node_modules/rules/package.json'), '{ "type": "module", "exports": "./index.js" }');
  writeFileSync(path('node_modules/rules/index.js'), countdown());
  expect(JSON.parse(run('check game.mjs --runs 20 --coverage --json').stdout).warnings).toEqual([
    expect.stringContaining('rules went uncounted'),
  ]);
});

test('the hermetic example has the bug that it says it has', () => {
  const { run } = project({});
  expect(run(`check ${resolve('examples/hermetic.ts')} --seed 1 --shrink-effort 0.1`).stdout).toContain(
    "'two cards are never bust' fails",
  );
});
