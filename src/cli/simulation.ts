import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { DEFAULT_GAMES, LIMITS } from '../support/limits.js';
import type { Job } from '../simulate/job.js';
import { Simulation } from '../simulate/runner.js';
import { withCrew } from './crew.js';
import { botsFlag, GAME_HELP, tableCommand, type TableFlags, wholeFlag, workersFlag } from './flags.js';
import { loadGame } from './load.js';
import { type Terminal, withProgress } from './terminal.js';

// What `simulate` and `compare` have in common.

export interface SimulationFlags extends TableFlags {
  readonly games?: number;
  readonly bots?: string[];
  readonly workers?: number;
  readonly json?: boolean;
}

export function simulationCommand(name: string, description: string): Command {
  return tableCommand(name, description)
    .argument('<game>', GAME_HELP)
    .addOption(wholeFlag('--games <n>', `games to play (default: ${DEFAULT_GAMES})`, 1, LIMITS.games))
    .addOption(botsFlag())
    .addOption(workersFlag('one for each core'))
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
  } = flags;
  const source = { game, bots };
  const definition = await loadGame(source);
  return withProgress(terminal, 'games', Math.ceil(games * shareOfGames), (onProgress) =>
    withCrew<Job, T>(source, Math.min(workers, games), (crew) =>
      use(
        new Simulation(definition, { ...flags, options: option, signal: terminal.signal, onProgress }, crew),
      ),
    ),
  );
}
