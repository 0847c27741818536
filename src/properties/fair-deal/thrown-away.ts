// A shuffle of the cards that never reaches the table, as when the array that it gives is not kept.
import { type Experiment, zonesAt } from '../../deal/experiment.js';
import { mayShuffle } from '../../deal/shuffle.js';
import { DRAWS_OF_A_SHUFFLE } from '../../deal/shuffles.js';
import { allCards, cardsOf, sameCards, sameZones, type Zones } from '../../engine/cards.js';
import { goingOn, play } from '../../engine/play.js';
import { look } from '../../engine/position.js';
import type { Routine } from '../../engine/routine.js';
import { type Log, type Outcome, type Position, redraw, withOutcomes } from '../../engine/trace.js';
import { plainGame } from '../../explore/strategies.js';
import { stream } from '../../support/chance.js';
import { range, without } from '../../support/lists.js';
import { departureFrom } from '../detours.js';

/** A pile of fewer different cards may well be dealt alike however it falls. */
const MIN_LABELS = 4;
const REDRAWS = 6;
/** A zone may be shown sorted, so the game must also go the same way for so many moves. */
const MOVES_AFTER = 200;
const IN_A_SHUFFLE = /^ +at [^(/\n]*(shuffl|sort)/im;

/** The draws of a shuffle, and its cards if it names them. */
interface Span {
  readonly start: number;
  readonly end: number;
  readonly pile?: readonly string[] | undefined;
}

/** Where such a shuffle starts among the draws of a step, whose `stacks` say what code made each. */
export function* shuffleThrownAway(
  experiment: Experiment,
  stacks: readonly string[],
): Routine<number | undefined> {
  const { engine, trace, position, outcomes, zones } = experiment;
  const spans = spansOf(outcomes, stacks);
  const idle: Span[] = [];
  for (const span of spans) if (!(yield* movesCards(experiment, span))) idle.push(span);
  if (idle.length === 0) return undefined;

  const before = position === 0 ? {} : ((yield* zonesAt(engine, trace, position - 1)) ?? {});
  const arrived = Object.entries(zones).flatMap(([zone, cards]) =>
    cards.filter((card, at) => card !== cardsOf(before, zone)[at]),
  );
  for (const span of idle) {
    const pile = span.pile ?? arrived;
    // A constructor often shuffles a pack that the deal then makes and shuffles anew.
    const isShuffledAgain = spans.some(
      (other) => !idle.includes(other) && without(pile, other.pile ?? pile).length < pile.length,
    );
    const isMixedByLuck =
      outcomes.length - spans.length >= pile.length - 1 &&
      span.pile &&
      (yield* experiment.anyMatters(0, Infinity));
    if (isShuffledAgain || isMixedByLuck || !isDealt(pile, arrived, zones)) continue;
    if (yield* changesNothingLater(experiment, span)) return span.start;
  }
  return undefined;
}

/** Bare numbers are a shuffle, and not ids or dice, if their bounds fall one by one or their function's name says so. */
function spansOf(outcomes: readonly Outcome[], stacks: readonly string[]): Span[] {
  const spans: Span[] = [];
  const boundAt = (at: number): number => (outcomes[at] && 'of' in outcomes[at] ? outcomes[at].of : NaN);
  const isOfLoop = (at: number): boolean => {
    const isFalling = boundAt(at + 1) === boundAt(at) - 1 || boundAt(at - 1) === boundAt(at) + 1;
    return !('shuffle' in outcomes[at]!) && (isFalling || IN_A_SHUFFLE.test(stacks[at] ?? ''));
  };
  for (let start = 0, end = 1; start < outcomes.length; start = end++) {
    const outcome = outcomes[start]!;
    if ('shuffle' in outcome) spans.push({ start, end, pile: outcome.pile ?? [] });
    if (!isOfLoop(start)) continue;
    while (end < outcomes.length && isOfLoop(end)) end++;
    if (end - start >= DRAWS_OF_A_SHUFFLE) spans.push({ start, end });
  }
  return spans;
}

function redrawn({ outcomes }: Experiment, { start, end }: Span, index: number): Outcome[] {
  const chance = stream(0, index, 0);
  return outcomes.map((outcome, at) => (at >= start && at < end ? redraw(outcome, chance) : outcome));
}

function* movesCards(experiment: Experiment, span: Span): Routine<boolean> {
  for (const index of range(REDRAWS)) {
    const zones = yield* experiment.zonesWith(0, redrawn(experiment, span, index));
    if (!zones || !sameZones(zones, experiment.zones)) return true;
  }
  return false;
}

/** Whether the pile's order was needed: its cards have just been parted, or they lie in one zone as they were. */
function isDealt(pile: readonly string[], arrived: readonly string[], zones: Zones): boolean {
  if (new Set(pile).size < MIN_LABELS || without(pile, allCards(zones)).length > pile.length / 2)
    return false;
  const holders = Object.values(zones).filter((cards) => without(pile, cards).length === 0);
  if (holders.length === 0) return without(pile, arrived).length <= pile.length / 2;
  const isInOrder = (cards: readonly string[]): boolean =>
    range(cards.length).some((at) => sameCards(cards.slice(at, at + pile.length), pile));
  return (
    pile.length > MIN_LABELS && holders.some((cards) => isInOrder(cards) || isInOrder(cards.toReversed()))
  );
}

function* changesNothingLater(experiment: Experiment, span: Span): Routine<boolean> {
  const { engine, trace, position, zones } = experiment;
  const positions: Position[] = [];
  const script = goingOn(trace, plainGame(trace.options, stream(0, 0, 0)));
  const { driver, status } = yield* play(engine, script, position + MOVES_AFTER, {
    after(each) {
      if (each.moveCount >= position) positions[each.moveCount] = look(each);
    },
  });
  // If the next move of a card shuffles again, no card is played from this order.
  const next = positions.findIndex((each, at) => at > position && !sameZones(each.zones!, zones));
  if (status === 'threw' || (next > 0 && mayShuffle(driver.steps[next - 1]!.chance))) return false;
  for (const index of range(REDRAWS)) {
    const log: Log = {
      trace: withOutcomes(driver.trace, position, redrawn(experiment, span, index)),
      positions,
    };
    if (yield* departureFrom(engine, log)) return false;
  }
  return true;
}
