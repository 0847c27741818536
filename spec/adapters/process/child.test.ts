import { readSync, writeSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { Child } from '../../../src/adapters/process/child.js';

function launch(command: string, ...args: string[]) {
  const guard = new PassThrough();
  let child!: Child;
  const end = new Promise((resolve) => {
    child = new Child(guard, (heard) => typeof heard === 'string' && resolve(heard));
  });
  onTestFinished(() => child.stop());
  child.start({ command, args, env: process.env, cwd: '.' });
  return { child, end, guard };
}

test.each([
  ['process.exit(3)', 'exited with status 3'],
  ['process.kill(process.pid, "SIGTERM")', 'was killed by SIGTERM'],
])('a program that runs %s is said to have ended so, and its guard stands down', async (code, how) => {
  const { end, guard } = launch(process.execPath, '--eval', code);
  expect(await end).toBe(how);
  expect(String(guard.read())).toMatch(/^[1-9]\d*\n0\n$/);
});

test('a program that cannot be started is named, with the cause', async () => {
  expect(await launch('no-such-card-engine').end).toMatch(/the command .no-such-card-engine. was not found/);
  expect(await launch(process.execPath, 'a\0b').end).toMatch(/^could not be started: .*null bytes/);
});

test.skipIf(process.platform === 'win32')('a blocked thread can talk to a program', () => {
  const { child } = launch(process.execPath, '--eval', 'process.stdin.pipe(process.stdout)');
  const buffer = Buffer.alloc(16);
  writeSync(child.ends!.write, 'deal\n');
  const heard = buffer.subarray(0, readSync(child.ends!.read, buffer));
  expect(String(heard)).toBe('deal\n');
});
