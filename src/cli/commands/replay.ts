import { Command } from 'commander';
import { OUTLINE } from '../../check/outline.js';
import { planOf } from '../../check/plan.js';
import { POSITIONS } from '../../check/positions.js';
import { readSavedGame } from '../../check/saved/file.js';
import { recheck } from '../../check/saved/recheck.js';
import type { Pool } from '../../core/pool.js';
import { replayText } from '../../report/replay.js';
import { UsageError } from '../../support/errors.js';
import { DEFAULT_HANG_SECONDS } from '../../support/limits.js';
import { type Finish, GAME_HELP, hangFlag } from '../flags.js';
import { withPool } from '../supervision/pool.js';
import { EXIT, print, type Terminal } from '../terminal.js';

export function replayCommand(terminal: Terminal, finish: Finish): Command {
  return new Command('replay')
    .description('walk through a saved counterexample, and exit with 1 while it still fails')
    .argument('<game>', GAME_HELP)
    .argument('<file>', 'a file that check saved')
    .addOption(hangFlag(DEFAULT_HANG_SECONDS.check))
    .action(async (source: string, file: string, flags: { hangSeconds: number }) =>
      finish(
        await withPool({ game: source }, flags, terminal, (pool) =>
          pool.heeding(terminal.signal, () => replay(pool, file, terminal)),
        ),
      ),
    );
}

async function replay(pool: Pool, file: string, terminal: Terminal): Promise<number> {
  const plan = planOf({ seed: 0, hangSeconds: DEFAULT_HANG_SECONDS.check });
  const { game, properties } = await pool.run(OUTLINE, { plan });
  const saved = await readSavedGame(file);
  if (saved.game !== game) throw new UsageError(`${file} is a game of ${saved.game}, not of ${game}`);

  const rechecked = await recheck(pool, plan, saved);
  const { trace, found, misfit, isSkipped } = rechecked;
  if (misfit)
    throw new UsageError(
      `${file} no longer fits the game: ${misfit}; if that is as it should be, delete the file`,
    );
  if (isSkipped)
    throw new UsageError(
      `${file} cannot be replayed, since ${saved.property} is skipped: ${properties.find(({ name }) => name === saved.property)?.skipped}`,
    );
  print(
    terminal,
    replayText(saved, rechecked, await pool.run(POSITIONS, { plan, trace, halts: found?.halts })),
  );
  return found ? EXIT.failed : EXIT.ok;
}
