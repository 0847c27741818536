// What the bridge puts between an engine and Python must not change what the engine does.
import { createChance, fromProcess } from 'cardcheck';
import { describe, expect, test } from 'vitest';
import { cardcheck, scratch } from '../support/cli.js';
import { checkSource, drawing, fromThePage, PYTHON, run } from '../support/python.js';

/** `deal` is a list of statements that leave the cards of `deck` in some order. */
const dealing = (deal: string, more = '') =>
  drawing(`import copy, numpy
def setup(chance):
    deck = [rank + suit for suit in "HS" for rank in "AKQ"]
    ${deal}
    return {"deck": list(deck), "hand": [], "burnt": []}
${more}`);

describe('seeds', () => {
  test.each([
    ['random.seed(42); random.shuffle(deck)', 'random.seed(42) at game.py:22'],
    ['random.seed("x"); random.shuffle(deck); random.seed()', "random.seed('x')"],
    ['numpy.random.seed(42); numpy.random.shuffle(deck)', 'numpy.random.seed(42)'],
    ['random.Random(42).shuffle(deck)', 'random.Random(42)'],
    ['numpy.random.RandomState(42).shuffle(deck)', 'numpy.random.RandomState(42)'],
    ['numpy.random.default_rng(42).shuffle(deck)', '(42) at game.py'],
    ['random.setstate(AT_IMPORT); random.shuffle(deck)', 'random.setstate('],
  ])('with "%s" every deal is the same, and the report says why', async (deal, cause) => {
    const { held, warnings } = await checkSource(dealing(deal, 'AT_IMPORT = random.getstate()'));
    expect(held).not.toContain('fair-deal');
    expect(warnings).toEqual([expect.stringMatching(/^every deal is the same, since .* seed/)]);
    expect(warnings[0]).toContain(cause);
  });

  test.each([
    ['after other luck', dealing('random.random(); random.seed(42); random.shuffle(deck)')],
    ['as the module loads', drawing('random.seed(42)')],
  ])('a seed that is set %s is named', async (_, source) => {
    expect((await checkSource(source)).warnings).toEqual([expect.stringContaining('random.seed(42) at')]);
  });

  test.each([
    ['a fixed generator beside the shuffle', dealing('random.Random(7).random(); random.shuffle(deck)')],
    ['a seed that is taken away again', dealing('random.seed(7); random.seed(); random.shuffle(deck)')],
    [
      'a table that an import makes',
      drawing('random.seed(0)\nassert random.randrange(1000) == 864\nrandom.seed()'),
    ],
  ])('%s is no cause for a warning', async (_, source) => {
    expect(await checkSource(source)).toMatchObject({ ok: true, warnings: [] });
  });

  test.each(['random', 'numpy.random'])(
    'a game that seeds %s from chance can be rebuilt, copied, undone and refused',
    async (module) => {
      const { failures, held, warnings } = await checkSource(`import copy, random, numpy
def roll():
    return int(${module}.random() * 6)
def rebuild(state):
    ${module}.seed(state["seed"])
    return [roll() for _ in state["rolls"]]
def setup():
    ${module}.seed(seed := random.randrange(10**9))
    return {"seed": seed, "rolls": []}
moves = lambda state: ["roll", "cheat"]
def apply(state, move):
    rolled = roll()
    if move == "cheat":
        raise KeyError(move)
    return {**state, "rolls": [*state["rolls"], rolled]}
is_refusal = lambda error: isinstance(error, KeyError)
is_over = lambda state: len(state["rolls"]) == 4
view = lambda state: [state["rolls"], ${module}.seed(0)]
undo = lambda state: {**state, "rolls": state["rolls"][:-1]}
copies = {"clone": copy.deepcopy}
invariants = {"rebuilt": lambda state: rebuild(state) == state["rolls"]}`);
      expect([failures, warnings]).toEqual([[], []]);
      expect(held).toEqual(expect.arrayContaining(['rebuilt', 'clone', 'undo', 'determinism']));
    },
  );

  const peeking = (make: string, peek: string) => `import copy, random, numpy
def peek(rng):
    ${peek}
    return seen
setup = lambda chance: {"rng": ${make}, "rolls": []}
moves = lambda state: ["roll"]
def apply(state, move):
    rng = state["rng"] or random
    seen = peek(rng)
    state["rolls"].append(rng.random())
    assert state["rolls"][-1] == seen
    return state
is_over = lambda state: len(state["rolls"]) == 3
view = lambda state: state["rolls"]
copies = {"clone": copy.deepcopy}
def foreseen(before):
    seen = peek(before["rng"] or random)
    return lambda after: after["rolls"][-1] == seen
postconditions = {"foreseen": foreseen}
`;

  test.each([
    ['None', 'state = rng.getstate(); seen = rng.random(); rng.setstate(state)'],
    ['random.Random()', 'seen = copy.deepcopy(rng).random()'],
    ['chance.random_state()', 'state = rng.get_state(); seen = rng.random(); rng.set_state(state)'],
    ['numpy.random.default_rng()', 'seen = copy.deepcopy(rng).random()'],
  ])('a game can peek at the luck of %s and rewind', async (make, peek) => {
    const { failures, held } = await checkSource(peeking(make, peek));
    expect([failures, held]).toEqual([[], expect.arrayContaining(['foreseen', 'clone'])]);
  });

  test('and fails if it forgets to rewind', async () => {
    expect((await checkSource(peeking('None', 'seen = rng.random()'))).ok).toBe(false);
  });

  test.each(['numpy.random.sample(6)', 'numpy.random.mtrand._rand.uniform(size=6)'])(
    'a deal by %s repeats',
    async (keys) => {
      const source = dealing(`deck = [deck[at] for at in numpy.argsort(${keys})]`);
      expect((await checkSource(source)).held).toContain('determinism');
    },
  );
});

describe('iterators', () => {
  const stocked = (stock: string, more = '') => `import io, itertools, random, tempfile
class Stock:
    def __init__(self, cards): self.cards = cards
    def __iter__(self): return self
    def __next__(self): return self.cards.pop(0)
class Table:
    def __init__(self):
        self.cards = cards = random.sample("ABCDEF", 6)
        self.stock, self.hand = ${stock}, []
def written(cards):
    file = tempfile.TemporaryFile("w+")
    file.write("\\n".join(cards))
    file.seek(0)
    return file
setup = lambda: Table()
moves = lambda table: [("draw", table.stock)]
def apply(table, move):
    table.hand.append(next(move[1]).strip())
    return table
is_over = lambda table: len(table.hand) == 3
view = lambda table: {"stock": table.stock}
invariants = {"in order": lambda table: table.hand == table.cards[: len(table.hand)]}
${more}`;

  test.each([
    'iter(cards)',
    '(card for card in cards)',
    'map(str, cards)',
    'itertools.cycle(cards)',
    'Stock(list(cards))',
    'io.StringIO("\\n".join(cards))',
    'written(cards)',
  ])('%s is not used up by a view or a move', async (stock) => {
    expect(await checkSource(stocked(stock))).toMatchObject({ failures: [] });
  });

  test.each(['iter(cards)', '(card for card in cards)'])(
    'a view that holds %s still leaks it',
    async (stock) => {
      const more = `seat = lambda table: 0
moves = lambda table: ["draw"]
apply = lambda table: table.hand.append(next(table.stock)) or table
hidden = lambda table: table.cards[len(table.hand) :]
zones = lambda table: {"hand": table.hand, "stock": hidden(table)}`;
      expect((await checkSource(stocked(stock, more))).failures).toMatchObject([
        { property: 'hidden-information' },
      ]);
    },
  );

  test('one that a view makes for itself is shown as a list', async () => {
    const source = stocked(
      'iter(cards)',
      'view = lambda table: [map(str, range(2)), (n for n in [7]), table.stock]',
    );
    const file = scratch({ 'game.py': source })('game.py');
    const game = await fromProcess({ command: PYTHON, args: ['python/bridge.py', file] });
    expect(game.view!(game.setup(createChance(1), {}), 0)).toMatchObject([['0', '1'], [7], { length: 6 }]);
  });

  test('a zone may be an iterator over a list, but not a generator that the game keeps', async () => {
    const zones = 'zones = lambda table: {"stock": table.stock, "hand": (card for card in table.hand)}';
    expect((await checkSource(stocked('iter(cards)', zones))).held).toContain('card-conservation');
    await expect(checkSource(stocked('(card for card in cards)', zones))).rejects.toThrow(
      "'zones.stock' must give a list",
    );
  });
});

describe('the thread of a loop', () => {
  const duel = (more: string) => `${fromThePage('duel.py')}\n${more}\n`;

  test('is that of all its members', async () => {
    const source = duel(`import threading
def here(duel):
    assert duel.thread is threading.current_thread()
def create(chance, options, ask):
    duel = Duel(ask)
    duel.thread = threading.current_thread()
    return duel
run = lambda duel: here(duel) or duel.play()
close = here
view = lambda duel, seat: here(duel) or duel.hands[seat]
invariants = {"here": here}
postconditions = {"still here": lambda before: here(before) or here}`);
    expect(await checkSource(source)).toMatchObject({
      failures: [],
      held: expect.arrayContaining(['still here']),
    });
  });

  test.each([
    ['each game', 'connect = lambda: sqlite3.connect(":memory:")'],
    ['the import', 'DB = sqlite3.connect(":memory:")\nconnect = lambda: DB'],
    ['the first game', 'connect = functools.cache(lambda: sqlite3.connect(":memory:"))'],
  ])('can use a connection to sqlite that %s opens', async (_, connect) => {
    const source = duel(`import functools, sqlite3
${connect}
def create(chance, options, ask):
    duel = Duel(ask)
    duel.db = connect()
    return duel
def use(duel):
    duel.db.execute("select 1")
run = lambda duel: use(duel) or duel.play()
close = use
invariants = {"open": use}`);
    expect(await checkSource(source)).toMatchObject({ failures: [] });
  });

  test('ends if the game cannot be created', async () => {
    const source = duel(`import threading
def create(chance, options, ask):
    assert threading.active_count() <= 3, "a thread was left"
    raise KeyError("no table")`);
    expect((await checkSource(source)).failures).toMatchObject([
      { message: expect.stringContaining('no table') },
    ]);
  });
});

test.each(['PYTHONSAFEPATH', 'PYTHONOPTIMIZE'])(
  'under %s=1 a game loads, and its assertions fail',
  (name) => {
    const path = scratch({
      'rules.py': drawing(),
      'game.py':
        'from rules import *\ndef unburnt(state):\n    assert not state["burnt"]\ninvariants = {"unburnt": unburnt}',
    });
    expect(run(path(), 'check game.py --runs 10 --seed 1 --shrink-effort 0', { [name]: '1' })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('unburnt fails'),
    });
  },
);

test('a simulation also says that every deal is the same', async () => {
  const path = scratch({ 'game.py': dealing('random.seed(42); random.shuffle(deck)') });
  const { status, stdout } = await cardcheck(['simulate', [path('game.py')], '--games 30 --seed 1']);
  expect([status, stdout]).toEqual([0, expect.stringContaining('every deal is the same')]);
});
