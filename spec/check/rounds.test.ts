import { check } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { type Changes, changed, highCard, onPairOfFours, QUICK, type State } from '../support/high-card.js';

const conservationIn = async (game: typeof highCard) => {
  const { failures, held } = await check(game, { ...QUICK, skip: ['hidden-information'] });
  return failures[0] ?? held.includes('card-conservation');
};

const failing = (moves: number, message: RegExp) => ({
  property: 'card-conservation',
  moves: { length: moves },
  message: expect.stringMatching(message),
});

describe('a new pack each round', () => {
  const round = ({ chips }: State) => chips[0]! - 5;
  /** After four moves it deals again, from another pack. */
  const twoRounds = (changes: Changes, spoil: (state: State) => unknown = () => {}) =>
    changed({
      apply(state, move, chance) {
        highCard.apply(state, move, chance);
        spoil(state);
        if (round(state) > 0 || state.pile.length < 4) return state;
        const deck = chance.shuffle(highCard.cards!({}).map((card) => `${card}'`));
        return { hands: [deck.splice(0, 3), deck.splice(0, 3)], pile: [], deck, seat: 0, chips: [6, 4] };
      },
      cards: undefined,
      maxMoves: 10,
      ...changes,
    });

  test('fails without round, and suggests it', async () => {
    expect(await conservationIn(twoRounds({}))).toMatchObject(failing(4, /add round\(state\)/));
  });

  test('holds with it', async () => {
    expect(await conservationIn(twoRounds({ round }))).toBe(true);
  });

  test('fails if cards does not list what the new pack holds', async () => {
    expect(
      await conservationIn(twoRounds({ round, cards: (options) => highCard.cards(options) })),
    ).toMatchObject(failing(4, /^round 1 began with \w+', which cards does not list/));
  });

  test('still fails if a card is lost within a later round', async () => {
    const failure = await conservationIn(
      twoRounds({ round }, (state) => round(state) > 0 && state.deck.pop()),
    );
    expect(failure).toMatchObject(failing(5, /was lost from deck\n12 cards became 11$/));
  });

  test('is not said to hold if the round changes at every move', async () => {
    const game = changed({ cards: undefined, round: ({ pile }) => pile.length });
    const { held, partial, skipped } = await check(game, QUICK);
    expect(held).not.toContain('card-conservation');
    expect([...partial, ...skipped]).toContainEqual(
      expect.objectContaining({ property: 'card-conservation', reason: expect.stringContaining('round') }),
    );
  });
});

describe('a table that is cleared at the end', () => {
  const cleared: Changes = { zones: (state) => (highCard.isOver(state) ? {} : highCard.zones!(state)) };

  test('fails without round, and suggests it', async () => {
    expect(await conservationIn(changed(cleared))).toMatchObject(failing(6, /clear the table.*add round/));
  });

  test('holds with it', async () => {
    const round = (state: State) => Number(highCard.isOver(state));
    expect(await conservationIn(changed({ ...cleared, round }))).toBe(true);
  });
});

describe('cards that the rules make and destroy', () => {
  const isToken = (card: unknown) => card === 'curse';
  const makes = ({ deck }: State) => deck.push('curse');
  const spent = (changes: Changes) =>
    changed({
      zones: (state) => ({ ...highCard.zones!(state), curses: state.pile.length === 0 ? ['curse'] : [] }),
      cards: () => [...highCard.cards!({}), 'curse'],
      ...changes,
    });

  test('fail without isToken, with a hint', async () => {
    expect(await conservationIn(onPairOfFours(makes))).toMatchObject(failing(2, /add isToken\(card\)/));
    expect(await conservationIn(spent({}))).toMatchObject(failing(1, /add cardsMayBeMissing\(state\)/));
  });

  test('hold with it', async () => {
    expect(await conservationIn(onPairOfFours(makes, { isToken }))).toBe(true);
    expect(await conservationIn(spent({ isToken }))).toBe(true);
  });

  test('do not hide a real card that a token replaces', async () => {
    const game = onPairOfFours(({ deck }) => deck.splice(0, 1, 'curse'), { isToken });
    expect(await conservationIn(game)).toMatchObject(failing(2, /was lost from deck\n12 cards became 11$/));
  });

  test('leave nothing to hold if every card is one', async () => {
    expect(await conservationIn(changed({ isToken: () => true }))).toBe(false);
  });

  test('are not suggested for a card that is duplicated', async () => {
    const failure = await conservationIn(onPairOfFours(({ deck, pile }) => deck.push(pile[0]!)));
    expect(failure).toMatchObject(failing(2, /was duplicated.*\n12 cards became 13$/));
  });
});

test('an isToken that gives a promise is bad input', async () => {
  const game = changed({ isToken: () => Promise.resolve(false) as never });
  await expect(check(game, QUICK)).rejects.toThrow(/isToken.*(promise|async)/);
});

describe('cards out of sight', () => {
  const cardsMayBeMissing = () => true;
  /** Only the top of the pile is in a zone. */
  const forgetful = { zones: (state: State) => ({ ...highCard.zones!(state), pile: state.pile.slice(-1) }) };
  /** While seat 1 is to move, the top of the deck is in no zone. */
  const holding = (holder: number, changes: Changes = {}) => ({
    zones: (state: State) => ({
      ...highCard.zones!(state),
      deck: state.deck.slice(Number(state.seat === holder)),
    }),
    cardsMayBeMissing: ({ seat }: State) => seat === holder,
    ...changes,
  });

  test.each([
    [2, forgetful],
    [
      1,
      holding(1, {
        cardsMayBeMissing: undefined,
        zones: (state) => ({ deck: state.deck.slice(state.seat) }),
        cards: undefined,
      }),
    ],
  ])('fail after %i moves without cardsMayBeMissing, and suggest it', async (moves, changes) => {
    expect(await conservationIn(changed(changes))).toMatchObject(
      failing(moves, /became \d+\n.*add cardsMayBeMissing.*$/),
    );
  });

  test.each([
    ['spent', { ...forgetful, cardsMayBeMissing }],
    ['held for a move', holding(1)],
    ['held from the deal', holding(0)],
    ['held from the deal, with no pack to go by', holding(0, { cards: undefined })],
  ])('hold when they are %s', async (_, changes) =>
    expect(await conservationIn(changed(changes))).toBe(true),
  );

  test.each([
    [/was duplicated/, ({ deck, pile }: State) => deck.push(pile[1]!)],
    [/joker came from nowhere/, ({ deck }: State) => deck.push('joker')],
  ])('do not hide that a card %s', async (message, spoil) => {
    const game = onPairOfFours((state) => state.pile.length === 2 && spoil(state), {
      ...forgetful,
      cardsMayBeMissing,
    });
    expect(await conservationIn(game)).toMatchObject(failing(2, message));
  });

  test('must all come back', async () => {
    const game = onPairOfFours(({ deck }) => deck.shift(), holding(1));
    expect(await conservationIn(game)).toMatchObject(failing(2, /was lost from out of sight/));
  });
});

test('a new round that has a card of the pack twice is partial, and names it', async () => {
  const round = ({ pile }: State) => (pile.length < 2 ? 1 : 2);
  const zones = (state: State) => ({ ...highCard.zones!(state), old: round(state) === 2 ? ['1a'] : [] });
  expect((await check(changed({ round, zones }), QUICK)).partial).toContainEqual({
    property: 'card-conservation',
    reason: 'round 2 began with more copies than the pack has of 1a',
    required: false,
  });
});
