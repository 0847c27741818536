import { GameError, NO_GAME } from '../bots/game-error.js';
import { settingPairs } from '../engine/options.js';
import { commandLine } from '../report/command-line.js';
import type { Invocation } from '../simulate/shards.js';
import { requireSweep } from '../simulate/sweep.js';
import { findName } from '../support/names.js';
import type { TableFlags } from './flags.js';
import { EXIT, type Terminal } from './terminal.js';

/** The command that shows one game of a run. */
export function watchCommand(
  { source, option = {}, moveLimit, from }: Invocation,
  seed: number,
  index: number,
  bots: readonly string[],
): string {
  const words = ['npx', 'cardcheck', 'play', source, '--seed', String(seed), '--game', String(index)];
  words.push('--bots', bots.join(','));
  for (const pair of settingPairs(option)) words.push('--option', pair);
  if (moveLimit) words.push('--move-limit', String(moveLimit));
  if (from) words.push('--from', from);
  return commandLine(words);
}

/** Runs a command. If a bot or the engine fails in some game, it says so, with the way to watch that game. */
export async function watchable(
  source: string,
  { option, moveLimit, from, sweep }: TableFlags & { readonly sweep?: string },
  terminal: Terminal,
  run: () => Promise<number>,
): Promise<number> {
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    const { message, seed, index, lineup } = error;
    const swept = sweep && findName(requireSweep(sweep)[0], Object.keys(lineup.options));
    const pins = swept ? { ...option, [swept]: lineup.options[swept] } : option;
    const bots = lineup.seats.map(({ label }) => label);
    const command = watchCommand({ source, option: pins, moveLimit, from }, seed, index, bots);
    terminal.stderr.write(
      index === NO_GAME
        ? `cardcheck: ${message}\n`
        : `cardcheck: in game ${index}, ${message}\nWatch it: ${command}\n`,
    );
    return EXIT.failed;
  }
}
