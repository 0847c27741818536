// The work that a worker does on one counterexample, once it is confirmed.
import { stream } from '../core/chance.js';
import { isOfEngine, type Routine, unlessCrash } from '../core/drive.js';
import type { Driver } from '../core/driver.js';
import type { Engine } from '../core/engine.js';
import type { Log } from '../core/log.js';
import { hiddenFrom, logOf, scoresOf } from '../core/look.js';
import type { Ask } from '../core/pool.js';
import { retrace } from '../core/retrace.js';
import { inPhase } from '../core/stats.js';
import { HangOrExit } from '../core/supervisor.js';
import type { Zones } from '../core/zones.js';
import { zonesAt } from '../deal/experiment.js';
import { type EssentialCards, markCards } from '../shrink/essential-cards.js';
import { Search } from '../shrink/minimise.js';
import type { StillFails } from '../shrink/still-fails.js';
import { tidy } from '../shrink/tidy.js';
import { sameJson } from '../support/json.js';
import type { Checker } from './checker.js';
import { reproduce, WATCHERS } from './confirm.js';
import type { Counterexample } from './counterexample.js';
import type { Watchers } from './referee.js';
import { Sampling } from './sampling.js';
import type { Shrunk } from './shrink-failure.js';

/** What it takes the engine to tell of a counterexample. */
export interface Study {
  readonly positions: Log['positions'];
  readonly matter?: readonly EssentialCards[];
  readonly hasIdsInMoves?: boolean;
  /** At each position, the scores and the conserved amounts, by name. */
  readonly amounts?: readonly (readonly (readonly [string, string])[])[];
  /** The zones as the last of the counterexample's attempts left them. */
  readonly attempted?: Zones;
}

export interface ShrinkOrder {
  readonly found: Counterexample;
  readonly watchers: Watchers;
  readonly effort: number;
  /** The number of the first attempt. */
  readonly attempt: number;
  readonly deadline: number;
}

export async function shrink(checker: Checker, order: ShrinkOrder, tellGain: Ask): Promise<Shrunk> {
  const { found: first, watchers, deadline } = order;
  const stillFails = stillFailsAs(checker, first, watchers);
  const { best, shrinking } = await new Search(stillFails, { ...order, seed: checker.plan.seed }).minimise(
    first,
    tellGain,
  );
  if (best.halts) return { found: best, shrinking };
  const { tidied, matter } = await inPhase(checker.engine, 'tidying', () => tidy(stillFails, best, deadline));
  // Shrinking may have cut a proof short, so the last word is a full replay's.
  const { found } = await checker.referee.judging(best, watchers, true).replay(tidied);
  const isOfOneGame =
    !checker.propertyOf(best)?.replays && found?.trace.steps.length === tidied.trace.steps.length;
  return { found: found ?? tidied, shrinking, matter: isOfOneGame ? matter : undefined };
}

/** What a report tells of each position and, if it `marks`, of the cards that matter. */
export async function study(
  checker: Checker,
  { found, marks }: { found: Counterexample; marks: boolean },
): Promise<Study> {
  const { engine } = checker;
  const { knowsRules, replays } = checker.propertyOf(found) ?? {};
  const last = found.trace.steps.length - Number(found.halts ?? false);
  const amounts: [string, string][][] = [];
  const { positions } = await logOf(engine, found, (driver) => {
    const { position, moveCount, state, game } = driver;
    driver.relabel();
    position.seat = driver.seat ?? null;
    amounts.push(amountsOf(driver));
    if (found.leak && !driver.over) hiddenFrom(driver, found.leak.seat);
    if (knowsRules && moveCount >= last - 1) scoresOf(driver);
    if (knowsRules && moveCount === last && game.render) position.table = String(game.render(state));
  });
  const canMark = marks && !found.halts && !replays && !checker.isFromSurvey(found);
  const again = canMark && (await reproduce(checker, found, WATCHERS, true));
  return {
    positions,
    amounts,
    attempted: await zonesAfterAttempt(engine, found),
    hasIdsInMoves: engine.ids.areInMoves,
    matter: again ? await markCards(stillFailsAs(checker, found, again.watchers), found) : undefined,
  };
}

/** One that cannot be told here is left out. The failure may be just that. */
function amountsOf({ game, state }: Driver): [string, string][] {
  const members = [['scores', game.scores?.bind(game)], ...Object.entries(game.conserved ?? {})] as const;
  return members.flatMap(([name, amountOf]): [string, string][] => {
    try {
      return amountOf ? [[name, [amountOf(state)].flat().join(', ')]] : [];
    } catch (error) {
      if (error instanceof HangOrExit) throw error;
      return [];
    }
  });
}

async function zonesAfterAttempt(
  engine: Engine,
  { trace, attempts }: Counterexample,
): Promise<Zones | undefined> {
  const { position, move } = attempts?.at(-1) ?? {};
  if (position !== trace.steps.length) return undefined;
  function* detour(driver: Driver): Routine<Zones> {
    const listed = driver.game.illegalMoves?.(driver.state).find((each) => sameJson(move, each));
    const tried = driver.find(move) ?? listed ?? move;
    try {
      driver.takeUp('apply', yield driver.attempt(tried));
    } catch (error) {
      if (!isOfEngine(engine, error)) throw error;
      driver.refresh();
    }
    return driver.zones;
  }
  const departure = await unlessCrash(
    retrace(engine, trace, { from: position, compare: () => undefined, detour }),
  );
  return departure?.kind === 'found' ? departure.found : undefined;
}

/** What the shrinker needs to look for more games with this bug. */
function stillFailsAs(checker: Checker, bug: Counterexample, watchers: Watchers): StillFails<Counterexample> {
  const referee = checker.referee.judging(bug, watchers, true);
  const factory = checker.factory();
  return {
    ...factory,
    freshGame: async (options, chance, mayLearn) =>
      checker.begin(await factory.freshGame(options, chance, mayLearn), chance),
    async judge(script, moveLimit, { clue, origin, trace }, attempt = 0, logsCards = false) {
      const sampling = new Sampling('shrink', stream(0, attempt, 0), {
        clue: referee.ownClue(clue),
        origin,
        logsCards,
      });
      const { driver, found } = await referee.judge(script, moveLimit, sampling);
      // Options that `setup` refuses are no example of a crash that came later.
      const isRefusal =
        driver.state === undefined && trace.steps.length > 0 && driver.options !== trace.options;
      const start = found && (await checker.start());
      const isOutside = start && !start.allows(found.trace, await zonesAt(checker.engine, found.trace, 0));
      return { driver, found: isRefusal || isOutside ? undefined : found };
    },
  };
}
