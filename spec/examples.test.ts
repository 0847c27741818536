// @module-tag slow
import { readFileSync } from 'node:fs';
import { check } from 'cardcheck';
import { expect, onTestFinished, test, vi } from 'vitest';
import shedding from '../examples/boardgame-io.js';
import blackjack from '../examples/hermetic.js';
import duel from '../examples/loop.js';
import room, { type Message, Room } from '../examples/online-room.js';
import poker from '../examples/poker-ts.js';
import curses from '../examples/rounds.js';
import pairs from '../examples/seedrandom.js';
import uno from '../examples/uno-engine.js';
import tricks from '../examples/validator.js';
import memory from '../examples/xstate.js';

test.each<[string, number, { name: string }]>([
  ['illegal-moves-refused', 1, tricks],
  ['card-conservation', 4, duel],
  ['two cards are never bust', 0, blackjack],
  ['card-conservation', 1, pairs],
  ['card-conservation', 2, curses],
  ['no-crash', 3, memory],
])("the guide's examples have their bugs: %s in %i moves", async (property, length, game) => {
  const { failures } = await check(game as never, { seed: 1, runs: 5000, shrinkEffort: 0.04 });
  expect(failures).toMatchObject([{ property, moves: { length } }]);
});

test('each example of hooking up an engine has under 80 lines', () => {
  const lengths = readFileSync('docs/engines.md', 'utf8')
    .match(/(?<=\.\.\/)examples\/[^)]+/g)!
    .map((file) => readFileSync(file, 'utf8').split('\n').length);
  expect(Math.max(...lengths)).toBeLessThan(80);
});

const withRoom = (Server: typeof Room) => ({
  ...room,
  setup: (chance) => ({ room: new Server(chance.shuffle('abcdefghijkl'.split(''))) }),
});

class WaitsForALeaver extends Room {
  leave(seat: number) {
    this.present = this.present.filter((each) => each !== seat);
  }
}

class RestartsTheTurn extends Room {
  receive(message: Message) {
    if (message.type === 'reconnect' && message.seat === this.turn) this.hasDrawn = false;
    super.receive(message);
  }
}

class DrawsTwice extends Room {
  receive(message: Message) {
    if (message.type === 'draw') this.hasDrawn = false;
    super.receive(message);
  }
}

test.each([
  [Room, []],
  [WaitsForALeaver, [{ property: 'no-dead-end', moves: { length: 1 } }]],
  [RestartsTheTurn, [{ property: 'a player who reconnects finds all as it was', moves: { length: 2 } }]],
  [DrawsTwice, [{ property: 'illegal-moves-refused', moves: { length: 1 } }]],
])('the online room, with the server %o', async (Server, failures) => {
  expect(await check(withRoom(Server), { seed: 1, runs: 200, shrinkEffort: 0.04 })).toMatchObject({
    failures,
  });
});

const POKER_RULES = ['chips', ...Object.keys(poker.invariants!)];
const allBut = (property?: string) => POKER_RULES.filter((each) => each !== property);

test('poker-ts loses chips, in four actions', async () => {
  const options = { stacks: [10, 50, 50] };
  const { failures } = await check(poker, { seed: 1, shrinkEffort: 0.1, options, skip: allBut('chips') });
  expect(failures).toMatchObject([
    {
      property: 'chips',
      message: expect.stringMatching(/^chips went from 110 to \d\d$/),
      moves: { length: 4 },
    },
  ]);
});

test.each([
  ['the best hand wins', /poker.ranking[^]*(full house|four )/],
  ['each pot holds the right chips', /poker.pots[^]*null/],
  ['a raise is no less than the last', /levels: \[2, 3\][^]*gave least: 4[^]*gives least: 5/],
  ['a seat that folds gives up every pot', /returned false/],
])("poker-ts breaks the rule '%s'", async (property, message) => {
  const skip = [...allBut(property), 'no-hang'];
  const { failures } = await check(poker, { seed: 1, shrinkEffort: 0.02, hangSeconds: 0.5, skip });
  expect(failures).toMatchObject([{ property, message: expect.stringMatching(message) }]);
});

test('poker-ts can loop for ever', async () => {
  // A saved game, since it takes many thousands to meet one.
  const out = 'spec/fixtures/poker-hang';
  const { failures } = await check(poker, { seed: 1, runs: 1, out, skip: allBut(), hangSeconds: 1 });
  expect(failures).toMatchObject([{ property: 'no-hang' }]);
});

test('uno-engine refills its deck with cards that are held', async () => {
  // Stopped as soon as it is found: shrinking on this engine takes half a minute.
  const stop = new AbortController();
  const onProgress = (_: number, shortest?: number) => shortest !== undefined && stop.abort();
  const { failures } = await check(uno, { seed: 1, signal: stop.signal, onProgress });
  expect(failures).toMatchObject([
    {
      property: 'card-conservation',
      message: expect.stringMatching(/was duplicated, and is in hand \d.* and deck/),
    },
  ]);
});

test('a hand leaks through playerView', async () => {
  const { failures } = await check(shedding, { seed: 1, shrinkEffort: 0.1 });
  expect(failures).toMatchObject([
    {
      property: 'hidden-information',
      moves: { length: 1 },
      message: expect.stringMatching(/changed the view of seat \d at .*hand/),
    },
  ]);
});

test('a war goes on without its cheat and its crashing player', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import('../examples/squadron-war.js');
  expect(log.mock.calls.flat()).toEqual([
    'Outcome: most-points. Battles: 2. Winners: Red.',
    'Red: 300',
    'Black: put out for cheating (Supermarine Spitfire #1 is not in the hand)',
    'Blue: -90',
    'Grey: put out for crash (out of fuel)',
  ]);
});
