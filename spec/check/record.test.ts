import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { check } from 'cardcheck';
import { beforeAll, describe, expect, test } from 'vitest';
import { Branches } from '../../src/coverage/branches.js';
import { localPool } from '../../src/host/local-worker.js';
import { defineJob } from '../../src/host/pool.js';
import { choose } from '../../src/record/choose.js';
import { record } from '../../src/record/record.js';
import { cardcheck, scratch } from '../support/cli.js';
import { WRONG_RULES } from '../support/wrong-rules.js';

/** The branches that have run. A test runner has V8's counts to itself, so the game tells them. */
const ran = new Set<string>();
const told = {
  take: () => Promise.resolve([...ran].filter((branch) => ran.delete(branch))),
  takenIn: (run: string[]) => run.map((branch) => `code in pick.js: ${branch}\n1`),
};

/** A seat plays two cards and then stops. The pair "ab" earns a bonus, and "cd" only runs a line of its own. */
const picking = (bonus: number, more = {}) => ({
  name: 'pick',
  options: { size: [2, 3] },
  setup(chance, { size }) {
    const deck = chance.shuffle('abcdefghij'.split(''));
    return { hand: deck.splice(0, size), deck, pile: [], points: [0, 0], turns: 0 };
  },
  moves: ({ hand, turns }) => (turns < 2 ? hand : [{ type: 'stop' }]),
  apply(state, card) {
    if (state.turns++ < 2) state.pile.push(...state.hand.splice(state.hand.indexOf(card), 1));
    if (state.turns === 2 && state.pile.join('') === 'ab') state.points[0] += bonus;
    if (state.pile.join('') === 'cd') ran.add('twist');
    return state;
  },
  isOver: ({ turns }) => turns === 3,
  seat: ({ turns }) => (turns < 2 ? 0 : 1),
  zones: ({ hand, deck, pile }) => ({ hand, deck, pile }),
  scores: ({ points }) => [...points],
  winners: ({ points }) => [points[0] > 0 ? 0 : 1],
  situations: { 'a j is played': ({ pile }) => pile.includes('j') },
  ...more,
});

async function recorded(game, folder: string, options = {}) {
  const choosing = defineJob('choose', (engine, order, tell) => choose(engine, order, told, tell));
  const pool = localPool({ definition: game }, undefined);
  const recording = await pool.withAbortSignal(options.signal, () =>
    record(pool, { folder, ...options }, choosing),
  );
  if (recording.text) writeFileSync(recording.path, recording.text);
  return recording;
}

test('each thing is shown, a change of rule is seen, and recording again accepts it', async () => {
  const folder = scratch()();
  const { text } = await recorded(picking(5), folder);
  for (const shown of [
    'option: size=2',
    'option: size=3',
    'situation: a j is played',
    'score change: 5',
    'winner: seat 0 wins',
    'winner: seat 0 loses',
    'move: stop',
    'code in pick.js: twist',
  ])
    expect(text).toContain(shown);
  expect(await recorded(picking(5), folder)).toMatchObject({ text: undefined, added: 0, changes: [] });

  const isOk = async (game) => (await check(game, { runs: 1, seed: 1, playthroughs: folder })).ok;
  expect([await isOk(picking(5)), await isOk(picking(6))]).toEqual([true, false]);
  expect((await recorded(picking(6), folder)).changes).toContainEqual(
    expect.stringMatching(/^game \d+ was updated: after move 2, the scores differ/),
  );
  expect([await isOk(picking(5)), await isOk(picking(6))]).toEqual([false, true]);

  const shorter = picking(6, { isOver: ({ turns }) => turns === 1 });
  expect((await recorded(shorter, folder)).changes).toContainEqual(expect.stringContaining('was dropped'));
  expect(await isOk(shorter)).toBe(true);
});

test.each(WRONG_RULES)(
  "what is recorded from its twin catches the game that breaks '%s'",
  { tags: 'slow' },
  async (_, __, build) => {
    const bare = (isFaulty) => ({ ...build(isFaulty), invariants: undefined, postconditions: undefined });
    for (const seed of [1, 2, 3]) {
      const playthroughs = scratch()();
      await recorded(bare(false), playthroughs, { seed, runs: 400 });
      const failuresOf = async (game) => (await check(game, { runs: 1, seed, playthroughs })).failures;
      expect(await failuresOf(bare(true))).toMatchObject([{ property: 'playthroughs' }]);
      expect(await failuresOf(bare(false))).toEqual([]);
    }
  },
);

test('a whole game is kept for each outcome, and twenty at least where they are short', async () => {
  const { games } = JSON.parse((await recorded(picking(5), scratch()())).text!);
  const whole = games.filter(({ shows }) => shows.includes('a whole game'));
  expect([whole.length, new Set(whole.map(({ end }) => end))]).toEqual([
    20,
    new Set(['over, won by seat 0', 'over, won by seat 1']),
  ]);
});

test('what only a long game showed is shortened', async () => {
  const ladder = {
    name: 'ladder',
    setup: () => ({ rung: 0, moves: 0 }),
    moves: () => ['up', 'down', 'slip', 'fall'],
    apply: ({ rung, moves }, move) => ({ rung: move === 'up' ? rung + 1 : 0, moves: moves + 1 }),
    isOver: () => false,
    situations: { top: ({ rung, moves }) => rung === 2 && moves > 42 },
  };
  const { games } = JSON.parse((await recorded(ladder, scratch()(), { runs: 3 })).text!);
  expect(games.find(({ shows }) => shows.includes('situation: top')).moves).toHaveLength(43);
});

test('an interruption keeps what there is, and every older game', async () => {
  const folder = scratch()();
  const before = JSON.parse((await recorded(picking(5), folder, { options: { size: 2 } })).text!).games;
  const stop = new AbortController();
  let calls = 0;
  const onProgress = () => ++calls === 8 && stop.abort();
  const recording = await recorded(picking(5), folder, { time: 600, signal: stop.signal, onProgress });
  const { games } = JSON.parse(recording.text!);
  expect(games.slice(0, before.length)).toEqual(before);
  expect([recording.isCutShort, games.slice(before.length).map(({ options }) => options)]).toEqual([
    true,
    expect.arrayContaining([{ size: 3 }]),
  ]);
});

test('the command takes the limits of a check', async () => {
  const path = scratch({
    'game.mjs': `export default { name: 'endless', options: { step: [1, 2] },
      setup: () => 0, moves: () => ['on'], apply: (n) => n + 1, isOver: () => false };`,
  });
  const run = (flags) => cardcheck(['record', [path('game.mjs'), '--playthroughs', path()], flags]);
  expect((await run('--runs 5 --move-limit 7 --option step=2')).stdout).toContain('Read them');
  const { games } = JSON.parse(readFileSync(path('endless.json'), 'utf8'));
  expect(new Set(games.map(({ options }) => options.step))).toEqual(new Set([2]));
  expect(Math.max(...games.map(({ moves }) => moves.length))).toBe(7);
  expect((await run('--time 0.5 --move-limit 7')).status).toBe(0);
});

test('a game that always crashes, or never repeats, is not recorded', async () => {
  const apply = () => {
    throw new Error('broken');
  };
  await expect(recorded(picking(5, { apply }), scratch()())).rejects.toThrow('every game crashes');
  let calls = 0;
  await expect(recorded(picking(5, { scores: () => [calls++, 0] }), scratch()())).rejects.toThrow(
    'a game does not repeat',
  );
});

test("a branch is known from V8's counts as taken, or as passed by", async () => {
  const counted = (url: string, functionName: string, calls: number, ...block: number[]) => ({
    url,
    scriptId: '1',
    functions: [
      {
        functionName,
        isBlockCoverage: true,
        ranges: [
          { startOffset: 0, endOffset: 99, count: calls },
          ...block.map((count) => ({ startOffset: 10, endOffset: 20, count })),
        ],
      },
    ],
  });
  const takes = [
    [counted('file:///games/pick.js', 'apply', 2, 0), counted('node:fs', 'read', 1)],
    // V8 leaves out a block that ran as often as its function.
    [counted('file:///games/pick.js', 'apply', 2)],
    [counted('file:///games/pick.js', 'apply', 2, 1)],
    [counted('file:///games/pick.js', 'apply', 0)],
  ];
  const branches = new Branches(undefined, () => Promise.resolve(takes.shift()!));
  const next = async () =>
    branches.takenIn(await branches.take()).map((id) => id.replace(/^code in pick\.js: apply\n\S+ 0 /, ''));
  expect([await next(), await next(), await next(), await next()]).toEqual([
    ['0-99', '10-20 passed by'],
    ['0-99', '10-20'],
    ['0-99', '10-20', '10-20 passed by'],
    [],
  ]);
});

describe('a recorded game that the engine can no longer play', () => {
  const refusing = (isRefused) => ({
    moves: ({ turns }) => (turns < 2 ? 'abcdefghij'.split('') : [{ type: 'stop' }]),
    apply(state, card) {
      if (state.turns < 2 && isRefused(state, card)) throw new RangeError('not that card');
      return picking(5).apply(state, card);
    },
    isRefusal: (error) => error instanceof RangeError,
  });
  const crashing = () => {
    throw new Error('no deck');
  };
  const folder = mkdtempSync(join(tmpdir(), 'cardcheck-'));
  beforeAll(() => recorded(picking(5), folder).then(() => () => rmSync(folder, { recursive: true })));
  const failuresOf = async (changes) =>
    (await check(picking(5, changes), { runs: 1, seed: 1, shrinkEffort: 0, playthroughs: folder })).failures;

  test.each([
    [{ options: {} }, "the game no longer has the option 'size'"],
    [{ apply: crashing }, 'the engine throws'],
    [{ setup: crashing }, 'the engine throws'],
    [
      { setup: (chance, { size }) => picking(5).setup(chance, { size: size + 1 }) },
      'the cards dealt to hand differ',
    ],
    [refusing(({ hand }, card) => !hand.includes(card) || card === 'j'), 'what comes next differs'],
  ])('says how it differs: %#', async (changes, cause) => {
    expect(await failuresOf(changes)).toMatchObject([
      { property: 'playthroughs', message: expect.stringContaining(cause) },
    ]);
  });

  test('is no such game if a validator takes just the moves that were listed', async () => {
    expect(await failuresOf(refusing(({ hand }, card) => !hand.includes(card)))).toEqual([]);
  });
});
