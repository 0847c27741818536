import { createRequire } from 'node:module';
import { inspect } from 'node:util';
import { Command, CommanderError } from 'commander';
import { OwnFault } from '../check/result.js';
import { Interruption } from '../engine/host.js';
import { isUsageError, messageOf, UsageError } from '../support/errors.js';
import type { Finish } from './flags.js';
import { EXIT, type Terminal } from './terminal.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

const COMMANDS: Record<string, () => Promise<(terminal: Terminal, finish: Finish) => Command>> = {
  check: async () => (await import('./commands/check.js')).checkCommand,
  replay: async () => (await import('./commands/replay.js')).replayCommand,
  record: async () => (await import('./commands/record.js')).recordCommand,
  play: async () => (await import('./commands/play.js')).playCommand,
  simulate: async () => (await import('./commands/simulate.js')).simulateCommand,
  compare: async () => (await import('./commands/compare.js')).compareCommand,
  merge: async () => (await import('./commands/merge.js')).mergeCommand,
};

/** Runs one command line, and gives its exit status. */
export async function main(args: readonly string[], terminal: Terminal): Promise<number> {
  let status: number = EXIT.ok;
  const finish = (code: number): void => void (status = code);
  const program = new Command('cardcheck')
    .description('Checks and simulates card game engines.')
    .version(version);
  // Loading is most of a short run, so only the command that is named is loaded.
  const names = Object.keys(COMMANDS).filter((name) => name === args[0]);
  for (const name of names.length > 0 ? names : Object.keys(COMMANDS))
    program.addCommand((await COMMANDS[name]!())(terminal, finish));
  for (const command of [program, ...program.commands]) keepQuiet(command, terminal);

  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    // Help and the version come this way too.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    // It came before there was anything to report.
    if (error instanceof Interruption) return EXIT.interrupted;
    if (!isUsageError(error)) return tellOwnFault(error, terminal);
    terminal.stderr.write(`cardcheck: ${error.message.replace(/\s*[\r\n]\s*/g, ' ')}\n`);
    return EXIT.usage;
  }
}

function tellOwnFault(error: unknown, { stderr }: Terminal): number {
  const isOfCheck = error instanceof OwnFault;
  const what = isOfCheck
    ? error.message
    : `a fault in cardcheck itself stopped the command: ${messageOf(error)}`;
  stderr.write(
    `cardcheck: ${what}\nPlease report it, with this:\n${inspect(isOfCheck ? error.cause : error)}\n`,
  );
  return EXIT.ownFault;
}

/** Makes commander throw its complaints, with what it would have accepted, instead of exiting. */
function keepQuiet(command: Command, { stdout, stderr }: Terminal): void {
  command
    .showSuggestionAfterError(false)
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(text),
      outputError: () => {},
    })
    .exitOverride((error) => {
      if (!error.message.startsWith('error: ')) throw error;
      const fixes: Record<string, string> = {
        'commander.unknownCommand': `known: ${command.commands.map((each) => each.name()).join(', ')}`,
        'commander.unknownOption': `known: ${command.options.map((each) => each.long).join(', ')}`,
      };
      const help = `see cardcheck ${command.parent ? `${command.name()} ` : ''}--help`;
      throw new UsageError(`${error.message.slice('error: '.length)}; ${fixes[error.code] ?? help}`);
    });
}
