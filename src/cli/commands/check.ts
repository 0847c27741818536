import type { Command } from 'commander';
import { hangSecondsOf } from '../../check/plan.js';
import type { CheckResult } from '../../check/result.js';
import { runCheck } from '../../check/runner.js';
import { requirePositive } from '../../support/errors.js';
import { DEFAULT_HANG_SECONDS, DEFAULT_RUNS, LIMITS } from '../../support/limits.js';
import { parseNumber } from '../../core/parse.js';
import { checkText } from '../../report/check.js';
import { count } from '../../report/text.js';
import {
  type Finish,
  GAME_HELP,
  hangFlag,
  listFlag,
  positiveFlag,
  tableCommand,
  type TableFlags,
  wholeFlag,
  workersFlag,
} from '../flags.js';
import { BUILT_IN_GAMES } from '../load.js';
import { NAME } from '../supervision/name.js';
import { withPool } from '../supervision/pool.js';
import { EXIT, print, type Terminal, withProgress } from '../terminal.js';

interface Flags extends TableFlags {
  readonly runs?: number;
  readonly time?: number;
  readonly skip?: string[];
  readonly require?: string[];
  readonly keepGoing?: boolean;
  readonly out: string;
  readonly hangSeconds: number;
  readonly shrinkEffort?: number;
  readonly workers?: number;
  readonly json?: boolean;
}

export function checkCommand(terminal: Terminal, finish: Finish): Command {
  return tableCommand(
    'check',
    'play many games, check the rules after every move, and shrink the first failure',
  )
    .argument('[game...]', `${GAME_HELP} (default: the built-in games)`)
    .addOption(wholeFlag('--runs <n>', `games to play (default: ${DEFAULT_RUNS})`, 1, LIMITS.games))
    .addOption(
      positiveFlag('--time <seconds>', 'play each game for this long instead', LIMITS.seconds).conflicts(
        'runs',
      ),
    )
    .addOption(listFlag('--skip <a,b>', 'properties to leave out'))
    .addOption(listFlag('--require <a,b>', 'properties that must not be skipped or partial'))
    .option('--keep-going', 'report each distinct failure, and what held')
    .option('--out <dir>', 'where counterexamples are saved, and replayed from', 'counterexamples')
    .addOption(hangFlag(DEFAULT_HANG_SECONDS.check))
    .option(
      '--shrink-effort <n>',
      'multiplies the work spent on shrinking; 0 is none (default: 1)',
      parseEffort,
    )
    .addOption(workersFlag('1'))
    .option('--json', 'print one line of JSON for each game')
    .action(async (typed: string[], flags: Flags) =>
      finish(await checkAll(typed.length > 0 ? typed : BUILT_IN_GAMES, flags, terminal)),
    );
}

function parseEffort(text: string): number {
  const effort = parseNumber(text) ?? text;
  return effort === 0 ? 0 : requirePositive('--shrink-effort', effort, LIMITS.shrinkEffort);
}

async function checkAll(sources: readonly string[], flags: Flags, terminal: Terminal): Promise<number> {
  // All are loaded first, so that a typo in the last does not wait for the others' games.
  const siblings: string[] = [];
  for (const game of sources.length > 1 ? sources : [])
    siblings.push(await withPool({ game }, {}, terminal, (pool) => pool.run(NAME, undefined)));

  let status: number = EXIT.ok;
  for (const [at, source] of sources.entries()) {
    const result = await checkOne(source, siblings, flags, terminal);
    print(
      terminal,
      flags.json ? JSON.stringify(result) : (at > 0 ? '\n' : '') + checkText(result, source.trim()),
    );
    if (!result.ok) status = EXIT.failed;
    if (result.interrupted) return status === EXIT.ok ? EXIT.interrupted : status;
  }
  return status;
}

function checkOne(
  source: string,
  siblings: readonly string[],
  flags: Flags,
  terminal: Terminal,
): Promise<CheckResult> {
  const { time, runs = DEFAULT_RUNS, workers, option } = flags;
  const started = performance.now();
  return withProgress(terminal, time ? 'seconds' : 'games', time ?? runs, (show) => {
    const onProgress = (games: number, shortest?: number): void =>
      show(
        time ? Math.floor((performance.now() - started) / 1000) : games,
        shortest === undefined ? '' : `, shrinking: ${count(shortest, 'move')}`,
      );
    const options = { ...flags, options: option, siblings, signal: terminal.signal, onProgress };
    return withPool({ game: source }, { workers, hangSeconds: hangSecondsOf(flags) }, terminal, (pool) =>
      runCheck(pool, options),
    );
  });
}
