// What is done on Windows, with scripts in place of its programs.
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pythonGame } from '../../../src/adapters/process/from-process.js';
import { killGroup } from '../../../src/support/kill.js';
import { scratch } from '../../support/cli.js';
import { highCard } from '../../support/process.js';

function onWindows(scripts: Record<string, string>) {
  const path = scratch(
    Object.fromEntries(Object.entries(scripts).map(([name, text]) => [name, `#!/bin/sh\n${text}\n`])),
  );
  for (const name in scripts) chmodSync(path(name), 0o755);
  vi.stubEnv('PATH', path() + delimiter + process.env.PATH);
  vi.stubEnv('CARDCHECK_PYTHON', '');
  vi.stubEnv('VIRTUAL_ENV', '');
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => (platform.mockRestore(), void vi.unstubAllEnvs()));
  return path;
}

const STUB = 'exit 49';

test("py is tried when python is only the Store's stub", () => {
  const { command, args } = highCard();
  onWindows({ python: STUB, py: `exec '${command}' '${args![0]}'` });
  expect(pythonGame('game.py').name).toBe('high-card');
});

test('the stub does not hide the hint to install Python', () => {
  onWindows({ python: STUB, py: STUB });
  expect(() => pythonGame('game.py')).toThrow("'python' or 'py' was not found; install Python");
});

test('a program is killed with all that it started', () => {
  const path = onWindows({ taskkill: 'echo "$@" > "$0.log"' });
  killGroup(1234567);
  expect(readFileSync(path('taskkill.log'), 'utf8')).toBe('/pid 1234567 /t /f\n');
});
