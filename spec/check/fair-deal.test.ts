import { type Chance, check, createChance } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { biasIn } from '../../src/deal/bias.js';
import { range, swap } from '../../src/support/lists.js';
import { scratch } from '../support/cli.js';
import { dealt, drawGame, ownShuffle, PACK, riffled } from '../support/draw-game.js';

type Below = (bound: number) => number;
type Shuffle = (cards: string[], below: Below, chance: Chance) => string[];

const looping =
  (partnerOf: (at: number, size: number, below: Below, chance: Chance) => number, last = 1): Shuffle =>
  (cards, below, chance) => {
    for (let at = cards.length - 1; at >= last; at--)
      swap(cards, at, partnerOf(at, cards.length, below, chance));
    return cards;
  };
const fisherYates = looping((at, _, below) => below(at + 1));
const withAny = looping((_, size, below) => below(size), 0);
const byTosses: Shuffle = (cards, below) => cards.sort(() => below(2) - 0.5);
const inPairs =
  (swaps: number): Shuffle =>
  (cards, below) => {
    for (let left = swaps; left > 0; left--) swap(cards, below(cards.length), below(cards.length));
    return cards;
  };
const inTurn =
  (...shuffles: Shuffle[]): Shuffle =>
  (cards, ...luck) =>
    shuffles.reduce((pile, shuffle) => shuffle(pile, ...luck), cards);
const declared: Shuffle = (cards, _, chance) => chance.shuffle(cards);
const acesLast: Shuffle = (cards) => cards.toSorted((a, b) => Number(a[0] === 'A') - Number(b[0] === 'A'));

const LUCK: [string, (chance: Chance) => Below][] = [
  ['whole numbers', (chance) => chance.int],
  ['fractions', (chance) => (bound) => Math.floor(chance.float() * bound)],
];
/** It has no view, so nothing else learns its shuffle. */
const dealing = (setup: (chance: Chance) => object) => ({ ...drawGame, view: undefined, setup });
const verdictOn = (game, options = {}) => check(game, { seed: 1, runs: 20, ...options });

describe.each(LUCK)('a shuffle out of %s', (_, belowOf) => {
  const shuffling = (shuffle: Shuffle) =>
    dealing((chance) => dealt(shuffle([...PACK], belowOf(chance), chance)));

  test.each<[string, Shuffle]>([
    ['sorts with a comparator that answers at random', byTosses],
    ['sorts with a comparator that answers at random', (cards, below) => cards.sort(() => below(3) - 1)],
    ['swaps each card with any card', withAny],
    ['swaps each card with any card', inTurn(withAny, acesLast)],
    ['picks from a range that is one too short', looping((at, _, below) => below(at))],
    ['stops one card too soon', looping((at, _, below) => below(at + 1), 2)],
    ['rounds each random number', looping((at, _, __, chance) => Math.round(chance.float() * at))],
    ['makes each choice out of only 256 values', looping((at, _, __, chance) => chance.int(256) % (at + 1))],
    ['swaps only 52 random pairs', inPairs(52)],
  ])('fails if it %s: %#', async (slip, shuffle) => {
    const { failures } = await verdictOn(shuffling(shuffle));
    expect(failures).toMatchObject([{ property: 'fair-deal', at: { file: 'spec/check/fair-deal.test.ts' } }]);
    expect(failures[0]!.message).toMatch(
      /^the shuffle at \S+:\d+ is biased: it .*\nSome card .*\nUse chance.shuffle/,
    );
    expect(failures[0]!.message).toContain(slip);
  });

  test.each<[string, Shuffle]>([
    ['Fisher-Yates', fisherYates],
    ['drawing from a bag', (cards, below) => range(52).map(() => cards.splice(below(cards.length), 1)[0]!)],
    [
      'random keys',
      (cards, _, chance) =>
        cards
          .map((card) => [chance.float(), card] as const)
          .sort(([a], [b]) => a - b)
          .map(([, card]) => card),
    ],
    ['many random pairs', inPairs(500)],
    ['a slip that many passes wear away', inTurn(...range(6).map(() => withAny))],
    ['a slip and then a fair shuffle', inTurn(byTosses, fisherYates)],
    ['a fair shuffle and then a slip', inTurn(declared, withAny)],
    ['a rule that stacks the deal', inTurn(fisherYates, acesLast)],
    ['a card that is set aside', ([first, ...rest], ...luck) => [...fisherYates(rest, ...luck), first!]],
    [
      'a card that is put in at random',
      ([first, ...rest], below, chance) =>
        fisherYates(rest, below, chance).toSpliced(10 + below(42), 0, first!),
    ],
    [
      'a spare shuffle of another pack',
      (cards, ...luck) => (declared(cards, ...luck), fisherYates(cards, ...luck)),
    ],
    [
      'a misdeal',
      function deal(cards, ...luck) {
        const pile = fisherYates([...cards], ...luck);
        return pile.slice(0, 10).some((card) => card[0] === 'A') ? pile : deal(cards, ...luck);
      },
    ],
  ])('holds with %s, and gives no warning', { tags: 'slow' }, async (_, shuffle) => {
    expect(await verdictOn(shuffling(shuffle))).toMatchObject({
      held: expect.arrayContaining(['fair-deal']),
      warnings: [],
    });
  });
});

test('the bias of a known slip is worked out, and not estimated', async () => {
  // Of the 27 ways to swap each of three cards with any, 8 leave one card in its place, where 9 would be fair.
  const three = {
    ...dealing((chance) => ({ deck: withAny(['a', 'b', 'c'], chance.int, chance) })),
    zones: (state) => state,
  };
  const game = {
    name: 'three',
    setup: three.setup,
    zones: three.zones,
    moves: () => [],
    apply: () => 0,
    isOver: () => true,
  };
  expect((await verdictOn(game)).failures[0]!.message).toMatch(/11% (more|less) often than is fair/);
});

test('dice are no shuffle, though they place cards', async () => {
  const game = dealing((chance) => {
    const pack = chance.shuffle(PACK);
    const cut = range(6).reduce((total) => total + chance.int(6), chance.int(3));
    return dealt([...pack.slice(cut), ...pack.slice(0, cut)]);
  });
  expect(await verdictOn(game)).toMatchObject({ held: expect.arrayContaining(['fair-deal']), warnings: [] });
});

describe('in a later round', () => {
  const redealing = (shuffle: (chance: Chance, round: number) => string[]) => ({
    ...dealing((chance) => ({ ...dealt(ownShuffle([...PACK], chance)), round: 1 })),
    apply(state, move, chance) {
      drawGame.apply(state, move);
      const round = state.round + 1;
      return state.made === 2 && round <= 5 ? { ...dealt(shuffle(chance, round)), round } : state;
    },
  });

  test('a slip fails with the move that makes it', async () => {
    const game = redealing((chance, round) =>
      (round === 4 ? withAny : fisherYates)([...PACK], chance.int, chance),
    );
    expect((await verdictOn(game)).failures).toMatchObject([
      {
        property: 'fair-deal',
        moves: { length: 6 },
        message: expect.stringMatching(/^the shuffle of move 6 at /),
      },
    ]);
    expect((await verdictOn(redealing((chance) => ownShuffle([...PACK], chance)))).held).toContain(
      'fair-deal',
    );
  });

  test('a shuffle that is thrown away fails', async () => {
    const game = redealing((chance) => (chance.shuffle(PACK), [...PACK]));
    expect((await verdictOn(game)).failures).toMatchObject([
      {
        property: 'fair-deal',
        moves: { length: 2 },
        message: expect.stringContaining('never reaches the table'),
      },
    ]);
  });
});

describe('a shuffle that never reaches the table', () => {
  test.each<[string, (chance: Chance) => unknown]>([
    ['chance.shuffle', (chance) => chance.shuffle(PACK)],
    ['a shuffle of its own', (chance) => ownShuffle([...PACK], chance)],
  ])('fails, with %s', async (_, shuffle) => {
    const game = dealing((chance) => (shuffle(chance), { ...dealt([...PACK]), turn: chance.int(2) }));
    expect((await verdictOn(game)).failures).toMatchObject([
      {
        property: 'fair-deal',
        moves: [],
        message: expect.stringMatching(/ at spec.*never reaches the table/),
      },
    ]);
  });

  test('is no fault if it cuts for the deal, or if the zones only hide it', async () => {
    const cutting = dealing((chance) => ({
      ...dealt([...PACK]),
      turn: chance.shuffle(PACK).indexOf('AS') % 2,
    }));
    const sorted = {
      ...dealing((chance) => ({
        ...dealt([]),
        hands: [PACK.slice(0, 12), PACK.slice(12, 24)],
        stock: chance.shuffle(PACK.slice(24)),
      })),
      zones: (state) =>
        drawGame.zones({ ...state, stock: PACK.filter((card) => state.stock.includes(card)) }),
    };
    for (const game of [cutting, sorted]) expect((await verdictOn(game)).failures).toEqual([]);
  });
});

test('a supply that is never shuffled is no bias', async () => {
  const coins = ['copper', 'copper', 'copper', 'estate', 'estate'];
  const game = {
    name: 'supply',
    setup: (chance) => ({
      supply: [...coins, ...chance.shuffle(PACK).slice(0, 3)],
      deck: chance.shuffle(coins),
      hand: [],
    }),
    moves: () => ['draw'],
    apply: (state) => (state.hand.push(state.deck.pop()), state),
    isOver: ({ deck }) => deck.length === 0,
    zones: (state) => state,
  };
  expect(await verdictOn(game)).toMatchObject({ held: expect.arrayContaining(['fair-deal']), warnings: [] });
});

test('it hides no other failure, even once it has been saved', async () => {
  const out = scratch()();
  const biased = dealing((chance) => dealt(withAny([...PACK], chance.int, chance)));
  const propertiesOf = async (game, keepGoing = false) =>
    (await verdictOn(game, { out, keepGoing, shrinkEffort: 0 })).failures.map(({ property }) => property);
  expect(await propertiesOf(biased)).toEqual(['fair-deal']);
  expect(await verdictOn(biased, { out })).toMatchObject({
    replayed: 1,
    failures: [{ property: 'fair-deal' }],
  });
  const faulty = { ...biased, invariants: { short: ({ made }) => made < 9 } };
  expect(await propertiesOf(faulty)).toEqual(['short']);
  expect(await propertiesOf(faulty, true)).toEqual(['short', 'fair-deal']);
});

describe('a shuffle that is not recognised', () => {
  const riffling = (riffles: number) => dealing((chance) => dealt(riffled([...PACK], chance, riffles)));

  test('is judged by statistics, once the run is long enough', { tags: 'slow' }, async () => {
    expect((await verdictOn(riffling(16))).partial).toMatchObject([
      { property: 'fair-deal', reason: expect.stringMatching(/not recognised.*a run of 125 games$/) },
    ]);
    expect((await verdictOn(riffling(16), { runs: 125 })).held).toContain('fair-deal');
  });

  test('gets a warning if cards favour places, which is a failure if it is required', async () => {
    expect(await verdictOn(riffling(3), { runs: 125 })).toMatchObject({
      ok: true,
      partial: [{ property: 'fair-deal' }],
      warnings: [expect.stringMatching(/^fair-deal: cards favour places: in 1000 deals, \w+ lay in /)],
    });
    const { failures } = await verdictOn(riffling(3), { runs: 125, require: ['fair-deal'] });
    expect(failures).toMatchObject([{ property: 'fair-deal', moves: [] }]);
  });

  test.each<[string, (chance: Chance) => Record<string, string[]>]>([
    ['two packs', ({ shuffle }) => drawGame.zones(dealt(shuffle([...PACK, ...PACK])))],
    [
      'two decks',
      ({ shuffle }) => ({ red: shuffle(PACK.slice(0, 20)), blue: shuffle(PACK.slice(20)), board: ['king'] }),
    ],
    [
      'hands of chance sizes',
      ({ shuffle, int }) => ((stock) => ({ hand: stock.splice(0, int(9)), stock }))(shuffle(PACK)),
    ],
    [
      'large sorted hands',
      ({ shuffle }) =>
        ((cards) => ({ north: cards.splice(26).toSorted(), south: cards.toSorted() }))(shuffle(PACK)),
    ],
  ])('is not thought biased for %s', (_, deal) => {
    for (const chance of range(3).map((seed) => createChance(seed)))
      expect(
        biasIn(
          range(1000).map(() => deal(chance)),
          chance,
        ),
      ).toBeUndefined();
  });
});

test('it is listed even where it cannot run', async () => {
  expect((await verdictOn(dealing(() => dealt([...PACK])))).skipped).toContainEqual({
    property: 'fair-deal',
    reason: expect.stringContaining('no say'),
    required: false,
  });
});
