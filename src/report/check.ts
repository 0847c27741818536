import type { Failure } from '../check/describe.js';
import { type CheckResult, ENOUGH_GAMES } from '../check/result.js';
import type { Costs } from '../engine/stats.js';
import { groupBy } from '../support/lists.js';
import { commandLine } from './command-line.js';
import { coverageLines, type CoverageReport } from './coverage.js';
import { endlessLines, failureLines } from './failure.js';
import { columns, count, indent, section } from './text.js';

const LINE_WIDTH = 100;

/** `source` is how the game is named on the command line, and `against` its reference. */
export function checkText(result: CheckResult, source?: string, against?: string): string {
  const { game, failures, held, partial, skipped, warnings } = result;
  const why = ({ reason, required }: (typeof skipped)[number]): string =>
    required ? `${reason} (required)` : reason;
  const hasVerdicts = held.length + partial.length > 0;
  const byReason = [...groupBy(partial, why).values()];
  const alone = byReason.filter(({ length }) => length === 1);
  const together = byReason.filter(({ length }) => length > 1);
  const sharedLines = (own: typeof partial): string[] =>
    section(
      `${why(own[0]!)}:`,
      listLines(
        '',
        own.map(({ property }) => property),
      ).map((line) => line.trim()),
    );
  const notes = [
    ...listLines('Held:', held),
    ...section('Partial', [
      ...columns(alone.map(([each]) => [each!.property, why(each!)])),
      ...together.flatMap(sharedLines),
    ]),
    ...section('Skipped', columns(skipped.map((each) => [each.property, why(each)]))),
    ...(result.unfinishedGame ? endlessLines(result.unfinishedGame, source) : []),
    ...(hasVerdicts ? unmetHardCases(result) : []),
    ...section('Warnings', warnings),
  ];
  const caveat = result.checkedRules || !hasVerdicts ? [] : [rulesLine(source)];
  if (failures.length === 0) return [headline(result), ...indent([...notes, ...caveat])].join('\n');
  const reports = failures.flatMap((failure) => [...failureLines(game, failure, source, against), '']);
  const summary = hasVerdicts ? `${count(failures.length, 'failure')} in` : 'Stopped after';
  return [...reports, ...indent([`${summary} ${runLine(result)}`, ...notes])].join('\n');
}

/** One line, or none if all were met. */
export function unmetHardCases({ hardCases }: CheckResult): string[] {
  const unmet = Object.keys(hardCases).filter((name) => hardCases[name] === 0);
  const byRule = groupBy(
    unmet.map((name) => name.split(': ')),
    ([rule]) => rule,
  );
  const lists = [...byRule].map(([rule, own]) => `${own.map(([, name]) => name).join(', ')} (${rule})`);
  return lists.length > 0 ? [`Hard cases never met: ${lists.join('; ')}`] : [];
}

function rulesLine(source: string | undefined): string {
  const command = source
    ? commandLine(['npx', 'cardcheck', 'record', source])
    : 'npx cardcheck record <game module>';
  return `The rules themselves were not checked. Add invariants or postconditions, or run: ${command}`;
}

function headline(result: CheckResult): string {
  const { game, ok, games, skipped, partial } = result;
  if (ok && games === 0) return `${game}: nothing was checked, in ${runLine(result)}`;
  if (ok && games < ENOUGH_GAMES)
    return `${game}: too short a run to trust, with no failure in ${runLine(result)}`;
  if (ok) return `✓ ${game}: no failure in ${runLine(result)}`;
  const isRequired = ({ required }: { required: boolean }): boolean => required;
  const lapse = skipped.some(isRequired)
    ? 'a required property was skipped'
    : partial.some(isRequired)
      ? 'a required property has a blind spot'
      : 'a requirement was not met';
  return `✗ ${game}: ${lapse} in ${runLine(result)}`;
}

function runLine({ games, moves, unfinished, replayed, seed, interrupted }: CheckResult): string {
  const facts = [count(moves, 'move'), `${count(unfinished)} unfinished`];
  if (replayed > 0) facts.push(`${count(replayed, 'saved game')} replayed`);
  if (interrupted) facts.push('interrupted');
  return `${count(games, 'game')} (${[...facts, `seed ${seed}`].join(', ')})`;
}

function listLines(title: string, names: readonly string[]): string[] {
  const lines = [title];
  for (const [at, name] of names.entries()) {
    if (at > 0 && lines.at(-1)!.length + name.length > LINE_WIDTH) lines.push(' '.repeat(title.length));
    lines[lines.length - 1] += ` ${name}${at < names.length - 1 ? ',' : ''}`;
  }
  return names.length > 0 ? lines : [];
}

/** One game's check, with all that the command knows of it. */
export interface GameReport {
  readonly result: CheckResult;
  /** How the game is named on the command line. */
  readonly source: string;
  /** And its reference. */
  readonly against?: string;
  readonly coverage?: CoverageReport;
  readonly seconds?: number;
}

/** A game that was named, but has no report. */
export interface Unchecked {
  readonly source: string;
  readonly reason: string;
}

/** All that a result says of one property. */
export interface PropertyRow {
  readonly property: string;
  readonly verdict: 'failed' | 'held' | 'partial' | 'skipped' | 'not judged';
  readonly tests: number;
  /** Why it did not hold, unless it failed. */
  readonly reason: string;
  /** It was required, and is partial or skipped. */
  readonly isUnmet: boolean;
  readonly failures: readonly Failure[];
}

/** Those that failed come first, and those that were skipped last. */
export function propertyRows({ failures, evidence, held, partial, skipped }: CheckResult): PropertyRow[] {
  const nameOf = ({ property }: { property: string }): string => property;
  const names = new Set([...failures.map(nameOf), ...Object.keys(evidence), ...skipped.map(nameOf)]);
  const tests = new Map(Object.entries(evidence));
  return [...names].map((property) => {
    const isOwn = (each: { property: string }): boolean => each.property === property;
    const row = {
      property,
      tests: tests.get(property) ?? 0,
      reason: '',
      isUnmet: false,
      failures: failures.filter(isOwn),
    };
    if (row.failures.length > 0) return { ...row, verdict: 'failed' };
    if (held.includes(property)) return { ...row, verdict: 'held' };
    const lapse = partial.find(isOwn) ?? skipped.find(isOwn);
    if (!lapse) return { ...row, verdict: 'not judged', reason: 'the check stopped at a failure' };
    return {
      ...row,
      verdict: partial.some(isOwn) ? 'partial' : 'skipped',
      reason: lapse.reason,
      isUnmet: lapse.required,
    };
  });
}

/** Why a property that was required makes the check fail. */
export function unmetLine({ property, verdict, reason }: PropertyRow): string {
  return `${property} is required, but ${verdict}: ${reason}`;
}

/** What the command prints. */
export function reportText({ result, source, against, coverage }: GameReport): string {
  return [checkText(result, source, against), ...indent(coverage ? coverageLines(coverage) : [])].join('\n');
}

/** Where a check's calls and time went, what it tested, and why each failure's shrinking stopped. */
export function statsLines(
  { game, failures, evidence, situations, hardCases }: CheckResult,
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
    ...counts('Hard case', 'Games', hardCases),
    ...failures.flatMap(({ property, shrinking }) =>
      shrinking ? ['', `Shrinking ${property} stopped because ${shrinking.reason}.`] : [],
    ),
  ]);
}
