import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { botFromProcess, check, createChance, fromProcess, simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Link } from '../../../src/adapters/process/link.js';
import { parseMessage } from '../../../src/adapters/process/messages.js';
import { highCard } from '../../support/process.js';

function linesSent() {
  const exchange = vi.spyOn(Link.prototype, 'exchange');
  onTestFinished(() => exchange.mockRestore());
  return () => exchange.mock.calls.map(([line]) => JSON.parse(line));
}

test('the small program has the exchange that the page shows', () => {
  const page = readFileSync('docs/protocol.md', 'utf8');
  const marked = (mark: string) =>
    [...page.matchAll(new RegExp(`^${mark} (.*\n)`, 'gm'))].map(([, line]) => line).join('');
  const { command, args } = highCard();
  expect(marked('<')).toContain('shuffle');
  expect(spawnSync(command, args!, { input: marked('>'), encoding: 'utf8' }).stdout).toBe(marked('<'));
});

test('snapshots, byte-order marks, CRLF and blank lines change no result', { tags: 'slow' }, async () => {
  const results = [];
  for (const variant of ['sound', 'no-snapshots', 'windows']) {
    results.push(await simulate(await fromProcess(highCard(variant)), { games: 30, seed: 1 }));
  }
  expect(results[0]).toMatchObject({ game: 'high-card', games: 30 });
  expect(results).toEqual([results[0], results[0], results[0]]);
});

test('a sound program holds every property that its members turn on', { tags: 'slow' }, async () => {
  const result = await check(await fromProcess(highCard('extras')), { runs: 30, seed: 1 });
  expect(result.failures).toEqual([]);
  const declared = [
    'three-cards',
    'draws-one',
    'illegal-moves-refused',
    'card-conservation',
    'hidden-information',
  ];
  expect(result.held).toEqual(expect.arrayContaining(declared));
});

test('a program that names no extras is sent none', async () => {
  const sent = linesSent();
  expect((await check(await fromProcess(highCard('extras')), { runs: 30, seed: 1 })).ok).toBe(true);
  const fields = new Set(
    sent()
      .slice(1)
      .flatMap((message) => Object.keys(message)),
  );
  expect([...fields].toSorted().join(' ')).toBe(
    'call copy id index move moves options result seat settings state view want',
  );
});

test.each([
  [
    [
      { file: null, line: null, function: 'Main' },
      { file: 'Rules.cs', line: 7 },
    ],
    /Rules\.cs:7/,
  ],
  ['at Main()', /^Error: off the board$/],
])('the stack %j does not hide its error', (stack, shown) => {
  const { error } = parseMessage(JSON.stringify({ id: 1, error: { message: 'off the board', stack } }), 1);
  expect(error).toMatchObject({ message: 'off the board', stack: expect.stringMatching(shown) });
});

test('a shuffle comes back as an order, and its labels reach the deal', async () => {
  const { failures } = await check(await fromProcess(highCard('lose')), { seed: 1, shrinkEffort: 0 });
  expect(failures).toMatchObject([{ property: 'card-conservation', moves: ['draw', 'roll'] }]);
  expect(failures[0]!.deal.deck!.toSorted()).toEqual(['2H', '5S', '9D']);
});

test('NaN crosses the wire', async () => {
  const { failures } = await check(await fromProcess(highCard('nan')), { seed: 1, shrinkEffort: 0 });
  expect(failures).toMatchObject([{ property: 'no-nan', moves: ['draw', 'roll'] }]);
});

test('games, copies and undo keep their states apart', async () => {
  const game = await fromProcess(highCard('extras'));
  const chance = createChance(1);
  const [first, second] = [game.setup(chance, {}), game.setup(chance, {})];
  const dealt = game.zones!(first);
  const copy = game.copies!.clone!(first, chance);
  game.apply(first, 'draw', chance);
  expect([first, second, copy].map((state) => game.zones!(state).drawn!.length)).toEqual([1, 0, 0]);
  expect(game.render!(first, 1)).toBe(`${dealt.deck![2] as string} for 1`);
  expect(game.zones!(game.undo!(first))).toEqual(dealt);
  await game.close!(first);
  expect(() => game.view!(first, 0)).toThrow('closed');
  expect(game.zones!(copy)).toEqual(dealt);
});

test('what is looked at in every position comes with the move', async () => {
  const game = await fromProcess(highCard());
  const chance = createChance(1);
  const play = () => {
    const state = game.setup(chance, {});
    for (const move of ['draw', 'draw']) {
      game.zones!(state);
      game.view!(state, game.seat!(state));
      game.apply(state, move, chance);
    }
    return game.close!(state);
  };
  await play();
  const sent = linesSent();
  await play();
  expect(sent().map(({ call = 'the shuffle' }) => call)).toEqual(['setup', 'the shuffle', 'apply', 'apply']);
});

test('a bot is sent its view, its moves and its settings, and nothing else', async () => {
  const bot = await botFromProcess(highCard('bot'));
  const sent = bot(createChance(1), { Echo: true })({ odds: NaN, seen: new Set(['AS']) }, ['pass']);
  expect(sent).toEqual({
    id: 2,
    call: 'choose',
    view: { odds: NaN, seen: ['AS'] },
    moves: ['pass'],
    settings: { echo: true },
  });
  expect(() => bot(createChance(1), { depth: 2 })).toThrow("unknown setting 'depth'; known: echo");
});

test('a bot in another process plays a built-in game, and a seed repeats its games', async () => {
  const bots = { ...golf.bots, remote: await botFromProcess<never>(highCard('bot')) };
  const play = () => simulate({ ...golf, bots }, { games: 3, seed: 1, bots: ['remote', 'random'] });
  const result = await play();
  expect(result).toMatchObject({ games: 3, unfinished: 0 });
  expect(await play()).toEqual(result);
});

test.each([
  ['named pipes', process.env.PATH],
  ['a relay, where there are no named pipes', ''],
])('long lines and an exit come through %s', { tags: 'slow' }, async (_, path) => {
  // This process's own PATH is where mkfifo is looked for.
  vi.stubEnv('PATH', path);
  onTestFinished(() => void vi.unstubAllEnvs());
  const bot = await botFromProcess(highCard('bot'));
  const view = '♠'.repeat(300_000);
  expect(bot(createChance(1), { echo: true })(view, ['pass'])).toMatchObject({ view });
  const { failures } = await check(await fromProcess(highCard('exit')), { seed: 1, shrinkEffort: 0 });
  expect(failures).toMatchObject([{ message: 'the engine exited with status 3', moves: ['draw', 'roll'] }]);
});
