import { type Command, Option } from 'commander';
import { Run } from '../../simulate/runner.js';
import { type Finish, positiveFlag } from '../flags.js';
import { report, simulationCommand, type SimulationFlags } from '../simulation.js';
import type { Terminal } from '../terminal.js';
import { watchable } from '../watch.js';

interface Flags extends SimulationFlags {
  readonly confidence?: number;
  readonly untilClear?: boolean;
}

export function compareCommand(terminal: Terminal, finish: Finish): Command {
  return simulationCommand('compare', 'play each deal with the seats rotated, and rank the bots')
    .addOption(positiveFlag('--confidence <level>', 'of the verdicts (default: 0.95)', 1))
    .addOption(
      new Option('--until-clear', 'stop once the ranking is settled; --games is then the most').conflicts(
        'shard',
      ),
    )
    .action(async (source: string, flags: Flags) =>
      finish(await watchable(source, flags, terminal, () => compare(source, flags, terminal))),
    );
}

function compare(source: string, flags: Flags, terminal: Terminal): Promise<number> {
  return report(source, flags, terminal, (pool, options) =>
    Run.comparison(pool, { ...options, confidence: flags.confidence }),
  );
}
