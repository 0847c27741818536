import { CAUSE } from './check/counterexample.js';
import { type CheckOptions, hangSecondsOf } from './check/plan.js';
import type { CheckResult } from './check/result.js';
import { runCheck } from './check/runner.js';
import type { AsyncGameDefinition } from './core/definition.js';
import { LocalWorker } from './core/local-worker.js';
import { Pool } from './core/pool.js';
import { requireGame, requireOptions } from './core/validate.js';
import { checkText } from './report/check.js';

const OPTIONS =
  'runs time seed options skip require keepGoing out moveLimit hangSeconds shrinkEffort signal onProgress'.split(
    ' ',
  );

/** Plays many games, checks every property after every move, and shrinks the first failure. */
export async function check<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  options: CheckOptions<NoInfer<Options>> = {},
): Promise<CheckResult> {
  const definition = requireGame(game);
  const { hangSeconds } = requireOptions(options, OPTIONS);
  return runCheck(
    new Pool([new LocalWorker(definition, hangSeconds !== undefined)], hangSecondsOf(options)),
    options,
  );
}

/**
 * As `check`, but throws unless all is well. The error's message is the report, its `result` the data, and its
 * `cause` what the engine or the rule threw.
 */
export async function assertGame<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  options: CheckOptions<NoInfer<Options>> = {},
): Promise<CheckResult> {
  const result = await check(game, options);
  if (!result.ok) {
    const cause = result.failures
      .map((failure): unknown => Reflect.get(failure, CAUSE))
      .find((thrown) => thrown !== undefined);
    const error = new Error(checkText(result), cause === undefined ? {} : { cause });
    // Not enumerable, or test runners would print all of it under the report.
    throw Object.defineProperty(error, 'result', { value: result });
  }
  // A passing test prints nothing, and a saved failure must not vanish without a word.
  for (const warning of result.warnings)
    process.emitWarning(`${result.game}: ${warning}`, 'CardcheckWarning');
  return result;
}
