import { check } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { ownShuffle, PACK } from '../support/draw-game.js';
import { QUICK } from '../support/high-card.js';

const inOrder = (chance) => chance.shuffle(PACK);

/** If it is faulty, it loses the ace of spades when that is the first card drawn. */
const drawing = (deal, isFaulty = true) => ({
  name: 'first-ace',
  setup: (chance) => ({ stock: deal(chance), hand: [] }),
  moves: () => ['draw'],
  apply(state) {
    const card = state.stock.shift();
    if (!isFaulty || card !== 'AS' || state.hand.length > 0) state.hand.push(card);
    return state;
  },
  isOver: ({ stock }) => stock.length < 50,
  zones: (state) => state,
});

async function savedFolder() {
  const out = scratch()();
  await check(drawing(inOrder), { ...QUICK, runs: 1000, out });
  return out;
}

describe.each([
  ['lists its pack in reverse', (chance) => chance.shuffle(PACK.toReversed())],
  ['deals from the other end', (chance) => inOrder(chance).toReversed()],
  ['shuffles by itself', (chance) => ownShuffle([...PACK], chance)],
  ['rolls a die first', (chance) => (chance.int(6), inOrder(chance))],
])('once the engine %s', (_, deal) => {
  test('the saved game still fails', async () => {
    const { failures } = await check(drawing(deal), { runs: 1, seed: 1, out: await savedFolder() });
    expect(failures).toMatchObject([{ property: 'card-conservation', shrunkFrom: null }]);
  });

  test('and holds when the bug is mended', async () => {
    const result = await check(drawing(deal, false), { runs: 1, seed: 1, out: await savedFolder() });
    expect(result).toMatchObject({ ok: true, replayed: 1, warnings: [] });
  });
});

test('a deal that cannot be stacked no longer fits, and does not count as holding', async () => {
  const cut = (chance) => [...PACK.slice(1 + chance.int(2)), ...PACK.slice(0, 1)];
  const result = await check(drawing(cut), { runs: 1, seed: 1, out: await savedFolder() });
  expect(result).toMatchObject({ replayed: 0, warnings: [expect.stringContaining('no longer fits')] });
});

test('a skipped property is no misfit', async () => {
  const options = { runs: 1, seed: 1, skip: ['card-conservation'], out: await savedFolder() };
  expect(await check(drawing(inOrder), options)).toMatchObject({ ok: true, warnings: [] });
});

test('a saved game still fails once a zone has another name, and the deal comes from the other end', async () => {
  const renamed = {
    ...drawing((chance) => inOrder(chance).toReversed()),
    zones: ({ stock, hand }) => ({ deck: stock, hand }),
  };
  const { failures } = await check(renamed, { runs: 1, seed: 1, out: await savedFolder() });
  expect(failures).toMatchObject([{ property: 'card-conservation', shrunkFrom: null }]);
});

test('a saved game whose property can no longer run is not passed over in silence', async () => {
  const options = { runs: 1, seed: 1, out: await savedFolder() };
  expect(await check({ ...drawing(inOrder), zones: undefined }, options)).toMatchObject({
    replayed: 0,
    warnings: [expect.stringContaining('was not replayed, since card-conservation is skipped')],
  });
});
