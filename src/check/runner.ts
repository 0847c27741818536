import { type Crew, inOrder } from '../support/batches.js';
import type { GameDefinition } from '../core/definition.js';
import { requirePositive, requireWhole } from '../support/errors.js';
import { DEFAULT_RUNS, LIMITS } from '../support/limits.js';
import { mapValues } from '../support/lists.js';
import { misspeltMembers } from '../core/validate.js';
import { tryEnding } from './ending.js';
import { addFindings, explore, type Findings, noFindings } from './explore.js';
import { describe, type Failure } from './failure.js';
import { Folder } from './saved/folder.js';
import { pursue } from './pursue.js';
import { recheck } from './saved/recheck.js';
import { type CheckOptions, type Plan, planOf, propertyNames, Run } from './run.js';

/** What a check found. */
export interface CheckResult {
  readonly game: string;
  /** No property failed, and none that was required was skipped. */
  readonly ok: boolean;
  readonly seed: number;
  /** New games played. A check stops at its first failure. */
  readonly games: number;
  readonly moves: number;
  /** Games that reached the move limit. */
  readonly unfinished: number;
  /** The properties that ran and held. None, if the check stopped at a failure. */
  readonly held: readonly string[];
  /** The properties that did not run, with what would turn each on. */
  readonly skipped: readonly { property: string; reason: string; required: boolean }[];
  readonly failures: readonly Failure[];
  /** In how many games each declared situation was reached. */
  readonly situations: Readonly<Record<string, number>>;
  /** How many saved counterexamples were replayed. */
  readonly replayed: number;
  /** Situations never reached, saved games that no longer fit, bots that failed, files that could not be used. */
  readonly warnings: readonly string[];
  readonly interrupted: boolean;
}

/** Replays what was saved, then explores. A failure is shrunk, described and saved. */
export async function runCheck(
  game: GameDefinition,
  options: CheckOptions<object>,
  crew?: Crew<Plan, Findings>,
): Promise<CheckResult> {
  const {
    time,
    runs = time === undefined ? DEFAULT_RUNS : LIMITS.games,
    shrinkEffort = 1,
    out,
    signal,
  } = options;
  requireWhole('runs', runs, 1, LIMITS.games);
  if (shrinkEffort !== 0) requirePositive('shrinkEffort', shrinkEffort, LIMITS.shrinkEffort);
  const required = propertyNames(game, 'require', options.require);
  const run = new Run(game, planOf(game, options), signal);
  await run.watchdog.once(
    () => void run.menu.requireDefaults(),
    () => {},
  );

  const warnings = misspeltMembers(game);
  const folder =
    out === undefined ? undefined : new Folder(out, game.name, (warning) => warnings.push(warning));
  const { failures, replayed } = await replaySaved(run, folder, warnings);
  const findings = failures.length > 0 ? noFindings() : await search(run, runs, crew, options.onProgress);
  if (findings.breach) {
    const breach = await pursue(run, findings.breach, shrinkEffort, (moves) =>
      options.onProgress?.(findings.games, moves),
    );
    const file = (await folder?.save({ ...breach, game: game.name })) ?? null;
    failures.push(await describe(run, breach, file, findings.breach.trace.steps.length));
  }

  const hasHeld = failures.length === 0;
  const situations = mapValues(game.situations ?? {}, (_, name) => findings.situations.get(name) ?? 0);
  const unreached = hasHeld ? Object.keys(situations).filter((name) => situations[name] === 0) : [];
  const skipped = skippedIn(run, hasHeld ? findings : undefined, required);
  const ran = run.properties
    .map(({ name }) => name)
    .filter((name) => skipped.every(({ property }) => property !== name));
  return {
    game: game.name,
    ok: hasHeld && !skipped.some((property) => property.required),
    seed: run.plan.seed,
    games: findings.games,
    moves: findings.moves,
    unfinished: findings.unfinished,
    held: hasHeld ? ran : [],
    skipped,
    failures,
    situations,
    replayed,
    warnings: [
      ...warnings,
      ...findings.warnings.values(),
      ...unreached.map((name) => `the situation '${name}' was never reached`),
    ],
    interrupted: signal?.aborted ?? false,
  };
}

async function replaySaved(
  run: Run,
  folder: Folder | undefined,
  warnings: string[],
): Promise<{ failures: Failure[]; replayed: number }> {
  const failures: Failure[] = [];
  let replayed = 0;
  for (const [file, saved] of (await folder?.read()) ?? []) {
    const result = await recheck(run, saved);
    if (result?.misfit) warnings.push(`${file} no longer fits the game: ${result.misfit}`);
    else if (result) replayed++;
    if (result?.breach) failures.push(await describe(run, result.breach, file, null));
  }
  return { failures, replayed };
}

async function search(
  run: Run,
  runs: number,
  crew: Crew<Plan, Findings> = { size: 1, run: (_, batch) => explore(run, batch) },
  onProgress?: (games: number) => void,
): Promise<Findings> {
  const total = noFindings();
  const breach = run.referee.reports('termination') ? await tryEnding(run) : undefined;
  if (breach) return { ...total, games: 1, moves: breach.trace.steps.length, breach };
  for await (const findings of inOrder(crew, run.plan, { from: 0, to: runs })) {
    addFindings(total, findings);
    onProgress?.(total.games);
    if (total.breach || run.signal?.aborted || Date.now() >= run.plan.deadline) break;
  }
  return total;
}

/** `findings` are those of a run that was not cut short by a failure. */
function skippedIn(
  { properties, plan }: Run,
  findings: Findings | undefined,
  required: string[],
): CheckResult['skipped'] {
  return properties.flatMap(({ name, lacks, ifIdle }) => {
    const idle =
      findings &&
      (findings.games === 0 ? 'no game was played' : findings.exercised.has(name) ? undefined : ifIdle);
    const reason = plan.skip.includes(name) ? 'left out on request' : (lacks ?? idle);
    return reason === undefined ? [] : [{ property: name, reason, required: required.includes(name) }];
  });
}
