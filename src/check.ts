import { type CheckOptions, hangSecondsOf, type RunOptions } from './check/options.js';
import type { CheckResult } from './check/result.js';
import { runCheck } from './check/run.js';
import type { AsyncGameDefinition } from './engine/definition.js';
import { requireGame } from './engine/members.js';
import { localPool } from './host/local-worker.js';
import { CAUSE } from './properties/counterexample.js';
import { checkText } from './report/check.js';
import { clearTimeout, now, setTimeout } from './support/clock.js';
import { requireOptions } from './support/errors.js';

/** Test runners give up on a test after 5 s. A failure that is still being shrunk by this time is told at once. */
const TELL_BY_MS = 3000;

const OPTIONS =
  'runs time seed options skip require keepGoing against from playthroughs out moveLimit hangSeconds shrinkEffort signal onProgress'.split(
    ' ',
  );

/** Plays many games, holds them to the properties, and shrinks the first failure. */
export async function check<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  options: CheckOptions<NoInfer<Options>> = {},
): Promise<CheckResult> {
  return checkHere(game, options);
}

/**
 * As `check`, but throws unless all is well. The error's message is the report, its `result` the data, and its
 * `cause` what the engine or the rule threw.
 */
export async function assertGame<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  options: CheckOptions<NoInfer<Options>> = {},
): Promise<CheckResult> {
  const started = now();
  const timers: NodeJS.Timeout[] = [];
  const onFound: RunOptions['onFound'] = ({ property, message }, seed) => {
    const warning = `${game.name}: ${property} fails with seed ${seed}, and is still being shrunk; give the test more time. ${message}`;
    timers.push(
      setTimeout(
        () => process.emitWarning(warning, 'CardcheckWarning'),
        Math.max(0, started + TELL_BY_MS - now()),
      ),
    );
  };
  const result = await checkHere(game, options, onFound).finally(() => timers.forEach(clearTimeout));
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

async function checkHere(
  game: unknown,
  given: CheckOptions<object>,
  onFound?: RunOptions['onFound'],
): Promise<CheckResult> {
  const definition = requireGame(game);
  const { against, ...options } = requireOptions(given, OPTIONS);
  const reference = against === undefined ? undefined : requireGame(against);
  return runCheck(localPool({ definition, reference }, hangSecondsOf(options)), { ...options, onFound });
}
