import type { Failure } from '../check/describe.js';
import { type CheckResult, ENOUGH_GAMES } from '../check/result.js';
import type { Costs } from '../engine/stats.js';
import { groupBy } from '../support/lists.js';
import { commandLine } from './command-line.js';
import { coverageLines, type CoverageReport, requirementLine } from './coverage.js';
import { endlessNote, failureLines } from './failure.js';
import { columns, count, indent, type Note, noteLines, section } from './text.js';

const LINE_WIDTH = 100;

/** A report whose game need not have been named on a command line. */
type Reported = Pick<GameReport, 'result'> & Partial<GameReport>;

/** All that is said of a check besides its failures and its coverage. The text and the page only lay it out. */
export interface CheckAccount {
  /** It begins with ✓ or ✗, unless the run was too short for either. So does each requirement. */
  readonly verdict: string;
  readonly run: string;
  readonly requirements: readonly string[];
  readonly properties: readonly PropertyRow[];
  readonly notes: readonly Note[];
}

export function checkAccount({ result, source, coverage }: Reported): CheckAccount {
  const { failures, unfinishedGame, warnings, checkedRules } = result;
  const properties = propertyRows(result);
  const unmet = properties.filter(({ isUnmet }) => isUnmet);
  const record = `npx cardcheck record ${source ? commandLine([source]) : '<game module>'}`;
  const caveat = `The rules themselves were not checked. Add invariants or postconditions, or run: ${record}`;
  return {
    verdict: verdictOf(result, unmet),
    run: runLine(result),
    requirements: [
      ...(coverage?.required ?? []).map(requirementLine),
      ...unmet.map((row) => `✗ ${unmetLine(row)}`),
    ],
    properties,
    notes: [
      ...(unfinishedGame ? [endlessNote(unfinishedGame, source)] : []),
      ...(hasVerdicts(result) ? unmetHardCases(result) : []),
      { title: 'Warnings', lines: warnings },
      ...(hasVerdicts(result) && !checkedRules && failures.length === 0 ? [{ title: caveat }] : []),
    ],
  };
}

/** What the command prints. */
export function reportText(report: Reported): string {
  const { result, source, against, coverage } = report;
  const { game, ok, games, failures } = result;
  const { verdict, run, requirements, properties, notes } = checkAccount(report);
  const rest = indent([
    ...requirements,
    ...propertyLines(properties),
    ...noteLines(notes),
    ...(coverage ? coverageLines(coverage) : []),
  ]);
  if (failures.length === 0)
    return [`${verdict}${ok && games === 0 ? ',' : ''} in ${run}`, ...rest].join('\n');
  const reports = failures.flatMap((failure) => [...failureLines(game, failure, source, against), '']);
  const summary = hasVerdicts(result) ? `${count(failures.length, 'failure')} in` : 'Stopped after';
  return [...reports, `  ${summary} ${run}`, ...rest].join('\n');
}

export function checkText(result: CheckResult, source?: string, against?: string): string {
  return reportText({ result, source, against });
}

function hasVerdicts({ held, partial }: CheckResult): boolean {
  return held.length + partial.length > 0;
}

export function reasonOf({ reason, isUnmet }: PropertyRow): string {
  return isUnmet ? `${reason} (required)` : reason;
}

function propertyLines(rows: readonly PropertyRow[]): string[] {
  const having = (wanted: PropertyRow['verdict']): PropertyRow[] =>
    rows.filter(({ verdict }) => verdict === wanted);
  const table = (own: PropertyRow[]): string[] => columns(own.map((row) => [row.property, reasonOf(row)]));
  const byReason = [...groupBy(having('partial'), reasonOf)];
  return [
    ...listLines('Held:', having('held')),
    ...section('Partial', [
      ...table(byReason.flatMap(([, own]) => (own.length === 1 ? own : []))),
      ...byReason.flatMap(([reason, own]) =>
        own.length > 1
          ? section(
              `${reason}:`,
              listLines('', own).map((line) => line.trim()),
            )
          : [],
      ),
    ]),
    ...section('Skipped', table(having('skipped'))),
  ];
}

function unmetHardCases({ hardCases }: CheckResult): Note[] {
  const unmet = Object.keys(hardCases).filter((name) => hardCases[name] === 0);
  const byRule = groupBy(
    unmet.map((name) => name.split(': ')),
    ([rule]) => rule,
  );
  const lists = [...byRule].map(([rule, own]) => `${own.map(([, name]) => name).join(', ')} (${rule})`);
  return lists.length > 0 ? [{ title: `Hard cases never met: ${lists.join('; ')}` }] : [];
}

function verdictOf({ game, ok, games, failures }: CheckResult, unmet: readonly PropertyRow[]): string {
  if (failures.length > 0) return `✗ ${game}: ${count(failures.length, 'failure')}`;
  if (unmet.some(({ verdict }) => verdict === 'skipped')) return `✗ ${game}: a required property was skipped`;
  if (unmet.length > 0) return `✗ ${game}: a required property has a blind spot`;
  if (!ok) return `✗ ${game}: a requirement was not met`;
  if (games === 0) return `${game}: nothing was checked`;
  return games < ENOUGH_GAMES
    ? `${game}: too short a run to trust, with no failure`
    : `✓ ${game}: no failure`;
}

function runLine({ games, moves, unfinished, replayed, seed, interrupted }: CheckResult): string {
  const facts = [count(moves, 'move'), `${count(unfinished)} unfinished`];
  if (replayed > 0) facts.push(`${count(replayed, 'saved game')} replayed`);
  if (interrupted) facts.push('interrupted');
  return `${count(games, 'game')} (${[...facts, `seed ${seed}`].join(', ')})`;
}

function listLines(title: string, rows: readonly PropertyRow[]): string[] {
  const lines = [title];
  for (const [at, { property: name }] of rows.entries()) {
    if (at > 0 && lines.at(-1)!.length + name.length > LINE_WIDTH) lines.push(' '.repeat(title.length));
    lines[lines.length - 1] += ` ${name}${at < rows.length - 1 ? ',' : ''}`;
  }
  return rows.length > 0 ? lines : [];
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
  const names = new Set([
    ...failures.map(nameOf),
    ...Object.keys(evidence),
    ...[...partial, ...skipped].map(nameOf),
  ]);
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
