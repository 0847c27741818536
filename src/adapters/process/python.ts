import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Bot, GameDefinition } from '../../core/definition.js';
import { messageOf, show, UsageError } from '../../support/errors.js';
import { NOT_STARTED } from './child.js';
import { botOf, gameOf } from './members.js';
import { Program } from './program.js';

const BRIDGE = new URL('../../../python/bridge.py', import.meta.url);
/** The second is how the stub ends that Windows has in place of Python. Some shells keep only the last byte of it. */
const ABSENT = [NOT_STARTED, 'exited with status 9009', 'exited with status 49'];

export function pythonGame(path: string): GameDefinition {
  return gameOf(startBridge(path));
}

export function pythonBot(path: string): Bot {
  return botOf(startBridge(path));
}

function startBridge(path: string): Program {
  // The bridge would set this itself, but at the cost of starting twice.
  const env = { ...process.env, PYTHONHASHSEED: '0' };
  const commands = interpreters();
  for (const command of commands) {
    try {
      return new Program(path, { command, args: [fileURLToPath(BRIDGE), path], env, cwd: process.cwd() });
    } catch (error) {
      if (!ABSENT.some((how) => messageOf(error).startsWith(`${path} ${how}`))) throw error;
    }
  }
  throw new UsageError(
    `${path} ${NOT_STARTED}: the command ${commands.map((command) => show(command)).join(' or ')} was not found; install Python 3.9 or later, or set CARDCHECK_PYTHON to its path`,
  );
}

function interpreters(): string[] {
  const named = process.env.CARDCHECK_PYTHON?.trim();
  const environment = process.env.VIRTUAL_ENV;
  const isWindows = process.platform === 'win32';
  if (named) return [named];
  if (environment) return [join(environment, isWindows ? 'Scripts' : 'bin', 'python')];
  return isWindows ? ['python', 'py'] : ['python3'];
}
