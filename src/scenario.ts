import { url as debuggerUrl } from 'node:inspector';
import { Checker } from './check/checker.js';
import { CAUSE } from './check/counterexample.js';
import { describe } from './check/failure.js';
import { legalAt } from './check/offered.js';
import { type Plan, planOf } from './check/plan.js';
import { study } from './check/study.js';
import { type Seed, stream } from './core/chance.js';
import type { AsyncGameDefinition } from './core/definition.js';
import { LocalWorker } from './core/local-worker.js';
import { Pool, type Task } from './core/pool.js';
import { replay } from './core/script.js';
import { requireGame, requireOptions } from './core/validate.js';
import type { Scenario } from './deal/scenario.js';
import { failureLines } from './report/failure.js';
import { STOPS } from './shrink/stops.js';
import { DEFAULT_HANG_SECONDS } from './support/limits.js';

/** Plays the deal and the moves of a scenario, and gives the position that they lead to. It rejects if a property breaks. */
export async function scenario<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  given: Scenario<NoInfer<Move>, NoInfer<Options>> & { readonly seed?: Seed } = {},
): Promise<{ state: State; offered: Move[] }> {
  const { seed, ...from } = requireOptions(given, ['options', 'deal', 'moves', 'seed']);
  const plan = planOf({ seed, from });
  // A breakpoint is no hang.
  const pool = new Pool(
    [new LocalWorker(requireGame(game), false)],
    debuggerUrl() === undefined ? DEFAULT_HANG_SECONDS.check : undefined,
  );
  return (await pool.run(PLAY_SCENARIO, plan)) as { state: State; offered: Move[] };
}

/** For a worker in this process only, since a state need not be data. */
const PLAY_SCENARIO: Task<Plan, { state: unknown; offered: unknown[] }> = {
  name: 'scenario',
  async run(given, plan) {
    const checker = new Checker(given, plan);
    const { engine, referee, space } = checker;
    await space.requireDefaults();
    const trace = await (await checker.start())!.begin(stream(plan.seed, 0, 0));
    const { found } = await referee.replay({ trace });
    if (found) {
      const history = { shrunkFrom: found.trace.steps.length, shrinking: STOPS.scenario };
      const failure = describe(found, await study(checker, { found, marks: false }), null, history);
      const report = [
        ...failureLines(engine.game.name, failure, undefined),
        `  The other cards were dealt with seed ${plan.seed}.`,
      ];
      throw new Error(report.join('\n'), { cause: found[CAUSE] });
    }
    const offered = await legalAt(engine, trace, trace.steps.length, (await replay(engine, trace)).listed);
    // The last game to be played, in case games share something.
    const { state, listed } = await replay(engine, trace);
    return { state, offered: engine.game.isRefusal ? offered : [...listed] };
  },
};
