import xmlbuilder, { type XMLElement } from 'xmlbuilder';
import { sum } from '../support/lists.js';
import { requirementLine } from './coverage.js';
import { failureLines } from './failure.js';
import { type GameReport, type PropertyRow, propertyRows, type Unchecked, unmetLine } from './check.js';
import { count } from './text.js';

interface Case {
  readonly name: string;
  /** The element that says why it did not pass, if it did not. */
  readonly outcome?: 'failure' | 'error' | 'skipped';
  readonly message: string;
  readonly detail?: string;
  readonly file?: string;
}

/** A suite for each game, and in it a case for each property. Only a property that held is a pass. */
export function junitOf(reports: readonly GameReport[], unchecked: readonly Unchecked[] = []): string {
  const suites = reports.map((report) => ({ ...report, cases: casesOf(report) }));
  // XML has no way to write most control characters.
  const root = xmlbuilder.create('testsuites', { encoding: 'UTF-8', invalidCharReplacement: '\uFFFD' });
  const missed = unchecked.map(({ reason }): Case => ({
    name: 'check',
    outcome: 'error',
    message: `it was never checked: ${reason}`,
  }));
  root.att({
    name: 'cardcheck',
    ...totalsOf([...suites.flatMap(({ cases }) => cases), ...missed]),
    time: sum(suites.map(({ seconds = 0 }) => seconds)).toFixed(3),
  });
  for (const [at, { source }] of unchecked.entries())
    addCase(
      root.ele('testsuite', { name: source, ...totalsOf([missed[at]!]), time: 0 }),
      source,
      missed[at]!,
      0,
    );
  for (const { result, cases, seconds = 0 } of suites) {
    const { game, seed, games, moves, interrupted, warnings } = result;
    const suite = root.ele('testsuite', { name: game, ...totalsOf(cases), time: seconds.toFixed(3) });
    const facts = suite.ele('properties');
    for (const [name, value] of Object.entries({ seed, games, moves, interrupted }))
      facts.ele('property', { name, value });
    // All properties are tested in the same games, so they share the time equally.
    for (const each of cases) addCase(suite, game, each, seconds / cases.length);
    if (warnings.length > 0) suite.ele('system-err').txt(warnings.join('\n'));
  }
  return `${root.end({ pretty: true })}\n`;
}

function casesOf(report: GameReport): Case[] {
  const required = (report.coverage?.required ?? []).map((each): Case => ({
    name: `coverage of ${each.name}`,
    outcome: each.unmet.length > 0 ? 'failure' : undefined,
    message: requirementLine(each),
  }));
  return [...propertyRows(report.result).map((row) => caseOf(report, row)), ...required];
}

function caseOf({ result, source, against }: GameReport, row: PropertyRow): Case {
  const { property: name, verdict, tests, reason, failures } = row;
  const [first] = failures;
  if (first) {
    // Many readers show only a case's first failure, so that one holds them all.
    const detail = failures
      .map((failure) => failureLines(result.game, failure, source, against).join('\n'))
      .join('\n\n');
    return { name, outcome: 'failure', message: first.message, detail, file: first.at?.file };
  }
  if (row.isUnmet) return { name, outcome: 'failure', message: unmetLine(row) };
  if (verdict === 'held') return { name, message: `held in ${count(tests, 'test')}` };
  return {
    name,
    outcome: 'skipped',
    message: verdict === 'skipped' ? reason : `${verdict} after ${count(tests, 'test')}: ${reason}`,
  };
}

function addCase(
  suite: XMLElement,
  game: string,
  { name, outcome, message, detail, file }: Case,
  seconds: number,
): void {
  const element = suite.ele('testcase', { classname: game, name, file, time: seconds.toFixed(3) });
  if (outcome) element.ele(outcome, { message }).txt(detail ?? message);
  else element.ele('system-out').txt(message);
}

function totalsOf(cases: readonly Case[]): Record<string, number> {
  const having = (outcome: Case['outcome']): number =>
    cases.filter((each) => each.outcome === outcome).length;
  return {
    tests: cases.length,
    failures: having('failure'),
    errors: having('error'),
    skipped: having('skipped'),
  };
}
