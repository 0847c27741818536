// All that a seat is shown is held to `hidden-information`, or else the property is not held.
import { check } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { cardcheck, scratch } from '../support/cli.js';
import { dealt, drawGame, PACK } from '../support/draw-game.js';

const verdictOn = (changes: object) =>
  check({ ...drawGame, ...changes }, { seed: 1, runs: 60, shrinkEffort: 0.1 });
const HELD = { held: expect.arrayContaining(['hidden-information']), warnings: [] };

describe('render', () => {
  test.each<[number, (state, seat?: number) => string]>([
    [0, ({ hands }, seat = 0) => `you: ${hands[seat]}\nrival: ${hands[1 - seat]}`],
    [
      0,
      ({ hands, stock }, seat = 0) =>
        `${'-'.repeat(80)} ${hands[seat]} ${/[DH]/.test(stock[0]) ? 'red' : 'black'}`,
    ],
    [3, ({ hands, made }, seat = 0) => String(made === 3 ? hands : hands[seat])],
  ])('fails if it tells a seat of a hidden card: %#', async (length, render) => {
    const { failures } = await verdictOn({ render });
    expect(failures).toMatchObject([{ property: 'hidden-information', moves: { length } }]);
    const [, was, now] = /changed the render for seat \d at \[\d\]: (.*) became (.*)/.exec(
      failures[0]!.message,
    )!;
    expect(was).not.toBe(now);
  });

  test.each<[string, (state, seat?: number) => string]>([
    ['shows each seat its own hand', ({ hands }, seat) => String(seat === undefined ? hands : hands[seat])],
    ['gives every seat the same open table', ({ hands }) => String(hands)],
  ])('holds if it %s', async (_, render) => expect(await verdictOn({ render })).toMatchObject(HELD));

  test.each([
    ['the view in place of an open table', 'secret ${hand} ${deck}', /^hand: \[\w+, \w+\]$/m, /secret/],
    ['a table that is the same for all, but has no secret', 'table ${hand}', /^table /m, /hand: /],
  ])('play shows a person %s', async (_, text, shown, unshown) => {
    const game = `export default {
      name: 'solo',
      setup: (chance) => ((deck) => ({ hand: deck.splice(0, 2), deck }))(chance.shuffle(${JSON.stringify(PACK)})),
      moves: () => ['hit'],
      apply: ({ hand, deck }) => ({ hand: [...hand, deck[0]], deck: deck.slice(1) }),
      isOver: ({ hand }) => hand.length === 5,
      seat: () => 0,
      scores: () => [0],
      zones: (state) => state,
      view: ({ hand }) => ({ hand }),
      hidden: ({ deck }) => deck,
      render: ({ hand, deck }) => \`${text}\`,
    };`;
    const { stdout } = await cardcheck([
      'play --bots human --seed 1',
      [scratch({ 'game.mjs': game })('game.mjs')],
    ]);
    expect(stdout).toMatch(shown);
    expect(stdout).not.toMatch(unshown);
  });
});

describe('a view', () => {
  class Table {
    readonly #state;
    constructor(state) {
      this.#state = state;
    }
    handOf(seat: number) {
      return this.#state.hands[seat];
    }
  }

  test.each<[string, (state) => unknown]>([
    ['`view.table` has private fields, and the method handOf', (state) => ({ table: new Table(state) })],
    ['`view.peek` is a function', (state) => ({ peek: () => state })],
    ['`view` inherits the field hands', (state) => Object.create(state)],
    [
      '`view.pile` has the field game',
      (state) => ({ pile: Object.assign([...state.pile], { game: state }) }),
    ],
    ['`view` has the field game', (state) => Object.defineProperty({}, 'game', { value: state })],
    ['`view.cards` cannot be read', (state) => ({ cards: state.stock.values() })],
  ])('is not held if %s', async (cause, view) => {
    expect((await verdictOn({ view })).partial).toMatchObject([
      {
        property: 'hidden-information',
        reason: expect.stringContaining(`cannot be read whole, since ${cause}`),
      },
    ]);
  });

  describe('with cards that have private fields', () => {
    class Card {
      readonly #face: string;
      constructor(face: string) {
        this.#face = face;
      }
      face() {
        return this.#face;
      }
    }
    const withCards = (view) => ({
      setup: (chance) => dealt(chance.shuffle(PACK.map((face) => new Card(face)))),
      label: (card) => card.face(),
      moves: () => ['wait'],
      apply: (state) => ({ ...state, made: state.made + 1 }),
      view,
    });

    test('holds if they are in sight', async () =>
      expect(await verdictOn(withCards(({ hands }, seat) => hands[seat]))).toMatchObject(HELD));

    test('is not held if one is hidden', async () =>
      expect((await verdictOn(withCards(({ stock }) => stock[0]))).held).not.toContain('hidden-information'));
  });
});
