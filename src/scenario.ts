import { Checker } from './check/checker.js';
import { describe, type Study } from './check/describe.js';
import { study } from './check/examine.js';
import { hangSecondsOf, type Plan, planOf } from './check/options.js';
import type { Scenario } from './deal/scenario.js';
import type { AsyncGameDefinition } from './engine/definition.js';
import { asHangOrExit, HangOrExit } from './engine/host.js';
import { requireGame } from './engine/members.js';
import { legalAt, replay } from './engine/play.js';
import type { Routine } from './engine/routine.js';
import { localPool } from './host/local-worker.js';
import { defineJob } from './host/pool.js';
import { CAUSE, type Counterexample, counterexampleOfHalt } from './properties/counterexample.js';
import { failureLines } from './report/failure.js';
import { STOPS } from './shrink/stops.js';
import { type Seed, stream } from './support/chance.js';
import { requireOptions } from './support/errors.js';

/** Plays the deal and the moves of a scenario, and gives the position that they lead to. It rejects if a property breaks. */
export async function scenario<State, Move, Card, View, Options extends object>(
  game: AsyncGameDefinition<State, Move, Card, View, Options>,
  given: Scenario<NoInfer<Move>, NoInfer<Options>> & { readonly seed?: Seed } = {},
): Promise<{ state: State; offered: Move[] }> {
  const { seed, ...from } = requireOptions(given, ['options', 'round', 'deal', 'moves', 'seed']);
  const plan = planOf({ seed, from });
  const definition = requireGame(game);
  const pool = localPool({ definition }, hangSecondsOf({}));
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
const PLAY_SCENARIO = defineJob('scenario', function* (engine, plan: Plan): Routine<{
  state: unknown;
  offered: unknown[];
}> {
  const checker = new Checker(engine, plan);
  yield* checker.space.requireDefaults();
  const start = (yield* checker.start())!;
  const trace = yield* start.begin(stream(plan.seed, 0, 0));
  const { found, driver: judged } = yield* checker.referee.replay({ trace });
  if (found) throw errorOf(engine.game.name, found, yield* study(checker, { found }), plan.seed);
  const offered = yield* legalAt(engine, trace, trace.steps.length, judged.listed);
  // The last game to be played, in case games share something.
  const { state, listed } = (yield* replay(engine, trace, { isExact: true })).driver;
  return { state, offered: engine.game.isRefusal ? offered : [...listed] };
});
