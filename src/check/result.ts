import { undeclaredTeams } from '../engine/teams.js';
import type { Failure } from './describe.js';
import type { Explored } from './generations.js';

/** So many games meet, 99 times in 100, a fault that shows in one game of five. Fewer say next to nothing. */
export const ENOUGH_GAMES = 20;
/** Of a property that is tested only now and then. */
const ENOUGH_TESTS = 5;
const CUT_SHORT = 'other failures ended nearly every game early';
const MAX_SPOTS_NAMED = 4;
/** If failures ended more than this share of the games early, little is known of how games go on. */
const MOST_CUT_SHORT = 0.9;

/** What is known of a property without its game at hand. */
export interface PropertyOutline {
  readonly name: string;
  /** Why it does not run, if it does not. */
  readonly skipped: string | undefined;
  readonly isLeftOut: boolean;
  readonly isRequired: boolean;
  /** Its being skipped is not worth a line. */
  readonly isUnlisted: boolean;
  readonly reasonIfUntested: string | undefined;
  readonly blindTo: string | undefined;
  readonly usesShuffles: boolean | undefined;
  readonly surveyTime: 'before' | 'early' | 'last' | undefined;
}

/** What is known of a game without calling it. The process that runs a check need never load the engine. */
export interface Outline {
  readonly game: string;
  readonly properties: readonly PropertyOutline[];
  /** Whether any property that runs knows the game's own rules. */
  readonly checksRules: boolean;
  readonly situations: readonly string[];
  readonly warnings: readonly string[];
}

/** What can be said of each property that did not fail. */
interface Verdicts {
  /** The properties that were put to the test in full, and held. None, if the check stopped at a failure. */
  readonly held: readonly string[];
  /** The properties that ran and did not fail, but with a blind spot. */
  readonly partial: readonly { property: string; reason: string; required: boolean }[];
  /** The properties that did not run, with what would turn each on. */
  readonly skipped: readonly { property: string; reason: string; required: boolean }[];
  /** How many times each property that ran was put to the test. */
  readonly evidence: Readonly<Record<string, number>>;
}

/** The shortest game that was found from which no way of playing on has ended. It makes `termination` partial. */
export type UnfinishedGame = Pick<Failure, 'options' | 'deal' | 'moves' | 'seats' | 'file'>;

/** What a check found. */
export interface CheckResult extends Verdicts {
  readonly game: string;
  /** No property failed, and none that was required was skipped or partial. */
  readonly ok: boolean;
  readonly seed: number;
  /** New games played. A check stops at its first failure, unless it is told to keep going. */
  readonly games: number;
  readonly moves: number;
  /** Games that reached the move limit. */
  readonly unfinished: number;
  readonly unfinishedGame: UnfinishedGame | null;
  readonly failures: readonly Failure[];
  /** In how many games each declared situation was reached. */
  readonly situations: Readonly<Record<string, number>>;
  /** The same for each hard case of the standard rules that were claimed, such as `poker.ranking: the wheel`. */
  readonly hardCases: Readonly<Record<string, number>>;
  /** False if the game has no rule of its own, no playthroughs and no reference, so that a wrong rule would pass. */
  readonly checkedRules: boolean;
  /** How many saved counterexamples were replayed. */
  readonly replayed: number;
  /** What may be a fault but is not shown to be one, and whatever could not be used. */
  readonly warnings: readonly string[];
  readonly interrupted: boolean;
}

type Facts = Pick<
  CheckResult,
  'seed' | 'failures' | 'replayed' | 'unfinishedGame' | 'warnings' | 'interrupted'
>;

/** `isWhole` says that the run was not stopped by a failure. */
export function resultOf(outline: Outline, explored: Explored, isWhole: boolean, facts: Facts): CheckResult {
  const { games, moves, unfinished, evidence } = explored;
  const { seed, failures, replayed, unfinishedGame, warnings, interrupted } = facts;
  const verdicts = verdictsOf(outline.properties, explored, failures, isWhole);
  const situations = outline.situations.map((name) => [name, explored.situations.get(name) ?? 0] as const);
  const unreached = situations.filter(([, reached]) => isWhole && games > 0 && reached === 0);
  const isStill = isWhole && failures.length === 0 && games > 0 && moves === 0;
  return {
    game: outline.game,
    ok: failures.length === 0 && ![...verdicts.skipped, ...verdicts.partial].some(({ required }) => required),
    seed,
    games,
    moves,
    unfinished,
    unfinishedGame,
    ...verdicts,
    failures,
    situations: Object.fromEntries(situations),
    hardCases: Object.fromEntries([...explored.hardCases].sort(([a], [b]) => (a < b ? -1 : 1))),
    checkedRules: outline.checksRules,
    replayed,
    warnings: [
      ...warnings,
      ...(isStill
        ? [`no move was made: every game was over at the deal; does the test for the end give true or false?`]
        : []),
      ...evidence.warnings.values(),
      ...undeclaredTeams(explored.wins),
      ...unreached.map(([name]) => `the situation '${name}' was never reached`),
    ],
    interrupted,
  };
}

function verdictsOf(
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
      : (outline.skipped ?? (isJudged ? whyUntested(outline, tests, explored) : undefined));
    const blindSpot = blindSpotOf(outline, tests, explored);
    if (skipped === undefined) evidence.push([property, tests]);
    else if (!outline.isUnlisted) verdicts.skipped.push({ property, reason: skipped, required });
    if (skipped !== undefined || !isJudged) continue;
    if (blindSpot === undefined) verdicts.held.push(property);
    else verdicts.partial.push({ property, reason: blindSpot, required });
  }
  return { ...verdicts, evidence: Object.fromEntries(evidence) };
}

function whyUntested(
  { name, reasonIfUntested }: PropertyOutline,
  tests: number,
  { games, cutShort, evidence }: Explored,
): string | undefined {
  if (games === 0) return 'no game was played';
  if (tests > 0 || evidence.doubts.has(name)) return undefined;
  return cutShort > games * MOST_CUT_SHORT ? CUT_SHORT : (reasonIfUntested ?? 'no game was dealt');
}

function blindSpotOf(
  { name, blindTo, surveyTime }: PropertyOutline,
  tests: number,
  { evidence, games, moves, cutShort }: Explored,
): string | undefined {
  const untested = [...(evidence.spots.get(name) ?? [])]
    .flatMap(([spot, isTested]) => (isTested ? [] : [`\`${spot}\``]))
    .sort();
  const more = untested.length - MAX_SPOTS_NAMED;
  if (evidence.doubts.has(name)) return evidence.doubts.get(name);
  if (moves === 0) return 'no move was made, so only the deal was tested';
  // Such a property plays games of its own.
  if (surveyTime === 'before') return undefined;
  if (cutShort > games * MOST_CUT_SHORT) return CUT_SHORT;
  if (games < ENOUGH_GAMES)
    return `only ${games === 1 ? '1 game was' : `${games} games were`} played, and it takes ${ENOUGH_GAMES}`;
  if (tests < ENOUGH_TESTS && !surveyTime)
    return `it was tested only ${tests === 1 ? 'once' : `${tests} times`}, and it takes ${ENOUGH_TESTS}; play more games`;
  return untested.length === 0
    ? undefined
    : `${blindTo} ${untested.slice(0, MAX_SPOTS_NAMED).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

/** A fault in cardcheck itself ended a check. `result` has what was found before it, failures included. */
export class OwnFault extends Error {
  override name = 'CardcheckFault';
  declare readonly result: CheckResult;

  constructor(cause: Error, result: CheckResult) {
    super(
      `a fault in cardcheck itself, and not in ${result.game}, stopped the check with seed ${result.seed}: ${cause.message}`,
      { cause },
    );
    // Not enumerable, or test runners would print all of it.
    Object.defineProperty(this, 'result', { value: { ...result, ok: false } });
  }
}
