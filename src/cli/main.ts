import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { Interruption } from '../core/supervisor.js';
import { isUsageError, UsageError } from '../support/errors.js';
import { checkCommand } from './commands/check.js';
import { compareCommand } from './commands/compare.js';
import { mergeCommand } from './commands/merge.js';
import { playCommand } from './commands/play.js';
import { replayCommand } from './commands/replay.js';
import { simulateCommand } from './commands/simulate.js';
import { EXIT, type Terminal } from './terminal.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

/** Runs one command line, and gives its exit status. */
export async function main(args: readonly string[], terminal: Terminal): Promise<number> {
  let status: number = EXIT.ok;
  const finish = (code: number): void => void (status = code);
  const program = new Command('cardcheck')
    .description('Checks and simulates card game engines.')
    .version(version);
  for (const command of [
    checkCommand,
    replayCommand,
    playCommand,
    simulateCommand,
    compareCommand,
    mergeCommand,
  ]) {
    program.addCommand(command(terminal, finish));
  }
  for (const command of [program, ...program.commands]) keepQuiet(command, terminal);

  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    // Help and the version come this way too.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    // It came before there was anything to report.
    if (error instanceof Interruption) return EXIT.interrupted;
    if (!isUsageError(error)) throw error;
    terminal.stderr.write(`cardcheck: ${error.message.replace(/\s*[\r\n]\s*/g, ' ')}\n`);
    return EXIT.usage;
  }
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
