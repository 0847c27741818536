import type { CheckResult } from '../check/result.js';
import type { Costs } from '../core/stats.js';
import { columns, count, section } from './text.js';

/** Where a check's calls and time went, what it tested, and why each failure's shrinking stopped. */
export function statsLines(
  { game, failures, evidence, situations }: CheckResult,
  { phases, members }: Costs,
): string[] {
  const seconds = (ms: number): string => (ms / 1000).toFixed(2);
  const byPhase = [...phases].map(([phase, { deals, moves, calls, ms }]) => [
    phase,
    ...[deals, moves, calls].map((number) => count(number)),
    seconds(ms),
  ]);
  const byMember = [...members]
    .sort(([, a], [, b]) => b.ms - a.ms)
    .map(([member, { calls, ms }]) => [member, count(calls), seconds(ms)]);
  const counts = (name: string, unit: string, counted: Readonly<Record<string, number>>): string[] => {
    const rows = Object.entries(counted).map(([key, times]) => [key, count(times)]);
    return rows.length > 0 ? ['', ...columns([[name, unit], ...rows])] : [];
  };
  return section(`Statistics of ${game}`, [
    ...columns([['Phase', 'Deals', 'Moves', 'Other calls', 'Seconds'], ...byPhase]),
    '',
    ...columns([['Member', 'Calls', 'Seconds'], ...byMember]),
    ...counts('Property', 'Tests', evidence),
    ...counts('Situation', 'Games', situations),
    ...failures.flatMap(({ property, shrinking }) =>
      shrinking ? ['', `Shrinking ${property} stopped because ${shrinking.reason}.`] : [],
    ),
  ]);
}
