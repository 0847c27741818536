import { type Command, Option } from 'commander';
import { valueCell } from '../../report/sweep.js';
import { Run } from '../../simulate/runner.js';
import { requireSweep, Sweep } from '../../simulate/sweep.js';
import { UsageError } from '../../support/errors.js';
import type { Finish } from '../flags.js';
import { showResult, withCsv } from '../results.js';
import { claimResults, report, simulationCommand, type SimulationFlags, withWorkers } from '../simulation.js';
import { EXIT, type Terminal } from '../terminal.js';
import { watchable } from '../watch.js';

interface Flags extends SimulationFlags {
  readonly sweep?: string;
}

export function simulateCommand(terminal: Terminal, finish: Finish): Command {
  const once = (text: string, earlier: string | undefined): string => {
    if (earlier === undefined) return text;
    throw new UsageError('--sweep is given twice; sweep one name at a time, and pin the other with --option');
  };
  return simulationCommand('simulate', 'play many games between bots, and report scores, wins and measures')
    .addOption(
      new Option(
        '--sweep <key=a,b,c>',
        "play each value of an option, or of a bot's setting, on the same deals",
      )
        .argParser(once)
        .conflicts('shard'),
    )
    .action(async (source: string, flags: Flags) =>
      finish(await watchable(source, flags, terminal, () => simulate(source, flags, terminal))),
    );
}

async function simulate(source: string, flags: Flags, terminal: Terminal): Promise<number> {
  const { sweep } = flags;
  if (sweep === undefined)
    return report(source, flags, terminal, (pool, options) => Run.simulation(pool, options));
  const [name, values] = requireSweep(sweep);
  const { csv, html } = await claimResults(source, flags, terminal);
  const result = await withWorkers(source, flags, terminal, values.length, async (pool, options) => {
    const prepared = await Sweep.prepare(pool, { ...options, sweep });
    const headings = prepared.runs.map(({ heading }) => heading);
    const layout = {
      seats: Math.max(...headings.map(({ bots }) => bots.length)),
      measures: headings[0]!.measures,
      swept: name,
    };
    const cells = values.map((value) => (typeof value === 'number' ? value : valueCell(value)));
    return withCsv(csv, layout, true, (append) =>
      prepared.summarise(append && ((results, at) => append(headings[at]!, results, cells[at]))),
    );
  });
  await showResult(result, undefined, flags.json, html, terminal);
  return result.interrupted ? EXIT.interrupted : EXIT.ok;
}
