import { readFileSync } from 'node:fs';
import { check } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { cardcheck, countdown, scratch } from '../support/cli.js';
import { BROKEN_RULES, euchre } from '../support/euchre.js';
import { highCard, QUICK } from '../support/high-card.js';

// What `cardcheck record` wrote for the sound Euchre. It is also the fixture of the format's first version.
const RECORDED = 'spec/fixtures/formats/playthroughs-v1';
const replay = (game, playthroughs = RECORDED) => check(game, { runs: 1, seed: 1, playthroughs });

describe('check', () => {
  test('the game that was recorded passes', async () => {
    expect(await replay(euchre())).toMatchObject({
      ok: true,
      held: expect.arrayContaining(['playthroughs']),
    });
  });

  test.each(BROKEN_RULES)('it fails if %s', { tags: 'slow' }, async (rule) => {
    expect((await replay(euchre(rule))).failures).toMatchObject([
      { property: 'playthroughs', message: expect.stringMatching(/differs?\n {2}recorded: .*\n {2}now: /) },
    ]);
  });

  test('the failure ends at the first move that differs', async () => {
    const [failure] = (await replay(euchre('the turned-down suit can be named'))).failures;
    expect(failure).toMatchObject({
      moves: { length: 4 },
      message: expect.stringContaining('name suit=C|D|H|S'),
    });
  });

  const sound = euchre();
  const fromTheFront = (cards, chance) => {
    for (let at = 0; at < cards.length - 1; at++)
      cards.splice(at, 0, ...cards.splice(at + chance.int(cards.length - at), 1));
    return cards;
  };
  test.each([
    ['another order of moves', { ...sound, moves: (state) => sound.moves(state).toReversed() }],
    [
      "another order of a move's fields",
      {
        ...sound,
        moves: (state) =>
          sound.moves(state).map((move) => Object.fromEntries(Object.entries(move).toReversed())),
      },
    ],
    [
      'sorted hands',
      {
        ...sound,
        zones: (state) => sound.zones({ ...state, hands: state.hands.map((hand) => hand.toSorted()) }),
      },
    ],
    ['a pack in another order', euchre(undefined, (cards, chance) => chance.shuffle(cards.toReversed()))],
    ['a shuffle of its own', euchre(undefined, fromTheFront)],
  ])('%s is no difference', { tags: 'slow' }, async (_, game) => {
    expect((await replay(game)).failures).toEqual([]);
  });

  test('the report says when nothing knows the rules', { tags: 'slow' }, async () => {
    const path = scratch({
      'bare.mjs': countdown(),
      'ruled.mjs': countdown('invariants: { few: ({ left }) => left < 10 },'),
    });
    const said = async (file: string) =>
      (await cardcheck(['check --runs 5', [path(file)]])).stdout.includes(
        'The rules themselves were not checked',
      );
    expect([await said('bare.mjs'), await said('ruled.mjs')]).toEqual([true, false]);
    const results = [
      check(euchre(), { runs: 1, seed: 1 }),
      replay(euchre()),
      check(highCard, { ...QUICK, against: highCard }),
    ];
    expect((await Promise.all(results)).map(({ checkedRules }) => checkedRules)).toEqual([false, true, true]);
  });

  test('the library reads playthroughs only when it is given their folder', async () => {
    expect((await check(golf, { runs: 1, seed: 1 })).held).not.toContain('playthroughs');
  });
});

describe('a file', () => {
  const text = readFileSync(`${RECORDED}/euchre.json`, 'utf8');

  test('with a byte order mark and CRLF reads as a clean one does', async () => {
    const path = scratch({ 'euchre.json': `\uFEFF${text.replaceAll('\n', '\r\n')}` });
    expect((await replay(euchre(), path())).ok).toBe(true);
  });

  test.each([
    ['cut short', text.slice(0, 500), 'is not JSON'],
    ['of a later version', text.replace('"version": 1', '"version": 2'), 'version 2'],
    ['with a field missing', text.replace('"offered"', '"offer"'), 'offered'],
    ['of another game', text.replace('"euchre"', '"whist"'), 'has games of whist'],
  ])('%s is refused, and is not overwritten', { tags: 'slow' }, async (_, damaged, cause) => {
    const path = scratch({
      'euchre.json': damaged,
      'game.mjs': countdown("name: 'euchre',"),
    });
    for (const command of ['check', 'record'])
      expect(await cardcheck([command, [path('game.mjs'), '--playthroughs', path()]])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(cause),
      });
    expect(readFileSync(path('euchre.json'), 'utf8')).toBe(damaged);
  });
});
