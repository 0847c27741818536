import type { Command } from 'commander';
import { blameHalt } from '../../bots/bot-game.js';
import type { Lineup } from '../../bots/lineup.js';
import type { ReadLine } from '../../host/child-process.js';
import { type Pool, unlessInterrupted } from '../../host/pool.js';
import { pastTrials } from '../../simulate/runner.js';
import { seedOrRandom } from '../../support/chance.js';
import { DEFAULT_HANG_SECONDS, DEFAULT_MOVE_LIMIT, LIMITS } from '../../support/limits.js';
import {
  botsFlag,
  type Finish,
  GAME_HELP,
  hangFlag,
  scenarioOf,
  tableCommand,
  type TableFlags,
  wholeFlag,
} from '../flags.js';
import { askHuman, withKeyboard } from '../keyboard.js';
import { type Question, SHOW_GAME } from '../shown-game.js';
import { EXIT, print, type Terminal, warn } from '../terminal.js';
import { watchable } from '../watch.js';
import { withPool } from '../workers.js';

interface Flags extends TableFlags {
  readonly bots?: string[];
  readonly game?: number;
  readonly hangSeconds: number;
}

export function playCommand(terminal: Terminal, finish: Finish): Command {
  return tableCommand('play', 'watch one game, or take a seat as the bot "human"')
    .argument('<game>', GAME_HELP)
    .addOption(botsFlag())
    .addOption(
      wholeFlag('--game <index>', "which game of the seed's simulation (default: 0)", 0, LIMITS.games),
    )
    .addOption(hangFlag(DEFAULT_HANG_SECONDS.simulate))
    .action(async (source: string, flags: Flags) =>
      finish(
        await watchable(source, flags, terminal, () =>
          withKeyboard(terminal, (readLine) => play(source, flags, terminal, readLine)),
        ),
      ),
    );
}

async function play(source: string, flags: Flags, terminal: Terminal, readLine: ReadLine): Promise<number> {
  const { bots, option, moveLimit = DEFAULT_MOVE_LIMIT, game: index = 0 } = flags;
  const seed = seedOrRandom(flags.seed);
  const from = scenarioOf(flags);
  let lineup: Lineup | undefined;
  const answer = async (asked: unknown): Promise<unknown> => {
    const question = asked as Question;
    if ('turn' in question) return askHuman(question.turn, terminal, readLine);
    if ('lines' in question) return print(terminal, ...question.lines);
    lineup = question.lineup;
    warn(terminal, question.warnings);
    return flags.seed === undefined ? print(terminal, `Seed ${seed}`) : undefined;
  };
  const show = (pool: Pool, playsTrials: boolean): Promise<readonly string[]> =>
    pool
      .run(
        SHOW_GAME,
        { seed, index, bots, pins: option, from, moveLimit, playsTrials },
        { ask: answer, retry: false, slowCallsAllowed: 0, keepsJournal: true },
      )
      .catch((error: unknown) =>
        Promise.reject(lineup ? blameHalt(error, () => ({ seed, index, lineup: lineup! })) : error),
      );
  const warnings = await withPool(
    { game: source, bots },
    { ...flags, purpose: 'play', readLine },
    terminal,
    (pool) =>
      pool.withAbortSignal(terminal.signal, () =>
        unlessInterrupted(pastTrials((playsTrials) => show(pool, playsTrials))),
      ),
  );
  warn(terminal, warnings ?? []);
  return terminal.signal.aborted ? EXIT.interrupted : EXIT.ok;
}
