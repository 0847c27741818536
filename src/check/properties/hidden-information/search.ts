import { type Chance, odds, pick } from '../../../core/chance.js';
import type { Engine } from '../../../core/engine.js';
import type { Log } from '../../../core/log.js';
import { kindOf } from '../../../core/moves.js';
import { firstMoves, outcomesAt, type Step, type Trace } from '../../../core/trace.js';
import { mayShuffle, Shuffle, shufflingPositions } from '../../../deal/shuffle.js';
import { DRAWS_OF_A_SHUFFLE, openingOf, placesCards, shufflesAt } from '../../../deal/shuffles.js';
import { groupBy, range, remembering } from '../../../support/lists.js';
import type { Complaint } from '../../counterexample.js';
import { doubt, type Evidence, noteSpot } from '../../evidence.js';
import type { Sampling } from '../../sampling.js';
import { type ExchangeClue, Exchanger, type Lead } from './exchanger.js';
import { HIDDEN_INFORMATION } from './seat-knowledge.js';
import { SeatReplay } from './seat-replay.js';

/** So many positions are compared, up to the last one that is followed. */
export const WINDOW = { explore: 12, shrink: 8, replay: 400 };
/** Long replays would eat the run, so most stop by here. */
const USUAL_HORIZON = 300;
/** The share of a shrinker's attempts that try other exchanges when the last one no longer shows a leak. */
const BEYOND_THE_CLUE = 0.7;
/** Dice may look like a shuffle, so up to this many steps are tried for one. */
const STEPS_TRIED = 4;
/** A lead's card is looked for in so many of the last shuffles. */
const SHUFFLES_CHASED = 16;

const UNRECOGNISED =
  "the engine's way of shuffling is not recognised, so the cards that it deals were never exchanged; shuffle with chance.shuffle";
const LATER_SHUFFLES = 'a shuffle during play';

export async function searchForLeak(
  engine: Engine,
  { trace: whole, positions: seen }: Log,
  seats: number[],
  lead: Lead | undefined,
  sampling: Sampling,
): Promise<Complaint | undefined> {
  const { chance, purpose } = sampling;
  const clue = sampling.clue as ExchangeClue | undefined;
  const horizon =
    purpose === 'explore' ? (lead?.position ?? someHorizon(whole.steps, chance)) : whole.steps.length;
  const trace = firstMoves(whole, horizon);
  const positions = shufflingPositions(trace);
  const shufflesOf = remembering(async (position: number) => {
    const shuffles = await shufflesAt(engine, { trace, positions: seen }, position, sampling.mayLearn);
    if (purpose === 'explore' && sampling.mayLearn)
      await noteBlindSpots(engine, whole, position, shuffles, sampling.evidence);
    return shuffles;
  });
  const open = async (seat: number, position: number): Promise<Exchanger | undefined> => {
    const shuffles = await shufflesOf(position);
    if (shuffles.length === 0) return undefined;
    const isCompared = (at: number): boolean => at === position || at > horizon - WINDOW[purpose];
    return new Exchanger(
      await SeatReplay.on(engine, { trace, positions: seen }, seat, position, isCompared),
      shuffles,
      sampling,
    );
  };

  if (clue && seats.includes(clue.seat) && positions.length > 0) {
    // Moves may have been dropped since, so it is the last shuffle that is no later.
    const position = positions.findLast((each) => each <= (clue.position ?? 0)) ?? positions[0]!;
    const exchanger = await open(clue.seat, position);
    const leak = await exchanger?.follow(clue);
    if (leak || (purpose === 'shrink' && !odds(chance, BEYOND_THE_CLUE))) return leak;
    const other = await exchanger?.tryPairs();
    if (other) return other;
  }
  for (const position of lead ? positions.toReversed().slice(0, SHUFFLES_CHASED) : []) {
    const shuffles = await shufflesOf(position);
    if (!shuffles.some(({ labels }) => labels.includes(lead!.card))) continue;
    const leak = await (await open(lead!.seat, position))!.chase(lead!);
    if (leak || !sampling.audits) return leak;
    break;
  }
  const seat = lead?.seat ?? pick(chance, seats);
  const order = odds(chance, 0.5) ? positions.toReversed() : chance.shuffle(positions);
  for (const position of new Set([...order.slice(0, STEPS_TRIED), ...positions.slice(0, 1)])) {
    const exchanger = await open(seat, position);
    if (exchanger?.hasHiddenCards) return (await exchanger.tryPairs()) ?? exchanger.tryAll();
  }
  return undefined;
}

/** Cards can be exchanged only in a shuffle that is recognised, so any other luck that places them is a blind spot. */
async function noteBlindSpots(
  engine: Engine,
  trace: Trace,
  position: number,
  shuffles: readonly Shuffle[],
  evidence: Evidence,
): Promise<void> {
  const isFromABag = shuffles.some(({ algorithm }) => algorithm.dealt !== undefined);
  if (isFromABag && trace.steps.some(({ chance }) => chance.length === 1 && !mayShuffle(chance)))
    doubt(
      evidence,
      HIDDEN_INFORMATION,
      'cards that a move draws at random, one at a time, were never exchanged',
    );
  if (shuffles.length > 0)
    return position > 0 ? noteSpot(evidence, HIDDEN_INFORMATION, LATER_SHUFFLES, true) : undefined;
  if (position === 0) {
    if ((await openingOf(engine, trace.options)).isUnrecognised)
      doubt(evidence, HIDDEN_INFORMATION, UNRECOGNISED);
  } else if (
    outcomesAt(trace, position).length >= DRAWS_OF_A_SHUFFLE &&
    (await placesCards(engine, trace, position))
  )
    noteSpot(evidence, HIDDEN_INFORMATION, LATER_SHUFFLES, false);
}

/** How many moves to follow. Often it is up to a move of some kind, since rare kinds are the least tested. */
function someHorizon(all: readonly Step[], chance: Chance): number {
  const steps = odds(chance, 0.8) ? all.slice(0, USUAL_HORIZON) : all.slice(0, USUAL_HORIZON * 10);
  if (steps.length === 0 || odds(chance, 0.5)) return chance.int(steps.length + 1);
  const moves = pick(chance, [...groupBy(range(steps.length), (at) => kindOf(steps[at]!.move)).values()]);
  // Early ones cost less to reach, and more is still hidden there.
  return 1 + pick(chance, odds(chance, 0.6) ? moves.slice(0, 6) : moves);
}
