import { assertGame, check, type CheckOptions } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { changed, type Changes, highCard, losesACard, QUICK } from '../support/high-card.js';

test('a seed gives one result, and with no seed one is picked', async () => {
  const picked = await check(losesACard, { ...QUICK, seed: undefined, runs: 5000 });
  expect(await check(losesACard, { ...QUICK, seed: picked.seed, runs: 5000 })).toEqual(picked);
});

test('assertGame throws the report, with the result on it', async () => {
  const error = await assertGame(losesACard, QUICK).catch((thrown) => thrown);
  expect(error.message).toMatch(/^✗ high-card: card-conservation fails after 2 moves \(shortest found/);
  expect(error.result.failures[0].file).toBeNull();
  expect((await assertGame(highCard, QUICK)).ok).toBe(true);
});

test('a member that looks misspelt gets a warning, and a helper does not', async () => {
  const game = { ...highCard, invariant: {}, shuffleTwice() {}, score() {} };
  expect((await check(game, QUICK)).warnings).toEqual([
    "the member 'invariant' is not used; did you mean 'invariants'?",
  ]);
});

describe('a property that could not run', () => {
  const required = Object.entries(highCard).slice(0, 5);
  const bare = Object.fromEntries(required) as unknown as typeof highCard;

  test('is skipped, with what would turn it on', async () => {
    const { ok, held, skipped } = await check(bare, { ...QUICK, skip: [' Determinism '] });
    expect([ok, held]).toEqual([true, ['no-crash', 'no-dead-end', 'no-nan', 'termination', 'no-hang']]);
    expect(skipped.map(({ property, reason }) => `${property}: ${reason}`)).toEqual([
      'card-conservation: add zones to the game',
      'determinism: left out on request',
      'hidden-information: add zones, seat, view, hidden to the game',
      "illegal-moves-refused: set illegalMoves to 'unlisted', or to a function that lists some",
      'fair-deal: add zones to the game',
    ]);
  });

  test('fails the check if it was required', async () => {
    await expect(assertGame(bare, { ...QUICK, require: ['card-conservation'] })).rejects.toThrow(
      'a required property was skipped',
    );
  });

  test('includes one that had nothing to test', async () => {
    const { held } = await check(changed({ illegalMoves: () => [], hidden: () => [] }), QUICK);
    expect(held.filter((property) => /hidden|illegal/.test(property))).toEqual([]);
  });
});

describe('exploring', () => {
  test('counts the situations reached, and warns of one that never was', async () => {
    const situations = { dealt: () => true, never: () => false };
    expect(await check(changed({ situations }), QUICK)).toMatchObject({
      ok: true,
      situations: { dealt: 200, never: 0 },
      warnings: ["the situation 'never' was never reached"],
    });
  });

  test.each<[string, unknown[], (card: never) => unknown]>([
    [
      'labels',
      Array.from({ length: 52 }, (_, at) => `${at % 13}${'CDHS'[at % 4]}`),
      (card: string) => parseInt(card),
    ],
    ['numbers', Array.from({ length: 52 }, (_, at) => at), (card: number) => card % 13],
    [
      'objects',
      Array.from({ length: 52 }, (_, id) => ({ id, rank: (id * 7) % 13 })),
      (card: { rank: number }) => card.rank,
    ],
  ])('deals four of a kind off the top, when cards are %s', async (_, pack, rankOf) => {
    // One fair deal in 20,825 starts so.
    const game = {
      name: 'deal',
      setup: (chance: Parameters<typeof highCard.setup>[0]) => chance.shuffle(pack),
      moves: () => [],
      apply: () => [],
      isOver: () => true,
      label: (card: unknown) => String((card as { id?: number }).id ?? (card as string)),
      situations: {
        four: (deck: unknown[]) => new Set(deck.slice(0, 4).map((card) => rankOf(card as never))).size === 1,
      },
    };
    expect((await check(game, { seed: 1 })).situations.four).toBeGreaterThan(3);
  });

  test('notes a bot that fails, and plays on without it', async () => {
    const { ok, warnings } = await check(
      changed({ bots: { lost: () => () => ({ kind: 'play', card: '9z' }) } }),
      QUICK,
    );
    expect([ok, warnings]).toEqual([
      true,
      [expect.stringMatching(/^the bot lost failed.*9z.* is not a legal move/)],
    ]);
  });

  test('does not blame a bot that remembers its moves, when it takes over a game midway', async () => {
    let takeovers = 0;
    const game = {
      name: 'count-up',
      setup: (): number[] => [],
      moves: () => [1, 2, 3],
      apply: (said: number[], move: number) => [...said, move],
      isOver: (said: number[]) => said.length === 8,
      view: (said: number[]) => said.length,
      targets: { total: (said: number[]) => said.reduce((total, each) => total + each, 0) },
      bots: {
        counter() {
          let made = 0;
          return (seen: number) => {
            if (seen === made++) return 1;
            takeovers++;
            throw new Error('lost count');
          };
        },
      },
    };
    expect(await check(game, { seed: 1, runs: 500 })).toMatchObject({ ok: true, warnings: [] });
    expect(takeovers).toBeGreaterThan(0);
  });

  test('keeps to a pinned option, and to the others that go with it', async () => {
    const tables = new Set<string>();
    const noting = {
      ...golf,
      invariants: {
        noted: (game: ReturnType<typeof golf.setup>) =>
          void tables.add(`${game.hands.length} ${game.packs} ${game.match}`),
      },
    };
    await check(noting, {
      seed: 1,
      runs: 30,
      moveLimit: 1,
      skip: ['termination'],
      options: { packs: 1, match: ' POINTS' as never },
    });
    expect([...tables].toSorted()).toEqual(['2 1 points', '3 1 points', '4 1 points', '5 1 points']);
  });

  test('stops when time is up, after one game at least', async () => {
    expect(await check(highCard, { time: 1e-6 })).toMatchObject({ ok: true, games: 1 });
  });

  test('stops on a signal, with the games so far', async () => {
    const stop = new AbortController();
    const result = await check(highCard, {
      ...QUICK,
      runs: 1e9,
      signal: stop.signal,
      onProgress: () => stop.abort(),
    });
    expect(result).toMatchObject({ ok: true, interrupted: true, games: 1 });
  });

  test('a signal while shrinking keeps the failure', async () => {
    const stop = new AbortController();
    const onProgress = (_: number, shortest?: number) => shortest !== undefined && stop.abort();
    expect(await check(losesACard, { seed: 1, signal: stop.signal, onProgress })).toMatchObject({
      interrupted: true,
      failures: [{ property: 'card-conservation' }],
    });
  });
});

describe('bad usage is an error that names the cause, and no failure of the game', () => {
  test.each<[CheckOptions, string]>([
    [{ runs: 0 }, 'runs must be a whole number from 1 to 1000000000, not 0'],
    [{ runs: 5, time: 1 }, 'give runs or time, not both'],
    [{ numRuns: 5 } as never, "unknown option 'numRuns'; known: runs, time"],
    [5 as never, 'the options must be an object, not 5'],
    [{ skip: 'chips' as never }, "skip must be an array of names, not 'chips'"],
    [{ seed: 0.5 }, 'seed must be a whole number'],
    [{ shrinkEffort: -1 }, 'shrinkEffort must be a number above 0'],
    [{ skip: ['speed'] }, "unknown property 'speed'; known: card-conservation, chips, no-crash"],
    [{ options: { players: 3 } }, "unknown option 'players'; known: none"],
  ])('%j', (options, message) => expect(check(highCard, options)).rejects.toThrow(message));

  test.each<[string, object]>([
    ['the game lacks a name', { name: ' ' }],
    ["the game lacks 'apply'", { apply: undefined }],
    ["'zones' must be a function", { zones: {} }],
    ["'invariants' must be a plain object with a name for each entry", { invariants: [() => true] }],
    ['options.players must list one or more JSON values', { options: { players: 2 } }],
    ['maxMoves must be a whole number', { maxMoves: Infinity }],
    ["two properties are named 'chips'", { invariants: { chips: () => true } }],
    ["'moves' is async", { moves: async () => [] }],
    ["'invariants.late' is async", { invariants: { late: () => Promise.resolve(false) } }],
    ["'isOver' gave a function", { isOver: () => () => false }],
    ["'winners' must give seats from 0 to 1, not [ true, false ]", { winners: () => [true, false] }],
    ["'scores' must give an array", { scores: () => ({ north: 1 }) }],
    [
      'the bot tidy moved the game',
      { bots: { tidy: () => (view: { hand: string[] }, moves: object[]) => (view.hand.sort(), moves[0]) } },
    ],
    ["'apply' returned nothing", { apply: () => undefined }],
    ["'moves' must give an array", { moves: () => new Set([1]) }],
    ['is not JSON data', { moves: () => [{ card: new Date(0) }] }],
    ['is not JSON data', { moves: () => [[Infinity]] }],
    ["'zones' must give an object of arrays", { zones: () => [[]] }],
    ['are objects: add label(card)', { zones: () => ({ deck: [{ rank: 1 }] }) }],
    ["'label' must give a string", { label: () => undefined }],
    ["'conserved.chips' must give a number", { conserved: { chips: () => '10' } }],
    ['postconditions.eager must return a function', { postconditions: { eager: () => true } }],
  ])('%s', (message, changes) => expect(check(changed(changes as Changes), QUICK)).rejects.toThrow(message));

  test('what is no game at all', () =>
    expect(check(undefined as never)).rejects.toThrow('a game must be an object'));
});
