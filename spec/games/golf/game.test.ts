import { createChance } from 'cardcheck';
import { Game, golf, Player } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { finish, opened, playTurn, rigged, stacked } from '../../support/golf.js';

describe('the table', () => {
  test('each seat gets nine cards face down, and the next card starts the discards', () => {
    const game = new Game(rigged(0));
    expect(game.hands.map((hand) => hand.cards().join(' '))).toEqual([
      'AC 2C 3C 4C 5C 6C 7C 8C 9C',
      '10C JC QC KC AD 2D 3D 4D 5D',
    ]);
    expect(game.hands.flatMap((hand) => hand.positions('up'))).toEqual([]);
    expect([game.discards.cards().join(), game.deck.size()]).toEqual(['6D', 35]);
    expect([game.phase, game.seat, game.turns, game.match]).toEqual(['flip', 0, 0, 'rank']);
  });

  test.each([
    [5, 1],
    [6, 2],
    [11, 2],
    [12, 3],
    [100, 17],
  ])('%i players get %i packs, the fewest that leave a draw pile', (players, packs) => {
    expect(new Game(createChance(1), { players }).packs).toBe(packs);
  });

  test.each([
    [{ players: 1 }, 'players must be a whole number from 2 to 100, not 1'],
    [{ players: 101 }, 'not 101'],
    [{ players: 2.5 }, 'not 2.5'],
    [{ players: 6, packs: 1 }, '6 players need 2 packs or more, not 1'],
    [{ packs: 0 }, 'packs must be a whole number from 1 to 100, not 0'],
    [{ match: 'suit' as never }, "match must be 'rank' or 'points'"],
  ])('%j is refused', (options, message) => {
    expect(() => new Game(createChance(1), options)).toThrow(message);
  });
});

describe('play', () => {
  test('each seat flips three cards before anyone draws', () => {
    const game = new Game(rigged(0));
    const after = [0, 4, 8, 1, 2, 3].map((position) => (game.flip(position), `${game.seat} ${game.phase}`));
    expect(after).toEqual(['0 flip', '0 flip', '1 flip', '1 flip', '1 flip', '0 draw']);
  });

  test.each([
    ['deck', '7D', '5C,6D', 34],
    ['discard', '6D', '5C', 35],
  ] as const)('a turn from the %s', (from, drawn, discards, left) => {
    const game = opened();
    expect([String(game.draw(from)), String(game.held), game.heldFrom]).toEqual([drawn, drawn, from]);
    game.replace(4);
    expect([String(game.hands[0]!.peek(4)), game.discards.cards().join(), game.deck.size()]).toEqual([
      drawn,
      discards,
      left,
    ]);
    expect([game.held, game.heldFrom, game.phase, game.seat, game.turns]).toEqual([
      undefined,
      undefined,
      'draw',
      1,
      1,
    ]);
  });

  test('a draw from the empty pile shuffles all discards but the top one into it', () => {
    const game = opened({}, createChance(1));
    while (!game.deck.isEmpty()) playTurn(game, 'deck', 0);
    playTurn(game, 'discard', 0);
    expect(game.reshuffles).toBe(0);
    const [top, ...rest] = game.discards.cards().map(String);
    const pile = [game.draw('deck'), ...game.deck.cards()].map(String);
    expect([game.discards.cards().join(), game.reshuffles]).toEqual([top, 1]);
    expect(pile.toSorted()).toEqual(rest.toSorted());
    expect([rest, rest.toReversed()]).not.toContainEqual(pile);
  });

  test('the game ends the moment a ninth card is face up, and face-down cards count', () => {
    const game = opened();
    expect([game.scores(), game.winners()]).toEqual([[45, 45], []]);
    finish(game);
    expect([game.phase, game.seat, game.turns]).toEqual(['over', 0, 11]);
    game.scores().pop();
    expect([game.scores(), game.winners()]).toEqual([
      [38, 38],
      [0, 1],
    ]);
  });

  test('the lowest score wins, by the match that the table plays', () => {
    const deal = `2C 3C 4C ${'5C '.repeat(6)} 9D 9H 9S 10C JC QC KC KD KH ${'AS '.repeat(11)}AS`;
    const [byRank, byPoints] = (['rank', 'points'] as const).map((match) =>
      finish(opened({ match }, stacked(deal))),
    );
    expect([byRank!.scores(), byRank!.winners()]).toEqual([[9, 49], [0]]);
    expect(byPoints!.scores()).toEqual([9, 19]);
  });

  test('play tells an observer of each turn, and can stop early', () => {
    const players = [1, 2].map((seed) => new Player(createChance(seed), { bias: 1 }));
    const [game, seen] = [new Game(createChance(1)), [] as number[]];
    game.play(players, undefined, 8);
    expect([game.turns, game.phase]).toEqual([8, 'draw']);
    game.play(players, ({ turns }) => seen.push(turns));
    expect([seen, game.phase]).toEqual([[9, 10, 11], 'over']);
    expect(() => game.play(players.slice(1))).toThrow('this table seats 2 players, not 1');
  });
});

describe('a step that breaks a rule changes nothing', () => {
  const holding = () => {
    const game = opened();
    game.draw('deck');
    return game;
  };

  test.each<[() => Game, (game: Game) => unknown, string]>([
    [() => new Game(rigged(0)), (game) => game.draw('deck'), 'cannot draw now: seat 0 must flip'],
    [opened, (game) => game.flip(5), 'cannot flip now: seat 0 must draw'],
    [opened, (game) => game.replace(5), 'cannot replace now: seat 0 must draw'],
    [opened, (game) => game.draw('hand' as never), "draw from 'deck' or 'discard', not 'hand'"],
    [holding, (game) => game.draw('deck'), 'cannot draw now: seat 0 must replace'],
    [holding, (game) => game.replace(9), 'no card at position 9'],
    [
      holding,
      (game) => golf.apply(game, { kind: 'pass' } as never, rigged(0)),
      'is not a flip, a draw or a replace',
    ],
    [() => finish(opened()), (game) => game.draw('deck'), 'cannot draw now: the game is over'],
  ])('%$: $2', (setUp, step, message) => {
    const game = setUp();
    const state = () => JSON.stringify([golf.zones!(game), game.phase, game.seat]);
    const before = state();
    expect(() => step(game)).toThrow(message);
    expect(state()).toBe(before);
  });
});

describe('the console frame', () => {
  const FRAME = [
    '='.repeat(20),
    'AC  2C  3C',
    'XX  XX  XX',
    'XX  XX  XX',
    '---> 6D',
    '10C JC  QC',
    'XX  XX  XX',
    'XX  XX  XX',
    '='.repeat(20),
  ];

  test('shows face-up cards and the top discard', () => {
    expect(golf.render!(opened())).toBe(FRAME.join('\n'));
  });

  test('tells only the seat that drew from the deck what it holds', () => {
    const game = opened();
    game.draw('deck');
    const notes = [0, 1].map((seat) => golf.render!(game, seat).split('\n').slice(FRAME.length));
    expect(notes).toEqual([
      [
        `You are seat 0, and the grids start with seat 0's. Positions run from 0 to 8, row by row.`,
        'Drawn: 7D',
      ],
      [`You are seat 1, and the grids start with seat 0's. Positions run from 0 to 8, row by row.`],
    ]);
  });

  test('has a bare arrow while the only discard is in hand', () => {
    const game = opened();
    game.draw('discard');
    expect(golf.render!(game)).toContain('\n--->\n');
  });
});
