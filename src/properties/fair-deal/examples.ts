// Exploring notes one game for each sort of step that shuffles. Once all else has been tested, each of those steps is judged.
import { mayShuffle } from '../../deal/shuffle.js';
import { kindOf } from '../../engine/moves.js';
import { firstMoves, type Outcome, outcomesAt, type Trace } from '../../engine/trace.js';

export const FAIR_DEAL = 'fair-deal';
/** The shuffles of a game are told apart by their number, up to this one. */
const MAX_ROUNDS = 12;

/** Adds a game, cut off there, for each sort of step in it that may shuffle and is not among those that are `known`. */
export function noteShuffles(examples: Map<string, Trace>, known: ReadonlySet<string>, trace: Trace): void {
  let round = 0;
  for (let position = 0; position <= trace.steps.length && round < MAX_ROUNDS; position++) {
    const outcomes = outcomesAt(trace, position);
    // One number may be the seed of a generator that deals.
    if (outcomes.length === 0 || (round > 0 && !mayShuffle(outcomes))) continue;
    const sort = `${round++} ${kindOf(trace.steps[position - 1]?.move)} ${shapeOfLuck(outcomes)}`;
    if (!known.has(sort) && !examples.has(sort)) examples.set(sort, firstMoves(trace, position));
  }
}

/** How many shuffles are declared, and roughly how many bare numbers are drawn. */
export function shapeOfLuck(outcomes: readonly Outcome[]): string {
  let declared = 0;
  for (const outcome of outcomes) if ('shuffle' in outcome) declared++;
  return `${declared} ${Math.round(Math.log2(1 + outcomes.length - declared))}`;
}
