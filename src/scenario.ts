import { Checker } from './check/checker.js';
import { CAUSE, type Counterexample, counterexampleOfHalt } from './check/counterexample.js';
import { describe } from './check/failure.js';
import { legalAt } from './check/offered.js';
import { hangSecondsOf, type Plan, planOf } from './check/plan.js';
import { study, type Study } from './check/study.js';
import { type Seed, stream } from './core/chance.js';
import type { AsyncGameDefinition } from './core/definition.js';
import { LocalWorker } from './core/local-worker.js';
import { requireGame } from './core/members.js';
import { Pool, type Task } from './core/pool.js';
import { replay } from './core/script.js';
import { asHangOrExit, HangOrExit } from './core/supervisor.js';
import type { Scenario } from './deal/scenario.js';
import { failureLines } from './report/failure.js';
import { STOPS } from './shrink/stops.js';
import { requireOptions } from './support/errors.js';

/** Plays the deal and the moves of a scenario, and gives the position that they lead to. It rejects if a property breaks. */
export async function scenario<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  given: Scenario<NoInfer<Move>, NoInfer<Options>> & { readonly seed?: Seed } = {},
): Promise<{ state: State; offered: Move[] }> {
  const { seed, ...from } = requireOptions(given, ['options', 'deal', 'moves', 'seed']);
  const plan = planOf({ seed, from });
  const definition = requireGame(game);
  const pool = new Pool([new LocalWorker(definition)], hangSecondsOf({}));
  const played = await pool.run(PLAY_SCENARIO, plan).catch(asHangOrExit);
  if (!(played instanceof HangOrExit)) return played as { state: State; offered: Move[] };
  const found = counterexampleOfHalt(played);
  throw found ? errorOf(definition.name, found, { positions: [] }, plan.seed) : played;
}

function errorOf(game: string, found: Counterexample, studied: Study, seed: number): Error {
  const history = { shrunkFrom: found.trace.steps.length, shrinking: STOPS.scenario };
  const report = [
    ...failureLines(game, describe(found, studied, null, history), undefined),
    `  The other cards were dealt with seed ${seed}.`,
  ];
  return new Error(report.join('\n'), { cause: found[CAUSE] });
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
    if (found)
      throw errorOf(engine.game.name, found, await study(checker, { found, marks: false }), plan.seed);
    const offered = await legalAt(engine, trace, trace.steps.length, (await replay(engine, trace)).listed);
    // The last game to be played, in case games share something.
    const { state, listed } = await replay(engine, trace);
    return { state, offered: engine.game.isRefusal ? offered : [...listed] };
  },
};
