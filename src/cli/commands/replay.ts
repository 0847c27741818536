import { Command } from 'commander';
import { readCounterexample } from '../../check/saved/counterexample.js';
import { positionsOf } from '../../check/failure.js';
import { recheck } from '../../check/saved/recheck.js';
import { planOf, Run } from '../../check/run.js';
import { UsageError } from '../../support/errors.js';
import { replayText } from '../../report/replay.js';
import { type Finish, GAME_HELP, hangFlag } from '../flags.js';
import { loadGame } from '../load.js';
import { EXIT, print, type Terminal } from '../terminal.js';

export function replayCommand(terminal: Terminal, finish: Finish): Command {
  return new Command('replay')
    .description('walk through a saved counterexample, and exit with 1 while it still fails')
    .argument('<game>', GAME_HELP)
    .argument('<file>', 'a file that check saved')
    .addOption(hangFlag())
    .action(async (source: string, file: string, flags: { hangSeconds: number }) =>
      finish(await replay(source, file, flags.hangSeconds, terminal)),
    );
}

async function replay(
  source: string,
  file: string,
  hangSeconds: number,
  terminal: Terminal,
): Promise<number> {
  const game = await loadGame({ game: source });
  const saved = await readCounterexample(file);
  if (saved.game !== game.name)
    throw new UsageError(`${file} is a game of ${saved.game}, not of ${game.name}`);

  const run = new Run(game, planOf(game, { seed: 0, hangSeconds }), terminal.signal);
  const result = await recheck(run, saved);
  if (!result) return EXIT.interrupted;
  if (result.misfit)
    throw new UsageError(
      `${file} no longer fits the game: ${result.misfit}; if that is as it should be, delete the file`,
    );
  const { breach, trace } = result;
  print(terminal, replayText(saved, trace, await positionsOf(run, trace, breach?.property), breach));
  return breach ? EXIT.failed : EXIT.ok;
}
