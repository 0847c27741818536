// What `simulate` and `compare` have in common.
import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import type { Pool } from '../host/pool.js';
import type { Result } from '../report/simulation.js';
import type { OnGames, Run, SimulateOptions } from '../simulate/runner.js';
import type { Invocation } from '../simulate/shards.js';
import type { Part } from '../support/batches.js';
import { UsageError } from '../support/errors.js';
import { DEFAULT_GAMES, DEFAULT_HANG_SECONDS, LIMITS } from '../support/limits.js';
import { parseBot } from '../support/parse.js';
import {
  botsFlag,
  GAME_HELP,
  hangFlag,
  parsePart,
  scenarioOf,
  tableCommand,
  type TableFlags,
  wholeFlag,
  workersFlag,
} from './flags.js';
import { claimOutputs, type Output } from './output-files.js';
import { Progress, withProgress } from './progress.js';
import { HTML_HELP, showResult, withCsv } from './results.js';
import { EXIT, print, type Terminal, warn } from './terminal.js';
import { withPool } from './workers.js';

export interface SimulationFlags extends TableFlags {
  readonly games?: number;
  readonly bots?: string[];
  readonly workers?: number;
  readonly hangSeconds: number;
  readonly json?: boolean;
  readonly csv?: string;
  readonly html?: string;
  readonly shard?: Part;
  readonly out?: string;
}

export function simulationCommand(name: string, description: string): Command {
  return tableCommand(name, description)
    .argument('<game>', GAME_HELP)
    .addOption(wholeFlag('--games <n>', `games to play (default: ${DEFAULT_GAMES})`, 1, LIMITS.games))
    .addOption(botsFlag())
    .addOption(workersFlag('one for each core'))
    .addOption(hangFlag(DEFAULT_HANG_SECONDS.simulate))
    .option('--json', 'print one line of JSON')
    .option('--csv <file>', 'also write a row for each game')
    .option('--html <file>', HTML_HELP)
    .addOption(
      new Option('--shard <i/n>', 'play part i of n, and print a shard file for merge')
        .argParser(parsePart)
        .conflicts('html'),
    )
    .option('--out <file>', 'write the shard to this file instead');
}

/** Refuses flags that do not go together, and claims the files that they write. */
export function claimResults(
  source: string,
  { csv, html, out, shard, seed, from, bots = [] }: SimulationFlags,
  terminal: Terminal,
): Promise<{ csv?: Output; html?: Output; out?: Output }> {
  if (out !== undefined && !shard)
    throw new UsageError('--out names the file for a --shard; for a whole run use --json, --csv or --html');
  if (shard && seed === undefined)
    throw new UsageError('--shard needs --seed, so that all shards play the same run');
  return claimOutputs(
    {
      csv: { flag: '--csv', path: csv, kind: shard ? 'CSV file of a shard' : 'CSV file' },
      html: { flag: '--html', path: html, kind: 'page' },
      out: { flag: '--out', path: out, kind: 'shard' },
    },
    [source, from, ...bots.map((bot) => parseBot(bot).name)],
    terminal,
  );
}

/** Loads the game, and lends `use` workers and the options of a run. The progress bar is for `runs` of them. */
export async function withWorkers<T>(
  game: string,
  flags: SimulationFlags,
  terminal: Terminal,
  runs: number,
  use: (pool: Pool, options: SimulateOptions<object>) => Promise<T>,
): Promise<T> {
  const {
    games = DEFAULT_GAMES,
    workers = Math.min(availableParallelism(), LIMITS.workers),
    bots,
    hangSeconds,
  } = flags;
  const from = scenarioOf(flags);
  const progress = new Progress(Math.ceil(games * runs), 'fewer --games would end sooner');
  const onProgress = (done: number): void => {
    progress.games = done;
    progress.enter({ name: 'playing', done: done / progress.total! });
  };
  onProgress(0);
  return withProgress(terminal, progress, () =>
    withPool(
      { game, bots },
      { purpose: 'play', workers: Math.min(workers, games), hangSeconds },
      terminal,
      (pool) => use(pool, { ...flags, options: flags.option, from, signal: terminal.signal, onProgress }),
    ),
  );
}

/** Plays a simulation or a comparison, whole or as a shard, and gives the exit status. */
export async function report(
  source: string,
  flags: SimulationFlags,
  terminal: Terminal,
  prepare: (pool: Pool, options: SimulateOptions<object>) => Promise<Run>,
): Promise<number> {
  const { shard, option, moveLimit } = flags;
  const { csv, html, out } = await claimResults(source, flags, terminal);
  const invocation: Invocation = { source, option, moveLimit, from: flags.from };
  const play = <T>(use: (run: Run, onGames?: OnGames) => Promise<T>): Promise<T> =>
    withWorkers(source, flags, terminal, 1 / (shard?.shards ?? 1), async (pool, options) => {
      const run = await prepare(pool, options);
      const { heading, contest } = run;
      const layout = { seats: contest?.tableSize ?? heading.bots.length, measures: heading.measures };
      try {
        // Only the first has the header, so that the shards' CSV files join into the whole run's.
        return await withCsv(csv, layout, (shard?.shard ?? 1) === 1, (append) =>
          use(run, append && ((results) => append(heading, results))),
        );
      } catch (error) {
        // There will be no report to hold them, and they may well be the cause.
        warn(terminal, run.warnings);
        throw error;
      }
    });

  if (shard) {
    // Its schemas take a while to load.
    const { shardText } = await import('../simulate/shards.js');
    const played = await play(async (run, onGames) => {
      const { heading, games, job, contest } = run;
      const totals = await run.play(shard, onGames);
      return {
        ...heading,
        games,
        moveLimit: job.moveLimit,
        ...shard,
        ...(contest && { contest, invocation }),
        ...totals,
      };
    });
    warn(terminal, played.warnings ?? []);
    if (out === undefined) print(terminal, shardText(played));
    else await out.write(`${shardText(played)}\n`);
  } else {
    const result = await play<Result>((run, onGames) =>
      run.contest ? run.compare(onGames) : run.summarise(onGames),
    );
    await showResult(result, invocation, flags.json, html, terminal);
  }
  return terminal.signal.aborted ? EXIT.interrupted : EXIT.ok;
}
