import { type Command, Option } from 'commander';
import { UsageError } from '../../support/errors.js';
import type { Simulation } from '../../simulate/runner.js';
import { batchOf, type Part, shardText } from '../../simulate/shards.js';
import type { SimulateResult } from '../../simulate/summary.js';
import { type Finish, parsePart } from '../flags.js';
import { HTML_HELP, showResult, withCsv } from '../results.js';
import { simulationCommand, type SimulationFlags, withSimulation } from '../simulation.js';
import { EXIT, print, type Terminal } from '../terminal.js';
import { watchable } from '../watch.js';

interface Flags extends SimulationFlags {
  readonly csv?: string;
  readonly html?: string;
  readonly shard?: Part;
}

export function simulateCommand(terminal: Terminal, finish: Finish): Command {
  return simulationCommand('simulate', 'play many games between bots, and report scores, wins and measures')
    .option('--csv <file>', 'also write a row for each game')
    .option('--html <file>', HTML_HELP)
    .addOption(
      new Option('--shard <i/n>', 'play part i of n, and print a shard file for merge')
        .argParser(parsePart)
        .conflicts('html'),
    )
    .action(async (source: string, flags: Flags) =>
      finish(await watchable(source, flags, terminal, () => simulate(source, flags, terminal))),
    );
}

async function simulate(source: string, flags: Flags, terminal: Terminal): Promise<number> {
  const { shard, csv } = flags;
  if (shard) {
    if (flags.seed === undefined)
      throw new UsageError('--shard needs --seed, so that all shards play the same run');
    print(
      terminal,
      await withSimulation(
        source,
        flags,
        terminal,
        (simulation) => playShard(simulation, shard, csv),
        1 / shard.shards,
      ),
    );
  } else {
    const summarise = (simulation: Simulation): Promise<SimulateResult> =>
      withCsv(csv, simulation.heading, true, (onRows) => simulation.summarise(onRows));
    await showResult(await withSimulation(source, flags, terminal, summarise), flags, terminal);
  }
  return terminal.signal.aborted ? EXIT.interrupted : EXIT.ok;
}

async function playShard(simulation: Simulation, part: Part, csv: string | undefined): Promise<string> {
  const { heading, games, job } = simulation;
  // Only the first has the header, so that the shards' CSV files join into the whole run's.
  const tallies = await withCsv(csv, heading, part.shard === 1, (onRows) =>
    simulation.tally(batchOf(part, games), onRows),
  );
  return shardText({ ...heading, games, moveLimit: job.moveLimit, ...part, tallies });
}
