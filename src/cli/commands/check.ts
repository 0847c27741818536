import type { Command } from 'commander';
import type { Plan } from '../../check/run.js';
import { type CheckResult, runCheck } from '../../check/runner.js';
import type { GameDefinition } from '../../core/definition.js';
import { requirePositive } from '../../support/errors.js';
import { DEFAULT_RUNS, LIMITS } from '../../support/limits.js';
import { parseNumber } from '../../core/parse.js';
import { checkText } from '../../report/check.js';
import { count } from '../../report/text.js';
import { withCrew } from '../crew.js';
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
import { BUILT_IN_GAMES, loadGame } from '../load.js';
import { EXIT, print, type Terminal, withProgress } from '../terminal.js';

interface Flags extends TableFlags {
  readonly runs?: number;
  readonly time?: number;
  readonly skip?: string[];
  readonly require?: string[];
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
    .addOption(listFlag('--require <a,b>', 'properties that must not be skipped'))
    .option('--out <dir>', 'where counterexamples are saved, and replayed from', 'counterexamples')
    .addOption(hangFlag())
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
  const games: GameDefinition[] = [];
  for (const source of sources) games.push(await loadGame({ game: source }));

  let status: number = EXIT.ok;
  for (const [at, game] of games.entries()) {
    const source = sources[at]!;
    const result = await checkOne(game, source, flags, terminal);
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
  game: GameDefinition,
  source: string,
  flags: Flags,
  terminal: Terminal,
): Promise<CheckResult> {
  const { time, runs = DEFAULT_RUNS, workers = 1, option } = flags;
  const started = performance.now();
  return withProgress(terminal, time ? 'seconds' : 'games', time ?? runs, (show) => {
    const onProgress = (games: number, shortest?: number): void =>
      show(
        time ? Math.floor((performance.now() - started) / 1000) : games,
        shortest === undefined ? '' : `, shrinking: ${count(shortest, 'move')}`,
      );
    const options = { ...flags, options: option, signal: terminal.signal, onProgress };
    return withCrew<Plan, CheckResult>({ game: source }, workers, (crew) => runCheck(game, options, crew));
  });
}
