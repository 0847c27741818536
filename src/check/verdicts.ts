import type { Explored } from './explored.js';
import type { Failure } from './failure.js';
import type { PropertyOutline } from './outline.js';

const MAX_SPOTS_NAMED = 4;
/** If failures ended more than this share of the games early, little is known of how games go on. */
const MOST_CUT_SHORT = 0.9;

/** What can be said of each property that did not fail. */
export interface Verdicts {
  /** The properties that were put to the test in full, and held. None, if the check stopped at a failure. */
  readonly held: readonly string[];
  /** The properties that ran and did not fail, but with a blind spot. */
  readonly partial: readonly { property: string; reason: string; required: boolean }[];
  /** The properties that did not run, with what would turn each on. */
  readonly skipped: readonly { property: string; reason: string; required: boolean }[];
  /** How many times each property that ran was put to the test. */
  readonly evidence: Readonly<Record<string, number>>;
}

/** `isWhole` says that the run was not stopped by a failure. */
export function verdictsOf(
  properties: readonly PropertyOutline[],
  explored: Explored,
  failures: readonly Failure[],
  isWhole: boolean,
): Verdicts {
  const verdicts = {
    held: [] as string[],
    partial: [] as Verdicts['partial'][number][],
    skipped: [] as Verdicts['skipped'][number][],
  };
  const evidence: [string, number][] = [];
  for (const outline of properties) {
    const { name: property, isRequired: required } = outline;
    const tests = explored.evidence.counts.get(property) ?? 0;
    const hasFailed = failures.some((failure) => failure.property === property);
    const isJudged = isWhole && !hasFailed;
    const skipped = hasFailed
      ? undefined
      : (outline.skipped ?? (isJudged ? idleness(outline, tests, explored) : undefined));
    const blindSpot = blindSpotOf(outline, explored);
    if (skipped === undefined) evidence.push([property, tests]);
    else if (!outline.isUnlisted) verdicts.skipped.push({ property, reason: skipped, required });
    if (skipped !== undefined || !isJudged) continue;
    if (blindSpot === undefined) verdicts.held.push(property);
    else verdicts.partial.push({ property, reason: blindSpot, required });
  }
  return { ...verdicts, evidence: Object.fromEntries(evidence) };
}

function idleness(
  { name, ifIdle }: PropertyOutline,
  tests: number,
  { games, evidence }: Explored,
): string | undefined {
  if (games === 0) return 'no game was played';
  return tests > 0 || evidence.doubts.has(name) ? undefined : (ifIdle ?? 'no game was dealt');
}

function blindSpotOf(
  { name, blindTo }: PropertyOutline,
  { evidence, games, moves, cutShort }: Explored,
): string | undefined {
  const untested = [...(evidence.spots.get(name) ?? [])]
    .flatMap(([spot, isTested]) => (isTested ? [] : [`\`${spot}\``]))
    .sort();
  const more = untested.length - MAX_SPOTS_NAMED;
  if (evidence.doubts.has(name)) return evidence.doubts.get(name);
  if (moves === 0) return 'no move was made, so only the deal was tested';
  if (cutShort > games * MOST_CUT_SHORT) return 'other failures ended nearly every game early';
  return untested.length === 0
    ? undefined
    : `${blindTo} ${untested.slice(0, MAX_SPOTS_NAMED).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}
