// A definition with a mistake in it is refused by every command, and one that is only unusual is not.
import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { assertGame, check, compare, hermetic, replay, scenario, simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { engineOf } from '../../src/engine/engine.js';
import { requireGame } from '../../src/engine/members.js';
import { propertiesOf } from '../../src/properties/index.js';
import { cardcheck, countdown, scratch } from '../support/cli.js';
import { highCard, losesACard, QUICK } from '../support/high-card.js';

const ONE = 'bots: { one: () => () => 1 },';
const gameOf = async (members: string) =>
  (await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(countdown(ONE + members))}`))
    .default;

describe.each([
  ['postcondition: { never: () => () => false }', /'postcondition' would never be tested.*'postconditions'/],
  ['copies: (state) => ({ ...state })', /'copies' must be a plain object/],
  ['invariants: { valid: ({ left }) => ({ ok: left > 3 }) }', /'invariants.valid' gave \{ ok: /],
  ["invariants: { 'fair-deal': () => true }", /invariants.fair-deal has the name of a built-in/],
  ["seat: ({ seat }) => ['north', 'south'][seat]", /'seat' gave 'north'.*count from 0/],
  ['seat: ({ seat }) => seat + 1', /'seat' gave 2.*count from 0/],
  ['scores: () => [1n, 2n]', /'scores' must give/],
  ['scores: () => Object.assign(Array(2), { 0: 1 })', /'scores' must give/],
])('%s', (members, message) => {
  test.each(['check --runs 5', 'simulate --games 5', 'compare --games 4 --bots one,random', 'play'])(
    '%s',
    { tags: 'slow' },
    async (line) => {
      const path = scratch({ 'game.mjs': countdown(ONE + members) });
      expect(await cardcheck([line, [path('game.mjs')]])).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(message),
      });
    },
  );

  test('record', { tags: 'slow' }, async () => {
    const path = scratch({ 'game.mjs': countdown(members) });
    expect(await cardcheck(['record', [path('game.mjs'), '--playthroughs', path()]])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });

  test('the library', async () => {
    const game = await gameOf(members);
    await expect(assertGame(game, { runs: 5 })).rejects.toThrow(message);
    await expect(simulate(game, { games: 5 })).rejects.toThrow(message);
    await expect(compare(game, { games: 4, bots: ['one', 'random'] })).rejects.toThrow(message);
  });
});

test.each([
  ['invariant: ({ left }) => left > 3', "'invariants'"],
  ['invariants: {}, invariant: { few: () => false }', "'invariants'"],
  ['post_conditions: [() => () => false]', "'postconditions'"],
  ['Conserve: { left: ({ left }) => left }', "'conserved'"],
  ['copy: { clone: (state) => state }', "'copies'"],
  ['illegalMove: () => [3]', "'illegalMoves'"],
  ['max_moves: 2', "'maxMoves'"],
  ['__proto__: { invariant: () => false }', "'invariants'"],
  ["invariants: new Map([['few', () => false]])", "'invariants' must be a plain object"],
  ['invariants: new (class { few() { return false; } })()', "'invariants' must be a plain object"],
  ["invariants: { few: ({ left }) => left > 3 || 'too few' }", "gave 'too few'"],
  ['invariants: { faults: () => ["a fault"] }', "'invariants.faults' gave [ 'a fault' ]"],
  ['invariants: { uncalled: () => () => false }', "'invariants.uncalled' gave"],
  ['postconditions: { valid: () => () => ({ ok: true }) }', "'postconditions.valid' gave"],
  ['copies: { Determinism: (state) => state }', 'built-in'],
  ['conserved: { undo: () => 1 }', 'built-in'],
  ['undo: true', "'undo' must be a function"],
  ['undo() {}', "'undo' returned nothing"],
  ['round: 3', "'round' must be a function"],
  ['zones: () => ({}), round: () => ({})', "'round' must give a number"],
  ['targets: { left: 3 }', "'targets.left' must be a function"],
  ["teams: ['red', 'blue']", "'teams' must be a function"],
  ['teams: () => [[0, 2], [2, 3]]', "'teams' must put each seat in one team"],
  ['seat: () => -1', 'count from 0'],
  ['seat: () => undefined', 'count from 0'],
  ["scores: () => ['1', '2']", "'scores' must give"],
  ['scores: () => []', "'scores' must give"],
])('%s is refused', async (members, cause) => {
  const game = await gameOf(members);
  await expect(check(game, { runs: 10, seed: 1 })).rejects.toThrow(cause);
  await expect((async () => check(hermetic(game), { runs: 10, seed: 1 }))()).rejects.toThrow(cause);
});

test.each([
  'score: ({ left }) => left',
  'legalMoves: () => [1, 2]',
  'isIllegalMove: () => false',
  'copy: (state) => ({ ...state })',
  'variants: { short: () => 5 }',
  'minMoves: 2',
  'undos: 0',
  'invariant: () => true, invariants: { some: ({ left }) => left + 2 }',
  'scores: ({ left }) => (left > 0 ? [] : [1, 2]), view: () => 0',
  'scores: ({ left }) => (left > 0 ? [null, 1] : [1, 2])',
  'scores: ({ left }) => (left > 0 ? undefined : [1, 2])',
])('%s is let be', async (members) => {
  const game = await gameOf(members);
  expect(await check(game, { runs: 10, seed: 1 })).toMatchObject({ ok: true });
  expect(await compare(game, { games: 4, seed: 1, bots: ['one', 'random'] })).toMatchObject({ games: 4 });
});

test('a rule may end in a chain of expect', async () => {
  const invariants = { two: ({ hands }) => expect(hands).to.have.lengthOf.above(1) };
  expect((await check({ ...highCard, invariants }, QUICK)).held).toContain('two');
});

test('a folder of playthroughs that was named must be there', async () => {
  const playthroughs = scratch()('playthruoghs');
  expect(await cardcheck(['check golf --runs 1 --playthroughs', [playthroughs]])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no folder of playthroughs'),
  });
  await expect(check(highCard, { playthroughs })).rejects.toThrow('no folder of playthroughs');
});

test('a game in which no move is made is not recorded over good playthroughs', { tags: 'slow' }, async () => {
  const path = scratch({ 'game.mjs': countdown(), 'over.mjs': countdown('isOver: ({ left }) => left') });
  const record = (game: string) => cardcheck(['record', [path(game), '--playthroughs', path()]]);
  await record('game.mjs');
  const good = readFileSync(path('countdown.json'), 'utf8');
  expect(await record('over.mjs')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no move was made'),
  });
  expect(readFileSync(path('countdown.json'), 'utf8')).toBe(good);
});

describe.each(['__proto__', 'constructor', 'hasOwnProperty', '山'])('a zone named %s', (name) => {
  const renamed = (game) => ({
    ...game,
    zones(state) {
      const { deck, ...others } = game.zones(state);
      return deck.length > 0 ? { ...others, [name]: deck } : others;
    },
  });

  test('holds its cards', { tags: 'slow' }, async () => {
    expect(await check(renamed(highCard), QUICK)).toMatchObject({ ok: true, warnings: [] });
    const { state } = await scenario(renamed(highCard), { deal: { [name]: ['1a'] }, seed: 1 });
    expect(highCard.zones!(state).deck![0]).toBe('1a');
  });

  test('is named in a failure, and kept in its file', async () => {
    const [failure] = (await check(renamed(losesACard), { ...QUICK, out: scratch()() })).failures;
    expect(failure!.message).toContain(`lost from ${name}`);
    expect(Object.keys(failure!.deal)).toContain(name);
    expect(Object.keys(JSON.parse(readFileSync(failure!.file!, 'utf8')).zones)).toContain(name);
    expect((await replay(renamed(losesACard), failure!.file!)).fails).toBe(true);
  });
});

describe('games with any names', () => {
  const NAMES = ['斗地主', 'Дурак', 'Go Fish', 'go-fish', '♠', '♥', '../up', '札'.repeat(200)];

  test('have counterexamples of their own', async () => {
    const out = scratch()();
    for (const name of NAMES) await check({ ...losesACard, name }, { ...QUICK, shrinkEffort: 0, out });
    expect(readdirSync(out)).toHaveLength(NAMES.length);
  });

  test('have playthroughs of their own, which are found under any name', { tags: 'slow' }, async () => {
    const path = scratch(
      Object.fromEntries(NAMES.map((name, at) => [`${at}.mjs`, countdown(`name: '${name}'`)])),
    );
    const playthroughs = path('recorded');
    const run = (command: string, at: number) =>
      cardcheck([command, [path(`${at}.mjs`), '--playthroughs', playthroughs]]);
    await run('record', 0);
    // Where 0.3.0 kept it.
    renameSync(path('recorded/斗地主.json'), path('recorded/game.json'));
    for (const at of [1, 4]) expect((await run('record', at)).status).toBe(0);
    expect(readdirSync(playthroughs)).toEqual([
      expect.stringMatching(/^game-\w{8}.json/),
      'game.json',
      'дурак.json',
    ]);
    for (const at of [0, 1, 4])
      expect((await run('check --runs 50 --require playthroughs', at)).status).toBe(0);
  });
});

describe('an endless loop, with no option given', { tags: 'slow' }, () => {
  const endless = () =>
    gameOf('apply(state, move) { while (move === 2); return { ...state, left: state.left - 1 }; }');

  test('fails a check', async () =>
    expect(assertGame(await endless(), { seed: 1 })).rejects.toThrow('no-hang fails after 1 move'));

  test('fails a scenario', async () =>
    expect(scenario(await endless(), { moves: [1, 2] })).rejects.toThrow('no-hang fails after 2 moves'));

  test('stops a simulation', async () =>
    expect(simulate(await endless(), { seed: 1 })).rejects.toThrow('had not returned'));
});

describe('JSON past the limits', () => {
  const DEEP = '['.repeat(20_000) + ']'.repeat(20_000);

  test.each([
    ['check golf --option', `packs=${DEEP}`],
    ['simulate golf --bots', `random:bias=${DEEP},random`],
    ['simulate golf --sweep', `packs=${DEEP},1`],
  ])('is refused after %s', async (line, value) => {
    expect(await cardcheck([line, [value]])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('64 levels'),
    });
  });

  test.each([
    ['check golf --from', () => `{"options":{"packs":${DEEP}}}`, '64 levels'],
    ['play golf --from', () => `{"moves":${DEEP}}`, '64 levels'],
    ['simulate golf --from', () => '['.repeat(40e6), 'limit of 1 MiB'],
    ['replay golf', () => '['.repeat(40e6), '64 levels'],
    ['merge', () => '{"a":'.repeat(8e6), '64 levels'],
  ])('is refused in the file of %s', async (line, text, cause) => {
    const file = scratch({ 'deep.json': text() })('deep.json');
    expect(await cardcheck([line, [file]])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  });

  test('is refused by the library', async () => {
    const options = { packs: JSON.parse(DEEP) };
    await expect(check(golf, { options })).rejects.toThrow('64 levels');
    await expect(simulate(golf, { options })).rejects.toThrow('64 levels');
    await expect(scenario(golf, { options })).rejects.toThrow('JSON data');
  });
});

test('no rule may have the name of any built-in property', () => {
  const bare = { name: 'bare', setup: () => 0, moves: () => [], apply: () => 0, isOver: () => true };
  const names = propertiesOf(engineOf({ definition: bare }), {}).map(({ name }) => name);
  expect(names).toContain('no-crash');
  for (const name of names.filter((each) => each !== 'copies'))
    expect(() => requireGame({ ...bare, invariants: { [name]: () => true } }), name).toThrow('built-in');
});
