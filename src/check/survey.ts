import { adapterWarnings } from '../core/adapter-warnings.js';
import { stream } from '../core/chance.js';
import type { Ask } from '../core/pool.js';
import { seededAdvice } from '../deal/seeded.js';
import { openingOf } from '../deal/shuffles.js';
import { now } from '../support/clock.js';
import type { Checker } from './checker.js';
import type { Counterexample } from './counterexample.js';
import { type Evidence, noEvidence } from './evidence.js';
import { crashOf } from './referee.js';
import { Sampling } from './sampling.js';

const LANE = 5;
const TELL_EVERY_MS = 1000;

export interface Surveyed {
  readonly evidence: Evidence;
  readonly found?: Counterexample;
}

/** Refuses options that cannot be played, and whatever else would make it no use to play. */
export async function prepare(checker: Checker): Promise<Surveyed> {
  const { space, referee, plan } = checker;
  const options = await space.requireDefaults();
  await (await checker.start())?.begin(stream(plan.seed, 0, LANE));
  for (const property of referee.properties) await property.prepare?.(options);
  return { evidence: noEvidence() };
}

/** Learns now what a worker would otherwise learn in the middle of some game. */
export async function learnDeal({ engine, space }: Checker): Promise<void> {
  await openingOf(engine, space.defaults);
}

/** Warnings about the way that the game deals. */
export async function advise({ engine, definition, space }: Checker): Promise<string[]> {
  const advice = await seededAdvice(engine, space.defaults);
  return [...(advice ? [advice] : []), ...adapterWarnings(definition)];
}

/** Has one property judge all games together. */
export async function survey(
  checker: Checker,
  { property, ...scope }: { property: string; runs: number; deadline: number; hasEnded: boolean },
  tellDone?: Ask,
): Promise<Surveyed> {
  const { plan, moveLimit, referee } = checker;
  const evidence = noEvidence();
  const chance = stream(plan.seed, 0, LANE);
  let toldAt = now();
  const found = await checker
    .propertyOf({ property })!
    .survey!.run({
      ...scope,
      factory: checker.factory(evidence),
      seed: plan.seed,
      moveLimit,
      isRequired: checker.require.includes(property),
      evidence,
      // These games are not the run's, so what they show of other properties is not counted.
      judge: async (script, limit) =>
        referee.judge(
          await checker.begin(script, chance),
          limit,
          new Sampling('explore', chance, { audits: false, mayLearn: false }),
        ),
      async tell(done) {
        if (now() < toldAt + TELL_EVERY_MS) return;
        await tellDone?.(done);
        toldAt = now();
      },
    })
    .catch(crashOf);
  return { evidence, found };
}
