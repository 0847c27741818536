import { Command } from 'commander';
import { readSavedGame } from '../../check/saved/file.js';
import { recheckFile, replayWorkers } from '../../check/saved/recheck-file.js';
import type { Pool } from '../../core/pool.js';
import { replayText } from '../../report/replay.js';
import { DEFAULT_HANG_SECONDS } from '../../support/limits.js';
import { type Finish, GAME_HELP, hangFlag } from '../flags.js';
import { withKeyboard } from '../keyboard.js';
import { withPool } from '../supervision/pool.js';
import { EXIT, print, type Terminal } from '../terminal.js';

export function replayCommand(terminal: Terminal, finish: Finish): Command {
  return new Command('replay')
    .description('walk through a saved counterexample, and exit with 1 while it still fails')
    .argument('<game>', GAME_HELP)
    .argument('<file>', 'a file that check saved')
    .option('--against <game>', 'the reference that the game was checked against')
    .addOption(hangFlag(DEFAULT_HANG_SECONDS.check))
    .action(async (source: string, file: string, flags: { against?: string; hangSeconds: number }) =>
      finish(
        await withKeyboard(terminal, (readLine) =>
          withPool(
            { game: source, against: flags.against },
            { ...flags, work: 'check', readLine },
            terminal,
            (pool) => pool.heeding(terminal.signal, () => replay(pool, file, terminal)),
          ),
        ),
      ),
    );
}

async function replay(pool: Pool, file: string, terminal: Terminal): Promise<number> {
  const saved = readSavedGame(file);
  const workers = replayWorkers(pool);
  const rechecked = await recheckFile(workers, file, saved);
  const { trace, found } = rechecked;
  const { positions } = await workers.run('study', { found: found ?? { ...saved, trace }, marks: false });
  print(terminal, replayText(saved, rechecked, positions));
  return found ? EXIT.failed : EXIT.ok;
}
