// A `render` that gives every seat the same table is for debugging if it shows a secret. A person is then shown the view.
import { inspectedInFull, Referee } from '../check/judge.js';
import type { Settings } from '../engine/definition.js';
import { type Engine, engineOf } from '../engine/engine.js';
import { withMembers } from '../engine/members.js';
import type { Routine } from '../engine/routine.js';
import { plainGame } from '../explore/strategies.js';
import { hiddenInformation } from '../properties/hidden-information/index.js';
import { HIDDEN_INFORMATION } from '../properties/hidden-information/seat-knowledge.js';
import { stream } from '../support/chance.js';

/** Games of each of these lengths are searched for a leak. */
const TRIAL_MOVES = [0, 0, 1, 2, 4, 8, 16, 32];

/** Whether such a `render` may show a seat what its view does not. It is safe only if it has been shown to be. */
export function* mayShowSecrets({ definition, host }: Engine, options: Settings): Routine<boolean> {
  if (!definition.render || !(definition.view ?? definition.hidden)) return false;
  const view = definition.render.bind(definition);
  const engine = engineOf({ definition: withMembers(definition, { view, render: undefined }) }, host);
  const property = hiddenInformation(engine);
  if (property.lacks) return true;
  const referee = new Referee(engine, [property], () => true);
  let tests = 0;
  for (const [index, moves] of TRIAL_MOVES.entries()) {
    const scrutiny = inspectedInFull({}, stream(0, index, 1));
    if ((yield* referee.judge(plainGame(options, stream(0, index, 0)), moves, scrutiny)).found) return true;
    tests += scrutiny.evidence.counts.get(HIDDEN_INFORMATION) ?? 0;
  }
  return tests === 0;
}
