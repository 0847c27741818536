import { firstMoves } from '../core/trace.js';
import { unlessCrash } from '../core/drive.js';
import { now } from '../support/clock.js';
import type { Checker } from './checker.js';
import type { Counterexample } from './counterexample.js';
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

export async function confirm(checker: Checker, found: Counterexample): Promise<Confirmed> {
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
}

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

/** Whether a game also shows one of these bugs. If so, its own failure is likely another face of that bug. */
export async function showsAny(
  checker: Checker,
  { found, bugs }: { found: Counterexample; bugs: readonly Counterexample[] },
): Promise<boolean> {
  for (const bug of bugs) {
    const property = checker.propertyOf(bug);
    if (bug.halts || checker.isFromSurvey(bug) || property?.isHarmless) continue;
    const again = await reproduce(checker, { ...bug, trace: found.trace }, WATCHERS.slice(0, 2), true);
    // A bug that comes and goes may be behind anything. Any other must strike at the same move.
    if (again && (property?.replays || again.found.trace.steps.length === found.trace.steps.length))
      return true;
  }
  return false;
}

/** The other properties that a failing game breaks. */
export async function alsoBroken(
  checker: Checker,
  { property: own, trace }: Counterexample,
): Promise<string[]> {
  const broken: string[] = [];
  for (const { name: property, watch } of checker.referee.properties) {
    if (
      property !== own &&
      watch &&
      (await reproduce(checker, { property, message: '', trace }, ['own'], false))
    )
      broken.push(property);
  }
  return broken;
}

/** How many seconds the first so many moves of a game take, unless they hang. */
export async function timeReplay(
  { referee }: Checker,
  { found, watchers, moves }: { found: Counterexample; watchers: Watchers; moves: number },
): Promise<number> {
  const started = now();
  await referee.judging(found, watchers, true).replay({ ...found, trace: firstMoves(found.trace, moves) });
  return (now() - started) / 1000;
}
