import type { Failure } from '../check/failure.js';
import type { Costs } from '../core/stats.js';
import { columns, count, section } from './text.js';

/** Where a check's calls and time went, and why each failure's shrinking stopped. */
export function statsLines(game: string, { phases, members }: Costs, failures: readonly Failure[]): string[] {
  const seconds = (ms: number): string => (ms / 1000).toFixed(2);
  const byPhase = [...phases].map(([phase, { deals, moves, calls, ms }]) => [
    phase,
    ...[deals, moves, calls].map((number) => count(number)),
    seconds(ms),
  ]);
  const byMember = [...members]
    .sort(([, a], [, b]) => b.ms - a.ms)
    .map(([member, { calls, ms }]) => [member, count(calls), seconds(ms)]);
  return section(`Statistics of ${game}`, [
    ...columns([['Phase', 'Deals', 'Moves', 'Other calls', 'Seconds'], ...byPhase]),
    '',
    ...columns([['Member', 'Calls', 'Seconds'], ...byMember]),
    ...failures.flatMap(({ property, shrinking }) =>
      shrinking ? ['', `Shrinking ${property} stopped because ${shrinking.reason}.`] : [],
    ),
  ]);
}
