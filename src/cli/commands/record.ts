import { asHangOrExit } from '../../engine/host.js';
import type { Recording } from '../../record/record.js';
import { count, indent } from '../../report/text.js';
import { seedNumber } from '../../support/chance.js';
import { UsageError } from '../../support/errors.js';
import { requireWritableFolder, writeText, writing } from '../../support/files.js';
import { DEFAULT_HANG_SECONDS } from '../../support/limits.js';
import { findName } from '../../support/names.js';
import { GAME_HELP, PLAYTHROUGHS, playthroughsFlag } from '../flags.js';
import { RECORD } from '../jobs.js';
import { BUILT_IN_GAMES } from '../load.js';
import { Progress, withProgress } from '../progress.js';
import { print, type Terminal } from '../terminal.js';
import { withPool } from '../workers.js';
import { Command } from 'commander';

interface Flags {
  readonly seed?: number;
  readonly playthroughs?: string;
}

export function recordCommand(terminal: Terminal): Command {
  return new Command('record')
    .description('write a small set of games that show all that the engine does, for check to replay')
    .argument('<game>', GAME_HELP)
    .option('--seed <s>', 'a number or any text (default: that of the last recording, or 1)', seedNumber)
    .addOption(playthroughsFlag())
    .action(async (source: string, { seed, playthroughs: folder = PLAYTHROUGHS }: Flags) => {
      await requireWritableFolder(folder);
      const input = { folder, seed, builtIn: findName(source, BUILT_IN_GAMES) };
      const progress = new Progress(undefined, '');
      progress.enter({ name: 'exploring' });
      const ask = async (done: unknown): Promise<void> =>
        progress.enter({ name: 'shrinking the games to keep', done: done as number });
      const recording = await withProgress(terminal, progress, () =>
        withPool(
          { game: source },
          { purpose: 'record', hangSeconds: DEFAULT_HANG_SECONDS.simulate },
          terminal,
          (pool) =>
            pool.withAbortSignal(terminal.signal, () => pool.run(RECORD, input, { ask })).catch(refuseHalt),
        ),
      );
      const { path, text } = recording;
      if (text !== undefined) await writing(path, writeText(path, text));
      print(terminal, ...recordingLines(recording));
    });
}

function refuseHalt(error: unknown): never {
  throw new UsageError(`nothing was recorded, since ${asHangOrExit(error).message}; check shows where`);
}

function recordingLines({ game, path, text, games, moves, kept, added, changes }: Recording): string[] {
  const size = `${count(games, 'game')} of ${count(moves, 'move')} in all`;
  if (text === undefined) return [`${game}: ${path} is unchanged, with ${size}.`];
  if (added === games && changes.length === 0)
    return [`${game}: wrote ${size} to ${path}. Read them, and commit the file.`];
  return [
    `${game}: wrote ${size} to ${path}: ${count(kept)} kept, ${count(changes.length)} changed and ${count(added)} added.`,
    ...indent(changes),
  ];
}
