import type { Log, Position } from '../engine/trace.js';
import { type Chance, odds, pick } from '../support/chance.js';
import { range, sum } from '../support/lists.js';

/**
 * A guess at what progress toward the failure looks like: one zone filling or emptying, or a score rising
 * or falling. Games that make that progress early are favoured, until the last move has nothing left to do.
 * Without a measure, a failure that needs many changes before it gets shorter is never reached by chance.
 */
export interface Measure {
  readonly of: { readonly zone: string } | 'highest score' | 'lowest score';
  /** The amount when the game is dealt, and when it fails. */
  readonly from: number;
  readonly to: number;
}

/** The share of guesses that are of no measure, so that the search can wander. */
const UNGUIDED_SHARE = 0.2;

/** Every amount that the game changes. */
export function measuresOf({ positions }: Log): Measure[] {
  const [first, last] = [positions[0], positions.at(-1)];
  if (!first || !last) return [];
  const amounts: Measure['of'][] = Object.keys(last.zones ?? {}).map((zone) => ({ zone }));
  return [...amounts, 'highest score' as const, 'lowest score' as const]
    .map((of) => ({ of, from: amountOf(first, of), to: amountOf(last, of) }))
    .filter(({ from, to }) => Number.isFinite(to - from) && from !== to);
}

/** Those that end at the same amount in this failing game too. One that always does is likely the cause. */
export function stillSteady(measures: readonly Measure[], { positions }: Log): readonly Measure[] {
  const last = positions.at(-1);
  return last ? measures.filter(({ of, to }) => amountOf(last, of) === to) : measures;
}

export function guessMeasure(log: Log, chance: Chance): Measure | undefined {
  const measures = measuresOf(log);
  const zones = measures.filter(({ of }) => typeof of === 'object');
  const choices = odds(chance, 0.5) && zones.length > 0 ? zones : measures;
  return choices.length === 0 || odds(chance, UNGUIDED_SHARE) ? undefined : pick(chance, choices);
}

/** How much sooner one game makes its progress than another. It is 0 unless they are of one length. */
export function leadOf(log: Log, other: Log, measures: readonly Measure[]): number {
  if (log.positions.length !== other.positions.length) return 0;
  const areaOf = ({ positions }: Log, of: Measure['of']): number =>
    sum(positions.map((position) => amountOf(position, of)));
  return sum(measures.map(({ of, from, to }) => (areaOf(log, of) - areaOf(other, of)) / (to - from)));
}

/** The indexes of the moves that make no progress. */
export function idleMovesIn({ positions }: Log, measures: readonly Measure[]): number[] {
  const heights = positions.map((position) =>
    sum(measures.map(({ of, from, to }) => amountOf(position, of) / (to - from))),
  );
  return range(heights.length - 1).filter((at) => heights[at + 1]! <= heights[at]!);
}

/** Whether one of these measures is a score that the game adds to now and then: in three moves or more, but not in most. */
export function buildsAScore(log: Log, measures: readonly Measure[]): boolean {
  const moves = log.positions.length - 1;
  return measures.some((measure) => {
    if (typeof measure.of !== 'string' || measure.to < measure.from) return false;
    const scoring = moves - idleMovesIn(log, [measure]).length;
    return scoring >= 3 && scoring <= moves / 2;
  });
}

function amountOf(position: Position | undefined, of: Measure['of']): number {
  if (typeof of === 'object') return position?.zones?.[of.zone]?.length ?? 0;
  const scores = position?.scores ?? [0];
  return of === 'highest score' ? Math.max(...scores) : Math.min(...scores);
}
