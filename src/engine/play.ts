// The one loop over a game's moves, and the scripts that play a recorded game again.
import type { Settings } from './definition.js';
import { Driver } from './driver.js';
import { type Engine, isOfEngine } from './engine.js';
import { match, type WantedStep } from './match.js';
import { type Luck, Recorder } from './recorder.js';
import { isRoutine, resolved, type Routine } from './routine.js';
import type { Outcome, Step, Trace } from './trace.js';

/** One of the moves on offer, and the outcomes that it is to draw. */
export interface Choice {
  readonly move: unknown;
  readonly chance?: readonly Outcome[] | undefined;
}

/** Where a game's deal and moves come from: a recording, a policy, or some of each. */
export interface Script {
  readonly options: Settings;
  readonly deal: readonly Outcome[];
  /** Answers the draws that the script leaves open. */
  readonly luck?: Luck | undefined;
  /** Undefined if the move that it wants is not on offer. After a refusal it is asked again. */
  next(driver: Driver): Choice | undefined | Routine<Choice | undefined>;
}

/** Follows one game. Any but `last` stops it by giving false. */
export interface Observer {
  readonly before?: ((move: unknown) => boolean | void) | undefined;
  /** After the deal and after each move. */
  readonly after?: ((driver: Driver) => boolean | void) | undefined;
  /** Something to do between moves that takes the engine, such as trying an illegal move. */
  readonly detour?: ((driver: Driver) => Routine<boolean | void> | undefined) | undefined;
  /** In the position where play stops, unless the engine threw. */
  readonly last?: (driver: Driver) => void;
}

/** How a game came out. */
export interface Played {
  readonly driver: Driver;
  /**
   * It has `ended` if it is over. It has `stopped` at the move limit, at an observer's word, or with no move on offer.
   * It is `illegal` if its script wanted a move that was not on offer.
   */
  readonly status: 'ended' | 'stopped' | 'illegal' | 'threw';
  /** What the engine threw. The driver's trace then ends with the call that did. */
  readonly error?: unknown;
}

export function recording(engine: Engine, options: Settings, luck?: Luck): Driver {
  return new Driver(engine, options, new Recorder(engine, luck));
}

/** Deals a game, plays it for at most `moveLimit` moves, and closes it. */
export function play(
  engine: Engine,
  script: Script,
  moveLimit: number,
  observer?: Observer,
): Routine<Played> {
  return playAndClose(recording(engine, script.options, script.luck), script, moveLimit, observer);
}

/** As `play`, on a driver of the caller's making. */
export function* playAndClose(
  driver: Driver,
  script: Script,
  moveLimit: number,
  observer?: Observer,
): Routine<Played> {
  let played: Played;
  let closed: Played | undefined;
  try {
    played = yield* playOn(driver, script, moveLimit, observer);
  } finally {
    closed = yield* close(driver);
  }
  return closed && played.status !== 'threw' ? closed : played;
}

/** Plays on from where a driver stands, dealing first if it has no state yet. It leaves the game open. */
export function* playOn(
  driver: Driver,
  script: Script,
  moveLimit: number,
  { before, after, detour, last }: Observer = {},
): Routine<Played> {
  const { host } = driver.engine;
  let isIllegal = false;
  try {
    if (driver.state === undefined) yield* driver.setUp(script.deal);
    for (let isNewPosition = true; ;) {
      if (host.isDue()) yield host.pause();
      if (isNewPosition) {
        if (after?.(driver) === false) break;
        const aside = detour?.(driver);
        if (aside && (yield* aside) === false) break;
      }
      if (driver.moves.length === 0 || driver.moveCount >= moveLimit) break;
      const next = script.next(driver);
      const choice = isRoutine(next) ? yield* next : next;
      isIllegal = !choice;
      if (!choice || before?.(choice.move) === false) break;
      const isTaken = driver.play(choice.move, choice.chance);
      isNewPosition = isRoutine(isTaken) ? yield* isTaken : isTaken;
    }
    last?.(driver);
  } catch (error) {
    return threw(driver, error);
  }
  if (isIllegal) return { driver, status: 'illegal' };
  return { driver, status: driver.over ? 'ended' : 'stopped' };
}

/** Gives a result only if the engine throws. */
function* close(driver: Driver): Routine<Played | undefined> {
  const { host, meter } = driver.engine;
  try {
    yield* driver.close();
    const settling = host.settle(meter);
    if (settling) yield settling;
    return undefined;
  } catch (error) {
    return threw(driver, error);
  }
}

/** What is not the engine's is thrown on. */
export function threw(driver: Driver, error: unknown): Played {
  if (isOfEngine(error)) return { driver, status: 'threw', error };
  throw error;
}

/** Deals a game, and makes no move. */
export function dealOnly(
  engine: Engine,
  options: Settings,
  luck: Luck,
  after?: Observer['after'],
): Routine<Played> {
  return play(engine, { options, deal: [], luck, next: () => undefined }, 0, { after });
}

/** A game to be played again, whose steps need not be just as the engine spells them. */
export interface Wanted extends Trace {
  readonly steps: readonly WantedStep[];
}

/** Plays a trace as it stands, and improvises nothing. It `isExact` if it has not been edited. */
export function following({ options, deal, steps }: Wanted, isExact = false): Script {
  return {
    options,
    deal,
    next(driver) {
      const step = steps[driver.moveCount];
      const move = step && match(driver, step, isExact);
      return move === undefined ? undefined : { move, chance: step!.chance };
    },
  };
}

/** Plays a trace that has not been edited, and goes on as the script does. */
export function goingOn(trace: Trace, script: Script): Script {
  const start = following(trace, true);
  return {
    ...script,
    deal: trace.deal,
    next: (driver) => (driver.moveCount < trace.steps.length ? start : script).next(driver),
  };
}

/** Plays one recorded step, and says whether its move was legal. */
export function* playStep(driver: Driver, step: Step): Routine<boolean> {
  const move = match(driver, step);
  return move !== undefined && (yield* resolved(driver.play(move, step.chance)));
}

/** What to look at in a replay, and how it is to differ from the game that was played. */
export interface Replay extends Pick<Observer, 'before' | 'after' | 'detour'> {
  /** No position before `from` is observed, and no move after `to` is made. */
  readonly from?: number;
  readonly to?: number;
  /** Which positions from there on are observed, if not all. */
  readonly isObserved?: (position: number) => boolean;
  readonly isExact?: boolean;
  readonly luck?: Luck | undefined;
  /** The move to make in place of a recorded one, which it must be before `from`. Undefined if there is none. */
  readonly moveFor?: (driver: Driver, step: Step) => unknown;
}

/** Plays a game again only to look at it. Its own trace is not fit to be edited or saved, since its piles have no labels. */
export function replay(engine: Engine, trace: Wanted, how: Replay = {}): Routine<Played> {
  const driver = new Driver(engine, trace.options, new Recorder(engine, how.luck, false));
  return playAndClose(driver, ...replayOf(trace, how));
}

/** What `playOn` takes to make a replay. */
export function replayOf(trace: Wanted, how: Replay): [Script, number, Observer] {
  const { from = 0, to = Infinity, isObserved, isExact = false, moveFor, before, after, detour } = how;
  const { options, deal, steps } = trace;
  const last = Math.min(to, steps.length);
  const isLookedAt = (position: number): boolean =>
    position >= from && (after ?? detour) !== undefined && isObserved?.(position) !== false;
  let askedAt = -1;
  let expectedUpTo = 0;
  const next = (driver: Driver): Choice | undefined => {
    const position = driver.moveCount;
    const step = steps[position]!;
    const move = moveFor ? moveFor(driver, step) : match(driver, step, isExact);
    // It is asked twice in one position only if its move was refused.
    if (move === undefined || position === askedAt) return undefined;
    askedAt = position;
    if (position >= expectedUpTo && !step.isTyped) {
      for (expectedUpTo = position + 1; expectedUpTo < last && !isLookedAt(expectedUpTo);) expectedUpTo++;
      if (expectedUpTo > position + 1) driver.expect(steps, position, expectedUpTo);
    }
    return { move, chance: step.chance };
  };
  const observer: Observer = {
    before,
    after: after && ((driver) => !isLookedAt(driver.moveCount) || after(driver)),
    detour: detour && ((driver) => (isLookedAt(driver.moveCount) ? detour(driver) : undefined)),
  };
  return [{ options, deal, next }, last, observer];
}

/**
 * The legal moves in one position of a game, given those that the engine lists there. If it lists candidates, each
 * that it takes moves the game on, and so costs a replay.
 */
export function* legalAt(
  engine: Engine,
  trace: Trace,
  position: number,
  listed: readonly unknown[],
): Routine<unknown[]> {
  if (!engine.game.isRefusal) return [...listed];
  const legal: unknown[] = [];
  let tried = 0;
  function* detour(driver: Driver): Routine<false> {
    const candidates = driver.listed;
    while (tried < listed.length && !(yield* resolved(driver.play(candidates[tried++]))));
    return false;
  }
  while (tried < listed.length) {
    const before = tried;
    const { driver, status } = yield* replay(engine, trace, { from: position, to: position, detour });
    if (tried === before) break;
    // A move that crashes was not refused.
    if (driver.moveCount > position || status === 'threw') legal.push(listed[tried - 1]);
  }
  return legal;
}
