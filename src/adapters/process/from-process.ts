import type { Bot, GameDefinition } from '../../core/definition.js';
import { requireNames, requireOptions, show, UsageError } from '../../support/errors.js';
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
