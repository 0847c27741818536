// A Python engine with its user's own tools: a loop, coverage.py, pdb and pytest.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { checkSource, drawing, fromThePage, PYTHON, run } from '../support/python.js';

describe('an engine with its own loop', () => {
  const duel = (more = '') => `${fromThePage('duel.py')}\n${more}\n`;
  const FEW_THREADS =
    'import threading\ninvariants = {"few threads": lambda duel: threading.active_count() <= 3}';

  test('a sound one passes, and its abandoned games leave no thread', async () => {
    expect(await checkSource(duel(FEW_THREADS))).toMatchObject({
      ok: true,
      held: expect.arrayContaining(['few threads', 'determinism']),
    });
  });

  test('nor does one that catches every exception and asks again', async () => {
    const source = duel(`${FEW_THREADS}
def create(chance, options, ask):
    def choose(seat, hand):
        while True:
            try:
                return ask(seat, hand)
            except:
                pass
    return Duel(choose)`);
    expect((await checkSource(source)).ok).toBe(true);
  });

  test('it is not advised to list illegal moves, which it could not be handed', async () => {
    expect((await checkSource(duel())).skipped).toContainEqual(
      expect.objectContaining({ reason: 'a loop is handed only the moves that it offers' }),
    );
  });

  test('it may draw luck in its thread, even as it is abandoned', async () => {
    const source = duel(`def run(duel):
    try:
        random.shuffle(duel.hands[0])
        duel.hands[0].append(duel.hands[1].pop(random.randrange(3)))
        duel.play()
    finally:
        random.random()`);
    expect((await checkSource(source)).ok).toBe(true);
  });

  test.each([
    ['card-conservation', 'hand.remove(self.pile[-1])', 'hand.pop()', 1],
    ['no-crash', 'self.choose(seat, hand))', 'self.choose(seat, hand)); assert self.pile != [9, 8]', 2],
    ['no-dead-end', 'while self.hands[1]', 'while True', 6],
  ])('a fault is found and shrunk: %s', async (property, from, to, length) => {
    expect(
      (await checkSource(duel().replace(from, to), '--runs 300 --shrink-effort 0.1')).failures,
    ).toMatchObject([{ property, moves: { length } }]);
  });

  test('it must not ask before it is run', async () => {
    await expect(checkSource(duel('create = lambda chance, options, ask: ask(0, [1])'))).rejects.toThrow(
      "ask was called in 'create'",
    );
  });
});

describe('coverage', () => {
  const WITH_A_DECK = drawing(`class Deck:
    def __init__(self, cards): self.cards = cards
    def draw(self):
        if not self.cards:
            raise IndexError("empty")
        return self.cards.pop()

class Hand:
    @staticmethod
    def add(cards, card):
        if card == "AS":
            cards.insert(0, card)
        else:
            cards.append(card)

def apply(state, move):
    Hand.add(state[move], Deck(state["deck"]).draw())
    return state`);

  test.each([1, 2])('has a row for each method, with %i workers', (workers) => {
    const path = scratch({ 'game.py': WITH_A_DECK });
    const { status, stdout } = run(
      path(),
      `check game.py --runs 40 --seed 1 --json --require-coverage Hand --workers ${workers}`,
    );
    const rows = Object.fromEntries(JSON.parse(stdout).coverage.map((row) => [row.name, row]));
    expect([status, rows]).toMatchObject([
      0,
      {
        'Deck.__init__': { calls: rows['Hand.add'].calls, branches: { total: 0 } },
        'Deck.draw': { file: 'game.py', lines: { covered: 2, total: 3 }, branches: { covered: 1, total: 2 } },
        'Hand.add': { lines: { covered: 3, total: 3 }, branches: { covered: 2, total: 2 } },
        draw: { calls: 0 },
      },
    ]);
    expect(rows['Hand.add'].calls).toBeGreaterThanOrEqual(240);
    expect(readFileSync(path('coverage/cardcheck/lcov.info'), 'utf8')).toContain('SF:game.py');
  });

  test('fails a class that is required and not covered', () => {
    const { status, stdout } = run(
      scratch({ 'game.py': WITH_A_DECK })(),
      'check game.py --runs 20 --require-coverage Deck',
    );
    expect([status, stdout]).toEqual([1, expect.stringContaining('Deck.draw')]);
  });

  test('says how to install coverage.py', () => {
    const path = scratch({ 'game.py': drawing() });
    spawnSync(PYTHON, ['-m', 'venv', '--without-pip', path('bare')]);
    expect(
      run(path(), 'check game.py --coverage', { CARDCHECK_PYTHON: path('bare/bin/python') }),
    ).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('-m pip install coverage'),
    });
  });
});

describe('a breakpoint', () => {
  const page = fromThePage('draw.py');
  const stopping = (call: string) => page.replace('    if move ==', `    ${call}\n    if move ==`);

  test.each(['breakpoint()', 'import pdb; pdb.set_trace()'])(
    '%s stops once under replay, and the bug is still shown',
    async (call) => {
      const [failure] = (await checkSource(page, '--runs 30')).failures;
      const path = scratch({ 'game.py': stopping(call), 'saved.json': readFileSync(failure!.file!, 'utf8') });
      const { status, stdout, stderr } = run(path(), 'replay game.py saved.json', {}, 'p card\nc\n');
      expect([status, stdout]).toEqual([1, expect.stringContaining('card-conservation still fails')]);
      expect([stderr.includes("(Pdb) 'AS'"), stderr.match(/\(Pdb\)/g)!.length]).toEqual([true, 2]);
    },
  );

  test('is no hang, however long the prompt waits', async () => {
    const path = scratch({ 'game.py': stopping('breakpoint()') });
    const command = spawn(process.execPath, [
      resolve('dist/cli/bin.js'),
      'play',
      path('game.py'),
      '--hang-seconds',
      '0.5',
    ]);
    await once(command.stderr, 'data');
    await sleep(2000);
    command.stdin.end('q\n');
    expect(await once(command, 'exit')).toEqual([0, null]);
  });

  test('shares the keyboard with a player', () => {
    const path = scratch({
      'game.py': `${stopping('breakpoint()')}\nseat = lambda state: 0\nscores = lambda state: [0]`,
    });
    const { status, stdout, stderr } = run(
      path(),
      'play game.py --bots human --seed 1',
      {},
      `burn\np move\nq\n${'draw\n'.repeat(5)}`,
    );
    expect([status, stdout, stderr]).toEqual([
      0,
      expect.stringContaining('The game is over'),
      expect.stringContaining("(Pdb) 'burn'"),
    ]);
  });

  test('is passed over by a check, with a warning', () => {
    const { status, stderr } = run(
      scratch({ 'game.py': drawing('apply = lambda state, move: breakpoint() or draw(state, move)') })(),
      'check game.py --runs 5',
    );
    expect([status, stderr]).toEqual([0, expect.stringContaining('stops only under replay and play')]);
  });
});

test("the page's pytest example passes, and fails with the report once the game is broken", () => {
  const path = scratch({
    'duel.py': fromThePage('duel.py'),
    'test_rules.py': fromThePage('test_rules.py'),
    'package.json': '{}',
  });
  mkdirSync(path('node_modules/.bin'), { recursive: true });
  writeFileSync(
    path('node_modules/.bin/cardcheck'),
    `#!/bin/sh\nexec node '${resolve('dist/cli/bin.js')}' "$@"\n`,
    { mode: 0o755 },
  );
  symlinkSync(resolve('.'), path('node_modules/cardcheck'));
  const pytest = () => spawnSync(PYTHON, ['-m', 'pytest'], { cwd: path(), encoding: 'utf8' });
  expect(pytest()).toMatchObject({ status: 0, stdout: expect.stringContaining('1 passed') });
  writeFileSync(path('duel.py'), fromThePage('duel.py').replace('hand.remove(self.pile[-1])', 'hand.pop()'));
  expect(pytest()).toMatchObject({ status: 1, stdout: expect.stringContaining('card-conservation fails') });
});
