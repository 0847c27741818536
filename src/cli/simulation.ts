import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { DEFAULT_GAMES, DEFAULT_HANG_SECONDS, LIMITS } from '../support/limits.js';
import { Simulation } from '../simulate/runner.js';
import {
  botsFlag,
  GAME_HELP,
  hangFlag,
  tableCommand,
  type TableFlags,
  wholeFlag,
  workersFlag,
} from './flags.js';
import { withPool } from './supervision/pool.js';
import { type Terminal, withProgress } from './terminal.js';

// What `simulate` and `compare` have in common.

export interface SimulationFlags extends TableFlags {
  readonly games?: number;
  readonly bots?: string[];
  readonly workers?: number;
  readonly hangSeconds: number;
  readonly json?: boolean;
}

export function simulationCommand(name: string, description: string): Command {
  return tableCommand(name, description)
    .argument('<game>', GAME_HELP)
    .addOption(wholeFlag('--games <n>', `games to play (default: ${DEFAULT_GAMES})`, 1, LIMITS.games))
    .addOption(botsFlag())
    .addOption(workersFlag('one for each core'))
    .addOption(hangFlag(DEFAULT_HANG_SECONDS.simulate))
    .option('--json', 'print one line of JSON');
}

/** Loads the game, and lends `use` a simulation with workers and a progress bar for `shareOfGames` of it. */
export async function withSimulation<T>(
  game: string,
  flags: SimulationFlags,
  terminal: Terminal,
  use: (simulation: Simulation) => Promise<T>,
  shareOfGames = 1,
): Promise<T> {
  const {
    games = DEFAULT_GAMES,
    workers = Math.min(availableParallelism(), LIMITS.workers),
    bots,
    option,
    hangSeconds,
  } = flags;
  return withProgress(terminal, 'games', Math.ceil(games * shareOfGames), (onProgress) =>
    withPool({ game, bots }, { workers: Math.min(workers, games), hangSeconds }, terminal, async (pool) =>
      use(await Simulation.prepare(pool, { ...flags, options: option, signal: terminal.signal, onProgress })),
    ),
  );
}
