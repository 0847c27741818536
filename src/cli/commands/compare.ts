import type { Command } from 'commander';
import { comparisonText } from '../../report/simulation.js';
import { type Finish, positiveFlag } from '../flags.js';
import { simulationCommand, type SimulationFlags, withSimulation } from '../simulation.js';
import { EXIT, print, type Terminal } from '../terminal.js';
import { watchable } from '../watch.js';

interface Flags extends SimulationFlags {
  readonly confidence?: number;
}

export function compareCommand(terminal: Terminal, finish: Finish): Command {
  return simulationCommand('compare', 'play each deal with the seats rotated, and say which bot is better')
    .addOption(positiveFlag('--confidence <level>', 'of the verdicts (default: 0.95)', 1))
    .action(async (source: string, flags: Flags) =>
      finish(await watchable(source, flags, terminal, () => compare(source, flags, terminal))),
    );
}

async function compare(source: string, flags: Flags, terminal: Terminal): Promise<number> {
  const result = await withSimulation(source, flags, terminal, (simulation) =>
    simulation.compare(flags.confidence),
  );
  print(terminal, flags.json ? JSON.stringify(result) : comparisonText(result));
  return result.interrupted ? EXIT.interrupted : EXIT.ok;
}
