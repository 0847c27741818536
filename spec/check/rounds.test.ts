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
      maxMoves: 10,
      ...changes,
    });

  test('fails without round, and suggests it', async () => {
    expect(await conservationIn(twoRounds({}))).toMatchObject(failing(4, /add round\(state\)/));
  });

  test('holds with it', async () => {
    expect(await conservationIn(twoRounds({ round }))).toBe(true);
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

  test.each([3, () => ({})])(
    'a helper named round, such as %s, is warned of and hides nothing',
    async (own) => {
      const game = onPairOfFours(({ deck }) => deck.pop(), { round: own as never });
      expect(await conservationIn(game)).toMatchObject(failing(2, /was lost/));
      const { warnings } = await check(changed({ round: own as never }), QUICK);
      expect(warnings).toEqual([expect.stringContaining("'round'")]);
    },
  );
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

  test('fail without isToken, and suggest it', async () => {
    expect(await conservationIn(onPairOfFours(makes))).toMatchObject(failing(2, /add isToken\(card\)/));
    expect(await conservationIn(spent({}))).toMatchObject(failing(1, /add isToken\(card\)/));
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
