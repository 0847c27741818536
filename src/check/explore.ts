import { type Chance, odds, stream } from '../core/chance.js';
import type { Driver } from '../core/driver.js';
import type { Script } from '../core/script.js';
import type { Workshop } from '../edit/workbench.js';
import { stubborn } from '../explore/policies.js';
import { plainGame } from '../explore/strategies.js';
import type { Batch } from '../support/batches.js';
import { now } from '../support/clock.js';
import { type Checker, checkTask } from './checker.js';
import type { Counterexample } from './counterexample.js';
import { addEvidence, type Evidence, noEvidence } from './evidence.js';
import type { Plan } from './plan.js';
import { type Endless, endlessOf } from './endless.js';
import { crashOf } from './referee.js';

/** Audits replay a game several times over. After the first games, the same time finds more in new ones. */
const FULLY_AUDITED = 50;
const AUDITED_SHARE = 0.2;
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
  /** The first unfinished game that goes round in a circle or, failing that, the first of all. */
  endless?: Endless;
  /** The last game broke a property. */
  found?: Counterexample;
}

export function nothingExplored(): Explored {
  return { games: 0, moves: 0, unfinished: 0, cutShort: 0, situations: new Map(), evidence: noEvidence() };
}

export function addExplored(total: Explored, more: Explored): void {
  total.games += more.games;
  total.moves += more.moves;
  total.unfinished += more.unfinished;
  total.cutShort += more.cutShort;
  for (const [name, games] of more.situations)
    total.situations.set(name, (total.situations.get(name) ?? 0) + games);
  addEvidence(total.evidence, more.evidence);
  if (!total.endless || (!total.endless.loop && more.endless?.loop)) total.endless = more.endless;
}

export interface Expedition {
  readonly plan: Plan;
  readonly batch: Batch;
  readonly deadline: number;
  /** This game is played even if time is up. */
  readonly first: number;
  /** Whether a game that goes round in a circle is still wanted. */
  readonly seeksLoop: boolean;
}

/** Plays a batch until a property breaks or time is up. */
export const EXPLORE = checkTask(
  'explore',
  async (checker, { batch, deadline, first, seeksLoop }: Expedition) => {
    const explored = nothingExplored();
    const workshop = checker.workshop(explored.evidence);
    for (
      let index = batch.from;
      index < batch.to && !explored.found && (index === first || now() < deadline);
      index++
    ) {
      checker.engine.supervisor.journal?.mark(index);
      await exploreGame(checker, workshop, index, explored, seeksLoop);
    }
    return explored;
  },
);

/** A game depends on the seed and its index alone, so it does not matter which worker plays it. */
async function exploreGame(
  checker: Checker,
  workshop: Workshop,
  index: number,
  explored: Explored,
  seeksLoop: boolean,
): Promise<void> {
  const { engine, referee, plan, moveLimit } = checker;
  const script = await scriptFor(workshop, index, stream(plan.seed, index, 0));
  const chance = stream(plan.seed, index, 1);
  const audits = index < FULLY_AUDITED || odds(chance, AUDITED_SHARE);
  let unreached = Object.entries(engine.game.situations ?? {});
  const visit = (driver: Driver): void => {
    if (index >= FULLY_AUDITED) driver.labels ??= new Map();
    for (const situation of unreached) {
      const [name, isReached] = situation;
      if (!isReached(driver.state)) continue;
      explored.situations.set(name, (explored.situations.get(name) ?? 0) + 1);
      unreached = unreached.filter((other) => other !== situation);
    }
  };
  const scrutiny = { purpose: 'explore', audits, chance, evidence: explored.evidence } as const;
  const { driver, found, isCutShort } = await referee.judge(script, moveLimit, scrutiny, visit);
  explored.games++;
  explored.moves += driver.steps.length;
  explored.found = found;
  if (isCutShort) explored.cutShort++;
  if (found || isCutShort || driver.over) return;
  explored.unfinished++;
  if (!seeksLoop || explored.endless?.loop) return;
  try {
    const endless = await endlessOf(engine, driver.trace);
    if (!explored.endless || endless?.loop) explored.endless = endless;
  } catch (error) {
    explored.found = referee.reported(crashOf(error));
  }
}

async function scriptFor(workshop: Workshop, index: number, chance: Chance): Promise<Script> {
  const options = await workshop.menu.pick(chance);
  const edge = STUBBORN.get(index);
  return edge === undefined
    ? workshop.freshGame(options, chance)
    : plainGame(options, chance, stubborn(edge));
}
