import { describe, expect, test } from 'vitest';
import { countdown, describeBothWays, scratch } from '../support/cli.js';

describeBothWays((cardcheck) => {
  test.each([
    ['golf', 'play golf --seed 1'],
    ['golf-bots', 'play golf --seed 1 --bots greedy,expert'],
    ['squadron', 'play squadron --seed 1 --bots random,greedy,expert --option maxTurns=12'],
    ['squadron-war', 'play squadron --seed 1 --option players=14 --option mode=war --option maxBattles=2'],
  ])('the golden transcript of %s', { tags: 'slow' }, async (name, line) => {
    await expect((await cardcheck(line)).stdout).toMatchFileSnapshot(`../fixtures/transcripts/${name}.txt`);
  });

  test('with no seed, one is picked and printed', { tags: 'slow' }, async () => {
    const [, seed, rest] = /^Seed (\d+)\n([^]*)$/.exec((await cardcheck('play golf')).stdout)!;
    expect((await cardcheck(`play golf --seed ${seed}`)).stdout).toBe(rest);
  });

  test('a game with no render is told move by move', async () => {
    const game = scratch({ 'game.mjs': countdown('moves: () => [9],') })('game.mjs');
    expect((await cardcheck(['play --seed 1', [game]])).stdout).toBe(
      'seat 0: 9\n\nScore of seat 0 (random): 1\nScore of seat 1 (random): 0\nThe game is over.\n',
    );
  });

  test('a game with no render shows its scores as they change', async () => {
    const game = scratch({
      'game.mjs': countdown(
        'setup: () => ({ left: 3, seat: 0 }), moves: () => [1], scores: ({ left }) => [left > 1 ? 0 : 5, 0],',
      ),
    })('game.mjs');
    expect((await cardcheck(['play --seed 1', [game]])).stdout).toContain(
      'seat 0: 1\nseat 1: 1\n  scores: 5, 0\nseat 0: 1\n\n',
    );
  });

  test('a game that reaches the move limit is unfinished', async () => {
    expect((await cardcheck('play golf --seed 1 --move-limit 3')).stdout).toBe(
      '\nUnfinished after 3 moves.\n',
    );
  });

  /** Each seat buries a card face down, and then plays one face up. */
  const burying = (members = '') =>
    scratch({
      'game.mjs': `export default {
      name: 'burying',
      setup: () => ({ hands: [['2C', '3C'], ['QH', 'KH']], buried: [[], []], pile: [], moves: 0 }),
      moves: ({ hands, moves }) => hands[moves % 2].map((card) => ({ kind: moves < 2 ? 'bury' : 'play', card })),
      apply(state, { kind, card }) {
        const seat = state.moves++ % 2;
        state.hands[seat] = state.hands[seat].filter((other) => other !== card);
        (kind === 'bury' ? state.buried[seat] : state.pile).push(card);
        return state;
      },
      isOver: ({ moves }) => moves === 4,
      seat: ({ moves }) => moves % 2,
      zones: ({ hands, buried, pile }) => ({ north: hands[0], south: hands[1], buried: buried.flat(), pile }),
      view: ({ hands, buried, pile }, seat) => ({ hand: hands[seat], buried: buried.flat().length, pile }),
      hidden: ({ hands, buried }, seat) => [...hands[1 - seat], ...buried[1 - seat]],
      bots: { first: () => (view, moves) => moves[0] },
      ${members}
    };`,
    })('game.mjs');

  test('a game with no render shows its cards from its zones, or else from its views', async () => {
    const shown = async (members?: string) =>
      (await cardcheck(['play --seed 1 --bots first,first', [burying(members)]])).stdout;
    expect(await shown()).toContain(
      '  north: [2C, 3C]\n  south: [QH, KH]\n  buried: []\n  pile: []\nseat 0: bury card=2C\n  north lost 2C\n  buried gained 2C\n',
    );
    expect(await shown('zones: undefined,')).toContain(
      '  hand: [KH]\n  buried: 2\n  pile: [3C]\nseat 1: play card=KH\n',
    );
  });

  describe('a person', () => {
    const seen = async (game: string) =>
      (await cardcheck(['play --seed 1 --bots human,first', [game]], { input: '0\n0\n' })).stdout;

    test.each([
      ['a view', '', ['seat 1 moved: buried is now 2\n', 'hand: [3C]\n', 'seat 1 moved: pile gained KH\n']],
      [
        'only hidden',
        'view: undefined,',
        ['south lost ??; buried gained ??\n', 'north: [3C]\n', 'pile gained KH\n'],
      ],
      ['only zones', 'view: undefined, hidden: undefined,', ['south lost ??; pile gained ??\n']],
      [
        'only render',
        'view: undefined, hidden: undefined, zones: undefined, render: (state, seat) => "",',
        ['seat 1 moved\n'],
      ],
    ])(
      "is told of the other seat's moves in a game with %s, but not of the buried card",
      async (_, members, told) => {
        const stdout = await seen(burying(members));
        for (const part of told) expect(stdout).toContain(part);
        expect(stdout).not.toContain('QH');
      },
    );

    test('is told the moves themselves in a game with no secrets', async () => {
      const game = scratch({ 'game.mjs': countdown('bots: { first: () => () => 1 },') })('game.mjs');
      expect(
        (await cardcheck(['play --seed 1 --bots human,first', [game]], { input: '1\n' })).stdout,
      ).toContain('seat 1: 1\n');
    });

    test('can play Golf to its end', async () => {
      const turns = [3, 4, 5, 6, 7, 8].flatMap((position) => ['DECK', ` ${position} `]);
      const input = ['0', '1', '2', ...turns].join('\r\n');
      const { status, stdout } = await cardcheck('play golf --seed 1 --bots Human,expert', { input });
      expect([status, stdout]).toEqual([
        0,
        expect.stringMatching(/Score of seat 0 \(human\): \d+\n.*\nWinner/),
      ]);
    });

    test('is told the rules of Golf, picks a position by its own number, and is told of cards and seats', async () => {
      const { stdout } = await cardcheck('play golf --seed 1 --bots human,random', {
        input: '0\n1\nhelp\n2\nquit\n',
      });
      expect(
        stdout.match(
          /The lowest score wins|\d\) flip position=1$|^\w+ +\w+ +\w+$(?=\nXX {2}XX {2}XX\nXX {2}XX {2}XX\n--->)/gm,
        ),
      ).toEqual([
        'XX  XX  XX',
        'The lowest score wins',
        '1) flip position=1',
        expect.stringMatching(/^\w+ +XX {2}XX/),
        '1) flip position=1',
        expect.stringMatching(/\d[CDHS] +XX$/),
        expect.not.stringContaining('XX'),
      ]);
      expect(stdout).toMatch(
        /Type quit to leave[^]*seat 1 moved: 8S shows in hand 1\n[^]*You left the table/,
      );
    });

    test('is asked again after a typo, and leaves at the end of input', async () => {
      const { status, stdout } = await cardcheck('play golf --seed 1 --bots human,expert', {
        input: 'flop\n99\n',
      });
      expect(stdout.match(/is not one move of the list/g)).toHaveLength(2);
      expect([status, stdout]).toEqual([0, expect.stringMatching(/You left the table\.\n$/)]);
    });

    test('sees only their own hand and the stack at the start of Squadron Scramble', async () => {
      const { stdout } = await cardcheck('play squadron --seed 1 --bots human,human');
      expect(stdout.match(/#\d|Victory/g)).toHaveLength(7 + 1);
    });

    test('sees no card but the discard at the start of Golf', async () => {
      const { stdout } = await cardcheck('play golf --seed 1 --bots human,expert');
      expect(stdout.match(/\b(\d+|[AJQK])[CDHS]\b|Jk/g)).toHaveLength(1);
    });
  });
});
