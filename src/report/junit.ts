import XmlBuilder from 'fast-xml-builder';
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

interface Suite {
  readonly name: string;
  readonly cases: readonly Case[];
  readonly seconds: number;
  readonly result?: GameReport['result'];
}

/** XML 1.0 has no way to write these, which are mostly control characters. */
const UNWRITABLE = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
/** A parser would turn a return into a new line, and any white space in an attribute into a space. */
const ATTRIBUTE_OR_RETURN = /"[^"]*"|\r/g;

/** A suite for each game, and in it a case for each property. Only a property that held is a pass. */
export function junitOf(reports: readonly GameReport[], unchecked: readonly Unchecked[] = []): string {
  const missed = unchecked.map(({ source, reason }): Suite => ({
    name: source,
    cases: [{ name: 'check', outcome: 'error', message: `it was never checked: ${reason}` }],
    seconds: 0,
  }));
  const checked = reports.map((report): Suite => {
    const { result, source, seconds = 0 } = report;
    // GitLab keeps only the first of the cases that share a class and a name.
    const isShared = reports.filter((other) => other.result.game === result.game).length > 1;
    const name = isShared ? `${result.game} (${source})` : result.game;
    return { name, cases: casesOf(report), seconds, result };
  });
  const suites = [...missed, ...checked];
  const builder = new XmlBuilder({
    format: true,
    ignoreAttributes: false,
    attributeNamePrefix: '$',
    suppressBooleanAttributes: false,
    suppressEmptyNode: true,
  });
  return builder
    .build({
      '?xml': { $version: '1.0', $encoding: 'UTF-8' },
      testsuites: { $name: 'cardcheck', ...totalsOf(suites), testsuite: suites.map(suiteElement) },
    })
    .replace(UNWRITABLE, '\uFFFD')
    .replace(ATTRIBUTE_OR_RETURN, (text) =>
      text.replace(/[\t\n\r]/g, (space) => `&#${space.charCodeAt(0)};`),
    );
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

function suiteElement(suite: Suite): object {
  const { name: $classname, cases, seconds, result } = suite;
  const facts = ['seed', 'games', 'moves', 'interrupted'] as const;
  return {
    $name: suite.name,
    ...totalsOf([suite]),
    properties: result && { property: facts.map((fact) => ({ $name: fact, $value: result[fact] })) },
    testcase: cases.map(({ name, outcome, message, detail = message, file }) => ({
      $classname,
      $name: name,
      $file: file,
      // All properties are tested in the same games, so they share the time equally.
      $time: (seconds / cases.length).toFixed(3),
      ...(outcome ? { [outcome]: { $message: message, '#text': detail } } : { 'system-out': message }),
    })),
    'system-err': result?.warnings.join('\n') || undefined,
  };
}

function totalsOf(suites: readonly Suite[]): object {
  const cases = suites.flatMap((suite) => suite.cases);
  const having = (outcome: Case['outcome']): number =>
    cases.filter((each) => each.outcome === outcome).length;
  return {
    $tests: cases.length,
    $failures: having('failure'),
    $errors: having('error'),
    $skipped: having('skipped'),
    $time: sum(suites.map(({ seconds }) => seconds)).toFixed(3),
  };
}
