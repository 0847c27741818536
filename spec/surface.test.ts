// What users' programs and files rely on. Add to these lists; never take from them or change a fixture.
import { readFileSync } from 'node:fs';
import { check } from 'cardcheck';
import { expect, test } from 'vitest';
import { FAULTS } from '../simulations/faults/index.js';
import { CALLED } from '../src/core/validate.js';
import { cardcheck } from './support/cli.js';
import { euchre } from './support/euchre.js';

const ENTRY_POINTS: Record<string, { values: string; types: string }> = {
  '.': {
    values:
      'assertGame botFromProcess check compare createChance defineGame fromLoop fromProcess hermetic replay routeMathRandom scenario simulate toSeedrandom',
    types:
      'AsyncBot AsyncGameDefinition Bot Chance CheckOptions CheckResult CompareOptions CompareResult Failure GameDefinition ProcessOptions Replayed SimulateOptions SimulateResult SweepOptions SweepResult',
  },
  './testing': { values: 'assertFairShuffle deals deckLaws decks games handLaws hands positions', types: '' },
  './golf': {
    values: 'Card Deck Game Hand Player golf parseCard',
    types: 'GolfMove GolfOptions GolfView PlayerSettings',
  },
  './golf/testing': { values: 'botSettings cards deckLaws decks handLaws hands positions turns', types: '' },
  './squadron': {
    values: 'Administrator Deck Hand Player Stack Violation createTurn parseCard squadron',
    types:
      'Alliance Attack Card Done From PlayerLike Result Squadron SquadronMove SquadronOptions SquadronView Turn',
  },
  './squadron/testing': {
    values: 'decks hands illegalResults legalResults openBombers playerLaws stacks turns',
    types: '',
  },
  './boardgame.io': { values: 'fromBoardgameIo', types: 'BoardgameExtras' },
};

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));

test('the entry points', () => {
  expect(Object.keys(exports)).toEqual([...Object.keys(ENTRY_POINTS), './package.json']);
});

test.each(Object.entries(ENTRY_POINTS))('the exports of %s', async (name, { values, types }) => {
  const source = exports[name].default.replace('dist', 'src').replace(/js$/, 'ts');
  expect(
    Object.keys(await import(/* @vite-ignore */ `../${source}`))
      .toSorted()
      .join(' '),
  ).toBe(values);
  const exported = readFileSync(source, 'utf8').match(/^export (type )?\{[^}]*|^export interface \w+/gm)!;
  const named = exported.flatMap((text) => text.match(/\b[A-Z]\w+/g) ?? []);
  expect(
    named
      .filter((each) => !values.split(' ').includes(each))
      .toSorted()
      .join(' '),
  ).toBe(types);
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
  ['record', 'seed playthroughs'],
])('the flags of %s', async (command, flags) => {
  expect((await cardcheck(`${command} --help`)).stdout.match(/(?<=^ {2}--)[\w-]+/gm)!.join(' ')).toBe(flags);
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

test('the members of a definition', () => {
  expect(CALLED.join(' ')).toBe(
    'setup moves apply isOver zones label cards illegalMoves seat view hidden scores winners render turn playOut conserved invariants postconditions situations measures bots close isRefusal round isToken cardsMayBeMissing undo teams copies targets',
  );
});
