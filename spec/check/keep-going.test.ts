import { check } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { dealt, drawGame, PACK } from '../support/draw-game.js';

const OPTIONS = { seed: 1, runs: 60, keepGoing: true, shrinkEffort: 0.1 };
const playing = (onPlay: (state, rank: string) => unknown) => ({
  ...drawGame,
  apply: (state, move: string) => (onPlay(state, move[5]!), drawGame.apply(state, move)),
});
const failuresOf = async (game) => (await check(game, OPTIONS)).failures.map(({ message }) => message);

test('cards lost from two zones are two bugs, and from the hand of either seat one', async () => {
  const fromHand = (state, rank: string) => rank === 'J' && state.hands[1 - state.turn].pop();
  expect(await failuresOf(playing(fromHand))).toHaveLength(1);
  const both = playing((state, rank) => (rank === '2' ? state.stock.pop() : fromHand(state, rank)));
  expect(await failuresOf(both)).toHaveLength(2);
});

function insist(isWell: boolean, message: string) {
  if (!isWell) throw new Error(message);
}

test('throws from one line are one bug, unless both their callers and their words differ', async () => {
  const twoBugs = playing((_, rank) => {
    insist(rank !== 'J', 'no jacks');
    insist(rank !== 'Q', 'no queens');
  });
  const twoCallers = playing((_, rank) => {
    insist(rank !== 'J', 'the stock is empty');
    insist(rank !== 'Q', 'the stock is empty');
  });
  const manyWords = playing((_, rank) => insist(!'JQK'.includes(rank), `cannot play ${rank}`));
  const counts = [await failuresOf(twoBugs), await failuresOf(twoCallers), await failuresOf(manyWords)];
  expect(counts.map(({ length }) => length)).toEqual([2, 1, 1]);
});

test('a crash is placed at its own line, whatever its method is called', async () => {
  const table = {
    check() {
      throw new Error('one');
    },
    raise() {
      throw new Error('another');
    },
  };
  const { failures } = await check(
    playing((_, rank) => table[{ J: 'check', Q: 'raise' }[rank]!]?.()),
    OPTIONS,
  );
  const [first, second] = failures.map(({ at }) => at!.line);
  expect(Math.abs(first! - second!)).toBe(3);
});

test('a property that a reported game breaks is not held', async () => {
  const invariants = {
    'the stock keeps up': ({ stock, made }) => stock.length === 42 - made,
    sound: () => true,
  };
  const { failures, held, partial } = await check(
    { ...playing((state, rank) => rank === 'K' && state.stock.pop()), invariants },
    OPTIONS,
  );
  expect([failures.length, held.includes('sound')]).toEqual([1, true]);
  expect(partial.map(({ property }) => property)).toContain('the stock keeps up');
});

describe('past a failure that every game has', () => {
  const losing = (isLost: (state, rank: string) => boolean, later: (state) => unknown) =>
    playing((state, rank) => (later(state), isLost(state, rank) && state.stock.pop()));
  const propertiesOf = async (game) => (await check(game, OPTIONS)).failures.map(({ property }) => property);

  test('a game goes on, and shows a later bug', async () => {
    const game = losing(
      ({ made }) => made === 0,
      ({ made }) => insist(made < 5, 'a second bug'),
    );
    expect(await propertiesOf(game)).toEqual(['card-conservation', 'no-crash']);
  });

  test('what only follows from a rarer failure is not reported, and not held either', async () => {
    const game = losing(
      (_, rank) => rank === 'K',
      ({ made, stock }) => insist(made < 11 || stock.length === 31, 'short'),
    );
    const { failures, held } = await check(game, OPTIONS);
    expect([failures.map(({ property }) => property), held.includes('no-crash')]).toEqual([
      ['card-conservation'],
      false,
    ]);
  });
});

test('a property that other failures left untested is skipped for that reason', async () => {
  const dealingLate = {
    ...drawGame,
    setup: () => dealt([...PACK]),
    apply: () => insist(false, 'no move works'),
  };
  expect((await check(dealingLate, OPTIONS)).skipped).toContainEqual(
    expect.objectContaining({
      property: 'fair-deal',
      reason: 'other failures ended nearly every game early',
    }),
  );
});
