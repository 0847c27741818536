import { stream } from '../core/chance.js';
import { openingOf } from '../deal/shuffles.js';
import { adapterWarnings } from '../core/adapter-warnings.js';
import { seededAdvice } from '../deal/seeded.js';
import { type Checker, checkTask } from './checker.js';
import type { Counterexample } from './counterexample.js';
import { type Evidence, noEvidence, warn } from './evidence.js';
import type { Plan } from './plan.js';
import { crashOf } from './referee.js';
import { Sampling } from './sampling.js';

const LANE = 5;

interface Scope {
  readonly runs: number;
  readonly deadline: number;
}

export interface Surveyed {
  readonly evidence: Evidence;
  readonly found?: Counterexample;
}

/** Refuses options that cannot be played, and says if the way that the game deals hides the deal from us. */
export const PREPARE = checkTask('prepare', async ({ engine, space, referee }): Promise<Surveyed> => {
  const evidence = noEvidence();
  const options = await space.requireDefaults();
  for (const { prepare } of referee.properties) await prepare?.(options);
  const advice = await seededAdvice(engine, await openingOf(engine, options));
  if (advice) warn(evidence, 'seeded', advice);
  for (const warning of adapterWarnings(engine.game)) warn(evidence, warning, warning);
  return { evidence };
});

export const SURVEY = checkTask('survey', (checker, input: Scope & { plan: Plan; property: string }) =>
  survey(checker, input.property, input),
);

/** Has one property judge all games together. */
export async function survey(
  checker: Checker,
  property: string,
  { runs, deadline }: Scope,
): Promise<Surveyed> {
  const { plan, moveLimit, referee } = checker;
  const evidence = noEvidence();
  const chance = stream(plan.seed, 0, LANE);
  const found = await checker
    .propertyOf({ property })!
    .survey!.run({
      factory: checker.factory(evidence),
      seed: plan.seed,
      runs,
      moveLimit,
      deadline,
      isRequired: checker.require.includes(property),
      evidence,
      // These games are not the run's, so what they show of other properties is not counted.
      judge: (script, limit) =>
        referee.judge(script, limit, new Sampling('explore', chance, { audits: false })),
    })
    .catch(crashOf);
  return { evidence, found };
}
