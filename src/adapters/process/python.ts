import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Bot, GameDefinition } from '../../core/definition.js';
import { messageOf, UsageError } from '../../support/errors.js';
import { NOT_STARTED } from './child.js';
import { botOf, gameOf } from './members.js';
import { Program } from './program.js';

const BRIDGE = new URL('../../../python/bridge.py', import.meta.url);

export function pythonGame(path: string): GameDefinition {
  return gameOf(startBridge(path));
}

export function pythonBot(path: string): Bot {
  return botOf(startBridge(path));
}

function startBridge(path: string): Program {
  const command = interpreter();
  // The bridge would set this itself, but at the cost of starting twice.
  const env = { ...process.env, PYTHONHASHSEED: '0' };
  try {
    return new Program(path, { command, args: [fileURLToPath(BRIDGE), path], env, cwd: process.cwd() });
  } catch (error) {
    if (!messageOf(error).startsWith(`${path} ${NOT_STARTED}`)) throw error;
    throw new UsageError(
      `${messageOf(error)}; install Python 3.9 or later, or set CARDCHECK_PYTHON to its path`,
    );
  }
}

function interpreter(): string {
  const named = process.env.CARDCHECK_PYTHON?.trim();
  const environment = process.env.VIRTUAL_ENV;
  const isWindows = process.platform === 'win32';
  if (named) return named;
  if (environment) return join(environment, isWindows ? 'Scripts' : 'bin', 'python');
  return isWindows ? 'python' : 'python3';
}
