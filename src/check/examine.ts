// The work that a worker does on one failure: confirming it, shrinking it, and taking what its report will show.
import type { Zones } from '../engine/cards.js';
import type { Driver } from '../engine/driver.js';
import { type Engine, isOfEngine } from '../engine/engine.js';
import { matchExactly } from '../engine/match.js';
import { kindOf } from '../engine/moves.js';
import { following, goingOn, play, replay } from '../engine/play.js';
import { hiddenFrom, logOf, scoresOf } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import { firstMoves, type Trace } from '../engine/trace.js';
import { plainGame } from '../explore/strategies.js';
import { type Ask, noAnswer } from '../host/pool.js';
import type { Counterexample } from '../properties/counterexample.js';
import { determinism, determinismAdvice } from '../properties/determinism.js';
import { illegalMovesOf } from '../properties/detours.js';
import { ILLEGAL_MOVES } from '../properties/illegal-moves.js';
import { damageBy, refusalsIn } from '../properties/refusals.js';
import { canEnd } from '../properties/termination.js';
import type { StillFails } from '../shrink/attempts.js';
import { type EssentialCards, markCards } from '../shrink/essential-cards.js';
import { Search } from '../shrink/minimise.js';
import type { Shrinking } from '../shrink/stops.js';
import { tidy } from '../shrink/tidy.js';
import { stream } from '../support/chance.js';
import { DEFAULT_MOVE_LIMIT } from '../support/limits.js';
import type { Checker } from './checker.js';
import type { Study } from './describe.js';
import { inspectedInFull, type Watchers } from './judge.js';

/** The cheapest first. */
const WATCHERS: readonly Watchers[] = ['none', 'own', 'all'];

/** A failure as a replay shows it, and the fewest watchers that see it. None, if it cannot be shown again. */
export interface Confirmed {
  readonly found: Counterexample;
  readonly watchers?: Watchers | undefined;
}

/** Given `watchers`, it only plays the game again with those, which is how a hang is seen again. */
export function* confirm(checker: Checker, { found, watchers }: Confirmed): Routine<Confirmed> {
  const { engine, referee } = checker;
  if (watchers) return (yield* referee.reproduce(found, [watchers], true)) ?? { found };
  if (checker.isFromSurvey(found)) return { found };
  const suspectsLuck = checker.isActive(determinism.name) && !found.isUncaught;
  // Nothing else can be trusted, or shrunk, in a game that does not repeat.
  const unrepeatable = { ...found, property: determinism.name, clue: undefined };
  const again =
    (suspectsLuck && (yield* referee.reproduce(unrepeatable, ['own'], false))) ||
    (yield* referee.reproduce(found, ['none', 'own'], true)) ||
    (yield* blameRefusals(checker, found)) ||
    (yield* referee.reproduce(found, ['all'], true)) ||
    (yield* referee.reproduce(found, WATCHERS, false));
  if (again) return again;
  if (!suspectsLuck || found.property === determinism.name) return { found };
  const advice = yield* determinismAdvice(engine, found.trace);
  const message = `${found.property} failed (${found.message}), but not on a replay\n${advice}`;
  return { found: { property: determinism.name, message, trace: found.trace } };
}

/** A replay leaves out the moves that were refused. If it then holds, one of those may have done the harm. */
function* blameRefusals(checker: Checker, { trace }: Counterexample): Routine<Confirmed | undefined> {
  if (!checker.isActive(ILLEGAL_MOVES)) return undefined;
  const damage = yield* damageBy(checker.engine, trace, refusalsIn(trace));
  return damage && { found: { trace, ...damage, property: ILLEGAL_MOVES }, watchers: 'own' };
}

export interface ShrinkOrder {
  readonly found: Counterexample;
  readonly watchers: Watchers;
  readonly effort: number;
  /** The number of the first attempt. */
  readonly attempt: number;
  readonly deadline: number;
}

export interface Shrunk {
  readonly found: Counterexample;
  readonly shrinking: Shrinking;
  readonly matter?: readonly EssentialCards[] | undefined;
}

/** It tells of each gain, so that whatever ends its work, the best game so far is kept. */
export function* shrink(checker: Checker, order: ShrinkOrder, tellGain: Ask): Routine<Shrunk> {
  const { found: first, watchers, deadline } = order;
  const stillFails = stillFailsAs(checker, first, watchers);
  const search = new Search(stillFails, { ...order, seed: checker.plan.seed });
  const { best, shrinking } = yield* search.minimise(first, tellGain);
  if (best.halts) return { found: best, shrinking };
  checker.engine.stats?.enter('tidying');
  const { tidied, matter } = yield* tidy(stillFails, best, deadline);
  // Shrinking may have cut a proof short, so the last word is a full replay's.
  const { found } = yield* checker.referee.judging(best, watchers, true).replay(tidied);
  const isOfOneGame =
    !checker.propertyOf(best)?.replays && found?.trace.steps.length === tidied.trace.steps.length;
  return { found: found ?? tidied, shrinking, matter: isOfOneGame ? matter : undefined };
}

/** What the shrinker needs to look for more games with this bug. */
function stillFailsAs(checker: Checker, bug: Counterexample, watchers: Watchers): StillFails<Counterexample> {
  const referee = checker.referee.judging(bug, watchers, true);
  const factory = checker.factory();
  let reachesTheDeal: boolean | undefined;
  /** Whether a game has left the scenario. One that stops short of its round has, unless the first failure did too. */
  function* strays(found: Counterexample): Routine<boolean> {
    const start = yield* checker.start();
    if (!start) return false;
    const follow = ({ trace, halts = false }: Counterexample): ReturnType<typeof start.follow> =>
      start.follow(following(trace), trace.steps.length - Number(halts));
    reachesTheDeal ??= (yield* follow(bug))?.made !== -1;
    const followed = yield* follow(found);
    return !followed || (reachesTheDeal && followed.made === -1);
  }
  return {
    ...factory,
    *freshGame(options, chance) {
      return yield* checker.begin(yield* factory.freshGame(options, chance), chance);
    },
    *judge(script, moveLimit, like, attempt = 0, logsCards = false) {
      const scrutiny = {
        ...inspectedInFull(referee.leadOf(like), stream(0, attempt, 0)),
        isShrinking: true,
        logsCards,
      };
      const { driver, found, positions } = yield* referee.judge(script, moveLimit, scrutiny);
      // Options that `setup` refuses are no example of a crash that came later.
      const isRefusal =
        driver.state === undefined && like.trace.steps.length > 0 && driver.options !== like.trace.options;
      const isOutside = found && (yield* strays(found));
      return {
        driver,
        found: isRefusal || isOutside ? undefined : found,
        positions: logsCards ? positions : undefined,
      };
    },
  };
}

/** Shrinking a game with no way out tries each way for only so many moves, and with this share of the usual effort. */
const NO_WAY_OUT = { moves: 300, effort: 0.2 };

/** The shortest game that can be found from which no way of playing on ends, given a longer one. */
export function* shortenEndless(
  checker: Checker,
  { found, effort, deadline }: Omit<ShrinkOrder, 'watchers' | 'attempt'>,
): Routine<Trace> {
  const { engine, plan } = checker;
  const factory = checker.factory();
  const start = yield* checker.start();
  const given = (start && (yield* start.follow(following(found.trace))))?.driver.moveCount ?? 0;
  function* isEndless(trace: Trace, moves = DEFAULT_MOVE_LIMIT): Routine<boolean> {
    return (yield* goesRoundAlready(engine, trace)) && (yield* canEnd(factory, trace, moves)) === false;
  }
  /** From the front, since a test that finds a way out is over far sooner than one that does not. */
  function* cutShort(trace: Trace, moves?: number): Routine<Counterexample> {
    let ends = given - 1;
    let endless = trace.steps.length;
    while (endless - ends > 1) {
      const length = Math.min(2 * ends + 2, (ends + endless) >> 1);
      if (yield* isEndless(firstMoves(trace, length), moves)) endless = length;
      else ends = length;
    }
    return { ...found, trace: firstMoves(trace, endless) };
  }
  const cut = yield* cutShort(found.trace);
  if (plan.from || effort === 0) return cut.trace;
  const stillFails: StillFails<Counterexample> = {
    ...factory,
    *judge(script, moveLimit) {
      const { driver, status } = yield* play(engine, script, moveLimit);
      const { trace } = driver;
      const isStuck = status !== 'threw' && !driver.over && (yield* isEndless(trace, NO_WAY_OUT.moves));
      return { driver, found: isStuck ? yield* cutShort(trace, NO_WAY_OUT.moves) : undefined };
    },
  };
  const order = { seed: plan.seed, effort: effort * NO_WAY_OUT.effort, attempt: 0, deadline };
  const { best } = yield* new Search(stillFails, order).minimise(cut, noAnswer);
  return best.trace.steps.length < cut.trace.steps.length && (yield* isEndless(best.trace))
    ? best.trace
    : cut.trace;
}

/** Whether the next move is of a kind that the game goes on making. An unlucky deal may be doomed, but does not show why. */
function* goesRoundAlready(engine: Engine, trace: Trace): Routine<boolean> {
  const { length } = trace.steps;
  const script = goingOn(trace, plainGame(trace.options, stream(0, 0, 0)));
  const { driver } = yield* play(engine, script, length + NO_WAY_OUT.moves);
  const [next, ...later] = driver.steps.slice(length).map(({ move }) => kindOf(move));
  return later.slice(NO_WAY_OUT.moves / 2).includes(next!);
}

export interface StudyOrder {
  readonly found: Counterexample;
  /** Whether to work out which cards matter, which takes many replays. */
  readonly marks?: boolean;
  /** In a run that keeps going: the bugs that have been reported, to compare this game with. */
  readonly earlier?: readonly Counterexample[] | undefined;
}

export function* study(checker: Checker, { found, marks, earlier }: StudyOrder): Routine<Study> {
  const { engine, referee } = checker;
  const { showsScores, replays } = checker.propertyOf(found) ?? {};
  const last = found.trace.steps.length - Number(found.halts ?? false);
  const amounts: [string, string][][] = [];
  const { positions } = yield* logOf(engine, found, (driver) => {
    const { position, moveCount, state, game } = driver;
    driver.relabel();
    position.zones = driver.zones;
    position.seat = driver.seat ?? null;
    amounts.push(amountsOf(driver));
    if (found.leak && !driver.over) hiddenFrom(driver, found.leak.seat);
    if (showsScores && moveCount >= last - 1) scoresOf(driver);
    if (showsScores && moveCount === last && game.render) position.table = String(game.render(state));
  });
  const canMark = marks && !found.halts && !replays && !checker.isFromSurvey(found);
  const again = canMark && (yield* referee.reproduce(found, WATCHERS, true));
  const isCompared = earlier && !found.halts;
  return {
    positions,
    amounts,
    attempted: yield* zonesAfterAttempt(engine, found),
    hasIdsInMoves: engine.ids.areInMoves,
    matter: again ? yield* markCards(stillFailsAs(checker, found, again.watchers), found) : undefined,
    showsEarlierBug: isCompared && (yield* showsAny(checker, found, earlier)),
    alsoBreaks: isCompared ? yield* alsoBroken(checker, found) : [],
  };
}

/** One that cannot be told here is left out. The failure may be just that. */
function amountsOf({ game, state }: Driver): [string, string][] {
  const members = { round: game.round?.bind(game), scores: game.scores?.bind(game), ...game.conserved };
  return Object.entries(members).flatMap(([name, amountOf]): [string, string][] => {
    try {
      return amountOf ? [[name, [amountOf(state)].flat().join(', ')]] : [];
    } catch (error) {
      if (!isOfEngine(error)) throw error;
      return [];
    }
  });
}

function* zonesAfterAttempt(engine: Engine, { trace, attempts }: Counterexample): Routine<Zones | undefined> {
  const { position, move } = attempts?.at(-1) ?? {};
  if (position !== trace.steps.length) return undefined;
  let zones: Zones | undefined;
  function* detour(driver: Driver): Routine {
    const candidates = [...driver.moves, ...illegalMovesOf(driver)];
    const outcome = yield* driver.attempt(matchExactly(candidates, move) ?? move);
    driver.setState('apply', 'state' in outcome ? outcome.state : driver.state);
    zones = driver.zones;
  }
  yield* replay(engine, trace, { from: position, detour });
  return zones;
}

/** Whether a game also shows one of these bugs. If so, its own failure is likely another face of that bug. */
function* showsAny(
  checker: Checker,
  { trace, isSequel }: Counterexample,
  bugs: readonly Counterexample[],
): Routine<boolean> {
  for (const bug of bugs) {
    const property = checker.propertyOf(bug);
    if (bug.halts || checker.isFromSurvey(bug) || property?.isHarmless) continue;
    const again = yield* checker.referee.reproduce({ ...bug, trace }, ['none', 'own'], true);
    // A sequel is reported because no game gets there without the earlier bug, so only one in the same move counts.
    if (again && (!isSequel || property?.replays || again.found.trace.steps.length === trace.steps.length))
      return true;
  }
  return false;
}

/** A game stops at the first property that it breaks, so the others are asked too, where they may yet be held. */
function* alsoBroken({ referee }: Checker, { property: own, trace }: Counterexample): Routine<string[]> {
  const broken: string[] = [];
  for (const { name: property, watch } of referee.properties) {
    if (property === own || !watch) continue;
    if (yield* referee.reproduce({ property, message: '', trace }, ['own'], false)) broken.push(property);
  }
  return broken;
}
