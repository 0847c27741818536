import type { CheckOptions } from './check/run.js';
import { type CheckResult, runCheck } from './check/runner.js';
import type { GameDefinition } from './core/definition.js';
import { requireGame, requireOptions } from './core/validate.js';
import { checkText } from './report/check.js';

const OPTIONS =
  'runs time seed options skip require out moveLimit hangSeconds shrinkEffort signal onProgress'.split(' ');

/** Plays many games, checks every property after every move, and shrinks the first failure. */
export async function check<State, Move, Card, View, Options extends object>(
  game: GameDefinition<State, Move, Card, View, Options>,
  options: CheckOptions<NoInfer<Options>> = {},
): Promise<CheckResult> {
  return runCheck(requireGame(game), requireOptions(options, OPTIONS));
}

/** As `check`, but throws unless all is well. The error's message is the report, and its `result` the data. */
export async function assertGame<State, Move, Card, View, Options extends object>(
  game: GameDefinition<State, Move, Card, View, Options>,
  options: CheckOptions<NoInfer<Options>> = {},
): Promise<CheckResult> {
  const result = await check(game, options);
  // Not enumerable, or test runners would print all of it under the report.
  if (!result.ok) throw Object.defineProperty(new Error(checkText(result)), 'result', { value: result });
  // A passing test prints nothing, and a saved failure must not vanish without a word.
  for (const warning of result.warnings)
    process.emitWarning(`${result.game}: ${warning}`, 'CardcheckWarning');
  return result;
}
