import type { OptionValues } from '../core/options.js';
import { sameJson } from '../support/json.js';
import { sum } from '../support/lists.js';
import type { FailingCase } from './still-fails.js';
import type { Slope } from './early-progress.js';

/** In the engine's count of work, never in seconds, so that a seed gives one answer. */
const PATIENCE = 12_000_000;
/** Below one move there is only the deal to try. */
const LAST_PATIENCE = 1_000_000;
/** The longer that the way here took, the longer the next step may. */
const STALL_FACTOR = 4;
/** A failure that needs an exact score is the hardest to shorten, since all the cards that count must move. */
const SCORE_FACTOR = 2.5;
/** Climbs may stretch the patience so many times over. */
const CLIMBING_FACTOR = 3;
/** Setting a game up costs about as much as so many moves. */
const MOVES_OF_A_DEAL = 30;
const MAX_WORK = 200_000_000;
/** An attempt that never came back counts for so much, which bounds the waiting. */
const WORK_OF_A_HALT = 2_000_000;

/** Where a search for a shorter game stands. It is plain data, so it outlives a worker that halts. */
export interface Search<Q extends FailingCase> {
  readonly seed: number;
  readonly effort: number;
  readonly first: Q;
  best: Q;
  /** The best since the search last set out from the first game. Each round begins there. */
  base: Q;
  /** The game that is being edited. It may have wandered from the base. */
  current: Q;
  /** The amounts that every failing game so far ends with. Undefined until the first has been read. */
  steady: readonly Slope[] | undefined;
  /** What this round climbs. */
  slope: Slope | 'steady' | undefined;
  /** The edits that last made the game shorter, or climbed. */
  successes: readonly string[];
  attempts: number;
  work: number;
  /** Since the round began. */
  attemptsInVain: number;
  /** Since the last gain, or the last climb that earned it back. */
  workInVain: number;
  /** What the way to the best game took, as if each game on it had been no longer. */
  workToGain: number;
  /** When the best game was found. */
  workAtGain: number;
  /** Since the base last got better. */
  rounds: number;
}

export function startSearch<Q extends FailingCase>(found: Q, seed: number, effort: number): Search<Q> {
  const counts = {
    attempts: 0,
    work: 0,
    attemptsInVain: 0,
    workInVain: 0,
    workToGain: 0,
    workAtGain: 0,
    rounds: 0,
  };
  return {
    seed,
    effort,
    first: found,
    best: found,
    base: found,
    current: found,
    steady: undefined,
    slope: 'steady',
    successes: [],
    ...counts,
  };
}

/** Notes one attempt, and the counterexample that it found, if any. Returns whether that is the best yet. */
export function record<Q extends FailingCase>(
  search: Search<Q>,
  values: OptionValues,
  work: number,
  found?: Q,
): boolean {
  search.attempts++;
  search.attemptsInVain++;
  search.work += work;
  search.workInVain += work;
  if (!found) return false;
  // Fewer moves first, then options nearer the front of their lists.
  const orderTo = (other: Q): number =>
    found.trace.steps.length - other.trace.steps.length ||
    complexity(found, values) - complexity(other, values);
  const [toBase, toBest] = [orderTo(search.base), orderTo(search.best)];
  const shrinkage =
    (found.trace.steps.length + MOVES_OF_A_DEAL) / (search.best.trace.steps.length + MOVES_OF_A_DEAL);
  search.current = found;
  if (toBase <= 0) search.base = found;
  if (toBest <= 0) search.best = found;
  if (toBase < 0) search.attemptsInVain = search.rounds = 0;
  if (toBest >= 0) return false;
  search.workInVain = 0;
  search.workToGain = (search.workToGain + search.work - search.workAtGain) * shrinkage;
  search.workAtGain = search.work;
  return true;
}

/** A climb lets its round go on. On the likely cause of the failure, it also earns back the patience spent. */
export function recordClimb(search: Search<FailingCase>): void {
  search.attemptsInVain = 0;
  if (search.slope === 'steady') search.workInVain = 0;
}

/** Notes that an attempt never came back. `found` is its game, if that is what is hunted. */
export function recordHalt<Q extends FailingCase>(
  search: Search<Q>,
  values: OptionValues,
  attempt: number,
  found?: Q,
): void {
  search.attempts = attempt;
  record(search, values, WORK_OF_A_HALT, found);
}

export function isOver(search: Search<FailingCase>, values: OptionValues): boolean {
  const { best, work, workInVain, workAtGain, effort } = search;
  const { deal, steps } = best.trace;
  // With no luck and no options there is just one deal, and it does not fail.
  const hasOneDeal = deal.length === 0 && Object.values(values).every(({ length }) => length === 1);
  const isShortest = steps.length <= (hasOneDeal ? 1 : 0);
  if (isShortest && (best.halts || complexity(best, values) === 0)) return true;
  const patience = patienceOf(search) * effort;
  return (
    workInVain >= patience || work - workAtGain >= patience * CLIMBING_FACTOR || work >= MAX_WORK * effort
  );
}

function patienceOf({ best, steady = [], workToGain }: Search<FailingCase>): number {
  if (best.trace.steps.length <= 1) return LAST_PATIENCE;
  const needsAScore = steady.some(({ of }) => typeof of === 'string');
  return Math.max(needsAScore ? PATIENCE * SCORE_FACTOR : PATIENCE, STALL_FACTOR * workToGain);
}

function complexity({ trace }: FailingCase, values: OptionValues): number {
  return sum(
    Object.entries(values).map(([key, listed]) =>
      listed.findIndex((value) => sameJson(value, trace.options[key])),
    ),
  );
}
