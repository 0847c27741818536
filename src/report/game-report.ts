import type { Failure } from '../check/failure.js';
import type { CheckResult } from '../check/result.js';
import { checkText } from './check.js';
import { coverageLines, type CoverageReport } from './coverage.js';
import { indent } from './text.js';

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
