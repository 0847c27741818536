import { type Chance, odds, pick } from '../../../core/chance.js';
import type { Engine } from '../../../core/engine.js';
import type { Log } from '../../../core/log.js';
import { kindOf } from '../../../core/moves.js';
import { firstMoves, type Step } from '../../../core/trace.js';
import { shufflingPositions } from '../../../deal/shuffle.js';
import { shufflesAt } from '../../../deal/shuffles.js';
import { groupBy, range, remembering } from '../../../support/lists.js';
import type { Complaint } from '../../counterexample.js';
import type { Sampling } from '../../sampling.js';
import { type ExchangeClue, Exchanger, type Lead } from './exchanger.js';
import { SeatReplay } from './seat-replay.js';

/** So many positions are compared, up to the last one that is followed. */
const WINDOW = { explore: 12, shrink: 8, replay: 400 };
/** Long replays would eat the run, so most stop by here. */
const USUAL_HORIZON = 300;
/** The share of a shrinker's attempts that try other exchanges when the last one no longer shows a leak. */
const BEYOND_THE_CLUE = 0.7;
/** Dice may look like a shuffle, so up to this many steps are tried for one. */
const STEPS_TRIED = 4;
/** A lead's card is looked for in so many of the last shuffles. */
const SHUFFLES_CHASED = 16;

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
  const shufflesOf = remembering((position: number) =>
    shufflesAt(engine, { trace, positions: seen }, position, sampling.mayLearn),
  );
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

/** How many moves to follow. Often it is up to a move of some kind, since rare kinds are the least tested. */
function someHorizon(all: readonly Step[], chance: Chance): number {
  const steps = odds(chance, 0.8) ? all.slice(0, USUAL_HORIZON) : all.slice(0, USUAL_HORIZON * 10);
  if (steps.length === 0 || odds(chance, 0.5)) return chance.int(steps.length + 1);
  const moves = pick(chance, [...groupBy(range(steps.length), (at) => kindOf(steps[at]!.move)).values()]);
  // Early ones cost less to reach, and more is still hidden there.
  return 1 + pick(chance, odds(chance, 0.6) ? moves.slice(0, 6) : moves);
}
