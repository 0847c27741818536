// @module-tag slow
// Engines that misbehave, and signals. Each test runs the built command as a process.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setPriority } from 'node:os';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CheckResult } from 'cardcheck';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../support/cli.js';

const BIN = resolve('dist/cli/bin.js');
const PATIENTLY = { timeout: 60_000, interval: 10 };

/** Ten moves of a, b or c. `afterMove` is run after each, and `isRare` takes two moves at least. */
const engine = (afterMove = '', members = '') => `
import { appendFileSync, existsSync, writeFileSync, writeSync } from 'node:fs';
const spin = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const tellPid = () => existsSync('pid') || writeFileSync('pid', String(process.pid));
const kept = {};
export default {
  name: 'letters',
  setup: () => ({ word: '' }),
  moves: () => ['a', 'b', 'c'],
  ${afterMove.includes('await') ? 'async' : ''} apply(state, move) {
    state.word += move;
    const isRare = state.word.endsWith('cb');
    ${afterMove};
    return state;
  },
  isOver: ({ word }) => word.length === 10,
  ${members}
};`;

function start(source: string, flags: string, env = {}) {
  const path = scratch({ 'game.mjs': source });
  const run = (words: string, stdout: number | 'pipe' = 'pipe'): ChildProcess => {
    const options = { cwd: path(), env: { ...process.env, ...env } };
    const command = spawn(process.execPath, [BIN, ...words.split(' ')], {
      ...options,
      stdio: ['ignore', stdout, 'pipe'],
    });
    onTestFinished(() => void command.kill('SIGKILL'));
    return command;
  };
  const command = run(`check game.mjs --seed 1 ${flags}`.trim());
  const enginePid = () =>
    vi.waitUntil(() => existsSync(path('pid')) && Number(readFileSync(path('pid'), 'utf8')), PATIENTLY);
  return { path, run, command, enginePid, ended: endOf(command) };
}

async function endOf(command: ChildProcess) {
  const streams = [command.stdout, command.stderr].map((stream) => (stream ? text(stream) : ''));
  const [[status], stdout = '', stderr = ''] = await Promise.all([once(command, 'exit'), ...streams]);
  return { status: status as number, stdout, stderr, result: () => JSON.parse(stdout) as CheckResult };
}

async function checked(source: string, flags = '', env = {}) {
  const { ended, ...rest } = start(source, `--json --shrink-effort 0.02 ${flags}`, env);
  return { ...(await ended), ...rest };
}

function isRunning(pid: number): boolean {
  // A process that has ended may wait a while to be reaped.
  const stat = `/proc/${pid}/stat`;
  return existsSync(stat) && !readFileSync(stat, 'utf8').includes(') Z');
}

describe('an engine that would take the process down fails no-crash, shrunk and saved', () => {
  test.each([
    ['process.exit(0)', /called process\.exit\(0\)/],
    ['try { process.exit(3); } catch {}', /called process\.exit\(3\)/],
    ["Promise.reject(new Error('lost'))", /left a promise rejected with Error: lost/],
    ["setTimeout(() => { throw new Error('late'); }, 5)", /threw, outside any call, Error: late/],
    ['for (kept.all = []; ; ) kept.all.push(Array(1e6).fill(1))', /ran out of memory/],
  ])('%s', async (fault, message) => {
    const { status, result, run, stderr } = await checked(
      engine(`if (isRare) ${fault}`),
      // A wait, or a process that dies, takes far more of the effort than a call that throws.
      `--hang-seconds 60 --shrink-effort ${/Array|setTimeout/.test(fault) ? 1 : 0.05}`,
      { NODE_OPTIONS: '--max-old-space-size=64' },
    );
    const { failures } = result();
    expect([status, stderr, failures]).toMatchObject([
      1,
      '',
      [{ property: 'no-crash', message: expect.stringMatching(message), moves: ['c', 'b'] }],
    ]);
    const replayed = await endOf(run(`replay game.mjs ${failures[0]!.file}`));
    expect([replayed.status, replayed.stdout]).toEqual([1, expect.stringMatching(message)]);
  });

  test('a throw that comes too late to trace names no game', async () => {
    const late = "if (isRare) kept.timer ??= setTimeout(() => { throw new Error('late'); }, 900)";
    const { status, result } = await checked(engine(late), '--time 4');
    expect([status, result().failures]).toMatchObject([
      1,
      [{ message: expect.stringContaining('too late to be traced'), moves: [], file: null }],
    ]);
  });

  test('a restart that no one game causes is told', async () => {
    const leak = '(kept.all ??= []).push(Array(30_000).fill(1.5))';
    const { status, result } = await checked(engine(leak), '--runs 60', {
      NODE_OPTIONS: '--max-old-space-size=100',
    });
    expect([status, result().warnings]).toEqual([
      0,
      [expect.stringMatching(/was restarted.*ran out of memory/)],
    ]);
    expect(result().partial).toMatchObject([{ property: 'no-crash' }]);
  });

  test('but not one that only leaves timers behind', async () => {
    const { status, result } = await checked(engine('setTimeout(() => {}, isRare ? 1e6 : 20)'), '--runs 200');
    expect([status, result().games]).toEqual([0, 200]);
  });
});

describe('the time limit', () => {
  test.each(['for (;;);', 'for (;;) await 0;', 'await new Promise(() => {})'])('stops %s', async (hang) => {
    const { result } = await checked(engine(`if (isRare) ${hang}`), '--hang-seconds 0.2 --shrink-effort 0');
    const { property, moves } = result().failures[0]!;
    expect([property, moves.slice(-2)]).toEqual(['no-hang', ['c', 'b']]);
  });

  test('is for each call, and never cuts a healthy one short', async () => {
    const locked = `if (kept.isBusy) throw new Error('re-entered');
      kept.isBusy = true;
      try { spin(10); } finally { kept.isBusy = false; appendFileSync('pids', process.pid + ' '); }`;
    const { status, path } = await checked(engine(locked), '--runs 4 --hang-seconds 0.5');
    const pids = new Set(readFileSync(path('pids'), 'utf8').trim().split(' '));
    expect([status, pids.size]).toEqual([0, 1]);
  });

  test.each([
    ['the first call of each process', 'kept.table ??= spin(800)'],
    ['one call that never returns', "if (!existsSync('pid')) for (tellPid(); ; );"],
  ])('forgives %s, since it does not recur', async (_, slow) => {
    const { status, result } = await checked(engine(slow), '--runs 20 --hang-seconds 0.5');
    expect([status, result().failures]).toEqual([0, []]);
    expect(result().partial).toMatchObject([
      { property: 'no-hang', reason: expect.stringContaining('no one game was found to be the cause') },
    ]);
  });

  test('names a slow bot, and does not blame the engine', async () => {
    const bots = 'seat: () => 0, bots: { thinker: () => () => { for (;;); } },';
    const { status, result } = await checked(engine('', bots), '--runs 200 --hang-seconds 0.2');
    expect([status, result()]).toMatchObject([
      0,
      { games: 200, warnings: [expect.stringContaining('the bot thinker')] },
    ]);
  });

  test('does not count time spent suspended', async () => {
    const waits = "tellPid(); while (!existsSync('go')); appendFileSync('pids', process.pid + ' ')";
    const { command, enginePid, ended, path } = start(engine(waits), '--runs 2 --hang-seconds 1');
    const pid = await enginePid();
    for (const each of [command.pid!, pid]) process.kill(each, 'SIGSTOP');
    await sleep(1500);
    for (const each of [command.pid!, pid]) process.kill(each, 'SIGCONT');
    await sleep(50);
    writeFileSync(path('go'), '');
    expect((await ended).status).toBe(0);
    expect(new Set(readFileSync(path('pids'), 'utf8').trim().split(' '))).toEqual(new Set([String(pid)]));
  });

  test.runIf(process.platform === 'linux')(
    'does not count the time that a busy machine gives to others',
    async () => {
      const works = `if (!kept.hasWorked) { tellPid(); const used = () => process.cpuUsage().user + process.cpuUsage().system; for (const from = used(); used() - from < 250_000; ); } kept.hasWorked = true`;
      const { enginePid, ended } = start(engine(works), '--json --runs 2 --hang-seconds 0.6');
      const pid = await enginePid();
      // On its core, and at a lower priority than a process that never rests, it gets under a third of the time.
      const rival = spawn('taskset', ['-c', '0', process.execPath, '-e', 'for (;;);']);
      onTestFinished(() => void rival.kill());
      spawnSync('taskset', ['-pc', '0', String(pid)]);
      setPriority(pid, 4);
      expect((await ended).result()).toMatchObject({ ok: true, warnings: [] });
    },
  );

  test('has no say in shrinking anything else', async () => {
    const rule = "invariants: { 'no cb': ({ word }) => !word.endsWith('cb') },";
    const slowly = `${rule} setup: () => (spin(3), { word: '' }),`;
    const [fast, slow] = await Promise.all([rule, slowly].map((members) => checked(engine('', members))));
    expect(slow!.result().failures).toEqual(fast!.result().failures);
    expect(fast!.result().failures[0]!.moves).toEqual(['c', 'b']);
  });
});

describe('signals', () => {
  const ENDLESS = 'isOver: () => false,';

  test.each(['SIGINT', 'SIGTERM'] as const)('%s reports the games so far', async (signal) => {
    const later = 'if ((kept.calls = (kept.calls ?? 0) + 1) === 50_000) tellPid()';
    const { command, enginePid, ended } = start(engine(later), '--json --time 1000');
    await enginePid();
    command.kill(signal);
    const { status, result, stderr } = await ended;
    expect([status, result().interrupted, result().games > 0]).toEqual([130, true, true]);
    expect(stderr).toMatch(/^cardcheck: interrupted while exploring, [\d,]+ games$/m);
  });

  test('a second Ctrl-C ends the run, and the engine, in the middle of a call', async () => {
    const { command, enginePid, ended } = start(engine('for (tellPid(); ; );'), '--hang-seconds 1000');
    const pid = await enginePid();
    command.kill('SIGINT');
    await sleep(300);
    expect([command.exitCode, isRunning(pid)]).toEqual([null, process.platform === 'linux']);
    command.kill('SIGINT');
    expect((await ended).status).toBe(130);
    await vi.waitUntil(() => !isRunning(pid), PATIENTLY);
  });

  test('a failure is on disk before shrinking starts', async () => {
    const stalls = "if (existsSync('counterexamples') && !existsSync('pid')) for (tellPid(); ; );";
    const source = engine(`${stalls} if (isRare) throw new Error('cb')`);
    const { command, enginePid, ended, path, run } = start(source, '--hang-seconds 1000');
    await enginePid();
    command.kill('SIGKILL');
    await ended;
    const [file] = readdirSync(path('counterexamples'));
    const { status, stdout } = await endOf(run(`replay game.mjs counterexamples/${file}`));
    expect([status, stdout]).toEqual([1, expect.stringContaining('no-crash still fails')]);
  });

  test('Ctrl-C stops the search for a game that ends, and no games get no ✓', async () => {
    const { command, enginePid, ended } = start(engine('tellPid(); spin(1)', ENDLESS), '');
    await enginePid();
    command.kill('SIGINT');
    expect(await ended).toMatchObject({
      status: 130,
      stdout: expect.stringMatching(/^letters: nothing was checked, in 0 games/),
    });
  });

  test.each([
    ['--time 0.001', 1],
    ['--runs 1', 5],
  ])('that search obeys %s', async (budget, games) => {
    const { status, result } = await checked(engine('', ENDLESS), `${budget} --move-limit 10`);
    expect(status).toBe(0);
    expect(result().partial).toContainEqual(
      expect.objectContaining({
        property: 'termination',
        reason: expect.stringMatching(`^none of ${games} game`),
      }),
    );
  });
});

describe('stdout', () => {
  test.each(["process.stdout.write('dealt')", "writeSync(1, 'dealt')"])('is kept from %s', async (noise) => {
    const { result, stderr } = await checked(engine(`if (isRare) ${noise}`), '--runs 20');
    expect([result().ok, stderr]).toEqual([true, expect.stringContaining('dealt')]);
  });

  test.runIf(existsSync('/dev/full'))('that cannot be written is an error', async () => {
    const { status: usually, run } = await checked(engine(), '--runs 1');
    const { status, stderr } = await endOf(run('check game.mjs --runs 1', openSync('/dev/full', 'w')));
    expect([usually, status, stderr]).toEqual([
      0,
      2,
      expect.stringMatching(/^cardcheck: cannot write .*\n$/),
    ]);
  });
});
