// @module-tag slow
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { botFromProcess, check, fromProcess, type ProcessOptions, simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseHello, parseMessage, ProgramFault } from '../../../src/adapters/process/messages.js';
import { cardcheck, scratch } from '../../support/cli.js';
import { highCard } from '../../support/process.js';

const PATIENCE = { timeout: 60_000, interval: 50 };
const IMPORT = `import { check, fromProcess } from '${pathToFileURL('dist/index.js').href}';`;

/** A program that prints one line when it is greeted, and stays. */
const saying = (line: string): ProcessOptions => ({
  command: process.execPath,
  args: ['-e', `process.stdin.once('data', () => console.log(${JSON.stringify(line)}))`],
});
const greeting = (result: object) => saying(JSON.stringify({ id: 1, result }));
const listing = (member: string) => greeting({ protocol: 1, name: 'x', members: [member] });

/** A process that has ended may wait a while for its parent, as a zombie. */
function isRunning(pid: number): boolean {
  return /^[^Z]/.test(
    spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim(),
  );
}

const expectGone = (pidFile: string) =>
  vi.waitFor(() => expect(JSON.parse(readFileSync(pidFile, 'utf8')).filter(isRunning)).toEqual([]), PATIENCE);

test.each([
  ['signal', 'was killed by SIGKILL'],
  ['brackets', 'printed a line that is nested more than 1000 levels deep'],
  ['flood', 'printed a line over the limit of 16 MiB'],
])('after a %s its games are lost, and the next one starts it again', async (fault, message) => {
  const game = await fromProcess(highCard(fault));
  const sixes = { int: () => 5, float: () => 0, shuffle: <T>(items: readonly T[]) => [...items] };
  const [state, other] = [game.apply(game.setup(sixes, {}), 'draw', sixes), game.setup(sixes, {})];
  expect(() => game.apply(state, 'roll', sixes)).toThrow(message);
  expect(game.moves(game.setup(sixes, {}))).toEqual(['draw']);
  expect(() => game.apply(other, 'draw', sixes)).toThrow(message);
});

test.each([
  ['exit', 'the engine exited with status 3'],
  ['junk', "no message (other output belongs on stderr):\n'rolled a six!'"],
])('the command line reports %s with its game', async (fault, message) => {
  const path = scratch({
    'game.mjs': `${IMPORT} export default fromProcess(${JSON.stringify(highCard(fault))});`,
  });
  const flags = '--seed 1 --hang-seconds 600 --shrink-effort 0 --json';
  const { stdout } = await cardcheck(['check', [path('game.mjs'), '--out', path('out')], flags]);
  expect([JSON.parse(stdout)].flat()[0].failures).toMatchObject([
    { property: 'no-crash', message: expect.stringContaining(message), moves: ['draw', 'roll'] },
  ]);
});

test("an error is reported with the program's own file and line", async () => {
  const { failures } = await check(await fromProcess(highCard('throw')), { seed: 1, shrinkEffort: 0 });
  expect(failures).toMatchObject([
    { message: expect.stringContaining('IndexError: off the board'), at: { file: 'rules.c', line: 12 } },
  ]);
});

test('a hang is reported with its game, and the program and its helper are stopped', async () => {
  const pids = scratch()('pids');
  const game = await fromProcess(highCard('hang', pids));
  const { failures } = await check(game, { seed: 1, hangSeconds: 0.3, shrinkEffort: 0 });
  expect(failures).toMatchObject([{ property: 'no-hang', moves: ['draw', 'roll'] }]);
  await expectGone(pids);
});

test.each(['the library', 'the command line'])(
  'a hung program does not outlive %s, even if that is killed',
  async (user) => {
    const path = scratch();
    const game = `await fromProcess(${JSON.stringify(highCard('hang', path('pids')))})`;
    const module = scratch({ 'game.mjs': `${IMPORT} export default ${game};` })('game.mjs');
    const args =
      user === 'the library'
        ? ['--input-type=module', '-e', `${IMPORT} await check(${game}, { seed: 1, hangSeconds: 600 });`]
        : [resolve('dist/cli/bin.js'), 'check', module, '--seed', '1', '--hang-seconds', '600'];
    const parent = spawn(process.execPath, args, { cwd: path(), stdio: 'ignore' });
    onTestFinished(() => void parent.kill('SIGKILL'));
    await vi.waitFor(
      () =>
        expect(
          existsSync(path('pids')) && JSON.parse(readFileSync(path('pids'), 'utf8')).every(isRunning),
        ).toBe(true),
      PATIENCE,
    );
    parent.kill('SIGKILL');
    await expectGone(path('pids'));
  },
);

test('an idle program does not keep its parent alive', () => {
  const script = `${IMPORT} globalThis.game = await fromProcess(${JSON.stringify(highCard())}); console.log(game.name);`;
  const { status, stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    ...PATIENCE,
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: 'high-card\n' });
});

test.each<[string, unknown]>([
  ["the command 'no-such-engine --fast' was not found", { command: 'no-such-engine --fast' }],
  ['exited with status 4', { command: process.execPath, args: ['-e', 'process.exit(4)'] }],
  ["no message (other output belongs on stderr): 'Welcome!'", saying('Welcome!')],
  ['speaks protocol version 2, but this cardcheck speaks version 1', greeting({ protocol: 2 })],
  ["unknown member 'invariant.chips'; known: moves, isOver", listing('invariant.chips')],
  ["unknown member 'invariants'", listing('invariants')],
  ["'illegal_move' would never be tested; did you mean 'illegalMoves'?", listing('illegal_move')],
  [
    "'max_moves' would never be tested",
    greeting({ protocol: 1, name: 'x', members: [], helpers: { max_moves: 'number' } }),
  ],
  ['nested more than 1000 levels deep', saying('['.repeat(20_000))],
  [
    'does not load: Error: no deck at a.c:3',
    saying('{"id":1,"error":{"message":"no deck","stack":[{"file":"a.c","line":3}]}}'),
  ],
  ["asked for chance in 'hello'", saying('{"id":1,"chance":"float"}')],
  ['it is a bot, not a game', highCard('bot')],
  ['command must name a program', { command: ['node', 'game.js'] }],
  ["unknown option 'shell'", { command: 'node', shell: true }],
])('a program that cannot start is bad usage: %s', async (message, options) => {
  await expect(fromProcess(options as ProcessOptions)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining(message),
  });
});

test('a harmless member that is unknown is let be', async () => {
  expect(await check(await fromProcess(highCard('helper')), { seed: 1, runs: 5 })).toMatchObject({
    ok: true,
    warnings: ["the member 'score' is unknown, and is not used"],
  });
});

test('a bot that exits is named, with its game', async () => {
  const bots = { rash: await botFromProcess<never>(highCard('bot')) };
  await expect(
    simulate({ ...golf, bots }, { games: 2, seed: 1, bots: ['rash:exit=3', 'random'] }),
  ).rejects.toThrow(/the bot rash.* exited with status 3/);
});

test('a game is no bot', async () => {
  await expect(botFromProcess(highCard())).rejects.toThrow("is no bot: it lacks 'choose'");
});

test.each(['check GAME', 'simulate golf --bots GAME,random'])(
  '%s names a missing interpreter',
  async (line) => {
    const path = scratch({ 'game.py': '' });
    vi.stubEnv('CARDCHECK_PYTHON', path('no-python'));
    onTestFinished(() => void vi.unstubAllEnvs());
    const { status, stderr } = await cardcheck([
      line.split(' ').map((word) => word.replace('GAME', path('game.py'))),
    ]);
    expect(status).toBe(2);
    expect(stderr).toMatch(/^cardcheck: .*no-python' was not found; .*CARDCHECK_PYTHON.*\n$/);
  },
);

test('junk is either understood or refused in a few words', () => {
  const field = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(1, 2 ** 53, 'int', 'shuffle', ['AS'], { message: 'x', stack: [{}] }),
  );
  const keys = ['result', 'error', 'chance', 'bound', 'size', 'labels', 'members', 'options', '$number'];
  const message = fc
    .dictionary(fc.constantFrom(...keys), field)
    .map((fields) => JSON.stringify({ id: 1, protocol: 1, ...fields }));
  const cut = fc.tuple(message, fc.nat(60)).map(([line, length]) => line.slice(0, length));
  const deep = `{"id":1,"$number":${'['.repeat(20_000)}${']'.repeat(20_000)}}`;
  const isClear = (parse: () => unknown) => {
    try {
      return parse() !== undefined;
    } catch (error) {
      return error instanceof ProgramFault && /^[^\n]{1,100}(\n[^\n]{1,400})?$/.test(error.message);
    }
  };
  const junk = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), message, cut);
  fc.assert(
    fc.property(junk, (line) => isClear(() => parseMessage(line, 1))),
    { seed: 1, numRuns: 2000, examples: [[deep]] },
  );
  fc.assert(
    fc.property(message, (line) => isClear(() => parseHello(JSON.parse(line)))),
    { seed: 1, numRuns: 500 },
  );
});
