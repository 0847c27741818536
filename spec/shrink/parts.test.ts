import { createChance } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { shufflesAt } from '../../src/deal/shuffles.js';
import { BLANK, redeal, repairing } from '../../src/edit/draft.js';
import { graftOnto } from '../../src/edit/graft.js';
import { stirIdleCards } from '../../src/edit/luck.js';
import { Original } from '../../src/edit/original.js';
import { engineOf } from '../../src/engine/engine.js';
import { OptionSpace } from '../../src/engine/options.js';
import { following, play, replay } from '../../src/engine/play.js';
import { logOf } from '../../src/engine/position.js';
import { runNow } from '../../src/engine/routine.js';
import { gameFactoryOf, plainGame } from '../../src/explore/strategies.js';
import { leadOf, measuresOf, stillSteady } from '../../src/shrink/early-progress.js';
import { rebuild } from '../../src/shrink/rebuild.js';
import { range } from '../../src/support/lists.js';
import { drawGame } from '../support/draw-game.js';

const engine = engineOf({ definition: drawGame });
const factory = gameFactoryOf(engine, new OptionSpace(engine, {}), { bots: [], warn() {} });
const { trace, zones } = runNow(play(engine, plainGame({}, createChance(1)), 6)).driver;
const original = new Original(engine, runNow(logOf(engine, { trace })));
const contextFor = (seed: number) => ({ factory, original, chance: createChance(seed) });

describe('edits', () => {
  test('after a redeal, the moves play the cards that lie where theirs did', () => {
    const [shuffle] = runNow(shufflesAt(engine, original, 0));
    const order = shuffle!.order(trace).toReversed();
    const after = runNow(play(engine, following(redeal(drawGame, shuffle!, trace, order)), 6)).driver;
    const cards = shuffle!.cards(trace);
    expect(after.zones.pile).toEqual(zones.pile!.map((card) => cards.at(-1 - cards.indexOf(card))));
  });

  test('stirring the idle cards leaves the play as it was', () => {
    const after = runNow(play(engine, following(runNow(stirIdleCards(trace, contextFor(1)))), 6)).driver;
    expect(after.zones.pile).toEqual(zones.pile);
    expect(after.zones.stock).not.toEqual(zones.stock);
  });

  test('a repair fills a blank, and grows a tail only if it is asked to', () => {
    const draft = { ...trace, steps: [trace.steps[0]!, BLANK] };
    const chance = createChance(1);
    const lengthWith = (tail: boolean) =>
      runNow(play(engine, repairing(draft, chance, plainGame({}, chance), tail), 99)).driver.moveCount;
    expect([lengthWith(false), lengthWith(true)]).toEqual([2, 12]);
  });

  test('a graft deals a new start the cards that the ending needs', () => {
    const piles = [];
    for (const seed of range(10)) {
      const draft = runNow(graftOnto(plainGame({}, createChance(seed)), 0, 4, contextFor(seed)));
      piles.push(runNow(play(engine, following(draft!), 2)).driver.zones.pile);
    }
    expect(piles).toContainEqual(zones.pile!.slice(-2));
  });
});

test('a solitaire is rebuilt without its idle moves, though each move depends on the last', () => {
  // Cards are turned one by one, and only the next in order can go up.
  const ladder = engineOf({
    definition: {
      name: 'ladder',
      setup: (chance) => ({ stock: chance.shuffle('01234567'.split('')), waste: [], built: [] }),
      moves: ({ stock, built }) => [{ type: stock[0] === String(built.length) ? 'build' : 'turn' }],
      apply: (state, { type }) => (
        state[type === 'build' ? 'built' : 'waste'].push(state.stock.shift()),
        state
      ),
      isOver: ({ stock, built }) => stock.length === 0 || built.length === 3,
      zones: (state) => state,
    },
  });
  const games = range(60).map((seed) => runNow(play(ladder, plainGame({}, createChance(seed)), 99)).driver);
  const long = games.find((game) => game.zones.built!.length === 3 && game.moveCount > 6)!;
  const idle = range(long.moveCount).filter((at) => long.steps[at]!.move.type === 'turn');
  const log = new Original(ladder, runNow(logOf(ladder, { trace: long.trace })));
  const lengths = new Set();
  for (const seed of range(10)) {
    const rebuilt = runNow(rebuild(ladder, log, idle, createChance(seed)));
    if (!rebuilt) continue;
    expect(runNow(replay(ladder, rebuilt)).driver.zones.built).toEqual(['0', '1', '2']);
    lengths.add(rebuilt.steps.length);
  }
  expect(lengths).toEqual(new Set([3, long.moveCount - 1]));
});

describe('measures of progress', () => {
  const scoring = (...scores: number[]) =>
    ({ positions: scores.map((score) => ({ zones: {}, scores: [0, score] })) }) as never;

  test('are the amounts that a game changes', () => {
    expect(measuresOf(original)).toEqual([
      { of: { zone: 'stock' }, from: 42, to: 36 },
      { of: { zone: 'pile' }, from: 0, to: 6 },
    ]);
  });

  test('stay steady only while each failing game ends at the same amount', () => {
    const measures = measuresOf(scoring(0, 9, 26));
    expect([stillSteady(measures, scoring(0, 26)), stillSteady(measures, scoring(0, 25))]).toEqual([
      [{ of: 'highest score', from: 0, to: 26 }],
      [],
    ]);
  });

  test('favour the game that makes its progress sooner', () => {
    const [early, late] = [scoring(0, 20, 26), scoring(0, 7, 26)];
    expect(leadOf(early, late, measuresOf(early))).toBe(0.5);
  });
});
