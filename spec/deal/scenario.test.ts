import { readFileSync } from 'node:fs';
import { check, compare, fromProcess, scenario, simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { describe, expect, test } from 'vitest';
import { cribbage } from '../../simulations/games/cribbage.js';
import { cardcheck, scratch } from '../support/cli.js';
import { euchre } from '../support/euchre.js';
import { changed, highCard, losesACard, QUICK } from '../support/high-card.js';
import { highCard as inAProcess } from '../support/process.js';

const play = (card: string) => ({ type: 'play', card });

describe('scenario', () => {
  const leftBowerOnTheAce = {
    deal: { 'hand 0': ['AH'], 'hand 1': ['JD'], 'hand 2': ['9H'], 'hand 3': ['TH', '9C'], kitty: ['KH'] },
    moves: [{ type: 'order' }, { type: 'discard', card: '9C' }, ...['AH', 'JD', '9H', 'TH'].map(play)],
  };

  test.each([1, 2, 3])('the left bower takes the ace, with seed %i', async (seed) => {
    const { state, offered } = await scenario(euchre(), { ...leftBowerOnTheAce, seed });
    expect(state).toMatchObject({ tricks: [0, 1], seat: 1 });
    expect(offered).toEqual(state.hands[1].map(play));
  });

  test('and does not where the rule is broken', async () => {
    const { state } = await scenario(euchre('the left bower is no trump'), { ...leftBowerOnTheAce, seed: 1 });
    expect(state.tricks).toEqual([1, 0]);
  });

  test("cards go from the start of a zone, or up to its end after '...'", async () => {
    const { state } = await scenario(highCard, { deal: { deck: ['1a', '2A', '...', '3a', '4a'] }, seed: 1 });
    expect(state.deck).toEqual(['1a', '2a', expect.any(String), expect.any(String), '3a', '4a']);
  });

  test('where the engine sorts a zone, they need only be in it', async () => {
    const sorting = changed({
      setup(chance, options) {
        const state = highCard.setup(chance, options);
        return { ...state, hands: state.hands.map((hand) => hand.toSorted()) };
      },
    });
    const { state } = await scenario(sorting, { deal: { 'hand 1': ['4c', '1a'] }, seed: 1 });
    expect(state.hands[1]).toEqual(['1a', expect.any(String), '4c']);
  });

  test('several packs give several copies', async () => {
    const deal = { 'hand 0': ['KS', 'KS', 'KS'] };
    const { state } = await scenario(golf, { options: { packs: 3 }, deal, seed: 1 });
    expect(state.hands[0]!.cards().slice(0, 3).join(' ')).toBe('KS KS KS');
  });

  test('each seat may have a deck of its own, with the same labels', async () => {
    const game = {
      name: 'two decks',
      setup: (chance) => [0, 1].map(() => chance.shuffle(['a', 'b', 'c', 'd', 'e', 'f'])),
      moves: () => [],
      apply: (state) => state,
      isOver: () => true,
      zones: ([mine, yours]) => ({ 'hand 0': mine.slice(0, 2), 'deck 0': mine.slice(2), 'deck 1': yours }),
    };
    const { state } = await scenario(game, {
      deal: { 'hand 0': ['f', 'a'], 'deck 1': ['f', '...', 'a'] },
      seed: 1,
    });
    expect([state[0].slice(0, 2), state[1][0], state[1][5]]).toEqual([['f', 'a'], 'f', 'a']);
  });

  test('it deals again until the moves are legal', async () => {
    const { state } = await scenario(highCard, {
      moves: ['4a', '4b'].map((card) => ({ kind: 'play', card })),
      seed: 1,
    });
    expect(state.pile).toEqual(['4a', '4b']);
  });

  test('a move may have another letter case and stray spaces', async () => {
    const { state } = await scenario(highCard, { moves: [{ card: '4A ', kind: ' Play' }], seed: 1 });
    expect(state.pile).toEqual(['4a']);
  });

  test('properties are checked on the way', async () => {
    const fours = { moves: ['4a', '4b'].map((card) => ({ kind: 'play', card })), seed: 1 };
    await expect(scenario(losesACard, fours)).rejects.toThrow(
      /card-conservation fails after 2 moves[^]*seed 1/,
    );
  });

  test.each<[object, string]>([
    [{ deal: { 'hand 0': ['4d'] } }, "there is no card '4d'; nearest: 4"],
    [{ deal: { 'hands 0': ['4a'] } }, "there is no zone 'hands 0'; nearest: hand 0"],
    [{ deal: { 'hand 0': ['4a'], deck: ['4A'] } }, '4a is named 2 times, but the game has 1'],
    [{ deal: { 'hand 0': ['1a', '2a', '3a', '4a'] } }, 'hand 0 has room for 3 of the 4 named'],
    [{ deal: { deck: ['...', '1a', '...'] } }, "deck has more than one '...'"],
    [{ deal: { deck: '1a' } }, 'deck must be a list of labels'],
    [{ deal: { deck: ['1a'] }, moves: [{ kind: 'play', card: '1a' }] }, 'is not on offer; nearest: {"kind"'],
    [{ options: { jokers: 1 } }, 'jokers'],
  ])('%j is refused', async (given, cause) => {
    await expect(scenario(highCard, { ...given, seed: 1 })).rejects.toThrow(cause);
  });

  test('a label that fits two cards but for its case is refused, and an exact one is taken', async () => {
    const game = {
      ...highCard,
      cards: undefined,
      label: (card) => ({ '1a': 'ab', '1b': 'AB' })[card] ?? card,
    };
    await expect(scenario(game, { deal: { deck: ['Ab'] } })).rejects.toThrow(
      /'Ab' could be (ab or AB|AB or ab)/,
    );
    expect((await scenario(game, { deal: { deck: ['AB'] }, seed: 1 })).state.deck[0]).toBe('1b');
  });

  test('a deal that no shuffle makes is refused', async () => {
    const fixed = changed({
      setup: (_, options) => highCard.setup({ shuffle: (pack) => [...pack] } as never, options),
    });
    await expect(scenario(fixed, { deal: { 'hand 0': ['4c'] } })).rejects.toThrow(
      'the deal cannot be stacked',
    );
  });

  test('a deal is refused for a game with no zones', async () => {
    const game = changed({ zones: undefined, cards: undefined, hidden: undefined, view: undefined });
    await expect(scenario(game, { deal: { deck: ['1a'] }, seed: 1 })).rejects.toThrow('a deal needs zones');
  });

  const oneWord = { name: 'one word', setup: () => 0, moves: () => ['go', 'GO', 'stop'], apply: () => 1 };

  test.each([
    [['stop', 'stop'], "move 2, 'stop', comes after the end of the game"],
    [['Go'], "move 1, 'Go', is not on offer"],
  ])('the moves %j are refused', async (moves, cause) => {
    const game = { ...oneWord, isOver: (said) => said === 1 };
    await expect(scenario(game, { moves, seed: 1 })).rejects.toThrow(cause);
  });

  test("a crash on the way is the engine's failure, and no fault of the scenario", async () => {
    const game = changed({
      apply() {
        throw new Error('no such card');
      },
    });
    const moves = [{ kind: 'play', card: '4a' }];
    await expect(scenario(game, { deal: { 'hand 0': ['4a'] }, moves, seed: 1 })).rejects.toThrow(
      /no-crash fails after 1 move[^]*no such card/,
    );
  });
});

describe('from', () => {
  test('a simulation gives the exact odds of the cards that are not named', { tags: 'slow' }, async () => {
    // Seat 0 has 11 points. Seat 1 draws three of 1 1 1 2 2 2 3 3 4, whose mean is 19 / 9.
    const from = { deal: { 'hand 0': ['4a', '4b', '3a'] } };
    const measures = {
      'rival holds 4c': ({ pile }) => Number(pile.includes('4c')),
      rival: (state) => highCard.scores!(state)[1]!,
    };
    const result = await simulate(changed({ measures }), { from, games: 20_000, seed: 1 });
    const holds = (name: string, exact: number) => {
      const [low, high] = result.measures[name]!.interval!;
      expect([name, low < exact && exact < high]).toEqual([name, true]);
    };
    holds('rival holds 4c', 1 / 3);
    holds('rival', 19 / 3);
  });

  test('a check finds what chance does not reach, and leaves out fair-deal', async () => {
    const from = { deal: { 'hand 0': ['5C', '5D', '5H', 'JS'], stock: ['...', '5S'] } };
    const { failures } = await check(cribbage('no hand scores more than 28'), { ...QUICK, from });
    expect(failures).toMatchObject([{ property: 'every-point-is-scored', moves: { length: 2 } }]);
    const sound = await check(cribbage(), { ...QUICK, from });
    expect(sound).toMatchObject({
      ok: true,
      skipped: expect.arrayContaining([expect.objectContaining({ property: 'fair-deal' })]),
    });
  });

  test('shrinking keeps the named cards and moves, and the file replays without them', async () => {
    const out = scratch()();
    const moves = ['1a', '2a'].map((card) => ({ kind: 'play', card }));
    const from = { deal: { 'hand 0': ['1a', '3c'] }, moves };
    const [failure] = (await check(losesACard, { ...QUICK, from, out })).failures;
    const saved = JSON.parse(readFileSync(failure!.file!, 'utf8'));
    expect(saved.zones['hand 0'].slice(0, 2)).toEqual(['1a', '3c']);
    expect(saved.moves.map(({ move }) => move)).toMatchObject([...moves, {}, {}]);
    expect(await check(losesACard, { seed: 2, out })).toMatchObject({
      games: 0,
      failures: [{ moves: { length: 4 } }],
    });
  });

  test('an engine in another process is stacked too', async () => {
    const game = await fromProcess(inAProcess());
    const from = { deal: { deck: ['9D', '2H', '5S'] }, moves: ['draw', 'draw'] };
    const { seats } = await simulate(game, { from, games: 10, seed: 1 });
    expect(seats.map(({ score }) => score!.mean)).toEqual([5, 2]);
  });

  test('a comparison starts each game that way', async () => {
    const from = { deal: { 'hand 0': ['4a', '4b', '4c'] } };
    const game = changed({
      bots: { first: () => (_, moves) => moves[0]! },
    });
    const result = await compare(game, { from, bots: ['first', 'random'], games: 20, seed: 1 });
    // Seat 0 always wins, so each bot wins just the games in which it sits there.
    expect(result.bots.map(({ wins }) => wins!.rate)).toEqual([0.5, 0.5]);
  });
});

describe('--from', () => {
  const KINGS =
    '{ "options": { "players": 3 }, "deal": { "Hand 0": ["ks", "KH"] }, "moves": ["flip position=1"] }';

  test.each([KINGS, `\uFEFF${KINGS}\r\n`])('play starts from the file %j', { tags: 'slow' }, async (text) => {
    const path = scratch({ 'start.json': text });
    const { status, stdout } = await cardcheck(['play golf --seed 1 --from', [path('start.json')]]);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/KH[^]*seat 2/)]);
  });

  test.each([
    'check golf --runs 5',
    'simulate golf --games 5',
    'compare golf --bots greedy,random --games 6',
    'play golf',
  ])('%s refuses an unknown card in one line', { tags: 'slow' }, async (command) => {
    const path = scratch({ 'start.json': '{ "deal": { "hand 0": ["KZ"] } }' });
    expect(await cardcheck([command, '--from', [path('start.json')]])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^cardcheck: in the scenario, there is no card 'KZ'; nearest: K.*\n$/),
    });
  });

  test.each([
    ['{ "deal": ', 'is not JSON'],
    ['[]', 'a scenario must be an object'],
    ['{ "seed": 1 }', "'seed' is no key; known: options, round, deal, moves"],
  ])('the file %s is refused', async (text, cause) => {
    const path = scratch({ 'start.json': text });
    expect(await cardcheck(['check golf --from', [path('start.json')]])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  });

  test('shards of different scenarios do not merge', async () => {
    const path = scratch({ '1.json': KINGS, '2.json': KINGS.replace('KH', 'QH') });
    for (const at of [1, 2])
      await cardcheck([
        `simulate golf --games 10 --seed 1 --workers 1 --shard ${at}/2 --from`,
        [path(`${at}.json`), '--out', path(`shard ${at}.json`)],
      ]);
    expect(await cardcheck(['merge', [path('shard 1.json'), path('shard 2.json')]])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('scenario'),
    });
  });
});
