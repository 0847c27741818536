// A game that is not over must have a move that changes something.
import { HAS_OWN_CLOCK } from '../engine/adapter-hooks.js';
import type { Piles } from '../engine/card-tracker.js';
import { allCards } from '../engine/cards.js';
import type { Driver } from '../engine/driver.js';
import type { Engine } from '../engine/engine.js';
import { kindOf, requireMove, showMove } from '../engine/moves.js';
import { goingOn, play, replay } from '../engine/play.js';
import { movesOf, runningScores, viewOf } from '../engine/position.js';
import type { Routine } from '../engine/routine.js';
import { firstMoves, type Trace } from '../engine/trace.js';
import { plainGame } from '../explore/strategies.js';
import { differences, showData, toData, valueAt } from '../support/data.js';
import { toJson } from '../support/json.js';
import { DEFAULT_MOVE_LIMIT } from '../support/limits.js';
import type { Complaint } from './counterexample.js';
import type { Context, Property } from './property.js';
import { crashOf } from './thrown.js';

/** So many moves that change nothing are taken for "for ever". Shrinking is content with fewer. */
const FOR_EVER = { usually: DEFAULT_MOVE_LIMIT, whileShrinking: 300 };
/** A state may go round so many values, as the seat to move does, and still be getting nowhere. */
const MAX_PERIOD = 16;
/** A state may grow with each move, so it is copied only in so many first positions, and then in one of so many. */
const COPIED = 61;
const MAX_MOVES_NAMED = 4;

const STILL_CLOCK =
  "The game's clock stands still unless it waits. If the engine drops moves that come too fast, have apply wait first.";

export const noDeadEnd: Property = {
  name: 'no-dead-end',
  watch(driver, context) {
    let piles: Piles | undefined;
    /** No card has moved since this position. */
    let stillFrom = 0;
    return {
      after() {
        if (!context.like && driver.piles !== piles) [piles, stillFrom] = [driver.piles, driver.moveCount];
        return driver.over || driver.moves.length > 0 ? undefined : noMove(driver, driver.seat);
      },
      conclude({ trace }) {
        const { game, moves, over, steps } = driver;
        if (over || trace.steps.length < steps.length) return undefined;
        const isStill = context.like
          ? context.like.origin !== 'no move'
          : stillFrom < steps.length - 1 || moves.length <= 1;
        return isStill || game.isRefusal
          ? tryGoingOn(driver.engine, trace, context.like ? steps.length : stillFrom, context)
          : undefined;
      },
    };
  },
};

function noMove({ refused }: Driver, seat: number | undefined): Complaint {
  const why = refused.length > 0 ? `: the engine refused all ${refused.length} that were listed` : '';
  return {
    message: `the game is not over, but ${seat === undefined ? 'there is' : `seat ${seat} has`} no move${why}`,
    origin: 'no move',
  };
}

/** Plays on from the end of a trace, to see whether any move is taken and, if so, whether any gets anywhere. */
function* tryGoingOn(
  engine: Engine,
  trace: Trace,
  stillFrom: number,
  { isShrinking, chance }: Context,
): Routine<Complaint | undefined> {
  const { length } = trace.steps;
  const ahead = new Standstill();
  let seat: number | undefined;
  let hasChoice = false;
  const limit = length + (isShrinking ? FOR_EVER.whileShrinking : FOR_EVER.usually);
  const after = (driver: Driver): boolean => {
    const { moveCount } = driver;
    if (moveCount < length || driver.over) return true;
    ahead.note(driver);
    seat = driver.seat;
    hasChoice ||= driver.moves.length > 1;
    return ahead.since <= length || (ahead.isSettling && moveCount <= length + MAX_PERIOD);
  };
  const script = goingOn(trace, { ...plainGame(trace.options, chance), luck: undefined });
  const played = yield* play(engine, script, limit, { after });
  const { driver } = played;
  if (played.status === 'threw') return crashOf(played);
  if (driver.over) return undefined;
  if (driver.moves.length === 0) return driver.moveCount === length ? noMove(driver, seat) : undefined;
  if (driver.moveCount < limit) return undefined;

  const behind = new Standstill();
  yield* replay(engine, trace, { from: stillFrom, isExact: true, after: (each) => behind.note(each) });
  const moves = [...new Set(driver.steps.slice(length).map(({ move }) => `"${showMove(move)}"`))].sort();
  const named =
    moves.slice(0, MAX_MOVES_NAMED).join(' and ') + (moves.length > MAX_MOVES_NAMED ? ' and others' : '');
  const cause = hasChoice
    ? `no move changes anything: ${named} can be played for ever`
    : `the only move is ${named}, which changes nothing, for ever`;
  const advice = HAS_OWN_CLOCK in engine.definition ? `\n${STILL_CLOCK}` : '';
  return {
    message: `the game is not over, but ${cause}${advice}`,
    origin: 'forced',
    trace: firstMoves(trace, Math.min(behind.since, length)),
  };
}

/** Keeps track of how long a game has not changed. */
class Standstill {
  /** The position from which that has been so. */
  since = 0;
  /** The game has no zones to go by, and its state may yet come round again. */
  isSettling = false;
  readonly #seen = new Map<string, number>();
  /** For each seat that has had a choice, all that there was to see then. */
  readonly #choices = new Map<number | undefined, { shown: unknown; state: unknown }>();

  note(driver: Driver): void {
    const { moveCount } = driver;
    const { key, isState } = looksOf(driver);
    this.isSettling = isState;
    const isNew = key === undefined || !this.#seen.has(key);
    if (isNew && (!isState || this.#seen.size === MAX_PERIOD)) this.#forget();
    if (driver.moves.length > 1 && !this.#isAsItWas(driver)) this.#forget();
    const first = key === undefined ? undefined : this.#seen.get(key);
    if (first !== undefined) this.since = Math.min(this.since, first);
    else this.since = key === undefined ? Infinity : moveCount;
    if (key !== undefined && first === undefined) this.#seen.set(key, moveCount);
  }

  #forget(): void {
    this.#seen.clear();
    this.#choices.clear();
  }

  /** A choice may get somewhere that no card shows. Only a count that grows, or a log, is no such progress. */
  #isAsItWas(driver: Driver): boolean {
    const { game, seat, moveCount } = driver;
    if (this.#choices.has(seat) && moveCount > this.since + COPIED && moveCount % COPIED !== 0) return true;
    const now = {
      shown: [movesOf(driver), game.view && viewOf(driver, seat ?? 0)],
      state: toData(driver.state),
    };
    const was = this.#choices.get(seat) ?? now;
    this.#choices.set(seat, now);
    return differences(was, now).every((path) => {
      const [old, fresh] = [valueAt(was, path), valueAt(now, path)];
      const isLogged = old === undefined && typeof path.at(-1) === 'number';
      const isCounted = typeof old === 'number' && typeof fresh === 'number' && fresh > old;
      return (isLogged || isCounted) && !(path[0] === 'shown' && path[1] === 0);
    });
  }
}

/** What must change for a game to be getting anywhere: its cards and scores or, with no cards, its state. */
function looksOf(driver: Driver): { key: string | undefined; isState: boolean } {
  const isPassing = driver.moves.length === 1 && /^pass$/i.test(kindOf(requireMove(driver.moves[0])));
  if (isPassing || allCards(driver.zones).length > 0) {
    return { key: JSON.stringify(driver.zones) + showData(runningScores(driver)), isState: false };
  }
  const key = JSON.stringify(toJson(driver.state)) as string | undefined;
  return { key, isState: key !== undefined };
}
