// A bot gains nothing by leaving games unfinished, or by changing what it is handed.
import { type Chance, compare, simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { squadron } from 'cardcheck/squadron';
import { describe, expect, test } from 'vitest';
import { resultText } from '../../src/report/simulation.js';
import { mapValues } from '../../src/support/lists.js';

describe('a bot that stalls when it would lose', () => {
  /** The deal and the numbers that the seats say settle the winner. Each seat then shows its hand, or waits. */
  const showdown = {
    name: 'showdown',
    setup: (chance: Chance) => ({ luck: chance.int(100), said: [], shown: 0 }),
    moves: ({ said }) => (said.length < 2 ? [0, 40] : ['show', 'wait']),
    apply: (state, move) =>
      state.said.length < 2
        ? { ...state, said: [...state.said, move] }
        : { ...state, shown: state.shown + Number(move === 'show') },
    isOver: ({ shown }) => shown === 2,
    seat: ({ said, shown }) => (said.length < 2 ? said.length : shown),
    view: (state, seat) => ({ luck: state.luck, seat, wins: showdown.winners(state)[0] === seat }),
    winners: ({ luck, said }) => [luck + said[0] - said[1] < 50 ? 1 : 0],
    bots: {
      /** It stalls on the deals whose luck is below `under`. */
      player:
        (_: Chance, { say = 0, under = 0, at }) =>
        ({ luck, seat, wins }, moves) => {
          if (moves[0] === 0) return say;
          return !wins && luck < under && (at ?? seat) === seat ? 'wait' : 'show';
        },
    },
  };
  const byScores = {
    ...showdown,
    winners: undefined,
    scores: (state) => [0, 1].map((seat) => Number(showdown.winners(state)[0] === seat)),
  };
  const GAMES: [string, never][] = [
    ['wins', showdown as never],
    ['scores', byScores as never],
  ];
  const RUN = { games: 2400, seed: 1, moveLimit: 8 };

  test.each(GAMES)('gets no verdict by %s, and the cause is given', async (_, game) => {
    for (const more of [{}, { untilClear: true }, { bots: ['player:under=20', 'player'] }]) {
      const result = await compare(game, { ...RUN, bots: ['player:under=100', 'player'], ...more });
      const cause = `${result.unfinished} games were unfinished at the move limit`;
      expect(result.pairs[0]!.verdict).toContain(`no difference shown: ${cause}`);
      expect(resultText(result).split('\n')[0]).toMatch(new RegExp(`^No bot was shown.*${cause}`));
    }
  });

  test('does not part two equal bots of a round robin', async () => {
    const { pairs } = await compare(showdown as never, {
      ...RUN,
      bots: ['player', 'player:under=100', 'player:say=0'],
    });
    expect(pairs.map(({ verdict }) => verdict.split(':')[0])).toEqual(Array(3).fill('no difference shown'));
  });

  test('does not deny a plain winner its verdict, if it stalls only now and then', async () => {
    const { pairs, unfinished } = await compare(showdown as never, {
      ...RUN,
      bots: ['player:say=40', 'player:under=20'],
    });
    expect([pairs[0]!.verdict, unfinished > 0]).toEqual(['player:say=40 beats player:under=20', true]);
  });

  test.each(GAMES)('gives its seat no edge by %s, and a sweep no difference', async (_, game) => {
    const run = { ...RUN, games: 4000, bots: ['player:at=0', 'player:at=0'], sweep: { under: [0, 100] } };
    const { runs, differences } = await simulate(game, run);
    const { edge, seats } = runs[1]!;
    expect(edge).toMatchObject({
      ahead: [],
      verdict: expect.stringContaining('unfinished at the move limit'),
    });
    expect(seats[0]!.wins?.interval![0] ?? 0).toBeLessThan(0.5);
    expect([seats[0]!.score?.interval, differences[1]!.sides[0]!.score?.interval].filter(Boolean)).toEqual(
      [],
    );
  });
});

describe('a bot that changes what it is handed', () => {
  class Hand {
    readonly #cards: number[];
    constructor(cards: number[]) {
      this.#cards = cards;
    }
    add(card: number) {
      this.#cards.push(card);
    }
  }

  /** Each seat plays a card, and scores it with all that is left in its hand. */
  const table = (
    view: (hand: number[]) => unknown,
    meddle: (view: never, moves: never) => unknown,
    more = {},
  ) => ({
    name: 'table',
    setup: (chance: Chance) => ({ hands: [0, 1].map(() => chance.shuffle([1, 2, 3])), played: [] }),
    moves: ({ hands, played }) => hands[played.length].map((card) => ({ card })),
    apply: (state, { card }) => ({ ...state, played: [...state.played, card] }),
    isOver: ({ played }) => played.length === 2,
    seat: ({ played }) => played.length,
    zones: ({ hands }) => ({ 'hand 0': hands[0], 'hand 1': hands[1] }),
    view: ({ hands }, seat) => view(hands[seat]),
    scores: ({ hands, played }) => hands.map((hand, seat) => hand.reduce((a, b) => a + b, played[seat] ?? 0)),
    bots: {
      plain: () => (_, moves) => moves[0],
      meddler: () => (seen, moves) => {
        const [first] = moves;
        const done = meddle(seen, moves);
        return done instanceof Promise ? done.then(() => first) : first;
      },
    },
    ...more,
  });
  const leadIn = async (game: object) =>
    (await compare(game as never, { games: 20, seed: 1, bots: ['meddler', 'plain'] })).pairs[0]!.score!.mean;
  const inALoop = (hand: number[]) => {
    const view = { hand, self: {} };
    view.self = view;
    return view;
  };

  describe.each<[string, (hand: number[]) => unknown, (view: never) => unknown]>([
    ['an array', (hand) => ({ hand }), ({ hand }) => hand.push(9)],
    ['the order of an array', (hand) => hand, (hand) => hand.reverse()],
    ['a Map', (hand) => new Map([['own', hand]]), (view) => view.get('own').push(9)],
    ['a frozen object', (hand) => Object.freeze({ hand }), ({ hand }) => hand.push(9)],
    ['a view that holds itself', inALoop, ({ self }) => self.self.hand.push(9)],
    ['private fields', (hand) => ({ hand: new Hand(hand) }), ({ hand }) => hand.add(9)],
    ['a closure', (hand) => ({ add: (card) => hand.push(card) }), ({ add }) => add(9)],
    ['an array, after a wait', (hand) => hand, (hand) => Promise.resolve().then(() => hand.push(9))],
  ])('through %s', (_, view, meddle) => {
    test("is refused if that is the engine's own", () =>
      expect(leadIn(table(view, meddle))).rejects.toThrow(
        "the bot meddler changed the game through its view; have 'view' give copies",
      ));

    test('plays as any other if it is a copy', async () => {
      expect(await leadIn(table((hand) => view([...hand]), meddle))).toBe(0);
    });
  });

  test.each<[string, (moves: never) => unknown]>([
    ['raising its move', (moves) => (moves[0].card = 99)],
    ['noting a worth on each move', (moves) => moves.forEach((move) => (move.worth = 1))],
    ['emptying its list of moves', (moves) => moves.splice(0)],
  ])('gains nothing by %s', async (_, meddle) => {
    expect(await leadIn(table(String, (__, moves) => meddle(moves)))).toBe(0);
  });

  test('is refused if the engine keeps the moves that it changes', async () => {
    const kept = [{ card: 1 }];
    const game = table(String, (_, moves) => moves[0].card++, { moves: () => kept });
    await expect(leadIn(game)).rejects.toThrow(
      "changed the game through its moves; have 'moves' give copies",
    );
  });

  test.each([golf, squadron])(
    'is none of those that come with $name, which are not watched',
    async (game) => {
      const changes: string[] = [];
      const audited = mapValues(game.bots, (bot, name) => (...made: unknown[]) => {
        const choose = bot(...made);
        return (...given: unknown[]) => {
          const before = JSON.stringify(given);
          const move = choose(...given);
          if (JSON.stringify(given) !== before) changes.push(name);
          return move;
        };
      });
      const run = { games: 6, seed: 1, bots: Object.keys(audited) };
      expect(await compare({ ...game, playOut: undefined, bots: audited }, run)).toEqual(
        await compare(game, run),
      );
      expect(changes).toEqual([]);
    },
  );
});
