import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Bot, GameDefinition } from '../../engine/definition.js';
import { messageOf, requireNames, requireOptions, show, UsageError } from '../../support/errors.js';
import { NOT_STARTED } from './child.js';
import { botOf, gameOf } from './members.js';
import { Program } from './program.js';

/** A program that speaks the protocol of docs/protocol.md on its stdin and stdout. No shell is involved. */
export interface ProcessOptions {
  readonly command: string;
  readonly args?: readonly string[];
}

/** A definition whose engine is another program. The program ends with this process, and does not keep it alive. */
export async function fromProcess(options: ProcessOptions): Promise<GameDefinition> {
  return gameOf(start(options));
}

/** A bot whose choices are made by another program. */
export async function botFromProcess<Move = unknown>(options: ProcessOptions): Promise<Bot<Move>> {
  return botOf(start(options)) as Bot<Move>;
}

function start(options: ProcessOptions): Program {
  const { command, args = [] } = requireOptions(options, ['command', 'args']);
  if (typeof command !== 'string' || command.trim() === '') {
    throw new UsageError(`command must name a program, not ${show(command)}; its arguments go in args`);
  }
  const name = show([command, ...requireNames('args', args)].join(' '));
  return new Program(name, { command, args, env: { ...process.env }, cwd: process.cwd() });
}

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
