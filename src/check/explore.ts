import { type Chance, odds, pick, stream } from '../core/chance.js';
import type { Settings } from '../core/definition.js';
import { unlessCrash } from '../core/drive.js';
import type { Driver } from '../core/driver.js';
import { logOf } from '../core/look.js';
import { goingOn, play, replaying, type Script } from '../core/script.js';
import { asBits, MOST_SEATS_IN_BITS } from '../core/teams.js';
import { outcomesAt, type Trace } from '../core/trace.js';
import type { Zones } from '../core/zones.js';
import type { GameFactory } from '../edit/context.js';
import { Original } from '../edit/original.js';
import { claim } from '../explore/archive.js';
import { type Mark, Marker } from '../explore/marks.js';
import { stubborn } from '../explore/policies.js';
import { plainGame } from '../explore/strategies.js';
import { vary } from '../explore/vary.js';
import type { Batch } from '../support/batches.js';
import { now } from '../support/clock.js';
import { sameJson } from '../support/json.js';
import { addCount } from '../support/lists.js';
import type { Checker } from './checker.js';
import { endlessOf } from './endless.js';
import { doubt } from './evidence.js';
import { type Explored, longestOf, nothingExplored } from './explored.js';
import { HIDDEN_INFORMATION } from './properties/hidden-information/seat-knowledge.js';
import { crashOf } from './referee.js';
import { Sampling } from './sampling.js';
import type { Surveyed } from './survey.js';
import { AUDITS, LEARNING, RECHECK_LONGEST, STUBBORN_GAMES, THINNING } from './tuning.js';

const LANES = { play: 0, sampling: 1, recheck: 8, audit: 10 };

export interface ExploreBatch {
  readonly batch: Batch;
  readonly deadline: number;
  /** All of the run's games. The first is played even if time is up. */
  readonly run: Batch;
  /** Whether a game that goes round in a circle is still wanted. */
  readonly seeksLoop: boolean;
  /** For each game of the batch, the record game that it varies, if any. */
  readonly parents: readonly (Trace | undefined)[];
  /** A game of no more moves than this is not among the longest. */
  readonly longEnough: number;
  readonly standing: ReadonlyMap<string, Mark>;
}

/**
 * Plays a batch until a property breaks or time is up. A game depends on the seed, its index and its parent alone,
 * so it does not matter which worker plays it.
 */
export async function explore(checker: Checker, order: ExploreBatch): Promise<Explored> {
  const { engine, plan, space } = checker;
  const { batch, deadline, run, parents } = order;
  const explored = nothingExplored();
  const factory = checker.factory(explored.evidence);
  let original: Original | undefined;
  for (let index = batch.from; index < batch.to && !explored.found; index++) {
    if (index !== run.from && now() >= deadline) break;
    engine.supervisor.journal?.mark(index);
    const played = index - run.from;
    const learnt = await checker.schedule.optionsAfter(played);
    const mayLearn = (options: Settings): boolean => learnt?.some((each) => sameJson(each, options)) ?? true;
    const [chance, samplingChance] = [
      stream(plan.seed, index, LANES.play),
      stream(plan.seed, index, LANES.sampling),
    ];
    const sparseness = Math.min(Math.max(1, played / THINNING.from), THINNING.most);
    const isPlain = played < LEARNING.plainGames;
    const audits = !isPlain && (played < AUDITS.first || odds(samplingChance, AUDITS.share / sparseness));
    const parent = STUBBORN_GAMES.has(index) ? undefined : parents[index - batch.from];
    let script: Script | undefined;
    if (parent) {
      if (parent !== original?.trace)
        original = new Original(engine, await logOf(engine, { trace: parent }), mayLearn(parent.options));
      script = await withinScenario(checker, await vary({ factory, original, chance }));
    }
    if (!script) {
      const picked = played === 0 ? space.defaults : await space.pick(chance);
      // An audit can exchange cards only where the deal is known.
      const options = audits && learnt?.length && !mayLearn(picked) ? pick(chance, learnt) : picked;
      script = await checker.begin(
        await freshGame(factory, options, index, played === 0, mayLearn(options), chance),
        chance,
      );
    }
    const settings = { audits, sparseness, evidence: explored.evidence, mayLearn: mayLearn(script.options) };
    const driver = await exploreGame(
      checker,
      script,
      new Sampling('explore', samplingChance, settings),
      !parent,
      order,
      explored,
    );
    if (isPlain && !explored.found) explored.plain.push(driver.trace);
  }
  return explored;
}

/** A variation that still makes the scenario's moves. Undefined if its deal no longer has the scenario's cards. */
async function withinScenario(checker: Checker, script: Script): Promise<Script | undefined> {
  const start = await checker.start();
  if (!start) return script;
  let dealt: Zones | undefined;
  const moves = checker.plan.from!.moves!.length;
  const begun = await unlessCrash(
    play(checker.engine, script, moves, (driver) => void (dealt ??= driver.zones)),
  );
  return begun?.moveCount === moves && start.allows(begun, dealt) ? goingOn(begun.trace, script) : undefined;
}

async function freshGame(
  factory: GameFactory,
  options: Settings,
  index: number,
  isFirst: boolean,
  mayLearn: boolean,
  chance: Chance,
): Promise<Script> {
  const edge = STUBBORN_GAMES.get(index);
  if (edge !== undefined) return plainGame(options, chance, stubborn(edge));
  return isFirst ? plainGame(options, chance) : factory.freshGame(options, chance, mayLearn);
}

async function exploreGame(
  { engine, referee, moveLimit, space }: Checker,
  script: Script,
  sampling: Sampling,
  isFresh: boolean,
  { standing, seeksLoop, longEnough }: ExploreBatch,
  explored: Explored,
): Promise<Driver> {
  const marker = new Marker();
  let unreached = Object.entries(engine.game.situations ?? {});
  const visit = (driver: Driver): void => {
    const { positions, moveCount, state } = driver;
    // Audits want only the positions that they looked at, and those around a shuffle. The rest would fill memory.
    const isLucky = outcomesAt(driver, moveCount).length + outcomesAt(driver, moveCount - 1).length > 0;
    if (moveCount > 0 && !isLucky && !positions[moveCount - 1]?.moves) positions[moveCount - 1] = undefined;
    marker.visit(driver);
    // Variations of one game would all have its winners, and other options may have other teams.
    if (driver.over && isFresh && sameJson(script.options, space.defaults)) noteWinners(driver, explored);
    for (const situation of unreached) {
      if (!situation[1](state)) continue;
      const [name] = situation;
      addCount(explored.situations, name);
      marker.reach(`situation ${name}`, moveCount);
      unreached = unreached.filter((other) => other !== situation);
    }
  };
  const { driver, found, isCutShort } = await referee.judge(script, moveLimit, sampling, visit);
  explored.games++;
  explored.moves += driver.steps.length;
  explored.found = found;
  if (found) return driver;
  claim(explored.claims, standing, marker.marks, driver, isFresh);
  if (driver.over && driver.moveCount >= longEnough)
    explored.longest = longestOf([...explored.longest, driver]);
  if (isCutShort) explored.cutShort++;
  if (isCutShort || driver.over) return driver;
  explored.unfinished++;
  if (!seeksLoop || explored.endless?.loop) return driver;
  try {
    const endless = await endlessOf(engine, driver.trace);
    if (!explored.endless || endless?.loop) explored.endless = endless;
  } catch (error) {
    if (referee.isReported(crashOf(error))) explored.found = crashOf(error);
  }
  return driver;
}

function noteWinners({ game, state }: Driver, { wins }: Explored): void {
  const winners = game.teams ? undefined : game.winners?.(state);
  if (Array.isArray(winners) && winners.every((seat) => seat < MOST_SEATS_IN_BITS))
    addCount(wins, asBits(winners));
}

/** Plays one of the first games again, for the properties that take replays. The default deal is learnt for it. */
export async function auditGame(
  { referee, plan, space }: Checker,
  { trace, index, deadline }: { trace: Trace; index: number; deadline: number },
): Promise<Surveyed> {
  const isLate = now() >= deadline;
  const mayLearn = !isLate && sameJson(trace.options, space.defaults);
  const sampling = new Sampling('explore', stream(plan.seed, index, LANES.audit), { mayLearn });
  const { evidence } = sampling;
  const { found } = await referee.judge(replaying(trace, true), trace.steps.length, sampling);
  if (isLate && index === 0 && !evidence.counts.has(HIDDEN_INFORMATION))
    doubt(evidence, HIDDEN_INFORMATION, 'the time ran out before the shuffle was learnt');
  return { found, evidence };
}

/** Plays one of the longest games again, and looks closely at every position. */
export async function recheckLongGame(
  { referee, plan, schedule }: Checker,
  { trace, rank, runs }: { trace: Trace; rank: number; runs: number },
): Promise<Surveyed> {
  const mayLearn =
    (await schedule.optionsAfter(runs - 1))?.some((each) => sameJson(each, trace.options)) ?? true;
  const chance = stream(plan.seed, rank, LANES.recheck);
  const sampling = new Sampling('explore', chance, { audits: false, sparseness: 0, mayLearn });
  const { found } = await referee.judge(replaying(trace, true), runs * RECHECK_LONGEST.movesARun, sampling);
  // Its positions were counted when it was first played.
  return { found, evidence: { ...sampling.evidence, counts: new Map() } };
}
