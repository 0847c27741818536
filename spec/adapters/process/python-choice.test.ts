import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { pythonGame } from '../../../src/adapters/process/from-process.js';
import { scratch } from '../../support/cli.js';

afterEach(() => vi.unstubAllEnvs());

// No Python is there to be found, so the error tells which one was chosen.
test.each([
  ['CARDCHECK_PYTHON comes first', ' no-such-python ', 'no-such-venv', 'no-such-python'],
  ['then the active environment', '', 'no-such-venv', join('no-such-venv', 'bin', 'python')],
  ['and then the PATH', '', '', 'python3'],
])('in the choice of a Python, %s', (_order, named, environment, chosen) => {
  const path = scratch({ 'game.py': '' });
  vi.stubEnv('CARDCHECK_PYTHON', named);
  vi.stubEnv('VIRTUAL_ENV', environment);
  vi.stubEnv('PATH', path('empty'));
  expect(() => pythonGame(path('game.py'))).toThrow(
    new RegExp(`command .${chosen}. was not found; install Python 3.9`),
  );
});
