import { replay } from '../core/script.js';
import { firstMoves } from '../core/trace.js';
import { unlessCrash } from '../core/drive.js';
import { now } from '../support/clock.js';
import { type Checker, checkTask } from './checker.js';
import type { Counterexample } from './counterexample.js';
import type { Plan } from './plan.js';
import { determinism } from './properties/determinism.js';
import { ILLEGAL_MOVES } from './properties/illegal-moves.js';
import { determinismAdvice } from './properties/outside-luck.js';
import { damageBy, refusalsIn } from './properties/refusals.js';
import type { Watchers } from './referee.js';

/** The cheapest first. */
export const WATCHERS: readonly Watchers[] = ['none', 'own', 'all'];

/** A failure as a replay shows it, and the fewest watchers that see it. None, if it cannot be shown again. */
export interface Confirmed {
  readonly found: Counterexample;
  readonly watchers?: Watchers;
}

export const CONFIRM = checkTask(
  'confirm',
  async (checker, { found }: { plan: Plan; found: Counterexample }): Promise<Confirmed> => {
    if (checker.isFromSurvey(found)) return { found };
    const suspectsLuck = checker.isActive(determinism.name) && !found.isUncaught;
    // Nothing else can be trusted, or shrunk, in a game that does not repeat.
    const unrepeatable =
      suspectsLuck &&
      (await reproduce(checker, { ...found, property: determinism.name, clue: undefined }, ['own'], false));
    const again =
      unrepeatable ||
      (await reproduce(checker, found, WATCHERS, true)) ||
      (await blameRefusals(checker, found)) ||
      (await reproduce(checker, found, WATCHERS, false));
    if (again) return again;
    if (!suspectsLuck || found.property === determinism.name) return { found };
    const message = `${found.property} failed (${found.message}), but not on a replay\n${await determinismAdvice(checker.engine, found.trace)}`;
    return { found: { property: determinism.name, message, trace: found.trace } };
  },
);

export async function reproduce(
  { referee }: Checker,
  like: Counterexample,
  choices: readonly Watchers[],
  keepsOrigin: boolean,
): Promise<Required<Confirmed> | undefined> {
  for (const watchers of choices) {
    const { found } = await referee.judging(like, watchers, keepsOrigin).replay(like);
    if (found) return { found, watchers };
  }
  return undefined;
}

/** A replay leaves out the moves that were refused. If it then holds, one of those may have done the harm. */
async function blameRefusals(checker: Checker, { trace }: Counterexample): Promise<Confirmed | undefined> {
  if (!checker.isActive(ILLEGAL_MOVES)) return undefined;
  const damage = await unlessCrash(damageBy(checker.engine, trace, refusalsIn(trace)));
  return damage && { found: { trace, ...damage, property: ILLEGAL_MOVES }, watchers: 'own' };
}

/** Replays a game that is expected to halt. */
export const REPLAY_HALT = checkTask(
  'replay halt',
  async ({ referee }, { found, watchers }: { plan: Plan; found: Counterexample; watchers: Watchers }) => {
    await referee.judging(found, watchers, true).replay(found);
  },
);

/** How many seconds the game takes without its last step. No healthy call in it takes longer. */
export const TIME_THE_REST = checkTask(
  'time the rest',
  async ({ engine }, { found: { trace } }: { plan: Plan; found: Counterexample }) => {
    const started = now();
    await unlessCrash(replay(engine, firstMoves(trace, trace.steps.length - 1)));
    return (now() - started) / 1000;
  },
);
