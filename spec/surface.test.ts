// What the docs show, and what users have stored. A fixture is never changed.
import { readdirSync, readFileSync } from 'node:fs';
import { check } from 'cardcheck';
import { expect, test } from 'vitest';
import { FAULTS } from '../simulations/faults/index.js';
import { cardcheck } from './support/cli.js';
import { euchre } from './support/euchre.js';

const DOCS = ['README.md', ...readdirSync('docs').map((page) => `docs/${page}`)]
  .filter((page) => page.endsWith('.md'))
  .map((page) => readFileSync(page, 'utf8'))
  .join('\n');
const isShown = (name: string) => new RegExp(`(?<![\\w-])${name}(?![\\w-])`).test(DOCS);

test.each([
  [
    'cardcheck',
    'assertGame botFromProcess check compare createChance defineGame fromLoop fromProcess hermetic replay routeMathRandom scenario simulate toSeedrandom',
  ],
  ['cardcheck/testing', 'assertFairShuffle assertRule deals deckLaws decks games handLaws hands positions'],
  ['cardcheck/golf', 'Card Deck Game Hand Player golf parseCard'],
  ['cardcheck/golf/testing', 'botSettings cards deckLaws decks handLaws hands positions turns'],
  ['cardcheck/squadron', 'Administrator Deck Hand Player Stack Violation createTurn parseCard squadron'],
  [
    'cardcheck/squadron/testing',
    'decks hands illegalResults legalResults openBombers playerLaws stacks turns',
  ],
  ['cardcheck/boardgame.io', 'fromBoardgameIo'],
])('%s exports what the docs show', async (entryPoint, listed) => {
  const names = listed.split(' ');
  expect(names.filter((name) => !isShown(name))).toEqual([]);
  expect(Object.keys(await import(/* @vite-ignore */ entryPoint))).toEqual(expect.arrayContaining(names));
});

test.each([
  [
    'check',
    'seed option move-limit from runs time skip require keep-going against out playthroughs hang-seconds shrink-effort workers json stats shard coverage require-coverage junit html',
  ],
  ['replay', 'against hang-seconds'],
  ['play', 'seed option move-limit from bots game hang-seconds'],
  ['simulate', 'seed option move-limit from games bots workers hang-seconds json csv html shard out sweep'],
  [
    'compare',
    'seed option move-limit from games bots workers hang-seconds json csv html shard out confidence until-clear',
  ],
  ['merge', 'json html'],
  ['record', 'seed playthroughs runs time option move-limit'],
])('the flags of %s', async (command, flags) => {
  const { stdout } = await cardcheck(`${command} --help`);
  expect(flags.split(' ').filter((flag) => !isShown(`--${flag}`))).toEqual([]);
  expect(stdout.match(/(?<=^ {2}--)[\w-]+/gm)).toEqual(expect.arrayContaining(flags.split(' ')));
});

const FORMATS = 'spec/fixtures/formats';

test('a version 1 counterexample opens whole', async () => {
  const { game } = FAULTS.find(({ name }) => name === "a view shows the rival's drawn card")!;
  expect((await check(game, { out: FORMATS })).failures).toMatchObject([
    { file: `${FORMATS}/counterexample-v1.json`, property: 'hidden-information', moves: { length: 7 } },
  ]);
  expect((await cardcheck(`replay golf ${FORMATS}/counterexample-v1.json`)).status).toBe(0);
});

test('a version 2 counterexample opens whole', async () => {
  const { game } = FAULTS.find(({ name }) => name === 'the restock includes the top card')!;
  expect((await check(game, { out: FORMATS })).failures).toMatchObject([
    { file: `${FORMATS}/counterexample-v2.json`, property: 'card-conservation', moves: { length: 42 } },
  ]);
});

test('version 2 shards open whole', async () => {
  const { stdout } = await cardcheck(`merge --json ${FORMATS}/shard-v2-1.json ${FORMATS}/shard-v2-2.json`);
  const whole = await cardcheck('compare golf --bots greedy,random --games 40 --seed 1 --workers 1 --json');
  expect(JSON.parse(stdout)).toEqual(JSON.parse(whole.stdout));
});

test('version 1 shards open whole', async () => {
  const { stdout } = await cardcheck(`merge --json ${FORMATS}/shard-v1-1.json ${FORMATS}/shard-v1-2.json`);
  expect(JSON.parse(stdout)).toMatchObject(JSON.parse(readFileSync('spec/fixtures/merged.json', 'utf8')));
});

test('version 1 playthroughs open whole', async () => {
  const { evidence, ok } = await check(euchre(), {
    runs: 1,
    seed: 1,
    playthroughs: `${FORMATS}/playthroughs-v1`,
  });
  expect([ok, evidence.playthroughs]).toEqual([true, 658]);
});

test('each member that the docs show is known, so one of a wrong type is refused', async () => {
  const bullets = readFileSync('docs/definition.md', 'utf8').match(/^- .*/gm)!;
  const members = bullets.flatMap((line) => /^- (`.*?`)(?:, (`.*?`))?(?: and (`.*?`))?/.exec(line)!.slice(1));
  const names = members.filter(Boolean).map((member) => /\w+/.exec(member)![0]);
  expect(names).toHaveLength(35);
  for (const name of names) await expect(check({ ...euchre(), [name]: false })).rejects.toThrow(name);
});
