import { type Chance, check, defineGame } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { QUICK } from '../support/high-card.js';

/** Roll and bank. It keeps its chance, and a streak that only later moves show. */
class Dice {
  total = 0;
  streak = 0;
  turns = 0;
  rolls: number[] = [];
  past: Partial<Dice>[] = [];
  constructor(public chance: Chance) {}

  play(move: string) {
    const { total, streak, turns, rolls } = this;
    this.past.push({ total, streak, turns, rolls: [...rolls] });
    this.turns++;
    if (move === 'roll') this.rolls.push(1 + this.chance.int(6));
    if (move === 'bank') this.total += this.streak;
    this.streak = move === 'roll' ? streak + 1 : 0;
    return this;
  }
}

const dice = defineGame({
  name: 'dice',
  setup: (chance) => new Dice(chance),
  moves: () => ['roll', 'bank', 'rest'],
  apply: (state, move) => state.play(move),
  isOver: ({ turns }) => turns === 8,
  seat: () => 0,
  view: ({ rolls }) => rolls,
  scores: ({ total }) => [total],
});

const clone = (state: Dice, chance: Chance) =>
  Object.assign(new Dice(chance), state, { chance, rolls: [...state.rolls], past: [...state.past] });
const undo = (state: Dice) => Object.assign(state, state.past.pop());

test('sound copies and a sound undo hold, though the engine keeps its chance', async () => {
  const saved = (state: Dice, chance: Chance) =>
    Object.assign(new Dice(chance), JSON.parse(JSON.stringify(state)), { chance });
  const { ok, held, evidence } = await check({ ...dice, copies: { clone, saved }, undo }, QUICK);
  expect([ok, held]).toEqual([true, expect.arrayContaining(['undo', 'clone', 'saved'])]);
  expect(evidence.clone).toBeGreaterThan(50);
});

test('a game with neither is not told of them, unless it requires one', async () => {
  const skipped = async (require: string[]) =>
    (await check(dice, { ...QUICK, require })).skipped.map(({ property }) => property);
  expect(await skipped([])).not.toContain('undo');
  expect(await skipped(['undo'])).toContain('undo');
});

describe('a copy fails', () => {
  test.each<[string, number, RegExp, typeof clone]>([
    [
      'if it shows otherwise at once',
      1,
      /^in a copy made after move 1, the view of seat 0 at \[0\]: \d became nothing$/,
      (...args) => Object.assign(clone(...args), { rolls: [] }),
    ],
    [
      'if it goes otherwise later',
      2,
      /^in a copy made after move 1, the scores at \[0\]: 1 became 0$/,
      (...args) => Object.assign(clone(...args), { streak: 0 }),
    ],
    [
      'if playing on it changes the original',
      1,
      /^playing on a copy made at the deal changed the original/,
      (state, chance) => Object.assign(clone(state, chance), { rolls: state.rolls }),
    ],
    [
      'if it has lost its methods',
      1,
      /the engine threw TypeError: state.play is not a function/,
      (...args) => structuredClone(Object.assign(clone(...args), { chance: null })),
    ],
  ])('%s', async (_, length, message, copy) => {
    const { failures } = await check({ ...dice, copies: { copy } }, QUICK);
    expect(failures).toMatchObject([
      { property: 'copy', message: expect.stringMatching(message), moves: { length } },
    ]);
  });
});

describe('an undo fails', () => {
  const forgetting = (field: keyof Dice) => (state: Dice) =>
    Object.assign(state, state.past.pop(), { [field]: state[field] });

  test('if it leaves something in sight', async () => {
    expect((await check({ ...dice, undo: forgetting('rolls') }, QUICK)).failures).toMatchObject([
      {
        property: 'undo',
        message: expect.stringMatching(/^after the last move was taken back, the view/),
        moves: ['roll'],
      },
    ]);
  });

  test('if it leaves something that only another move shows', async () => {
    expect(
      (await check({ ...dice, undo: forgetting('streak') }, { ...QUICK, shrinkEffort: 0.3 })).failures,
    ).toMatchObject([
      {
        property: 'undo',
        message: expect.stringMatching(
          /^"roll" was played and taken back before move 1, and then the scores/,
        ),
        moves: ['bank'],
      },
    ]);
  });
});

test('every copy is closed, as every game is', async () => {
  const open = new Set<Dice>();
  const opened = (state: Dice) => (open.add(state), state);
  const setup = (chance: Chance) => opened(new Dice(chance));
  const copy = (state: Dice, chance: Chance) => opened(clone(state, chance));
  const { ok } = await check(
    { ...dice, setup, copies: { copy }, close: (state) => expect(open.delete(state)).toBe(true) },
    QUICK,
  );
  expect([ok, open.size]).toEqual([true, 0]);
});
