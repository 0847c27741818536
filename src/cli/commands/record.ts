import { Command } from 'commander';
import { asHangOrExit } from '../../engine/host.js';
import { record, type Recording, USUAL } from '../../record/record.js';
import { count, indent } from '../../report/text.js';
import { seedNumber } from '../../support/chance.js';
import { UsageError } from '../../support/errors.js';
import { requireWritableFolder, writeText, writing } from '../../support/files.js';
import { DEFAULT_HANG_SECONDS, LIMITS } from '../../support/limits.js';
import { findName } from '../../support/names.js';
import {
  type Finish,
  GAME_HELP,
  optionFlag,
  PLAYTHROUGHS,
  playthroughsFlag,
  positiveFlag,
  type TableFlags,
  wholeFlag,
} from '../flags.js';
import { BUILT_IN_GAMES } from '../load.js';
import { Progress, withProgress } from '../progress.js';
import { EXIT, print, type Terminal } from '../terminal.js';
import { withPool } from '../workers.js';

interface Flags extends TableFlags {
  readonly runs?: number;
  readonly time?: number;
  readonly playthroughs?: string;
}

export function recordCommand(terminal: Terminal, finish: Finish): Command {
  const command = new Command('record');
  const runsHelp = `games to choose from (default: up to ${USUAL.games}, in at most ${USUAL.seconds} s)`;
  return command
    .description('write a small set of games that show all that the engine does, for check to replay')
    .argument('<game>', GAME_HELP)
    .option('--seed <s>', 'a number or any text (default: that of the last recording, or 1)', seedNumber)
    .addOption(optionFlag(command))
    .addOption(
      wholeFlag(
        '--move-limit <n>',
        'a game is cut off here (default: 600, or 120 with isRefusal)',
        1,
        LIMITS.moves,
      ),
    )
    .addOption(wholeFlag('--runs <n>', runsHelp, 1, LIMITS.games))
    .addOption(
      positiveFlag('--time <seconds>', 'record for this long instead', LIMITS.seconds).conflicts('runs'),
    )
    .addOption(playthroughsFlag())
    .action(async (source: string, { playthroughs: folder = PLAYTHROUGHS, option, ...flags }: Flags) => {
      await requireWritableFolder(folder);
      const { signal } = terminal;
      const progress = new Progress(undefined, 'use --time to record for as long as you can wait');
      const onProgress = (done: number): void => progress.enter({ name: 'recording', done });
      const builtIn = findName(source, BUILT_IN_GAMES);
      const options = { ...flags, folder, options: option, builtIn, signal, onProgress };
      const recording = await withProgress(terminal, progress, () =>
        withPool(
          { game: source },
          { purpose: 'record', hangSeconds: DEFAULT_HANG_SECONDS.simulate },
          terminal,
          (pool) => pool.withAbortSignal(signal, () => record(pool, options)).catch(refuseHalt),
        ),
      );
      const { path, text, played, isCutShort } = recording;
      if (text !== undefined) await writing(path, writeText(path, text));
      print(terminal, ...recordingLines(recording));
      if (isCutShort)
        print(
          terminal,
          `It stopped early, after looking at ${count(played, 'game')}. To add more, record again, with --time if it needs longer.`,
        );
      finish(signal.aborted ? EXIT.interrupted : EXIT.ok);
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
