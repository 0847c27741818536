import { Command } from 'commander';
import { recheckFile } from '../../check/failures.js';
import type { Pool } from '../../host/pool.js';
import { replayText } from '../../report/failure.js';
import { readSavedGame } from '../../saved/counterexample-file.js';
import { DEFAULT_HANG_SECONDS } from '../../support/limits.js';
import { type Finish, GAME_HELP, hangFlag } from '../flags.js';
import { withKeyboard } from '../keyboard.js';
import { EXIT, print, type Terminal } from '../terminal.js';
import { withPool } from '../workers.js';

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
            { ...flags, purpose: 'check', readLine },
            terminal,
            (pool) => pool.withAbortSignal(terminal.signal, () => replay(pool, file, terminal)),
          ),
        ),
      ),
    );
}

async function replay(pool: Pool, file: string, terminal: Terminal): Promise<number> {
  const saved = readSavedGame(file);
  const rechecked = await recheckFile(pool, file, saved);
  print(terminal, replayText(saved, rechecked, rechecked.positions));
  return rechecked.found ? EXIT.failed : EXIT.ok;
}
