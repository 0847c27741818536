import { createChance } from 'cardcheck';
import { type Card, createTurn, Player } from 'cardcheck/squadron';
import { describe, expect, test } from 'vitest';
import { rigged } from '../../support/golf.js';
import { HEINKELS, NAKAJIMAS, ODDS, refusal, SPITFIRES, STIRLINGS, WILDS } from '../../support/squadron.js';

const [DECK, STACK] = [ODDS.slice(0, 2), ODDS.slice(2, 5)];
const fresh = (deck = DECK) => createTurn('Red', deck, STACK, [HEINKELS, STIRLINGS]);

describe('a turn', () => {
  test('shows the stack and the targets, and whether the deck has a card', () => {
    const turn = fresh().playerSide();
    expect([turn.playerName, turn.hasCardOnDeck(), fresh([]).hasCardOnDeck()]).toEqual(['Red', true, false]);
    expect([turn.inspectStack(), turn.canAttack('Allies'), turn.canAttack('Axis')]).toEqual([
      STACK,
      [HEINKELS],
      [STIRLINGS],
    ]);
  });

  test('gives the top of the deck or of the stack, and its end says which', () => {
    const [first, second] = [fresh(), fresh()];
    expect([first.getCardFromDeck(), first.end()]).toEqual([DECK[0], { kind: 'deck' }]);
    expect([second.getCardsFromStack(2), second.inspectStack(), second.end()]).toEqual([
      STACK.slice(0, 2),
      STACK.slice(2),
      { kind: 'stack', count: 2 },
    ]);
  });

  test('has exactly one take', () => {
    expect(refusal(() => fresh().end())).toBe('timing: a turn starts with a take, and there was none');
    const turn = fresh();
    turn.getCardFromDeck();
    expect(refusal(() => turn.getCardsFromStack(1))).toBe(
      'timing: a turn has exactly one take, and this is a second',
    );
    expect([turn.inspectStack(), turn.end()]).toEqual([STACK, { kind: 'deck' }]);
  });

  test('refuses a broken contract, and a refused take is no take', () => {
    const turn = fresh([]);
    expect(refusal(() => turn.getCardFromDeck())).toBe('contract: cannot take from the empty deck');
    expect(refusal(() => turn.canAttack('Neutral' as never))).toBe(
      "contract: an alliance is 'Allies' or 'Axis', not 'Neutral'",
    );
    expect(turn.getCardsFromStack(3)).toEqual(STACK);
  });

  test("passes on an error that is not the player's fault", () => {
    const turn = createTurn('Red', DECK, STACK, [[null, null, null] as never]);
    expect(refusal(() => turn.canAttack('Axis'))).toMatch(/^TypeError/);
  });

  test.each([
    'hasCardOnDeck',
    'getCardFromDeck',
    'inspectStack',
    'getCardsFromStack',
    'canAttack',
    'end',
  ] as const)('refuses %s after its end', (method) => {
    const turn = fresh();
    turn.getCardFromDeck();
    turn.end();
    expect(refusal(() => turn[method](1 as never))).toBe('timing: the turn was used after it ended');
  });

  test("the player's side leads to nothing else, and hands out only copies", () => {
    const bombers = [[...HEINKELS]];
    const turn = createTurn('Red', DECK, STACK, bombers).playerSide();
    expect(Reflect.ownKeys(turn).join()).toBe(
      'playerName,hasCardOnDeck,getCardFromDeck,inspectStack,getCardsFromStack,canAttack',
    );
    expect([Object.getPrototypeOf(turn), Object.isFrozen(turn)]).toEqual([Object.prototype, true]);
    for (const cards of [turn.inspectStack(), turn.canAttack('Allies')[0], bombers[0]])
      (cards as Card[]).pop();
    expect([turn.inspectStack(), turn.canAttack('Allies')]).toEqual([STACK, [HEINKELS]]);
  });
});

describe('a Player', () => {
  const holding = (cards: Card[], chance = rigged(0)) => {
    const player = new Player('Red', chance);
    player.firstHand(cards);
    return player;
  };

  test.each([
    [[0.49], DECK, { kind: 'deck' }],
    [[0.5, 0], DECK, { kind: 'stack', count: 1 }],
    [[0.5, 0.99], DECK, { kind: 'stack', count: 3 }],
    [[0], [], { kind: 'stack', count: 1 }],
  ])('with the floats %j takes by its odds', (floats, deck, from) => {
    const turn = fresh(deck);
    holding(STIRLINGS.slice(1), rigged(...floats)).takeTurn(turn);
    expect(turn.end()).toEqual(from);
  });

  test('takes from the deck if there is no stack', () => {
    const turn = createTurn('Red', DECK, [], []);
    holding(STIRLINGS.slice(1), rigged(0.99)).takeTurn(turn);
    expect(turn.end()).toEqual({ kind: 'deck' });
  });

  test('spends wild cards on an attack before a better squadron, and keeps the rest', () => {
    const player = holding([...STIRLINGS.slice(0, 2), SPITFIRES[0]!, WILDS[0]!, WILDS[1]!]);
    expect(player.takeTurn(createTurn('Red', DECK, STACK, [HEINKELS]))).toEqual({
      kind: 'ret',
      attacks: [{ fighters: [SPITFIRES[0], WILDS[0], WILDS[1]], bombers: HEINKELS }],
      discards: [],
      card: STIRLINGS[0],
    });
    player.hand.pop();
    expect(player.hand).toEqual([STIRLINGS[1], DECK[0]]);
  });

  test('of two squadrons that cost the same, lays the bombers', () => {
    const player = holding([...SPITFIRES.slice(1), ...STIRLINGS.slice(1), WILDS[0]!]);
    expect(player.takeTurn(createTurn('Red', DECK, STACK, [])).discards).toEqual([
      [...STIRLINGS.slice(1), WILDS[0]],
    ]);
  });

  test('ends with its last card, or with none', () => {
    expect(holding(NAKAJIMAS).takeTurn(createTurn('Red', DECK, STACK, []))).toEqual({
      kind: 'end',
      attacks: [],
      discards: [NAKAJIMAS],
      card: DECK[0],
    });
    expect(holding(NAKAJIMAS.slice(1)).takeTurn(createTurn('Red', WILDS, STACK, []))).toMatchObject({
      kind: 'end',
      card: null,
    });
  });

  test('starts with no cards', () => {
    expect(new Player('Red', createChance(1))).toMatchObject({ name: 'Red', hand: [] });
  });
});
