import { type Chance, odds, stream } from '../core/chance.js';
import type { Driver } from '../core/driver.js';
import type { Script } from '../core/script.js';
import type { Trace } from '../core/trace.js';
import { Story } from '../edit/story.js';
import type { GameFactory } from '../edit/context.js';
import { claim, type Claims, noClaims } from '../explore/archive.js';
import { type Mark, Marker } from '../explore/marks.js';
import { stubborn } from '../explore/policies.js';
import { plainGame } from '../explore/strategies.js';
import { vary } from '../explore/vary.js';
import type { Batch } from '../support/batches.js';
import { now } from '../support/clock.js';
import { type Checker, checkTask } from './checker.js';
import type { Counterexample } from './counterexample.js';
import { addEvidence, type Evidence, noEvidence } from './evidence.js';
import { longestOf } from './longest.js';
import type { Plan } from './plan.js';
import { type Endless, endlessOf } from './endless.js';
import { crashOf } from './referee.js';
import { Sampling } from './sampling.js';
import { AUDITS, MOVES_LOGGED_IN_FULL, THINNING } from './tuning.js';

/** These games are played stubbornly, to see whether play can go round in a circle. */
const STUBBORN = new Map<number, 0 | -1>([
  [60, -1],
  [120, 0],
  [360, -1],
  [720, -1],
]);

/** What some games showed. */
export interface Explored {
  games: number;
  moves: number;
  unfinished: number;
  /** Games that a failure which was not to be reported ended early. */
  cutShort: number;
  /** In how many games each situation was reached. */
  readonly situations: Map<string, number>;
  readonly evidence: Evidence;
  readonly claims: Claims;
  /** The first unfinished game that goes round in a circle or, failing that, the first of all. */
  endless?: Endless;
  longest: readonly Trace[];
  /** The last game broke a property. */
  found?: Counterexample;
}

export function nothingExplored(): Explored {
  return {
    games: 0,
    moves: 0,
    unfinished: 0,
    cutShort: 0,
    situations: new Map(),
    evidence: noEvidence(),
    claims: noClaims(),
    longest: [],
  };
}

/** Claims are left to the generation that made them. */
export function addExplored(total: Explored, more: Explored): void {
  total.games += more.games;
  total.moves += more.moves;
  total.unfinished += more.unfinished;
  total.cutShort += more.cutShort;
  for (const [name, games] of more.situations)
    total.situations.set(name, (total.situations.get(name) ?? 0) + games);
  addEvidence(total.evidence, more.evidence);
  total.longest = longestOf([...total.longest, ...more.longest]);
  if (!total.endless || (!total.endless.loop && more.endless?.loop)) total.endless = more.endless;
}

export interface ExploreBatch {
  readonly plan: Plan;
  readonly batch: Batch;
  readonly deadline: number;
  /** The run's first game, which is played even if time is up. */
  readonly first: number;
  /** Whether a game that goes round in a circle is still wanted. */
  readonly seeksLoop: boolean;
  /** For each game of the batch, the record game that it varies, if any. */
  readonly parents: readonly (Trace | undefined)[];
  /** A game of no more moves than this is not among the longest. */
  readonly longEnough: number;
  readonly standing: ReadonlyMap<string, Mark>;
}

/** Plays a batch until a property breaks or time is up. */
export const EXPLORE = checkTask('explore', async (checker, order: ExploreBatch) => {
  const { plan, batch, deadline, first, parents } = order;
  const explored = nothingExplored();
  const factory = checker.factory(explored.evidence);
  let story: Story | undefined;
  for (let index = batch.from; index < batch.to && !explored.found; index++) {
    if (index !== first && now() >= deadline) break;
    checker.engine.supervisor.journal?.mark(index);
    const parent = parents[index - batch.from];
    if (parent !== story?.trace) story = parent && (await Story.of(checker.engine, parent));
    const script = await scriptFor(factory, index, story, stream(plan.seed, index, 0));
    await exploreGame(checker, script, index, order, explored);
  }
  return explored;
});

/** A game depends on the seed, its index and its parent alone, so it does not matter which worker plays it. */
async function exploreGame(
  checker: Checker,
  script: Script,
  index: number,
  { batch, first, parents, standing, seeksLoop, longEnough }: ExploreBatch,
  explored: Explored,
): Promise<void> {
  const { engine, referee, plan, moveLimit } = checker;
  const marker = new Marker();
  const chance = stream(plan.seed, index, 1);
  const played = index - first;
  const sparseness = Math.min(Math.max(1, played / THINNING.from), THINNING.most);
  const audits = played < AUDITS.first || odds(chance, AUDITS.share / sparseness);
  let unreached = Object.entries(engine.game.situations ?? {});
  const visit = (driver: Driver): void => {
    const { positions, moveCount } = driver;
    if (moveCount > MOVES_LOGGED_IN_FULL && !positions[moveCount]?.moves) positions[moveCount] = undefined;
    marker.visit(driver);
    for (const situation of unreached) {
      const [name, isReached] = situation;
      if (!isReached(driver.state)) continue;
      explored.situations.set(name, (explored.situations.get(name) ?? 0) + 1);
      marker.reach(`situation ${name}`, driver.moveCount);
      unreached = unreached.filter((other) => other !== situation);
    }
  };
  const sampling = new Sampling('explore', chance, { audits, sparseness, evidence: explored.evidence });
  const { driver, found, isCutShort } = await referee.judge(script, moveLimit, sampling, visit);
  explored.games++;
  explored.moves += driver.steps.length;
  explored.found = found;
  if (isCutShort) explored.cutShort++;
  if (!found) claim(explored.claims, standing, marker.marks, driver, !parents[index - batch.from]);
  if (!found && driver.over && driver.moveCount > longEnough)
    explored.longest = longestOf([...explored.longest, driver]);
  if (found || isCutShort || driver.over) return;
  explored.unfinished++;
  if (!seeksLoop || explored.endless?.loop) return;
  try {
    const endless = await endlessOf(engine, driver.trace);
    if (!explored.endless || endless?.loop) explored.endless = endless;
  } catch (error) {
    if (referee.isReported(crashOf(error))) explored.found = crashOf(error);
  }
}

async function scriptFor(
  factory: GameFactory,
  index: number,
  story: Story | undefined,
  chance: Chance,
): Promise<Script> {
  const edge = STUBBORN.get(index);
  if (story && edge === undefined) return vary({ factory, story, chance });
  const options = await factory.space.pick(chance);
  return edge === undefined ? factory.freshGame(options, chance) : plainGame(options, chance, stubborn(edge));
}
