import { GameError } from '../bots/bot-game.js';
import { settingPairs } from '../core/options.js';
import { commandLine } from '../report/command-line.js';
import type { TableFlags } from './flags.js';
import { EXIT, type Terminal } from './terminal.js';

/** Runs a command. If a bot or the engine fails in some game, it says so, with the way to watch that game. */
export async function watchable(
  source: string,
  flags: TableFlags,
  terminal: Terminal,
  run: () => Promise<number>,
): Promise<number> {
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    const { message, seed, index, lineup } = error;
    const bots = lineup.seats.map(({ label }) => label).join(',');
    const words = [
      'npx',
      'cardcheck',
      'play',
      source,
      '--seed',
      String(seed),
      '--game',
      String(index),
      '--bots',
      bots,
    ];
    for (const pair of settingPairs(flags.option ?? {})) words.push('--option', pair);
    if (flags.moveLimit) words.push('--move-limit', String(flags.moveLimit));
    terminal.stderr.write(`cardcheck: in game ${index}, ${message}\nWatch it: ${commandLine(words)}\n`);
    return EXIT.failed;
  }
}
