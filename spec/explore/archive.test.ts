import { check, createChance } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { TUNING_FAULTS } from '../../simulations/faults/rare.js';
import { addNewRecords, Archive, noteRecords, noNewRecords } from '../../src/explore/archive.js';
import { PACK, waitingGame } from '../support/draw-game.js';

const traceOf = (name: string) => ({
  options: { name },
  deal: [],
  steps: Array.from({ length: 9 }, () => ({ move: 'go', chance: [] })),
});

function newRecordsOf(archive: Archive, games: [name: string, marks: object][]) {
  const records = noNewRecords();
  for (const [name, marks] of games)
    noteRecords(records, archive.standing, new Map(Object.entries(marks)), traceOf(name), true);
  return records;
}

const parentsIn = (archive: Archive) =>
  archive
    .chooseParents(2000, createChance(1))
    .flatMap((trace) => (trace ? [`${String(trace.options.name)} ${trace.steps.length}`] : []));

describe('the archive', () => {
  const games: [string, object][] = [
    ['low', { pile: { value: 2, moves: 1 } }],
    ['slow', { pile: { value: 5, moves: 8 } }],
    ['quick', { pile: { value: 5, moves: 4 } }],
    ['slower', { pile: { value: 5, moves: 9 } }],
  ];

  test('keeps the shortest of the games that go furthest, cut off where it got there', () => {
    const archive = new Archive();
    archive.add(newRecordsOf(archive, games));
    expect(new Set(parentsIn(archive))).toEqual(new Set(['quick 4']));
  });

  test.each([1, 2, 3])('gets the same records if the games are cut after %i', (cut) => {
    const archive = new Archive();
    const merged = newRecordsOf(archive, games.slice(0, cut));
    addNewRecords(merged, newRecordsOf(archive, games.slice(cut)));
    expect(merged).toEqual(newRecordsOf(archive, games));
  });

  test('is bounded', () => {
    const archive = new Archive();
    const marks = Array.from({ length: 5000 }, (_, zone) => [`zone ${zone}`, { value: 1, moves: 1 }]);
    archive.add(newRecordsOf(archive, [['wide', Object.fromEntries(marks)]]));
    expect(archive.standing.size).toBe(200);
  });

  test('seldom varies a record that fresh games keep equalling', () => {
    const archive = new Archive();
    const common: [string, object] = ['common', { stock: { value: 0, moves: 1 } }];
    archive.add(newRecordsOf(archive, [common, ['rare', { pile: { value: 9, moves: 1 } }]]));
    archive.add(newRecordsOf(archive, Array(50).fill(common)));
    const parents = parentsIn(archive);
    expect(parents.filter((parent) => parent === 'common 1').length).toBeLessThan(parents.length / 4);
  });
});

test.each(TUNING_FAULTS.filter(({ name }) => /solitaire|last round/.test(name)))(
  'with no help from the game, it finds that $name',
  { tags: 'slow' },
  async ({ game, options, property }) => {
    const { failures } = await check(game, {
      seed: 1,
      options,
      runs: 20_000,
      shrinkEffort: 0,
      skip: ['hidden-information'],
    });
    expect(failures).toMatchObject([{ property }]);
  },
);

test('a target leads to an exact hand, which the same games miss without it', { tags: 'slow' }, async () => {
  const wanted = [3, 17, 28, 36, 45].map((at) => PACK[at]);
  const matches = ({ hands }) => wanted.filter((card, at) => hands[0][at] === card).length;
  const game = {
    ...waitingGame,
    isOver: ({ made }) => made === 1,
    invariants: { 'never-the-hand': (state) => matches(state) < 5 },
  };
  const options = { seed: 1, runs: 10_000, shrinkEffort: 0, skip: ['hidden-information', 'fair-deal'] };
  expect((await check(game, options)).ok).toBe(true);
  expect((await check({ ...game, targets: { matches } }, options)).failures).toMatchObject([
    { property: 'never-the-hand' },
  ]);
});
