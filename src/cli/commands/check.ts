import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { TESTING, Workers } from '../../check/jobs.js';
import { hangSecondsOf, planOf, type RunOptions } from '../../check/options.js';
import { OwnFault } from '../../check/result.js';
import { runCheck } from '../../check/run.js';
import type { Costs } from '../../engine/stats.js';
import { type GameReport, statsLines } from '../../report/check.js';
import { batchOf, type Part } from '../../support/batches.js';
import { now } from '../../support/clock.js';
import { messageOf, requirePositive, UsageError } from '../../support/errors.js';
import { requireWritableFolder } from '../../support/files.js';
import { DEFAULT_HANG_SECONDS, DEFAULT_RUNS, LIMITS } from '../../support/limits.js';
import { parseNumber } from '../../support/parse.js';
import type { Coverage } from '../check-coverage.js';
import { COVERAGE_FOLDER, type OutputFlags, showReport, writeOutputs } from '../check-outputs.js';
import {
  type Finish,
  GAME_HELP,
  hangFlag,
  listFlag,
  parsePart,
  PLAYTHROUGHS,
  playthroughsFlag,
  positiveFlag,
  scenarioOf,
  tableCommand,
  type TableFlags,
  wholeFlag,
  workersFlag,
} from '../flags.js';
import { BUILT_IN_GAMES } from '../load.js';
import { claimOutputs } from '../output-files.js';
import { Progress, withProgress } from '../progress.js';
import { EXIT, print, type Terminal } from '../terminal.js';
import { withPool } from '../workers.js';

const OUT = 'counterexamples';

interface Flags extends TableFlags, OutputFlags {
  readonly runs?: number;
  readonly time?: number;
  readonly skip?: string[];
  readonly require?: string[];
  readonly keepGoing?: boolean;
  readonly against?: string;
  readonly out?: string;
  readonly playthroughs?: string;
  readonly hangSeconds: number;
  readonly shrinkEffort?: number;
  readonly workers?: number;
  readonly shard?: Part;
  readonly stats?: boolean;
  readonly coverage?: boolean;
  readonly requireCoverage?: string[];
}

export function checkCommand(terminal: Terminal, finish: Finish): Command {
  return tableCommand(
    'check',
    'play many games, check the rules after every move, and shrink the first failure',
  )
    .argument('[game...]', `${GAME_HELP} (default: the built-in games)`)
    .addOption(wholeFlag('--runs <n>', `games to play (default: ${DEFAULT_RUNS})`, 1, LIMITS.games))
    .addOption(
      positiveFlag('--time <seconds>', 'check for this long instead', LIMITS.seconds).conflicts('runs'),
    )
    .addOption(listFlag('--skip <a,b>', 'properties to leave out'))
    .addOption(listFlag('--require <a,b>', 'properties that must not be skipped or partial'))
    .option('--keep-going', 'report each distinct failure, and what held')
    .option('--against <game>', 'another engine of the same game, with which this one must agree')
    .option('--out <dir>', `where counterexamples are saved, and replayed from (default: ${OUT})`)
    .addOption(playthroughsFlag())
    .addOption(hangFlag(DEFAULT_HANG_SECONDS.check))
    .option(
      '--shrink-effort <n>',
      'multiplies the work spent on shrinking; 0 is none (default: 1)',
      parseEffort,
    )
    .addOption(workersFlag('1'))
    .option('--json', 'print one line of JSON for each game')
    .option('--stats', 'show calls and time by phase and by member, and why shrinking stopped')
    .option('--shard <i/n>', 'play only part i of n of the games', parsePart)
    .option('--coverage', "show what the games reached of each of the engine's methods")
    .addOption(
      listFlag('--require-coverage <Deck,Hand>', 'classes or files whose every method must be fully covered'),
    )
    .option('--junit <file>', 'also write JUnit XML, with a case for each property')
    .option('--html <file>', 'also write a page that steps through each failure')
    .action(async (typed: string[], flags: Flags) =>
      finish(await checkAll(typed.length > 0 ? typed : BUILT_IN_GAMES, flags, terminal)),
    );
}

function parseEffort(text: string): number {
  const effort = parseNumber(text) ?? text;
  return effort === 0 ? 0 : requirePositive('--shrink-effort', effort, LIMITS.shrinkEffort);
}

/** The files are written at the start and at each turn of events, so that they are true however the run ends. */
async function checkAll(sources: readonly string[], flags: Flags, terminal: Terminal): Promise<number> {
  if (flags.requireCoverage?.length === 0)
    throw new UsageError('--require-coverage needs names, such as Deck,Hand');
  if (flags.against !== undefined && sources.length > 1)
    throw new UsageError('--against needs one game to check, as in: check new.ts --against old.ts');
  const { out = OUT, playthroughs = PLAYTHROUGHS } = flags;
  const ofCoverage = (file: string): string | undefined =>
    flags.coverage || flags.requireCoverage ? join(COVERAGE_FOLDER, file) : undefined;
  const outputs = await claimOutputs(
    {
      junit: { flag: '--junit', path: flags.junit, kind: 'JUnit report' },
      html: { flag: '--html', path: flags.html, kind: 'page' },
      lcov: { flag: '--coverage', path: ofCoverage('lcov.info'), kind: 'lcov report' },
      index: { flag: '--coverage', path: ofCoverage('index.html'), kind: 'page of coverage' },
    },
    [...sources, flags.against, flags.from, out, playthroughs],
    terminal,
  );
  const reports: GameReport[] = [];
  const write = (hasEnded: boolean, reason = 'the run ended first'): Promise<void> => {
    const unchecked = sources.slice(reports.length).map((source) => ({ source, reason }));
    return writeOutputs(reports, unchecked, outputs, hasEnded);
  };
  const keep = (report: GameReport): Promise<void> => {
    reports.push(report);
    return write(false);
  };
  await write(false);
  let status: number;
  try {
    // The default folder may lie in a checkout that is read-only, where a check that passes needs none.
    if (flags.out !== undefined) await requireWritableFolder(out);
    const recorded = flags.playthroughs ?? (existsSync(playthroughs) ? playthroughs : undefined);
    status = await checkEach(sources, { ...flags, out, playthroughs: recorded }, terminal, keep);
  } catch (error) {
    await write(true, `the run stopped, since ${messageOf(error)}`).catch(() => {});
    throw error;
  }
  await write(true);
  return status;
}

async function checkEach(
  sources: readonly string[],
  flags: Flags,
  terminal: Terminal,
  keep: (report: GameReport) => Promise<void>,
): Promise<number> {
  // Its libraries take a while to load.
  const measuring =
    flags.coverage || flags.requireCoverage ? await import('../check-coverage.js') : undefined;
  // All are loaded first, so that a typo in the last does not wait for the others' games.
  const siblings: string[] = [];
  for (const game of sources.length > 1 ? sources : [])
    siblings.push(
      await withPool({ game }, { purpose: 'check' }, terminal, async (pool) => {
        const { game: name } = await new Workers(pool, planOf({})).run(TESTING.outline, undefined);
        return name;
      }),
    );

  const reports: GameReport[] = [];
  const coverages = measuring
    ? sources.map((source) => new measuring.Coverage(source, flags.requireCoverage ?? []))
    : [];
  for (const [at, source] of sources.entries()) {
    const { ownFault, ...report } = await checkOne(source, siblings, coverages[at], flags, terminal);
    if (ownFault && report.result.failures.length === 0) throw ownFault;
    reports.push(report);
    if (at > 0 && !flags.json) print(terminal, '');
    await showReport(report, flags, terminal);
    // After each game, so that a later one that is refused or killed costs nothing of the earlier.
    await keep(report);
    await measuring?.writeCoverage(coverages);
    if (ownFault) throw ownFault;
    if (report.result.interrupted) break;
  }
  if (measuring && !flags.json && coverages.some(({ files }) => files.length > 0))
    print(terminal, '', `The lcov and HTML reports are in ${COVERAGE_FOLDER}.`);
  if (reports.some(({ result }) => !result.ok)) return EXIT.failed;
  return reports.at(-1)!.result.interrupted ? EXIT.interrupted : EXIT.ok;
}

/** A fault of our own comes with the report, so that what was found before it can still be shown. */
async function checkOne(
  source: string,
  siblings: readonly string[],
  coverage: Coverage | undefined,
  flags: Flags,
  terminal: Terminal,
): Promise<GameReport & { ownFault?: OwnFault }> {
  const { time, runs = DEFAULT_RUNS, shard = { shard: 1, shards: 1 }, workers, option, against } = flags;
  const batch = batchOf(shard, time ? LIMITS.games : runs);
  const advice = 'use --time to check for as long as you can wait';
  const progress = new Progress(batch.to - batch.from, advice, now(), time && now() + time * 1000);
  const started = now();
  let costs: Costs | undefined;
  const options: RunOptions = {
    ...flags,
    options: option,
    from: scenarioOf(flags),
    batch,
    siblings,
    signal: terminal.signal,
    onProgress: (games, shortest) => void Object.assign(progress, { games, shortest }),
    onPhase: (phase) => progress.enter(phase),
    onCosts: flags.stats ? (counted) => (costs = counted) : undefined,
  };
  const crew = {
    purpose: 'check' as const,
    workers,
    hangSeconds: hangSecondsOf(flags),
    ...coverage?.poolOptions,
  };
  const checked = await withProgress(terminal, progress, () =>
    withPool({ game: source, against }, crew, terminal, async (pool) =>
      coverage ? coverage.check(pool, options) : { result: await runCheck(pool, options) },
    ),
  ).catch((error: unknown) => {
    if (error instanceof OwnFault) return { result: error.result, ownFault: error };
    throw error;
  });
  if (costs) print({ ...terminal, stdout: terminal.stderr }, ...statsLines(checked.result, costs));
  return { ...checked, source: source.trim(), against: against?.trim(), seconds: (now() - started) / 1000 };
}
