import { addCount, addCounts } from '../support/lists.js';

/** What some games did to test the properties. Plain data, which merges the same however it was cut. */
export interface Evidence {
  /** How often each property was put to the test. */
  readonly counts: Map<string, number>;
  /** For each property, the things that it ought to test, and whether it has. */
  readonly spots: Map<string, Map<string, boolean>>;
  /** Why a property's pass cannot be trusted in full. The first of each is kept. */
  readonly doubts: Map<string, string>;
  /** By subject. The first of each is kept. */
  readonly warnings: Map<string, string>;
}

export const BROKEN_WITH_ANOTHER = 'a game that breaks another property breaks this one too';

export function noEvidence(): Evidence {
  return { counts: new Map(), spots: new Map(), doubts: new Map(), warnings: new Map() };
}

export function addEvidence(total: Evidence, more: Evidence): void {
  addCounts(total.counts, more.counts);
  for (const [property, spots] of more.spots)
    for (const [spot, isTested] of spots) noteSpot(total, property, spot, isTested);
  for (const [property, reason] of more.doubts) doubt(total, property, reason);
  for (const [subject, warning] of more.warnings) warn(total, subject, warning);
}

export function count({ counts }: Evidence, property: string, times = 1): void {
  addCount(counts, property, times);
}

export function noteSpot({ spots }: Evidence, property: string, spot: string, isTested: boolean): void {
  const own = spots.get(property) ?? spots.set(property, new Map()).get(property)!;
  if (!own.get(spot)) own.set(spot, isTested);
}

export function doubt({ doubts }: Evidence, property: string, reason: string): void {
  if (!doubts.has(property)) doubts.set(property, reason);
}

export function warn({ warnings }: Evidence, subject: string, warning: string): void {
  if (!warnings.has(subject)) warnings.set(subject, warning);
}

/** For what may be a fault, but cannot be shown to be one. */
export function suspect(evidence: Evidence, property: string, reason: string, warning: string): void {
  doubt(evidence, property, reason);
  warn(evidence, property, warning);
}
