import { check, compare, simulate } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { cardcheck, countdown, scratch } from '../support/cli.js';
import { drawGame, PACK } from '../support/draw-game.js';
import { type Changes, changed, highCard, QUICK, type State } from '../support/high-card.js';

class Refusal extends Error {}

const CANDIDATES = highCard.cards!({}).map((card) => ({ kind: 'play', card: card as string }));

/** High card with only a validator. `onRefusal` is what the engine does before it says no. */
const validated = (onRefusal: (state: State, card: string) => unknown = () => {}, changes: Changes = {}) =>
  changed({
    moves: () => CANDIDATES,
    illegalMoves: undefined,
    isRefusal: (error) => error instanceof Refusal,
    apply(state, move, chance) {
      if (state.hands[state.seat]!.includes(move.card)) return highCard.apply(state, move, chance);
      onRefusal(state, move.card);
      throw new Refusal(`${move.card} is not in the hand`);
    },
    ...changes,
  });

const promising = (game: ReturnType<typeof validated>) => ({
  ...game,
  apply: (...args: Parameters<typeof game.apply>) => Promise.resolve().then(() => game.apply(...args)),
});

describe.each([
  ['throws', (game: ReturnType<typeof validated>) => game],
  ['rejects', promising],
])('an engine that %s to refuse', (_, wrap) => {
  const failuresOf = async (game: ReturnType<typeof validated>) => (await check(wrap(game), QUICK)).failures;

  test('passes if it is sound, and refusals are not counted as moves', { tags: 'slow' }, async () => {
    expect(await check(wrap(validated()), QUICK)).toMatchObject({
      ok: true,
      moves: QUICK.runs * 6,
      warnings: [],
      held: expect.arrayContaining(['illegal-moves-refused', 'no-dead-end', 'hidden-information']),
    });
  });

  test.each<[string, (state: State, card: string) => unknown]>([
    ['a card', ({ pile, deck }, card) => pile.includes(card) && deck.pop()],
    ['the order of the deck', ({ pile, deck }, card) => pile.includes(card) && deck.push(deck.shift()!)],
    ['the turn', (state, card) => state.pile.includes(card) && (state.seat = 1 - state.seat)],
    ['a conserved total', ({ pile, chips }, card) => pile.includes(card) && chips[0]!--],
  ])('fails if a refusal changes %s, and that move is named', { tags: 'slow' }, async (_what, spoil) => {
    const [failure] = await failuresOf(validated(spoil));
    expect(failure).toMatchObject({ property: 'illegal-moves-refused', moves: { length: 1 } });
    expect(failure!.message).toContain(`${(failure!.moves[0] as { card: string }).card}" was refused`);
  });

  test('fails if the harm of a refusal shows only later', { tags: 'slow' }, async () => {
    const fined = new WeakSet<State>();
    const scores = (state: State) => [state.pile.length === 6 && fined.has(state) ? -1 : 0, 0];
    expect(await failuresOf(validated((state) => fined.add(state), { scores }))).toMatchObject([
      { property: 'illegal-moves-refused', message: expect.stringMatching(/refused before move \d, but/) },
    ]);
  });

  test(
    'fails if a refusal breaks a rule of its own, or makes a later move throw',
    { tags: 'slow' },
    async () => {
      const fined = new WeakSet<State>();
      const fine = (state: State, card: string) => state.pile.includes(card) && fined.add(state);
      const invariants = { 'no fine': (state: State) => !fined.has(state) };
      expect(await failuresOf(validated(fine, { invariants }))).toMatchObject([
        {
          property: 'illegal-moves-refused',
          moves: { length: 1 },
          message: expect.stringContaining('no fine'),
        },
      ]);

      const game = validated(fine);
      const apply: Changes['apply'] = (state, move, chance) => {
        const next = game.apply(state, move, chance);
        if (fined.has(state)) throw new Error('unpaid');
        return next;
      };
      expect(await failuresOf({ ...game, apply })).toMatchObject([
        {
          property: 'illegal-moves-refused',
          moves: { length: 2 },
          message: expect.stringContaining('unpaid'),
        },
      ]);
    },
  );

  test('is at a dead end where it refuses every candidate', async () => {
    const game = validated();
    const stuck: Changes['apply'] = (state, move, chance) => {
      if (state.pile.at(-1) === '4a') throw new Refusal('no');
      return game.apply(state, move, chance);
    };
    expect(await failuresOf(validated(undefined, { apply: stuck }))).toMatchObject([
      {
        property: 'no-dead-end',
        moves: [{ card: '4a' }],
        message: expect.stringContaining('refused all 12'),
      },
    ]);
  });

  test('still crashes with an error that isRefusal does not accept', async () => {
    const throws = ({ pile }: State, card: string) => pile.includes(card) && JSON.parse(card);
    const [failure] = await failuresOf(validated(throws));
    expect(failure).toMatchObject({ property: 'no-crash', moves: [failure!.moves[0], failure!.moves[0]] });
  });

  test('gets a counterexample with no refused move in it', async () => {
    const invariants = {
      'no three 4s': ({ pile }: State) => pile.filter((card) => card[0] === '4').length < 3,
    };
    const four = { card: expect.stringMatching(/^4/) };
    expect(await failuresOf(validated(undefined, { invariants }))).toMatchObject([
      { property: 'no three 4s', moves: [four, four, four], seats: [0, 1, 0] },
    ]);
  });
});

test('a bot whose move is refused chooses again, from the rest', async () => {
  const offers: number[] = [];
  const lowest = () => (_: unknown, moves: readonly (typeof CANDIDATES)[number][]) => {
    offers.push(moves.length);
    return moves[0]!;
  };
  const game = validated(undefined, { bots: { lowest } });
  const played = await simulate(game, { seed: 1, games: 20, bots: ['lowest', 'lowest'] });
  expect(played).toMatchObject({ games: 20, unfinished: 0 });
  // Four of the games are played twice, to see that they repeat.
  expect(offers.filter((length) => length === CANDIDATES.length)).toHaveLength((20 + 4) * 6);
  expect(offers).toContain(CANDIDATES.length - 1);
  expect(await compare(game, { seed: 1, games: 20, bots: ['lowest', 'random'] })).toMatchObject({
    games: 20,
  });
});

describe('on the command line', () => {
  const refusing = (members: string) =>
    scratch({
      'game.mjs': countdown(`
        setup: () => ({ left: 2, seat: 0 }),
        moves: () => ['many', 'one'],
        apply(state, move) {
          if (move === 'many') throw new RangeError('that is too many');
          return { left: state.left - 1, seat: 1 - state.seat };
        },
        isRefusal: (error) => error instanceof RangeError,
        ${members}`),
    });

  test('a person whose move is refused chooses again', async () => {
    const { status, stdout } = await cardcheck(['play --bots human,random', [refusing('')('game.mjs')]], {
      input: 'many\none\n',
    });
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/refuses that move[^]*0\) one[^]*game is over/),
    ]);
  });

  test.each([
    ['isRefusal: () => Promise.resolve(true),', /isRefusal.*(promise|async)/],
    ['isRefusal: RangeError,', /is a class.*instanceof/],
    ['apply: () => false,', /gave false.*throw to refuse/],
    ['moves: () => 3,', /moves.*(array|list)/],
  ])('%s is refused in one line', async (members, cause) => {
    const path = refusing(members);
    const { status, stderr } = await cardcheck(['check', [path('game.mjs'), '--out', path()]]);
    expect([status, stderr.trimEnd().split('\n')]).toEqual([2, [expect.stringMatching(cause)]]);
  });
});

test("an engine's own error may be called UsageError", async () => {
  const refusal = Object.assign(new Error('not now'), { name: 'UsageError' });
  const game = {
    name: 'strict',
    setup: () => 0,
    moves: () => ['play', 'cheat'],
    apply(plays: number, move: string) {
      if (move === 'cheat') throw refusal;
      return plays + 1;
    },
    isOver: (plays: number) => plays === 3,
  };
  expect((await check({ ...game, isRefusal: (error) => error === refusal }, QUICK)).ok).toBe(true);
  expect((await check(game, QUICK)).failures).toMatchObject([{ property: 'no-crash' }]);
});

describe('what a refusal does beyond the table', () => {
  const isRefusal = (error) => error instanceof Refusal;

  test.each([true, false])('a coin that it spends (%s) forbids a later move', async (spends) => {
    const apply = (state, move: string) => {
      if (move !== 'pass' && state.coins === 0) throw new Refusal('no coin');
      if (move === 'bet low' || (move === 'bet high' && spends)) state.coins--;
      if (move === 'bet high') throw new Refusal('over the limit');
      return Object.assign(state, { plays: state.plays + 1 });
    };
    const setup = () => ({ coins: 2, plays: 0 });
    const game = {
      name: 'coins',
      setup,
      moves: () => ['bet low', 'bet high', 'pass'],
      apply,
      isOver: ({ plays }) => plays === 6,
      isRefusal,
    };
    const { failures } = await check(game, { seed: 1, runs: 100, shrinkEffort: 0.1 });
    expect(failures).toMatchObject(spends ? [{ property: 'illegal-moves-refused' }] : []);
  });

  test.each([true, false])('words that tell a secret (%s) get a warning that quotes both', async (tells) => {
    const apply = (state, move: string) => {
      if (tells && state.hands[1 - state.turn].includes(move.slice(5)))
        throw new Refusal('your rival has it');
      if (!state.hands[state.turn].includes(move.slice(5))) throw new Refusal('not yours');
      return drawGame.apply(state, move);
    };
    const game = { ...drawGame, moves: () => PACK.map((card) => `play ${card}`), apply, isRefusal };
    const { ok, warnings } = await check(game, { seed: 1, runs: 20 });
    expect([ok, warnings]).toEqual([
      true,
      tells ? [expect.stringMatching(/(?=.*'your rival has it')(?=.*'not yours')/)] : [],
    ]);
  });
});
