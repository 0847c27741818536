import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { check, createChance, fromProcess, simulate } from 'cardcheck';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Link } from '../../src/adapters/process/link.js';
import { cardcheck, scratch } from '../support/cli.js';
import { checkFile, checkSource, drawing, PYTHON, run } from '../support/python.js';

const bridged = (source: string) =>
  fromProcess({ command: PYTHON, args: ['python/bridge.py', scratch({ 'game.py': source })('game.py')] });

test('random and numpy are routed as the real ones behave', () => {
  const { status, stderr } = spawnSync(PYTHON, ['-B', 'spec/python/test_luck.py'], { encoding: 'utf8' });
  expect(stderr).toMatch(/Ran [1-9]\d* tests.*\n\nOK/);
  expect(status).toBe(0);
});

const RICH = `
import copy, dataclasses, enum, numpy
from random import shuffle

Suit = enum.Enum("Suit", "H S")

@dataclasses.dataclass(frozen=True)
class Card:
    rank: int
    suit: Suit

PACK = [Card(rank, suit) for suit in Suit for rank in range(4)]

class Table:
    def __init__(self, seats):
        self.deck, self.played, self.tokens = list(PACK), [], []
        shuffle(self.deck)
        self.hands = [sorted([self.deck.pop(), self.deck.pop()], key=label) for _ in range(seats)]

options = {"players": [2, 3]}
max_moves = 6
setup = lambda chance, options: Table(options["players"])
seat = lambda table: len(table.played) % len(table.hands)
moves = lambda table: [("play", card) for card in table.hands[seat(table)]]
illegal_moves = lambda table: [("play", table.deck[0])]

async def apply(table, move):
    table.hands[seat(table)].remove(move[1])
    table.played.append(move[1])
    table.tokens.append(Card(9, Suit.H))
    return table

def undo(table):
    card = table.played.pop()
    table.tokens.pop()
    table.hands[seat(table)] = sorted([*table.hands[seat(table)], card], key=label)
    return table

is_over = lambda table: not any(table.hands)
label = lambda card: f"{card.rank}{card.suit.name}"
is_token = lambda card: card.rank == 9
cards = lambda: PACK
zones = lambda table: {
    "deck": table.deck, "played": table.played, "tokens": table.tokens,
    **{f"hand {at}": hand for at, hand in enumerate(table.hands)},
}
view = lambda table, seat: {"hand": set(table.hands[seat]), "left": numpy.array([len(table.deck)])}
hidden = lambda table, seat: table.deck
scores = lambda table: numpy.array([len(hand) for hand in table.hands])
copies = {"clone": copy.deepcopy}
conserved = {"cards": lambda table: len(table.played) + sum(map(len, table.hands))}
invariants = {"few": lambda table: numpy.bool_(len(table.played) <= 6)}
postconditions = {"lands": lambda before, move: lambda after: after.played[-1] is move[1]}
situations = {"spade": lambda table: [card for card in table.played if card.suit is Suit.S]}
bots = {"first": lambda view, moves: moves[0]}
`;

test('a game of objects, enums, tuples and numpy values holds every property', async () => {
  const { failures, held } = await checkSource(RICH);
  expect(failures).toEqual([]);
  const expected = 'card-conservation hidden-information illegal-moves-refused undo clone cards few lands';
  expect(held).toEqual(expect.arrayContaining(expected.split(' ')));
});

test.each([
  ['hidden-information', 'view = lambda table, seat: table'],
  ['clone', 'copies = {"clone": copy.copy}'],
  ['undo', 'undo = lambda table: table'],
  ['illegal-moves-refused', 'illegal_moves = moves'],
  ['few', 'invariants = {"few": lambda table: numpy.bool_(len(table.played) < 2)}'],
  ['lands', 'postconditions = {"lands": lambda before, move: lambda after: after.played[0] is move[1]}'],
  ['no-nan', 'view = lambda table, seat: numpy.array([numpy.nan])'],
  ['determinism', 'import os\nscores = lambda table: [os.urandom(1)[0] for _ in table.hands]'],
  ['termination', 'max_moves = 5'],
])('and it fails %s when that is broken', async (property, fault) => {
  expect((await checkSource(`${RICH}\n${fault}`)).failures).toMatchObject([{ property }]);
});

test('setup gets the very options that the module listed', async () => {
  const source = drawing(`import enum
Pace = enum.Enum("Pace", "SLOW FAST")
options = {"pace": Pace, "stacks": [(1, 2)]}
deal = setup
def setup(chance, options):
    assert options in ({"pace": pace, "stacks": (1, 2)} for pace in Pace)
    return deal()`);
  expect((await checkSource(source)).failures).toEqual([]);
});

test('moves that differ in the last of 64 bits stay apart', async () => {
  const source = drawing(`moves = lambda state: [2**63, 2**63 + 1]
apply = lambda state, move: draw(state, "sleeve" if move % 2 else "hand")`);
  expect((await checkSource(source)).failures).toMatchObject([{ moves: ['9223372036854775809'] }]);
});

test.each(['--workers 1', '--workers 2'])(
  "a game's own bot that exits is not the engine's fault (%s)",
  async (flag) => {
    const source = drawing(
      'import os\nseat = lambda state: 0\nbots = {"rash": lambda view, moves: os._exit(4)}',
    );
    expect(await checkSource(source, `--runs 30 ${flag}`)).toMatchObject({
      ok: true,
      warnings: [expect.stringContaining('the bot rash exited with status 4')],
    });
  },
);

test.each([
  ['secrets.randbelow(9)', true],
  ['numpy.random.RandomState().randint(9)', true],
  ['numpy.random.Generator(numpy.random.PCG64()).integers(9)', true],
  ['uuid.uuid4().int % 9', false],
])('whether games with %s replay: %s', async (luck, replays) => {
  const source = drawing(`import numpy, secrets, uuid
apply = lambda state, move: draw(state, "hand" if ${luck} > 4 else "burnt")`);
  expect((await checkSource(source)).failures).toMatchObject(replays ? [] : [{ property: 'determinism' }]);
});

test.each([
  [
    'dataclasses',
    'kinds = [dataclasses.make_dataclass(name, ["card"]) for name in ("Hand", "Burnt")]',
    { kind: 'Burnt', card: 1 },
  ],
  [
    'named tuples',
    'kinds = [collections.namedtuple(name, "card") for name in ("Hand", "Burnt")]',
    ['Burnt', 1],
  ],
  ['enums', 'kinds = [enum.Enum(name, "TOP") for name in ("Hand", "Burnt")]', 'Burnt.TOP'],
])('moves that differ only in their class stay apart, and show it: %s', async (_, kinds, burn) => {
  const source = drawing(`import collections, dataclasses, enum
${kinds}
moves = lambda state: [kind(1) for kind in kinds]
apply = lambda state, move: draw(state, type(move).__name__.lower())`);
  expect((await checkSource(source)).failures).toEqual([]);
  const { failures } = await checkSource(
    `${source}invariants = {"none burnt": lambda state: not state["burnt"]}`,
  );
  expect(failures).toMatchObject([{ moves: [burn] }]);
});

test('an illegal move is not taken for a legal one of another class', async () => {
  const source = drawing(`import dataclasses
Hand, Sleeve = (dataclasses.make_dataclass(name, ["card"]) for name in ("Hand", "Sleeve"))
moves = lambda state: [Hand(1)]
illegal_moves = lambda state: [Sleeve(1)]
apply = lambda state, move: draw(state, {Hand: "hand"}[type(move)])`);
  expect((await checkSource(source)).held).toContain('illegal-moves-refused');
});

test('a module that is imported in the middle of a game draws none of its luck', async () => {
  const path = scratch({
    'salt.py': 'import random\nSALT = random.random()',
    'game.py': drawing(
      'deal = setup\ndef setup():\n    import salt\n    return deal()\nscores = lambda state: [state["deck"].count("AS") + "".join(state["hand"]).find("AS")]',
    ),
  });
  const csv = async (workers: number) => {
    await cardcheck([
      `simulate --games 300 --seed 1 --workers ${workers}`,
      [path('game.py'), '--csv', path('games.csv')],
    ]);
    return readFileSync(path('games.csv'), 'utf8');
  };
  expect(await csv(2)).toBe(await csv(1));
});

test('teams, and cards that may be missing, are members too', async () => {
  const source = drawing(`teams = lambda: [(0, 1)]
winners = lambda state: [0, 1]
zones = lambda state: {"deck": state["deck"], "hand": state["hand"]}
cards_may_be_missing = lambda state: True`);
  expect((await checkSource(source)).held).toEqual(expect.arrayContaining(['teams', 'card-conservation']));
  expect((await checkSource(`${source}winners = lambda state: [1]`)).failures).toMatchObject([
    { property: 'teams' },
  ]);
});

test('hints use the names of Python', async () => {
  const { skipped, failures } = await checkSource(drawing('max_moves = 5'));
  expect(skipped).toContainEqual(
    expect.objectContaining({ reason: "set illegal_moves to 'unlisted', or to a function that lists some" }),
  );
  expect(failures[0]!.message).toContain('outran its max_moves');
});

describe('round trips', () => {
  const OWN_SHUFFLE = drawing(`def setup():
    deck = list(range(40))
    for last in range(39, 0, -1):
        other = random.randint(0, last)
        deck[last], deck[other] = deck[other], deck[last]
    if deck[0] % 3 == 0:
        deck.sort(key=lambda card: random.random())
    return {"deck": deck, "hand": [], "burnt": []}
def apply(state, move):
    if len(state["deck"]) % 7 == 0:
        random.shuffle(state["deck"])
    return draw(state, move)
scores = lambda state: [sum(at * card for at, card in enumerate(state["hand"]))]`);

  /** What a run gives, and the lines that it sends, with or without the protocol's extras. */
  async function measured(hasExtras: boolean, use: (game) => Promise<unknown>) {
    const exchange = Reflect.get(Link.prototype, 'exchange');
    const sent: string[] = [];
    const spy = vi.spyOn(Link.prototype, 'exchange').mockImplementation(function (this: Link, line, seconds) {
      if (line) sent.push(line);
      return exchange.call(this, hasExtras ? line : line?.replace('"extras"', '"others"'), seconds);
    });
    const result = await use(await bridged(OWN_SHUFFLE));
    spy.mockRestore();
    const count = (part: string) => sent.filter((line) => line.includes(part)).length;
    return { result, moves: count('"call":"apply"'), answers: sent.length - count('"call"') };
  }

  test.each([
    ['a simulation', (game) => simulate(game, { games: 100, seed: 1 })],
    ['a check', (game) => check(game, { runs: 60, seed: 1 })],
  ])('the extras change nothing in %s, and spare most requests for chance', async (_, use) => {
    const [plain, quick] = [await measured(false, use), await measured(true, use)];
    expect(quick.result).toEqual(plain.result);
    expect(quick.answers).toBeLessThan(plain.answers / 5);
  });

  test('a replay sends the moves that nothing looks between in one call', async () => {
    const use = (game) => check(game, { runs: 60, seed: 1 });
    expect((await measured(true, use)).moves).toBeLessThan((await measured(false, use)).moves * 0.8);
  });
});

test('a refusal is no crash', async () => {
  const candidates = drawing('moves = lambda state: ["hand", "sleeve"]');
  expect((await checkSource(candidates)).failures).toMatchObject([{ property: 'no-crash' }]);
  const { failures } = await checkSource(
    `${candidates}is_refusal = lambda error: isinstance(error, KeyError)`,
  );
  expect(failures).toEqual([]);
});

const onBurningTheAce = (fault: string) =>
  drawing(`import os, sys
def apply(state, move):
    if state["hand"] and state["burnt"] == ["AS"]:
        ${fault}
    return draw(state, move)`);

test('an exception comes with its file and line', async () => {
  const source = onBurningTheAce('assert not state["hand"]');
  const line = source.split('\n').findIndex((text) => text.includes('assert')) + 1;
  expect((await checkSource(source)).failures).toMatchObject([
    {
      message: expect.stringContaining('AssertionError: assert not state["hand"]'),
      at: { file: expect.stringMatching(/game\.py$/), line },
      moves: { length: 3 },
    },
  ]);
});

test.each([
  ['no-crash', 'os._exit(3)', 'exited with status 3'],
  ['no-crash', 'os.abort()', 'was killed by SIGABRT'],
  ['no-hang', 'while True: pass', 'had not returned'],
])('%s: "%s" is reported with its game, shrunk', async (property, fault, message) => {
  const { failures } = await checkSource(onBurningTheAce(fault), '--hang-seconds 1');
  expect(failures).toMatchObject([
    { property, message: expect.stringContaining(message), moves: { length: 3 } },
  ]);
});

test('a slow import is no hang', async () => {
  const game = await bridged(drawing('import time\ntime.sleep(2)'));
  expect(await check(game, { seed: 1, runs: 5, hangSeconds: 1 })).toMatchObject({ ok: true });
});

test('prints go to stderr, even those that bypass sys.stdout', () => {
  const source = drawing('import os\nprint("loud")\nos.write(1, b"louder")');
  const { status, stdout, stderr } = run(scratch({ 'game.py': source })(), 'check game.py --runs 5 --json');
  expect([status, stderr]).toEqual([0, expect.stringContaining('loud\nlouder')]);
  expect(stdout).not.toContain('loud');
});

test('a set of strings has one order, whatever the hash seed', async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const orders = [];
  for (const seed of ['1', '2']) {
    vi.stubEnv('PYTHONHASHSEED', seed);
    const game = await bridged(drawing('moves = lambda state: set("abcdefghij")'));
    orders.push(game.moves(game.setup(createChance(1), {})));
  }
  expect(orders[0]).toHaveLength(10);
  expect(orders[0]).toEqual(orders[1]);
});

test('a module in a package has its relative imports, and may have a BOM and CRLF', async () => {
  const path = scratch();
  mkdirSync(path('rules'));
  writeFileSync(path('rules/__init__.py'), '');
  writeFileSync(path('rules/engine.py'), drawing());
  writeFileSync(path('rules/game.py'), '\uFEFFfrom .engine import *\r\nname = "♠"\r\n');
  expect(await checkFile(path('rules/game.py'))).toMatchObject({ ok: true, game: '♠' });
});

test('the active virtual environment is used', () => {
  const path = scratch({ 'game.py': drawing('import os, sys\nname = os.path.basename(sys.prefix)') });
  execFileSync(PYTHON, ['-m', 'venv', '--without-pip', path('my-env')]);
  const { stdout } = run(path(), 'check game.py --runs 5', {
    CARDCHECK_PYTHON: '',
    VIRTUAL_ENV: path('my-env'),
  });
  expect(stdout).toMatch(/^my-env: .*no failure/);
});

test("a module's own helpers are let be", async () => {
  const source = drawing(`from copy import copy
class IllegalMove(Exception): pass
MAX_MOVES = 200
score = _undo = legal_moves = lambda state: 0
invariant = lambda state: numpy_like
INVARIANTS = {"holds": lambda state: invariant(state)}
invariants = INVARIANTS
numpy_like = type("Verdict", (), {"__bool__": lambda self: True})()`);
  expect(await checkSource(source)).toMatchObject({ warnings: [], held: expect.arrayContaining(['holds']) });
});

test('a rule fails by returning an exception', async () => {
  const { failures } = await checkSource(drawing('invariants = {"sound": lambda state: KeyError("lost")}'));
  expect(failures).toMatchObject([{ property: 'sound', message: expect.stringContaining('lost') }]);
});

test.each([
  ['import no_such_thing', /does not load: ModuleNotFoundError: .*no_such_thing.* at .*game\.py:19/],
  ['def broken(:', /does not load: SyntaxError: .* at .*game\.py:19/],
  ['import sys; sys.exit(0)', /does not load: SystemExit/],
  ['del is_over', /lacks 'is_over'/],
  ['illegalMoves = moves', /write 'illegalMoves' as 'illegal_moves'/],
  ['apply = lambda state, move: None', /'apply' returned nothing/],
  ['moves = lambda state, seat: []', /'moves' takes too many arguments/],
  ['moves = lambda state: "hand"', /'moves' must give a list/],
  ['async def moves(state): return []', /'moves' is async/],
  [
    'from statistics import fmean as scores\nzones = None\nsetup = lambda: [3]\nis_over = bool',
    /'scores' must give a list.*came from an import.*another name/,
  ],
  ['max_moves = -1', /max_moves must be/],
  ['invariants = [is_over]', /'invariants' must be a dict/],
  ['copies = 4', /'copies' must be a dict.*another name/],
  ['hidden = ["AS"]', /'hidden' must be a function, not \['AS'\]/],
  ['invariant = {"few": is_over, "any": lambda state: True}', /'invariant' would never.*'invariants'/],
  ['def invariant(state): pass', /'invariant' would never/],
  ['INVARIANTS = [lambda state: True]', /'INVARIANTS' would never/],
  ['post_conditions = {"any": lambda: 0}', /'post_conditions' would never.*'postconditions'/],
  ['illegal_move = lambda state: []', /'illegal_move' would never.*'illegal_moves'/],
  ['max_move = 6', /'max_move' would never.*'max_moves'/],
  ['invariants = {"sound": lambda state: {"ok": False}}', /'invariants.sound' gave/],
  ['invariants = {"sound": lambda state: [0]}', /'invariants.sound' gave/],
  ['invariants = {"sound": lambda state: (False, "why")}', /'invariants.sound' gave/],
  ['invariants = {"sound": lambda state: (card for card in ())}', /'invariants.sound' gave/],
  ['postconditions = {"sound": lambda before: lambda after: object()}', /'postconditions.sound' gave/],
  ['del setup\ncreate = run = undo = moves\ndel moves, apply, is_over', /'undo' cannot be tested/],
  ['zones = lambda state: {"deck": [object()]}', /add label\(card\)/],
])('"%s" is bad usage', async (mistake, cause) => {
  const path = scratch({ 'game.py': drawing(mistake) });
  const { status, stderr } = await cardcheck(['check', [path('game.py'), '--out', path('out')]]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
  expect(stderr).toMatch(/^cardcheck: .*\n$/);
});

test.each([
  ['raise KeyError("lost")', /the bot .*bot\.py in seat 0 .*KeyError: 'lost' at .*bot\.py:3/],
  ['os._exit(3)', /the bot .*bot\.py .*exited with status 3/],
  ['while True: pass', /the bot .*bot\.py had not returned/],
  ['return "fold"', /the bot .*bot\.py .*fold/],
])('a bot that does "%s" is named', async (fault, cause) => {
  const bot = scratch({ 'bot.py': `import os\ndef choose(view, moves):\n    ${fault}` })('bot.py');
  const { status, stderr } = await cardcheck([
    'simulate golf --games 2 --hang-seconds 0.5 --bots',
    [`${bot},random`],
  ]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(cause)]);
});

describe('all that a view holds is read', () => {
  const viewing = (view: string) =>
    checkSource(
      drawing(`
class Hand:
    def __init__(self, cards, more): self.cards, self.more = cards, more
    def __iter__(self): return iter(self.cards)

seat = lambda state: 0
hidden = lambda state, seat: state["deck"]
view = lambda state, seat: {"hand": ${view}}`),
    );

  test.each(['Hand(state["hand"], state)', 'lambda: state'])('so %s leaks', async (view) => {
    expect((await viewing(view)).failures).toMatchObject([
      { property: 'hidden-information', message: expect.stringContaining('objects in the view of seat 0') },
    ]);
  });

  test('and an object with no secret holds', async () => {
    expect((await viewing('Hand(state["hand"], "mine")')).held).toContain('hidden-information');
  });
});

test('a biased shuffle is named with its line, and with the mend for Python', async () => {
  const { failures } = await checkSource(
    drawing(`def setup():
    deck = [rank + suit for suit in "HS" for rank in "AKQJT9"]
    for at in range(len(deck)):
        other = random.randrange(len(deck))
        deck[at], deck[other] = deck[other], deck[at]
    return {"deck": deck, "hand": [], "burnt": []}`),
  );
  expect(failures).toMatchObject([
    {
      property: 'fair-deal',
      at: { line: 23 },
      message: expect.stringContaining('Use random.shuffle(cards).'),
    },
  ]);
});

test("illegal_moves may be 'unlisted', and skip may leave a property out", async () => {
  const source = `
def setup(): return 0
def moves(state): return ["up", "down"] if state % 2 else ["up"]
def apply(state, move): return state + 1
def is_over(state): return state == 4
illegal_moves = "unlisted"
`;
  expect((await checkSource(source, '--runs 30')).failures).toMatchObject([
    { property: 'illegal-moves-refused' },
  ]);
  expect((await checkSource(`${source}skip = ["illegal-moves-refused"]`, '--runs 30')).ok).toBe(true);
});
